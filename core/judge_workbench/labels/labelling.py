"""Reads a set of labels as the values of one output."""

import contextlib
import dataclasses
import functools
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Self

from ..errors import WorkbenchError
from ..jsontext import counted, quoted
from ..records.dataset import Dataset
from ..records.job import Job
from ..records.label import column_of, is_column
from ..records.label_state import NO_LABELS, NO_SUCH_ROW, Reads, columns_read, labels_in_state
from ..rows.mapping import mapping_of
from ..spec.judge import Judge
from ..spec.keys import choices_of
from ..spec.model import OutputField, verdict_fields
from ..spec.passing import Passing, passing_of, plain_passing
from ..spec.setup import Picked
from ..spec.values import Value
from ..spec.vocabulary import NO_LABEL, Vocabulary
from ..workspace import Workspace
from .resolving import LabelStatus, ResolvedLabel, resolve_labels


@dataclass(frozen=True)
class Labelling:
    judge: Judge = dataclasses.field(compare=False)  # whose prompt has no bearing on the labels
    field: str
    set_id: int
    states: Mapping[str, int]  # how many rows' labels are in each state
    vocabulary: Vocabulary
    reads: Reads
    sources: Collection[str] = ()  # the dataset's columns and paths
    picked: Picked | None = None  # as the person has said

    @property
    def passing(self) -> Value | None:
        return self.judge.setup.output(self.field).passing

    @functools.cached_property
    def _outputs(self) -> dict[str, str]:
        """Return the name that each of the judge's outputs has now, by its key."""
        return {key: str(path[1]) for key, path in self.judge.keys.items() if path[:-1] == ("output_fields",)}

    @functools.cached_property
    def _choices(self) -> dict[str, str]:
        return choices_of(self.judge.spec, self.judge.keys, self.field)

    def field_in(self, run: Job) -> str | None:
        """Return what the output was called when the run was made, or None if the run has no such output."""
        theirs = {str(path[1]): key for key, path in run.part_keys.items() if path[:-1] == ("output_fields",)}
        # An output that the draft doesn't know, such as another spec's, is taken by its name.
        now_called = {name: self._outputs.get(theirs.get(name, ""), name) for name in verdict_fields(run.plan.spec)}
        found = [name for name, called in now_called.items() if called == self.field]
        return next((name for name in found if theirs.get(name) in self._outputs), next(iter(found), None))

    def output_in(self, run: Job) -> OutputField:
        if (name := self.field_in(run)) is None:
            raise WorkbenchError(f"The run has no output {quoted(self.field)}.")
        return run.plan.spec.output_fields[name]

    def as_in(self, run: Job) -> Self:
        """Return the labelling with the names that the output and its choices had when the run was made."""
        now, then, names = self.vocabulary, Vocabulary(self.output_in(run)), self.names(run)
        in_run: dict[Value | None, Value] = {is_now: was for was, is_now in names}

        def meaning(text: str) -> Value:
            if (value := now.meaning(text)) in in_run:
                return in_run[value]
            # Its choice has been removed or added since, or the run is another spec's, so only names are left to go by.
            name = now.name_for(text)
            for value in (then.spelled(now.last_name(name)), then.spelled(name)):
                if value is not None and value not in in_run.values():
                    return value
            return ""

        texts = self.every_word()
        no_labels = {text: NO_LABEL for text in texts if now.is_no_label(text)}
        vocabulary = Vocabulary(then.output, no_labels, {text: meaning(text) for text in texts})
        reads = columns_read(run.plan.sources.values())
        return dataclasses.replace(self, field=str(self.field_in(run)), vocabulary=vocabulary, reads=reads)

    def as_now(self, run: Job, verdict: Value) -> Value:
        """Return a run's verdict under the name that its choice has now."""
        return next((now for then, now in self.names(run) if then == verdict), verdict)

    def passing_in(self, run: Job) -> Passing | None:
        """Return what passes, under the name that its choice had in the run, or None if nothing says which does."""
        plain = plain_passing(self.judge.spec, self.field) if self.passing is None else None
        passing = plain.stored if plain else self.passing  # so that every run counts the same rows as failures
        value = next((then for then, now in self.names(run) if now == passing), passing)
        return passing_of(run.plan.spec, str(self.field_in(run)), value)

    def names(self, run: Job) -> list[tuple[str, str]]:
        then = choices_of(run.plan.spec, run.part_keys, self.field_in(run) or "")
        return [(then[key], now) for key, now in self._choices.items() if key in then]

    @functools.cached_property
    def reading(self) -> Callable[[str], ResolvedLabel]:
        """Return a cached function that resolves a row's state to its label."""
        return functools.cache(lambda state: resolve_labels(labels_in_state(state), self.vocabulary, self.reads))

    def status_counts(self, rows: int) -> Counter[LabelStatus]:
        """Count the rows of each label status, in a dataset with that many rows."""
        counts: Counter[LabelStatus] = Counter()
        for state, count in self.with_unlabelled(rows).items():
            counts[self.reading(state).status] += count
        return counts

    def with_unlabelled(self, rows: int) -> dict[str, int]:
        states = {state: count for state, count in self.states.items() if state != NO_SUCH_ROW}
        return states | ({NO_LABELS: rest} if (rest := rows - sum(states.values())) > 0 else {})

    @property
    def without_a_row(self) -> int:
        """Count the labelled keys that no row here has."""
        return self.states.get(NO_SUCH_ROW, 0)

    def raters(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for state, count in self.states.items():
            counts.update({given.by: count for given in labels_in_state(state)})
        return counts

    def outdated_in(self, state: str) -> list[str]:
        """List the columns whose cells have changed since a row's label was taken from them. A column may simply go."""
        columns = ((column_of(given.by), given) for given in self.reading(state).counted if is_column(given.by))
        return [name for name, given in columns if name in self.sources and given.is_stale(columns_read([name]))]

    def outdated_columns(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for state, count in self.states.items():
            counts.update(dict.fromkeys(self.outdated_in(state), count))
        return counts

    def words(self, without: Collection[str] = ()) -> Counter[str]:
        """Count the labels that have each word, leaving out those of the raters in `without`."""
        counts: Counter[str] = Counter()
        for state, count in self.states.items():
            for given in labels_in_state(state):
                counts[given.word] += 0 if given.by in without else count
        return +counts

    def unknown_in(self, reading: ResolvedLabel) -> list[str]:
        return [given.word for given in reading.counted if self.vocabulary.meaning(given.word) is None]

    def unknown(self) -> list[str]:
        """List the words that keep a row's label from counting."""
        return list(dict.fromkeys(word for state in self.states for word in self.unknown_in(self.reading(state))))

    def every_word(self) -> set[str]:
        given_labels = (given for state in self.states for given in labels_in_state(state))
        return {word for given in given_labels for word in (given.word, given.own_word) if word}


def labelling_of(workspace: Workspace, judge: Judge, dataset: Dataset, output: str) -> Labelling:
    """Read the label set that the judge's setup names for an output."""
    label_set = judge.label_set(output)
    set_id, said = workspace.labels.indexed(dataset, label_set), workspace.labels.words(dataset, label_set)
    labelling = labelling_in(workspace, judge, dataset, output, set_id, said)
    return dataclasses.replace(labelling, picked=judge.setup.picked.get(label_set))


def labelling_in(
    workspace: Workspace, judge: Judge, dataset: Dataset, output: str, set_id: int, said: Mapping[str, Value]
) -> Labelling:
    reads = columns_read(mapping_of(judge, dataset.sources).sources.values())
    states = workspace.labels.index.counts(set_id)
    return Labelling(judge, output, set_id, states, judge.vocabulary(output, said), reads, dataset.sources)


def readable_sets(workspace: Workspace, dataset: Dataset) -> dict[str, int]:
    """Return the id of each label set, by its name. One with a faulty file is reported where it is used."""
    found = {}
    for label_set in workspace.labels.sets(dataset):
        with contextlib.suppress(WorkbenchError):
            found[label_set] = workspace.labels.indexed(dataset, label_set)
    return found


def stamp_of_labels(workspace: Workspace, labelling: Labelling) -> object:
    """Return a value that changes whenever the labels or their meaning do."""
    return labelling, labelling.judge.setup, labelling.judge.keys, workspace.labels.index.stamps(labelling.set_id)


def labelled_outputs(workspace: Workspace, judge: Judge, dataset: Dataset) -> list[str]:
    """List the outputs whose label sets have a file, or a starter's labels."""
    present = workspace.labels.sets(dataset)
    return [output for output in verdict_fields(judge.spec) if judge.label_set(output) in present]


def about_outdated_columns(changed: Mapping[str, int]) -> str:
    return " ".join(
        f"The column {quoted(column)} has changed in {counted(rows, 'row')} since labels were taken from it, so the "
        "figures leave those labels out."
        for column, rows in changed.items()
    )
