"""The forms that a spec can be exported in."""

from collections.abc import Callable
from typing import NamedTuple

from core.formats.json_spec import spec_to_json, to_fiddler_json
from core.formats.python_export import spec_to_python
from core.formats.standalone import spec_to_standalone
from core.spec.model import CustomJudgeSpec


class ExportForm(NamedTuple):
    title: str
    about: str
    file_ending: str
    write: Callable[[CustomJudgeSpec], str]


EXPORT_FORMS = {
    "python": ExportForm("Python", "Builds the spec with the classes of Fiddler's SDK.", ".py", spec_to_python),
    "json": ExportForm("JSON", "The spec and nothing else, as in saved_specs.", ".json", spec_to_json),
    "fiddler-json": ExportForm(
        "Fiddler JSON", "Exactly the prompt_spec that Fiddler's SDK posts.", ".fiddler.json", to_fiddler_json
    ),
    "standalone": ExportForm(
        "Standalone script",
        "One file that scores rows with litellm, and needs neither Fiddler nor this project.",
        "_judge.py",
        spec_to_standalone,
    ),
}
