"""Fills in `standalone_script.py`, to make one Python file that scores rows with litellm alone."""

from pathlib import Path
from typing import Any

from ..judge.prompt import Prompt, reply_schema
from ..spec.check import require_runnable
from ..spec.model import CustomJudgeSpec, asked_fields, inputs_of, is_required, messages_of, paths_used, source_of
from ..spec.values import coerce, coerce_or_none, key_text
from .exported_judge import ExportedJudge
from .one_file import with_its_modules
from .python_source import assignment

STRICTER = (
    "A refused schema or bound fails the row; it is not asked again without.",
    "One unmapped value fails the whole row, not just that output.",
    "Columns must have their exact names, in a UTF-8 JSON Lines or comma-separated file.",
)
LACKS = "It makes one call at a time, with no cache, and puts no time or memory limit on its template."


def spec_to_standalone(judge: ExportedJudge) -> str:
    require_runnable(spec := judge.spec)
    prompt, asked = Prompt(spec), asked_fields(spec)
    defaults = {
        name: coerce(field["default"], field) for name, field in asked.items() if field.get("default") is not None
    }
    sections = [
        ("The model that is used unless another is given.", "MODEL", judge.model.name),
        ("The settings of that model. One that is None is not sent.", "OPTIONS", judge.model.options),
        (
            "The column or path that an input is read from, where that is not its own name.",
            "COLUMNS",
            judge.setup.sources,
        ),
        ("Jinja templates.", "MESSAGES", [{"role": m["role"], "content": m["content"]} for m in messages_of(spec)]),
        (
            "Added to one message, for servers that never show the schema to the model.",
            "REPLY_GUIDANCE",
            {"message": prompt.guidance_position, "text": prompt.guidance},
        ),
        ('What each input needs: a "value", a "column" that may be blank, or "nothing".', "INPUTS", _needs(spec)),
        ("Where the templates reach into an input.", "PATHS", [path for path in paths_used(spec) if "." in path]),
        ("What the model is asked for.", "SCHEMA", prompt.schema),
        ("For fields that the reply leaves out.", "DEFAULTS", defaults),
        (
            "How each output follows from the reply.",
            "OUTPUTS",
            {name: _output(spec, name) for name in spec.output_fields},
        ),
    ]
    constants = "\n\n".join(f"# {comment}\n{assignment(name, value)}" for comment, name, value in sections)
    head, _, rest = Path(__file__).with_name("standalone_script.py").read_text("utf-8").partition("# <judge>\n")
    return with_its_modules(head + rest.partition("# </judge>\n")[2], Path(__file__).parent, first=constants)


def _needs(spec: CustomJudgeSpec) -> dict[str, str]:
    declared = spec.inputs or {}
    return {
        name: "value" if is_required(spec, name) else "nothing" if name in declared else "column"
        for name in inputs_of(spec)
    }


def _output(spec: CustomJudgeSpec, name: str) -> dict[str, Any]:
    """Describe an output for the script. Map keys and targets are exact, which spares it the lenient matching."""
    field, source = spec.output_fields[name], source_of(spec, name)
    rules = reply_schema({name: field})["properties"][name]
    rules = {key: rule for key, rule in rules.items() if key not in ("title", "description")}
    output: dict[str, Any] = {"source": source, "rules": rules}
    if source not in asked_fields(spec):
        output["default"] = coerce(field["default"], field)
    elif "transform" in field and (value_map := field["transform"]["value_map"]):
        asked = asked_fields(spec)[source]

        def exact(key: str) -> str:
            value = None if asked["type"] == "string" else coerce_or_none(key, asked)
            return key if value is None or key_text(value) in value_map else key_text(value)

        output["map"] = {exact(key): coerce(target, field) for key, target in value_map.items()}
    return output
