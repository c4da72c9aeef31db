"""A spec as one Python file that scores rows with litellm alone: `standalone_script.py`, filled in."""

from pathlib import Path
from typing import Any

from core.formats.python_source import assignment
from core.prompt import Prompt, reply_schema
from core.spec.check import require_runnable
from core.spec.model import CustomJudgeSpec, asked_fields, inputs_of, is_required, messages_of, source_of
from core.spec.values import fit, fitted, key_text

STRICTER = (
    "The reply must be bare JSON: no Markdown fence, sentence or <think> block around it.",
    'Values must be exact: " Pass " is not read as "pass", nor "4" as 4.',
    "A refused temperature, schema or bound fails the row; it is not asked again without.",
    "One unmapped value fails the whole row, not just that output.",
    "Columns must have the variables' exact names, in a UTF-8 JSON Lines or comma-separated file.",
)
LACKS = "It makes one call at a time, with no cache, and puts no time or memory limit on its template."


def spec_to_standalone(spec: CustomJudgeSpec) -> str:
    require_runnable(spec)
    prompt, asked = Prompt(spec), asked_fields(spec)
    defaults = {name: fit(field["default"], field) for name, field in asked.items() if field.get("default") is not None}
    sections = [
        ("Jinja templates.", "MESSAGES", [{"role": m["role"], "content": m["content"]} for m in messages_of(spec)]),
        (
            "Added to one message, for servers that never show the schema to the model.",
            "REPLY_GUIDANCE",
            {"message": prompt.guidance_position, "text": prompt.guidance},
        ),
        ('What each input needs: a "value", a "column" that may be blank, or "nothing".', "INPUTS", _needs(spec)),
        ("What the model is asked for.", "SCHEMA", prompt.schema),
        ("For fields that the reply leaves out.", "DEFAULTS", defaults),
        (
            "How each output follows from the reply.",
            "OUTPUTS",
            {name: _output(spec, name) for name in spec.output_fields},
        ),
    ]
    judge = "\n\n".join(f"# {comment}\n{assignment(name, value)}" for comment, name, value in sections)
    head, _, rest = Path(__file__).with_name("standalone_script.py").read_text("utf-8").partition("# <judge>\n")
    return head + judge + "\n" + rest.partition("# </judge>\n")[2]


def _needs(spec: CustomJudgeSpec) -> dict[str, str]:
    declared = spec.inputs or {}
    return {
        name: "value" if is_required(spec, name) else "nothing" if name in declared else "column"
        for name in inputs_of(spec)
    }


def _output(spec: CustomJudgeSpec, name: str) -> dict[str, Any]:
    """Map keys and targets are written in their exact form, which spares the script the lenient matching."""
    field, source = spec.output_fields[name], source_of(spec, name)
    rules = reply_schema({name: field})["properties"][name]
    rules = {key: rule for key, rule in rules.items() if key not in ("title", "description")}
    output: dict[str, Any] = {"source": source, "rules": rules}
    if source not in asked_fields(spec):
        output["default"] = fit(field["default"], field)
    elif "transform" in field and (value_map := field["transform"]["value_map"]):
        asked = asked_fields(spec)[source]

        def exact(key: str) -> str:
            value = None if asked["type"] == "string" else fitted(key, asked)
            return key if value is None or key_text(value) in value_map else key_text(value)

        output["map"] = {exact(key): fit(target, field) for key, target in value_map.items()}
    return output
