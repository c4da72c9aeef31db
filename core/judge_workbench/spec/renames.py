"""Renames variables and fields, and carries each rename to every use in the spec that is beyond doubt."""

from collections.abc import Callable

from ..errors import WorkbenchError
from ..jsontext import quoted, to_json
from ..template import rewrite
from ..template.parsed import is_variable_name
from ..template.tags import Span
from .edits import Edit, edit, messages_in, readers, rename_in
from .example_json import Entry, entries_in
from .model import CustomJudgeSpec, FieldGroup, SpecData, messages_of


def rename_variable(old: str, new: str) -> Edit:
    def apply(spec: CustomJudgeSpec) -> CustomJudgeSpec:
        if new == old:
            return spec
        if not is_variable_name(new):
            raise WorkbenchError(f"{quoted(new)} can't be a variable. Use letters, digits and _.")
        used = {name for message in messages_of(spec) for name, _ in rewrite.names_in(message["content"])}
        if new in used or new in (spec.inputs or {}):
            raise WorkbenchError(f"The name {quoted(new)} is taken.")
        return merge_variable(old, new)(spec)

    return apply


@edit
def merge_variable(document: SpecData, old: str, new: str) -> None:
    """Rename a variable even if the new name is in use already, as when a typo is fixed."""
    messages = messages_in(document)
    for message in messages:
        message["content"] = rewrite.rename_variable(message["content"], old, new)
    if isinstance(document["prompt_template"], str):
        document["prompt_template"] = messages[0]["content"]
    rename_in(document.get("inputs", {}), old, new)


@edit
def rename_field(document: SpecData, group: FieldGroup, old: str, new: str) -> None:
    if not new:
        raise WorkbenchError("A field needs a name.")
    if new == old:
        return
    if new in document[group]:
        raise WorkbenchError(f"There is already a field called {quoted(new)}.")
    replied = document.get("llm_response_fields")
    if group == "llm_response_fields":
        for name, output in readers(document, old):
            if "transform" not in output and new not in document["output_fields"]:
                rename_in(document["output_fields"], name, new)
            else:
                output.setdefault("transform", {"source_field": new, "value_map": {}})["source_field"] = new
    elif replied and document[group][old].get("transform") == {"source_field": new, "value_map": {}}:
        del document[group][old]["transform"]  # it has its source's name again
    elif replied and old in replied:
        document[group][old].setdefault("transform", {"source_field": old, "value_map": {}})
    if group == "llm_response_fields" or not replied:
        rewrite_examples(document, lambda entry: entry.field_span if entry.field == old else None, new)
    rename_in(document[group], old, new)


def rewrite_examples(document: SpecData, place: Callable[[Entry], Span | None], word: str) -> None:
    """Write the word at each span that `place` picks in the assistant's messages."""
    written = rewrite.as_template_text(to_json(word))
    for message in messages_in(document):
        if message["role"] == "assistant":
            spans = [(span, written) for entry in entries_in(message["content"]) if (span := place(entry))]
            message["content"] = rewrite.replace_spans(message["content"], spans)
