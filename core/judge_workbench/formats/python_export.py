"""Writes a spec as Python that builds it with the classes of Fiddler's SDK."""

from typing import Any

from ..spec.edits import drop_unknown_keys
from ..spec.model import to_document
from .exported_judge import ExportedJudge
from .fiddler import differences_in_fiddler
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
    return f"{_import_line(sorted(used))}\n\n{body}\n\n\n{_how_to_use(judge)}\n"


def _how_to_use(judge: ExportedJudge) -> str:
    """Show the judge under the SDK's `evaluate`. It is in a function, since a judge needs a connection to Fiddler."""
    differences = [f"# - {' '.join(line.splitlines())}" for line in differences_in_fiddler(judge)]
    comments = [
        *(["# In Fiddler, this is not quite the judge that Judge Workbench runs:"] if differences else []),
        *differences,
        *column_comments(judge),
    ]
    return (
        "".join(f"{line}\n" for line in comments)
        + f'''def run_experiment(dataset, task):
    """Judge what `task` returns for each item of a Fiddler dataset. Call `init` first."""
    from fiddler_evals import CustomJudge, evaluate

    # Give the name that the model has in Fiddler, and any credential there.
    judge = CustomJudge(prompt_spec=spec, model={literal(judge.model_name)})
    # By itself, `evaluate` gives a judge only the item's inputs, and not the task's outputs.
    mapping = {{"inputs": lambda given: {{**given["inputs"], **given["outputs"]}}}}
    return evaluate(dataset, task, [judge], score_fn_kwargs_mapping=mapping)'''
    )


def _import_line(names: list[str]) -> str:
    line = f"from fiddler_evals import {', '.join(names)}"
    if len(line) <= WIDTH:
        return line
    return "from fiddler_evals import (\n" + "".join(f"{INDENT}{name},\n" for name in names) + ")"
