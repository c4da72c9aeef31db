"""Corrected rows as worked examples in the prompt, and finding those rows again to leave them out."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from core.errors import Failed, WorkbenchError
from core.jsontext import quoted, to_json
from core.prompt import Prompt
from core.rows.mapping import ColumnMapping
from core.spec import edits
from core.spec.model import (
    CustomJudgeSpec,
    Message,
    asked_fields,
    example_positions,
    is_free_text,
    messages_of,
    source_of,
)
from core.spec.values import Value, fitted, key_text, map_key, possible_values
from core.store.runs import Plan
from core.template.parsed import parse
from core.template.rewrite import literal
from core.workspace.workspace import Workspace


class Correction(NamedTuple):
    inputs: Mapping[str, Any]
    fields: Mapping[str, Value]  # what the judge replied
    label: Value | None
    note: str


def with_examples(spec: CustomJudgeSpec, output: str, corrections: Sequence[Correction]) -> CustomJudgeSpec:
    """Each becomes a user message and the reply it should have had, just before the row's own message."""
    messages = messages_of(spec)
    asking = [index for index, m in enumerate(messages) if m["role"] == "user" and parse(m["content"]).variables]
    if not asking:
        raise WorkbenchError("Worked examples need a user message that holds the row's variables.")
    added = []
    for correction in corrections:
        shown = "\n\n".join(
            _rendered(m["content"], correction.inputs) for m in messages if parse(m["content"]).variables
        )
        reply = to_json(_right_reply(spec, output, correction))
        added += [Message(role="user", content=literal(shown)), Message(role="assistant", content=literal(reply))]
    return edits.insert_messages(asking[0], added)(spec)


def _rendered(source: str, inputs: Mapping[str, Any]) -> str:
    return "".join(piece.text for piece in parse(source).render(inputs))


def _right_reply(spec: CustomJudgeSpec, output: str, correction: Correction) -> dict[str, Any]:
    asked, source = asked_fields(spec), source_of(spec, output)
    if source not in asked:
        raise WorkbenchError(f"{quoted(output)} is not something that the model decides.")
    value = _source_value(spec, output, correction)
    # The judge's own reasoning argued for the wrong verdict, so the label's note takes its place.
    reasoning = correction.note or f"By the instructions, {source} is {key_text(value)} here."
    reply = {name: reasoning if is_free_text(field) else correction.fields.get(name) for name, field in asked.items()}
    if missing := [name for name, given in (reply | {source: value}).items() if given is None]:
        raise WorkbenchError(f"The run has no {quoted(missing[0])} for this row. Run the spec as it is now, first.")
    return reply | {source: value}


def _source_value(spec: CustomJudgeSpec, output: str, correction: Correction) -> Value:
    """What the model would have had to say for the output to be the label."""
    field, source = spec.output_fields[output], source_of(spec, output)
    asked = asked_fields(spec)[source]
    if "transform" in field and (value_map := field["transform"]["value_map"]):
        values = possible_values(asked) or [value for key in value_map if (value := fitted(key, asked)) is not None]
        keys = {value: map_key(value, value_map) for value in values}
        leading = [
            v for v, key in keys.items() if key is not None and fitted(value_map[key], field) == correction.label
        ]
    else:
        leading = [value for value in [fitted(correction.label, asked)] if value is not None]
    if not leading:
        raise WorkbenchError(f"No reply leads to the label {quoted(correction.label)}.")
    given = correction.fields.get(source)
    if isinstance(given, int | float):  # of several ratings that would do, the nearest to the judge's own
        return min(leading, key=lambda value: abs(float(value) - given))
    return leading[0]


def example_rows(workspace: Workspace, plan: Plan, dataset_id: int) -> set[int]:
    """Found by their text, so it holds after the spec has been edited, exported or imported."""
    messages = messages_of(plan.spec)
    texts = [_rendered(messages[index]["content"], {}) for index in example_positions(plan.spec)]
    if not texts:
        return set()
    prompt, mapping = Prompt(plan.spec), ColumnMapping(plan.sources)
    rows = ((row.id, _shown(prompt, mapping.inputs(row.data))) for row in workspace.datasets.rows(dataset_id))
    return {
        row_id for row_id, shown in rows if shown and any(all(_holds(text, value) for value in shown) for text in texts)
    }


def _shown(prompt: Prompt, inputs: Mapping[str, Any]) -> list[str]:
    """The values that the judge reads of a row."""
    try:
        pieces = [piece for message in prompt.render(inputs) for piece in message.pieces]
    except Failed:
        return []
    return [piece.text.strip() for piece in pieces if piece.substituted and piece.text.strip()]


def _holds(text: str, leaf: str) -> bool:
    """As whole words: "row 1" is not in "row 12"."""
    start = text.find(leaf)
    while start >= 0:
        before, after = text[start - 1 : start], text[start + len(leaf) : start + len(leaf) + 1]
        if not (before.isalnum() and leaf[0].isalnum()) and not (after.isalnum() and leaf[-1].isalnum()):
            return True
        start = text.find(leaf, start + 1)
    return False
