"""Writes a spec as Python that builds it with the classes of Fiddler's SDK."""

from typing import Any

from ..spec.edits import drop_unknown_keys
from ..spec.model import to_document
from .exported_judge import ExportedJudge
from .python_source import INDENT, WIDTH, CallCode, assignment, literal
from .snippets import column_comments


def spec_to_python(judge: ExportedJudge) -> str:
    document = to_document(drop_unknown_keys()(judge.spec))
    used: set[str] = set()

    def call(name: str, arguments: dict[str, Any]) -> CallCode:
        used.add(name)
        return CallCode(name, arguments)

    def field(properties: dict[str, Any]) -> CallCode:
        if "transform" in properties:
            properties["transform"] = call("OutputFieldTransform", properties.pop("transform"))
        return call("OutputField", properties)

    template = document["prompt_template"]
    messages = template if isinstance(template, str) else [call("Message", message) for message in template]
    arguments: dict[str, Any] = {"prompt_template": messages}
    if "inputs" in document:
        arguments["inputs"] = {name: call("InputFieldSpec", about) for name, about in document["inputs"].items()}
    for group in ("llm_response_fields", "output_fields"):
        if group in document:
            arguments[group] = {name: field(properties) for name, properties in document[group].items()}
    body = assignment("spec", call("CustomJudgeSpec", arguments))
    return f"{_import_line(sorted(used))}\n\n{body}\n\n{_how_to_score(judge)}\n"


def _how_to_score(judge: ExportedJudge) -> str:
    """Show how to score a row, in comments, since the SDK's judge needs a connection to Fiddler."""
    lines = [
        "# To score a row:",
        "#   from fiddler_evals import CustomJudge",
        f"#   judge = CustomJudge(prompt_spec=spec, model={literal(judge.model_name)})",
        "#   scores = judge.score(inputs={...})",
    ]
    if judge.model.name:
        lines.append("# That is the model of the judge's setup. In Fiddler, give the name that it has there.")
    return "\n".join([*lines, *column_comments(judge)])


def _import_line(names: list[str]) -> str:
    line = f"from fiddler_evals import {', '.join(names)}"
    if len(line) <= WIDTH:
        return line
    return "from fiddler_evals import (\n" + "".join(f"{INDENT}{name},\n" for name in names) + ")"
