"""Lists the forms that a spec can be exported in."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ..spec.json_spec import spec_to_json, to_fiddler_json
from .exported_judge import ExportedJudge
from .fiddler import differences_in_fiddler
from .python_export import spec_to_python
from .snippets import ci_script, pytest_snippet, python_snippet
from .standalone import differences_in_the_script, spec_to_standalone


class ExportForm(NamedTuple):
    title: str
    about: str
    file_name: str  # with {} for the spec's name
    language: str
    write: Callable[[ExportedJudge], str]
    loads_saved_files: bool = False
    differences: Callable[[ExportedJudge], list[str]] = lambda _: []  # from the judge that runs here

    def file_name_for(self, spec_name: str) -> str:
        """Name the export's file. One that is imported or run can't have a space or a dot in its name."""
        return self.file_name.format(re.sub(r"\W", "_", spec_name) if self.language != "json" else spec_name)


EXPORT_FORMS = {
    "library": ExportForm(
        "The library",
        "Loads the saved spec with its model and columns. It needs this package installed.",
        "use_{}.py",
        "python",
        python_snippet,
        loads_saved_files=True,
    ),
    "pytest": ExportForm(
        "A pytest test",
        "Fails a test when the judge fails one of your app's outputs. An unchanged row is answered from a cache.",
        "test_{}.py",
        "python",
        pytest_snippet,
        loads_saved_files=True,
    ),
    "ci": ExportForm(
        "Shell script",
        "Measures the judge against its labels in a clone. Commit saved_specs, labels and datasets with it.",
        "check_{}.sh",
        "bash",
        ci_script,
        loads_saved_files=True,
    ),
    "python": ExportForm(
        "Python",
        "Builds the spec with Fiddler's SDK, and runs it under evaluate().",
        "{}.py",
        "python",
        spec_to_python,
        differences=differences_in_fiddler,
    ),
    "fiddler-json": ExportForm(
        "JSON",
        "Exactly the prompt_spec that Fiddler's SDK posts.",
        "{}.fiddler.json",
        "json",
        lambda judge: to_fiddler_json(judge.spec),
        differences=differences_in_fiddler,
    ),
    "json": ExportForm(
        "The spec",
        "The spec and nothing else, as in saved_specs.",
        "{}.json",
        "json",
        lambda judge: spec_to_json(judge.spec),
    ),
    "standalone": ExportForm(
        "Standalone script",
        "One file that scores rows with litellm, and needs neither Fiddler nor this project.",
        "{}_judge.py",
        "python",
        spec_to_standalone,
        differences=differences_in_the_script,
    ),
}
