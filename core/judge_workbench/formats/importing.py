"""Imports judges from wherever people keep them: as JSON, Python, a plain prompt or another tool's YAML."""

import ast
import functools
import re
import warnings
from typing import Any

from ..errors import WorkbenchError
from ..jsontext import quoted
from ..spec.json_spec import load_json, require_small, spec_from_document
from ..spec.model import CustomJudgeSpec
from ..template.rewrite import as_template_text, variable_name
from .autoevals import from_autoevals
from .imported import Imported
from .promptfoo import SECTIONS, from_promptfoo
from .prompts import from_prompt
from .python_import import Found, judges_in
from .yaml_text import load_yaml

_LANGUAGES = {"py": "python", "json": "json", "ipynb": "json", "yaml": "yaml", "yml": "yaml"}
_OF_OTHER_FILES = ("csv", "tsv", "jsonl", "ndjson", "toml", "env")
_OPENS_AS_JSON = re.compile(r"""\s*(\{\s*["}]|\[\s*(\{\s*"|\]))""")
_HAS_A_YAML_KEY = re.compile(
    r"^(choice_scores|defaultTest|prompt_template):|^tests: *file:|^[ -]*(assert: *(\[|\r?$)|type: *\S*rubric)",
    re.MULTILINE,
)
_HAS_A_JUDGE = re.compile(r"""CustomJudge(Spec)?\(|["']output_fields["']\s*:""")
_HAS_A_STATEMENT = re.compile(r"^(import \w|from [\w.]+ import |def \w+\(|\w+ *= )", re.MULTILINE)

_OLDER_NOTE = (
    "Converted from Fiddler's older format, which has no messages. The wording around the instruction is "
    "this project's, not Fiddler's, so verdicts may differ."
)


def import_specs(text: str, file_name: str = "") -> Imported:
    require_small(len(text))
    stripped = text.strip()  # it may have been copied from a chat or a page, with its fence
    if stripped.startswith("```") and stripped.endswith("```") and stripped.count("\n```") <= 1:
        text = "\n" + stripped.partition("\n")[2].removesuffix("```")
    suffix = file_name.rpartition(".")[2].lower() if "." in file_name else ""
    if suffix in _OF_OTHER_FILES:
        raise WorkbenchError(f"A .{suffix} file holds no judge. Give a spec or a prompt.")
    match _LANGUAGES.get(suffix) or _language_of(text):
        case "python":
            return _from_python(text)
        case "json":
            return _from_data(load_json(text))
        case "yaml":
            return _from_yaml(load_yaml(text))
    if not text.strip():
        raise WorkbenchError("The file is empty.")
    return from_prompt(re.sub(r"\r\n?", "\n", text).strip())


def _language_of(text: str) -> str:
    """Tell what a text is written in. A broken spec must get its error, and never be taken for a prompt."""
    if _OPENS_AS_JSON.match(text):
        return "json"
    if _HAS_A_YAML_KEY.search(text):
        return "yaml"
    is_python = _HAS_A_JUDGE.search(text) or (_HAS_A_STATEMENT.search(text) and _is_python(text))
    return "python" if is_python else "text"


def _from_data(document: Any) -> Imported:
    if isinstance(document, dict) and "prompt_template" not in document and isinstance(document.get("cells"), list):
        return _from_notebook(document["cells"])
    if converted := _converted(document):
        return converted
    imported = Imported()
    imported.judges["judge"] = _from_document(document, imported)
    return imported


def _from_yaml(document: Any) -> Imported:
    if converted := _converted(document):
        return converted
    raise WorkbenchError("This YAML has neither autoevals' choice_scores nor promptfoo's tests. A spec is JSON.")


def _converted(document: Any) -> Imported | None:
    if isinstance(document, list) and document and all(isinstance(item, dict) for item in document):
        if all("role" in item for item in document):
            return from_prompt(document)
        document = {"assert" if "type" in document[0] else "tests": document}  # a part of a config, by itself
    elif not isinstance(document, dict) or "output_fields" in document or "prompt_template" in document:
        return None
    if "choice_scores" in document:
        return from_autoevals(document)
    return from_promptfoo(document) if any(section in document for section in SECTIONS) else None


def _from_document(document: Any, imported: Imported) -> CustomJudgeSpec:
    if not isinstance(document, dict) or "prompt_template" in document or "input_fields" not in document:
        return spec_from_document(document)
    spec = _from_older_json(document)
    imported.note(_OLDER_NOTE)
    return spec


def _from_python(source: str) -> Imported:
    judges, doubts = judges_in(source)
    imported = Imported(notes=doubts)

    def read(found: Found) -> CustomJudgeSpec:
        if isinstance(found, WorkbenchError):
            raise found
        return _from_document(found, imported)

    for name, found in judges:  # a spec, and the judge that is made from it, are one
        imported.add(name, functools.partial(read, found))
    if not imported.judges:
        reasons = "\n".join(imported.refused.values())
        raise WorkbenchError(
            reasons or "There is no CustomJudgeSpec(...), CustomJudge(...) or dict of a spec, and it is not JSON."
        )
    return imported


def _from_notebook(cells: list[Any]) -> Imported:
    lines: list[str] = []
    places: list[str] = []
    for number, cell in enumerate(cells, 1):
        if isinstance(cell, dict) and cell.get("cell_type") == "code":
            code = _python_in_cell("".join(map(str, cell.get("source") or ""))).split("\n")
            lines += code
            places += [f"Cell {number}, line {line}" for line in range(1, len(code) + 1)]

    def in_cells(message: str) -> str:
        return re.sub(r"\b[Ll]ine (\d+)", lambda match: places[min(int(match[1]), len(places)) - 1], message)

    try:
        imported = _from_python("\n".join(lines))
    except WorkbenchError as error:
        raise WorkbenchError(in_cells(str(error))) from None
    imported.notes = list(map(in_cells, imported.notes))
    imported.refused = {name: in_cells(reason) for name, reason in imported.refused.items()}
    return imported


def _python_in_cell(source: str) -> str:
    """Return a cell's code without IPython's `%` and `!` lines, or nothing if it is not Python and has no judge."""
    for candidate in (source, re.sub(r"(?m)^([ \t]*)[%!].*", r"\1pass", source)):
        if _is_python(candidate):
            return candidate
    return candidate if "CustomJudge" in source or "output_fields" in source else ""


def _is_python(source: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            return bool(ast.parse(source))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False


def _from_older_json(document: dict[str, Any]) -> CustomJudgeSpec:
    fields = document["input_fields"]
    if not isinstance(fields, dict) or not all(isinstance(about, dict) for about in fields.values()):
        raise WorkbenchError("input_fields must give an object for each input's name.")
    inputs: dict[str, Any] = {}
    sections = []
    for name, about in fields.items():
        variable = variable_name(name)
        if variable in inputs:
            raise WorkbenchError(f"Two inputs would both become the variable {quoted(variable)}. Rename one.")
        inputs[variable] = {key: about[key] for key in ("title", "description") if key in about} | {"required": True}
        heading = name + (f" ({about['description']})" if about.get("description") else "")
        sections.append(f"{as_template_text(heading)}:\n{{{{ {variable} }}}}")
    instruction = as_template_text(str(document.get("instruction") or "Read the inputs, then fill in each field."))
    messages = [{"role": "system", "content": instruction}, {"role": "user", "content": "\n\n".join(sections)}]
    rest = {key: value for key, value in document.items() if key not in ("instruction", "input_fields")}
    return spec_from_document({**rest, "prompt_template": messages, "inputs": inputs})
