"""Fills in `standalone_script.py`, to make one Python file that scores rows with litellm alone."""

import keyword
import re
from pathlib import Path
from typing import Any

import pydantic

from ..jsontext import listed
from ..judge.prompt import Prompt
from ..judge.reply.outputs import derive_outputs
from ..nested import GATHERED
from ..rows.joined import JOINED
from ..rows.mapping import is_optional_input
from ..rows.transcripts import EXTRACTS
from ..spec.check import require_runnable
from ..spec.description import with_description
from ..spec.model import CustomJudgeSpec, OutputField, asked_fields, inputs_of, messages_of, paths_used, source_of
from ..spec.prompt_checks import portability_notes
from ..spec.values import coerce, coerce_or_none, is_numeric, possible_values
from ..template.environment import variables_gone_through
from .exported_judge import ExportedJudge
from .python_source import INDENT, CallCode, Code, assignment, expression

_STRICTER = (
    "A reply must be one JSON object that fits the fields exactly. The library reads more leniently.",
    "A row needs each value that a template prints, unless it is optional, under the column's exact name.",
    "A refused schema, or a value with no entry in a map, fails the row.",
    "It makes one call at a time, with no cache, and puts no time or memory limit on its template.",
)
_OTHER_JINJA = "A list or an object that a filter or ~ turns into text is spelled as in Python, and not as JSON."
_TYPES = {"string": "str", "boolean": "bool", "integer": "int", "number": "float"}
_TAKEN_NAMES = {*_TYPES.values(), "pydantic", *dir(pydantic.BaseModel)}


def spec_to_standalone(judge: ExportedJudge) -> str:
    require_runnable(spec := judge.spec)
    messages = [{"role": m["role"], "content": m["content"]} for m in messages_of(with_description(spec))]
    columns = {name: source for name in inputs_of(spec) if (source := judge.setup.sources.get(name, name))}
    nested = {path.partition(".")[0] for path in paths_used(spec) if "." in path}
    nested.update(*(variables_gone_through(message["content"]) for message in messages))
    may_be_missing = {name for name in columns if is_optional_input(spec, name)} - {*_made_here(judge), *nested}
    optional = [name for name in inputs_of(spec) if name not in columns or name in may_be_missing]
    about_columns = " ".join(["The column or path that each variable is read from.", *_unread_columns(judge)])
    sections: list[tuple[str, dict[str, Any]]] = [
        (
            "The model, and its settings. One that is None is not sent.",
            {"MODEL": judge.model.name, "OPTIONS": judge.model.options},
        ),
        ("Jinja templates.", {"MESSAGES": messages}),
        (about_columns, {"COLUMNS": columns}),
        (
            "The variables that may be missing, and those whose JSON a template reaches into.",
            {"OPTIONAL": optional, "NESTED": sorted(nested & columns.keys())},
        ),
        ("What the model is asked for.", {"SCHEMA": Prompt(spec).schema}),
    ]
    constants = (
        "\n".join([f"# {comment}", *(assignment(*entry) for entry in values.items())]) for comment, values in sections
    )
    own = "\n\n\n".join(["\n\n".join(constants), _reply_class(spec), _outputs_function(spec), ""])
    script = Path(__file__).with_name("standalone_script.py").read_text("utf-8")
    if not portability_notes(spec):  # `{{ name }}` needs nothing but Jinja's own
        script = re.sub(r"(?s)# <jinja>\n.*# </jinja>\n", "", script).replace("RowEnvironment", "SandboxedEnvironment")
    script = re.sub(r"# </?jinja>\n", "", script)
    return re.sub(r"(?s)# <judge>\n.*# </judge>\n", lambda _: own, script)


def _made_here(judge: ExportedJudge) -> list[str]:
    joined = [name for name, source in judge.setup.columns.items() if GATHERED in source or JOINED in source]
    return list(dict.fromkeys([*joined, *(name for extract in EXTRACTS for name in judge.variables_with(extract))]))


def differences_in_the_script(judge: ExportedJudge) -> list[str]:
    return [*_unread_columns(judge), *([_OTHER_JINJA] if portability_notes(judge.spec) else []), *_STRICTER]


def _unread_columns(judge: ExportedJudge) -> list[str]:
    """Say which variables the script can't make of a dataset's row, such as a transcript."""
    names = _made_here(judge)
    return (
        [f"Only the library can make {listed(names)}, so give that text, in a row of just the variables."]
        if names
        else []
    )


def _attributes(spec: CustomJudgeSpec) -> dict[str, str]:
    """Name each reply field's attribute, which is the field's own name wherever Python and pydantic allow it."""

    def is_allowed(name: str) -> bool:
        is_plain = re.fullmatch(r"(?!model_|field_\d+$)[a-z][a-zA-Z0-9_]*", name)
        return bool(is_plain) and not keyword.iskeyword(name) and name not in _TAKEN_NAMES

    return {name: name if is_allowed(name) else f"field_{number}" for number, name in enumerate(asked_fields(spec), 1)}


def _annotation(field: OutputField) -> str:
    if field["type"] == "string" and field.get("choices"):
        return f"Literal{expression(field['choices'], INDENT)}"
    return _TYPES[field["type"]]


def _bounds(field: OutputField) -> dict[str, Any]:
    limits = {"ge": field.get("minimum"), "le": field.get("maximum")} if is_numeric(field) else {}
    return {name: limit for name, limit in limits.items() if limit is not None}


def _reply_class(spec: CustomJudgeSpec) -> str:
    lines = ["class Reply(pydantic.BaseModel, strict=True, allow_inf_nan=False):"]
    for (name, field), attribute in zip(asked_fields(spec).items(), _attributes(spec).values(), strict=True):
        default = [] if field.get("default") is None else [coerce(field["default"], field)]
        rules = _bounds(field) | ({} if attribute == name else {"alias": name})
        given = [CallCode("pydantic.Field", rules, default)] if rules else default
        lines.append(
            " = ".join([f"{INDENT}{attribute}: {_annotation(field)}", *(expression(one, INDENT) for one in given)])
        )
    return "\n".join(lines)


def _outputs_function(spec: CustomJudgeSpec) -> str:
    outputs = {name: _output(spec, name) for name in spec.output_fields}
    return f"def outputs_of(reply: Reply) -> dict[str, Any]:\n{INDENT}return {expression(outputs, INDENT)}"


def _output(spec: CustomJudgeSpec, name: str) -> Any:
    """Write how an output follows from the reply. A map is worked out by our own rules, so the script needs none."""
    output, source = spec.output_fields[name], source_of(spec, name)
    if not (asked := asked_fields(spec).get(source)):
        return coerce(output["default"], output)
    said, keys = f"reply.{_attributes(spec)[source]}", output["transform"]["value_map"] if "transform" in output else {}
    if not keys and (_annotation(asked), _bounds(asked)) == (_annotation(output), _bounds(output)):
        return Code(said)
    values = possible_values(asked) or [
        one for key in keys or possible_values(output) or [] if (one := coerce_or_none(key, asked)) is not None
    ]
    if not values:
        adapter = CallCode(f"pydantic.con{_TYPES[output['type']]}", _bounds(output))
        return Code(f"pydantic.TypeAdapter({expression(adapter, 2 * INDENT)}).validate_python({said})")
    derived = {value: derive_outputs(spec, {source: value})[0].get(name) for value in values}
    table = {value: target for value, target in derived.items() if target is not None}
    return Code(f"{expression(table, 2 * INDENT)}[{said}]")
