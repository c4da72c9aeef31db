"""Reads and writes a spec as JSON: our form, which is the spec alone, and the one that Fiddler's SDK posts."""

import json
from typing import Any

import pydantic

from ..errors import WorkbenchError
from ..jsontext import quoted, to_json, unique_keys
from ..nested import is_too_deep
from .check import too_many_fields
from .edits import drop_unknown_keys
from .model import FIELD_GROUPS, CustomJudgeSpec, messages_of, to_document
from .problem import place_of

MAX_SPEC_BYTES = 2_000_000
_MAX_DEPTH = 50


def spec_to_json(spec: CustomJudgeSpec) -> str:
    return to_json(to_document(spec), indent=2) + "\n"


def to_fiddler_json(spec: CustomJudgeSpec) -> str:
    document = to_document(drop_unknown_keys()(spec))
    document["prompt_template"] = [{"role": m["role"], "content": m["content"]} for m in messages_of(spec)]
    for field in (field for group in FIELD_GROUPS for field in document.get(group, {}).values()):
        field.update({bound: float(field[bound]) for bound in ("minimum", "maximum") if bound in field})
    return to_json(document, indent=2) + "\n"


def require_small(size: int) -> None:
    if size > MAX_SPEC_BYTES:
        raise WorkbenchError(f"The spec is over the limit of {MAX_SPEC_BYTES // 10**6} MB.")


def decode(data: bytes) -> str:
    require_small(len(data))
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeError:
        raise WorkbenchError("The file is not UTF-8 text. Save it as UTF-8.") from None


def load_json(text: str) -> Any:
    require_small(len(text))
    try:
        return json.loads(text, object_pairs_hook=unique_keys)
    except json.JSONDecodeError as error:
        if "<<<<<<< " in text:
            raise WorkbenchError(f"Line {error.lineno}: the text holds git's merge conflict markers.") from None
        is_open = error.msg.startswith("Unterminated") or (
            error.msg.startswith("Invalid control") and text[error.pos] in "\r\n"
        )
        reason = "a string has no closing quote on its line" if is_open else error.msg.removesuffix(" at")
        raise WorkbenchError(f"Line {error.lineno}, column {error.colno}: not valid JSON ({reason}).") from None
    except RecursionError:
        raise WorkbenchError("The JSON is nested too deeply.") from None
    except ValueError as error:
        raise WorkbenchError(f"Not a usable spec: {error}.") from None


def spec_from_json(text: str) -> CustomJudgeSpec:
    return spec_from_document(load_json(text))


def spec_from_document(document: Any) -> CustomJudgeSpec:
    if not isinstance(document, dict):
        raise WorkbenchError("A spec is a JSON object with prompt_template and output_fields.")
    if is_too_deep(document, _MAX_DEPTH):
        raise WorkbenchError("The spec is nested too deeply.")
    try:
        spec = CustomJudgeSpec.model_validate(document)
    except pydantic.ValidationError as error:
        raise WorkbenchError("\n".join(_reasons(error, document))) from None
    if too_many := too_many_fields(spec):
        raise WorkbenchError(too_many)
    return spec


def _reasons(error: pydantic.ValidationError, document: dict[str, Any]) -> list[str]:
    """Word the validation errors. pydantic reports each side of a union, and only the side that was meant is kept."""
    reasons = {}
    for item in error.errors():
        path = item["loc"]
        if path[:1] == ("prompt_template",) and len(path) > 1:
            if (path[1] == "str") == isinstance(document["prompt_template"], list):
                continue
            path = path[:1] + path[2:]
        if path[-2:-1] in (("minimum",), ("maximum",)) and path[-1] in ("int", "float"):
            path = path[:-1]
        given = "" if item["type"] == "missing" else f", not {quoted(item['input'], 40)}"
        reasons[path] = f"{place_of(path)}: {item['msg']}{given}."
    return list(reasons.values())[:50]
