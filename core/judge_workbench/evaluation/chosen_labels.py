"""Chooses the labels that a command or `evaluate` measures against, and refuses unusable ones before any call."""

import itertools
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..errors import WorkbenchError
from ..formats.finding import Say
from ..jobs.options import Options
from ..jobs.preparing import PreparedRun
from ..jsontext import counted, listed, quoted
from ..labels.labelling import Labelling, labelled_outputs, labelling_in, labelling_of
from ..labels.output_labels import unclear_words
from ..records.label import Label, column_rater
from ..rows.mapping import require_column
from ..rows.paths import value_at
from ..spec.model import require_verdict_field, verdict_fields
from ..spec.passing import passing_by_output
from ..spec.setup import Gates
from ..spec.values import Value, key_text, label_text, possible_values, range_text
from ..spec.vocabulary import NO_LABEL, matching_text
from ..store.labels import BUILT_IN, RaterFile
from .report import labellings_on


def with_evaluate_options(prepared: PreparedRun, options: Options) -> PreparedRun:
    """Put the options' gates and passing value into the setup. Rows that are asked for are also the gated ones."""
    judge, gates = prepared.judge, {name: value for name, value in options.items() if name in Gates.model_fields}
    if "passing" in options:
        named = [*options.get("expect", {}), *options.get("labels", {})]
        outputs = [name for name in verdict_fields(judge.spec) if name in named] if named else _labelled(prepared)
        passing = passing_by_output(judge.spec, outputs, key_text(options["passing"])) if outputs else {}
        judge = judge.changed({"outputs": {name: {"pass": one.stored} for name, one in passing.items()}})
    overridden = {name: {"gates": dict.fromkeys(gates)} for name in judge.setup.outputs}
    return replace(prepared, judge=judge.changed({"gates": gates, "outputs": overridden}))


def chosen_labellings(prepared: PreparedRun, options: Options, say: Say) -> list[Labelling]:
    """Read the labels of the outputs that the options name, or else of each output whose own set has any."""
    columns, sets = options.get("expect", {}), options.get("labels", {})
    if twice := columns.keys() & sets.keys():
        raise WorkbenchError(f"Give {listed(twice)} its labels with --expect or with --labels, not both.")
    if not columns and not sets:
        sets = {output: prepared.judge.label_set(output) for output in _labelled(prepared)}
    found = [(_from_column(prepared, *one), f"The column {quoted(one[1])}") for one in columns.items()]
    found += [(_from_set(prepared, *one), f"The label set {quoted(one[1])}") for one in sets.items()]
    labellings = [_usable(prepared, _with_words(one, options.get("words", {})), title) for one, title in found]
    for labelling in labellings:
        _describe(labelling, say)
    return [replace(labelling, picked=options.get("picked", labelling.picked)) for labelling in labellings]


def _labelled(prepared: PreparedRun) -> list[str]:
    workspace, judge, dataset = prepared.workspace, prepared.judge, prepared.dataset
    sets = {output: judge.label_set(output) for output in verdict_fields(judge.spec)}
    labelled, present = labelled_outputs(workspace, judge, dataset), workspace.labels.sets(dataset)
    others = f" It has labels in {listed(present)}." if present else ""
    if not labelled:
        raise WorkbenchError(
            f"{dataset.name} has no labels in {listed(sets.values()) or 'any set of this spec'}.{others} Give "
            "--expect FIELD=COLUMN or --labels FIELD=SET, or name the set in the setup."
        )
    # A file that has taken a deleted spec's name has that spec's label sets by default.
    unnamed = [sets[output] for output in labelled if not judge.setup.output(output).labels]
    deleted = workspace.drafts.last_deleted(judge.name)
    if deleted and unnamed and workspace.files.read(judge.name) not in (None, deleted.base):
        raise WorkbenchError(
            f"The labels in {listed(unnamed)} may be those of a deleted spec of this name. If they count for this "
            "one, give --labels FIELD=SET, or name the set in the setup."
        )
    for output in judge.outputs_with_named_sets():
        if output not in labelled:
            raise judge.setup_file.fault(
                ("outputs", output, "labels"),
                f"{dataset.name} has no labels in {quoted(sets[output])}.{others} Correct the name, or choose the "
                "outputs to measure with --labels FIELD=SET.",
            )
    return [labelling.field for labelling in labellings_on(workspace, judge, dataset.id)] or labelled


def _from_column(prepared: PreparedRun, output: str, wanted: str) -> Labelling:
    workspace, dataset, limit = prepared.workspace, prepared.dataset, prepared.plan.limit
    require_verdict_field(prepared.judge.spec, output)
    column, index = require_column(wanted, dataset.sources), workspace.labels.index
    by, rows = column_rater(column), itertools.islice(workspace.rows.all(dataset.id), limit)
    labels = [Label(row.key, by, word) for row in rows if (word := label_text(value_at(row.data, column)))]
    index.replace(set_id := index.column_set_id(dataset.id, column, limit), [RaterFile(by, labels, BUILT_IN)])
    index.follow_rows(set_id)
    judge = prepared.judge.changed({"outputs": {output: {"words": None}}})
    return labelling_in(workspace, judge, dataset, output, set_id, {})


def _from_set(prepared: PreparedRun, output: str, label_set: str) -> Labelling:
    workspace, judge, dataset = prepared.workspace, prepared.judge, prepared.dataset
    require_verdict_field(judge.spec, output)
    if label_set not in (present := workspace.labels.sets(dataset)):
        raise WorkbenchError(
            f"{dataset.name} has no label set {quoted(label_set)}. It has {listed(present) or 'none'}."
        )
    if label_set != judge.label_set(output):  # the setup's words are about its own set
        judge = judge.changed({"outputs": {output: {"labels": label_set, "words": None}}})
    return labelling_of(workspace, judge, dataset, output)


def _with_words(labelling: Labelling, words: Mapping[Any, Value]) -> Labelling:
    """Let these words, in any letter case, mean this, whatever the set and the setup say."""
    vocabulary, given = labelling.vocabulary, {label_text(word).casefold(): value for word, value in words.items()}
    meant = {
        word: given[spelled]
        for word in labelling.every_word()
        for spelled in (vocabulary.name_for(word).casefold(), word.casefold())
        if spelled in given
    }
    names = {word: NO_LABEL if value == NO_LABEL else f"{word} as given" for word, value in meant.items()}
    said, own = {**vocabulary.said, **names}, {**vocabulary.words, **{names[word]: meant[word] for word in meant}}
    return replace(labelling, vocabulary=replace(vocabulary, said=said, words=own))


def _usable(prepared: PreparedRun, labelling: Labelling, title: str) -> Labelling:
    if all(map(labelling.vocabulary.is_no_label, labelling.words())):
        if lost := labelling.without_a_row:
            raise WorkbenchError(
                f"{title} has labels for {counted(lost, 'row')}, but no row of {prepared.dataset.name} has one of "
                "their keys. Add the rows from the same file, and with the same --key, as when they were labelled."
            )
        raise WorkbenchError(f"{title} holds no labels.")
    if unknown := labelling.unknown():
        output = labelling.vocabulary.output
        values = listed(possible_values(output) or []) or f"a number {range_text(output)}".strip()
        raise WorkbenchError(
            f"{title} holds {listed(unknown)}, but {labelling.field} takes {values}. "
            "Say what each means with --label WORD=VALUE."
        )
    return labelling


def _describe(labelling: Labelling, say: Say) -> None:
    """Tell the person what they might not expect of the labels."""
    if translated := unclear_words(labelling).translated:
        say(f"{labelling.field}: {matching_text(translated)}. --label WORD=VALUE says otherwise.")
