"""Puts corrected rows into the prompt as worked examples."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..drafts.document import Document
from ..errors import WorkbenchError
from ..evaluation.pairs import LabelledVerdict
from ..jsontext import listed, quoted, to_json
from ..judge.quotations import holds_a_quotation
from ..labels.labelling import labelled_outputs
from ..labels.output_labels import OutputLabels
from ..records.job import Job
from ..rows.media import with_media_named
from ..spec import edits
from ..spec.examples import example_id
from ..spec.model import CustomJudgeSpec, Message, asked_fields, example_positions, is_free_text, messages_of, source_of
from ..spec.values import Value, coerce_or_none, key_text, map_key, possible_values
from ..template.parsed import parse
from ..template.rewrite import as_template_text


class Correction(NamedTuple):
    inputs: Mapping[str, Any]
    fields: Mapping[str, Value]  # what the judge replied
    labels: Mapping[str, Value]  # by output
    note: str
    row_key: str = ""


def corrections_of(labels: OutputLabels, run: Job, pairs: Sequence[LabelledVerdict]) -> list[Correction]:
    """Correct rows that the run got wrong. Raise if they can't be examples, so that nothing unusable is offered."""
    workspace, mapping, corrections = labels.workspace, labels.draft.mapping(labels.dataset), []
    every_output = [
        replace(labels, field=output) for output in labelled_outputs(workspace, labels.judge, labels.dataset)
    ]
    for stored in workspace.results.at(run.id, [pair.position for pair in pairs]):
        row, fields = workspace.rows.get(stored.row_id), stored.result.typical_reading().fields
        given = {one.field: value for one in every_output if (value := one.reading(row).value) is not None}
        note = " ".join(dict.fromkeys(filter(None, (one.note(row) for one in every_output))))
        corrections.append(Correction(mapping.inputs(stored.row), fields, given, note, row.key))
    with_examples(labels.draft.spec, corrections)
    return corrections


def add_examples(document: Document, dataset_id: int, corrections: Sequence[Correction]) -> Document:
    """Add examples, and record their rows in the setup, so that they leave the figures however either is edited."""
    edited = document.edited(lambda spec: with_examples(spec, corrections))
    rows = {example_id(as_template_text(_shown(document.spec, one.inputs))): one.row_key for one in corrections}
    return edited.with_setup_on(dataset_id, {"examples": rows})


def with_examples(spec: CustomJudgeSpec, corrections: Sequence[Correction]) -> CustomJudgeSpec:
    """Add each correction as a user message and the reply it should have had, just before the row's own message.

    A row that is an example already only gets the new reply.
    """
    messages = messages_of(spec)
    asking = [index for index, m in enumerate(messages) if m["role"] == "user" and parse(m["content"]).variables]
    if not asking:
        raise WorkbenchError("Worked examples need a user message that holds the row's variables.")
    replies = {_shown(spec, correction.inputs): correction for correction in corrections}
    known = {_rendered(messages[index]["content"], {}): index for index in example_positions(spec)}
    edited, added = spec, []
    for shown, correction in replies.items():
        reply = as_template_text(to_json(_right_reply(spec, correction)))
        if shown in known:
            edited = edits.put(edits.content_path(spec, known[shown] + 1), reply)(edited)
        else:
            added += [Message(role="user", content=as_template_text(shown)), Message(role="assistant", content=reply)]
    return edits.insert_messages(asking[0], added)(edited)


def _shown(spec: CustomJudgeSpec, inputs: Mapping[str, Any]) -> str:
    templates = [m["content"] for m in messages_of(spec) if parse(m["content"]).variables]
    return "\n\n".join(_rendered(template, inputs) for template in templates)


def _rendered(source: str, inputs: Mapping[str, Any]) -> str:
    return with_media_named("".join(piece.text for piece in parse(source).render(inputs)))


def _right_reply(spec: CustomJudgeSpec, correction: Correction) -> dict[str, Any]:
    """Return the judge's reply, with each field corrected that any of the row's labels bears on."""
    asked, labels_by_source = asked_fields(spec), defaultdict[str, dict[str, Value]](dict)
    for output, label in correction.labels.items():
        if (source := source_of(spec, output)) not in asked:
            raise WorkbenchError(f"{quoted(output)} is not something that the model decides.")
        labels_by_source[source][output] = label
    right = {name: _source_value(spec, name, labels, correction) for name, labels in labels_by_source.items()}
    # The judge's own reasoning argued for the wrong verdict, so the labels' notes take its place.
    verdicts = " and ".join(f"{name} is {key_text(value)}" for name, value in right.items())
    reasoning = correction.note or f"By the instructions, {verdicts} here."
    reply = {name: reasoning if is_free_text(field) else correction.fields.get(name) for name, field in asked.items()}
    reply |= {name: "" for name, field in asked.items() if holds_a_quotation(name, field)}  # a note is no quotation
    if missing := [name for name, given in (reply | right).items() if given is None]:
        raise WorkbenchError(f"The run has no {quoted(missing[0])} for this row. Run the spec as it is now, first.")
    return reply | right


def _source_value(spec: CustomJudgeSpec, source: str, labels: Mapping[str, Value], correction: Correction) -> Value:
    """Return what the model would have had to say in that field, for each output that reads it to be its label."""
    first, *others = (_values_leading_to(spec, output, label) for output, label in labels.items())
    if not (leading := [value for value in first if all(value in values for values in others)]):
        raise WorkbenchError(f"No reply leads to the label {listed(labels.values())}.")
    given = correction.fields.get(source)
    if isinstance(given, int | float):  # of several ratings that would do, the nearest to the judge's own
        return min(leading, key=lambda value: abs(float(value) - given))
    return given if given in leading else leading[0]


def _values_leading_to(spec: CustomJudgeSpec, output: str, label: Value) -> list[Value]:
    field, asked = spec.output_fields[output], asked_fields(spec)[source_of(spec, output)]
    if "transform" not in field or not (value_map := field["transform"]["value_map"]):
        return [value for value in [coerce_or_none(label, asked)] if value is not None]
    values = possible_values(asked) or [one for key in value_map if (one := coerce_or_none(key, asked)) is not None]
    keys = {value: map_key(value, value_map) for value in values}
    return [value for value, key in keys.items() if key is not None and coerce_or_none(value_map[key], field) == label]
