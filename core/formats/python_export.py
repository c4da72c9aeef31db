"""A spec as Python that builds it with the classes of Fiddler's SDK."""

from typing import Any

from core.formats.python_source import INDENT, WIDTH, Call, assignment
from core.spec.edits import drop_unknown_keys
from core.spec.model import CustomJudgeSpec, to_document

_USAGE = """
# To score a row:
#   from fiddler_evals import CustomJudge
#   judge = CustomJudge(prompt_spec=spec, model="openai/gpt-4o")
#   scores = judge.score(inputs={...})
"""


def spec_to_python(spec: CustomJudgeSpec) -> str:
    document = to_document(drop_unknown_keys()(spec))
    used: set[str] = set()

    def call(name: str, arguments: dict[str, Any]) -> Call:
        used.add(name)
        return Call(name, arguments)

    def field(properties: dict[str, Any]) -> Call:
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
    return f"{_import_line(sorted(used))}\n\n{body}\n{_USAGE}"


def _import_line(names: list[str]) -> str:
    line = f"from fiddler_evals import {', '.join(names)}"
    if len(line) <= WIDTH:
        return line
    return "from fiddler_evals import (\n" + "".join(f"{INDENT}{name},\n" for name in names) + ")"
