"""Imports judges from wherever people keep them: JSON, Fiddler's older JSON, Python files and notebooks."""

import ast
import re
import warnings
from dataclasses import dataclass, field
from typing import Any

from ..errors import WorkbenchError
from ..jsontext import listed, quoted
from ..spec.json_spec import load_json, require_small, spec_from_document, spec_to_json
from ..spec.model import CustomJudgeSpec
from ..template.rewrite import as_template_text, variable_name
from .python_import import judges_in

_OLDER_NOTE = (
    "Converted from Fiddler's older format, which has no messages. The wording around the instruction is "
    "this project's, not Fiddler's, so verdicts may differ."
)


@dataclass
class Imported:
    judges: dict[str, CustomJudgeSpec] = field(default_factory=dict)
    refused: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def choose(self, name: str | None) -> CustomJudgeSpec:
        names = [*self.judges, *self.refused]
        name = name or (names[0] if len(names) == 1 else None)
        if name in self.refused:
            raise WorkbenchError(self.refused[name])
        if name not in self.judges:
            raise WorkbenchError(f"Choose one of the judges {listed(names)}, as FILE:NAME.")
        return self.judges[name]


def import_specs(text: str, file_name: str = "") -> Imported:
    require_small(len(text))
    if text.lstrip().startswith("```") and text.rstrip().endswith("```"):  # as copied from a chat or a page
        text = "\n" + text.strip().partition("\n")[2].removesuffix("```")
    suffix = file_name.rpartition(".")[2].lower()
    if suffix == "py" or (suffix not in ("json", "ipynb") and not text.lstrip().startswith(("{", "["))):
        return _from_python(text)
    document = load_json(text)
    if isinstance(document, dict) and "prompt_template" not in document and isinstance(document.get("cells"), list):
        return _from_notebook(document["cells"])
    imported = Imported()
    imported.judges["judge"] = _from_document(document, imported)
    return imported


def _from_document(document: Any, imported: Imported) -> CustomJudgeSpec:
    if not isinstance(document, dict) or "prompt_template" in document or "input_fields" not in document:
        return spec_from_document(document)
    spec = _from_older_json(document)
    imported.notes[:] = [_OLDER_NOTE]
    return spec


def _from_python(source: str) -> Imported:
    imported, seen = Imported(), set()
    for name, found in judges_in(source):
        while name in imported.judges or name in imported.refused:
            name += "_"
        try:
            if isinstance(found, WorkbenchError):
                raise found
            spec = _from_document(found, imported)
            identity = spec_to_json(spec)
            if identity not in seen:  # a spec, and the judge that is made from it, are one
                imported.judges[name] = spec
        except WorkbenchError as error:
            if (identity := str(error)) not in seen:
                imported.refused[name] = identity
        seen.add(identity)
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
    imported.refused = {name: in_cells(reason) for name, reason in imported.refused.items()}
    return imported


def _python_in_cell(source: str) -> str:
    """Return a cell's code without IPython's `%` and `!` lines, or nothing if it is not Python and has no judge."""
    for candidate in (source, re.sub(r"(?m)^([ \t]*)[%!].*", r"\1pass", source)):
        try:
            with warnings.catch_warnings(action="ignore"):
                ast.parse(candidate)
            return candidate
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    return candidate if "CustomJudge" in source or "output_fields" in source else ""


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
