"""Ties a report's rows to the dataset that a judge is aligned on: it hides the test rows, and adds rows with labels."""

import functools
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from ..datasets.sharing import require_dataset
from ..drafts.draft import Draft, drafts_on
from ..errors import WorkbenchError
from ..evaluation import tuning
from ..evaluation.report import labellings_on
from ..jsontext import digest, quoted, to_json
from ..labels.output_labels import OutputLabels
from ..labels.questions import Questionnaire
from ..records.dataset import Dataset, StoredRow
from ..records.label_state import NO_SUCH_ROW, draw_in
from ..rows.keys import key_for_added_row
from ..rows.mapping import ColumnMapping, find_column
from ..rows.new_rows import key_in
from ..rows.source import Row
from ..spec.judge import Judge
from ..spec.values import Value
from ..stats.draws import FROM_A_REPORT, Draw, Drawn
from ..workspace import Workspace
from .measures import Output
from .request import ReportedJudge, ReportRequest


def _text_of(sources: Mapping[str, str | None], row: Row) -> str:
    """Name what a judge reads of a row, by which the row is known in another dataset."""
    return digest(to_json(sorted(ColumnMapping(dict(sources)).inputs(row).items())), 16)


def hidden_rows(request: ReportRequest, row_ids: Collection[int]) -> set[int]:
    """Return those of these rows that are any judge's labelled test rows, or copies of a reported judge's."""
    workspace, dataset = request.workspace, request.dataset
    rows = functools.cache(lambda: workspace.rows.with_ids(list(row_ids)))
    on_these, hidden = {draft.name: draft.judge for draft in drafts_on(workspace, dataset)}, set[int]()
    for one in request.judges:
        if not one.own_rows or not one.is_labelled:
            continue
        own, plan = one.own_rows
        if own.id == dataset.id:
            on_these[one.name] = one.judge
        elif held_out := workspace.rows.with_ids([*_labelled_test_rows(workspace, one.judge, own)]):
            texts = {_text_of(plan.sources, row.data) for row in held_out}
            hidden |= {row.id for row in rows() if _text_of(one.plan.sources, row.data) in texts}
    for judge in on_these.values():
        hidden |= _labelled_test_rows(workspace, judge, dataset).intersection(row_ids)
    return hidden


def _labelled_test_rows(workspace: Workspace, judge: Judge, dataset: Dataset) -> set[int]:
    """Find the labelled test rows, but for those that were labelled in a report, and so have been seen already."""
    found = set[int]()
    for labelling in labellings_on(workspace, judge, dataset.id):
        states = [
            state
            for state in labelling.states
            if state != NO_SUCH_ROW
            and labelling.reading(state).status != "unlabelled"
            and not ((drawn := draw_in(state)) and drawn.draw.side == FROM_A_REPORT)
        ]
        labelled = functools.partial(workspace.labels.index.rows_in, labelling.set_id, states)
        found |= set(labelled(with_test_rows=True)).difference(labelled(with_test_rows=False))
    return found


def twins_in_own_rows(request: ReportRequest, one: ReportedJudge) -> dict[str, int]:
    """Return the id of each of a judge's own rows by what it reads of it, if the report is of another dataset."""
    if not one.own_rows or one.own_rows.dataset.id == request.dataset.id:
        return {}
    dataset, plan = one.own_rows
    return {_text_of(plan.sources, row.data): row.id for row in request.workspace.rows.all(dataset.id)}


@dataclass(frozen=True)
class ReportedRowLabel:
    """This is the label that one output has for one of a report's rows. It is kept in the judge's own dataset."""

    request: ReportRequest
    output: Output
    row: StoredRow
    twins: Mapping[str, int]

    @functools.cached_property
    def labels(self) -> OutputLabels:
        workspace, judge = self.request.workspace, self.output.judge.judge
        dataset = require_dataset(workspace, judge.setup.dataset or "")
        return OutputLabels(workspace, Draft(workspace, spec_id=judge.id), dataset, self.output.field)

    @property
    def _key(self) -> str:
        return key_for_added_row(self.row.data)

    def own_row(self) -> StoredRow | None:
        rows, dataset = self.request.workspace.rows, self.labels.dataset
        if dataset.id == self.request.dataset.id:
            return self.row
        if (added := rows.with_key(dataset.id, self._key)) and not added.deleted:
            return added
        twin = self.twins.get(_text_of(self.output.judge.plan.sources, self.row.data))
        return next(iter(rows.with_ids([twin] if twin else [])), None)

    @property
    def is_added(self) -> bool:
        return (row := self.own_row()) is not None and row.key == self._key

    def value(self) -> Value | None:
        return self.labels.reading(row).value if (row := self.own_row()) else None

    def give(self, by: str, value: Value, *, is_flagged: bool) -> None:
        """Label the row, adding it first if need be. The label records how the row was picked."""
        workspace, labels = self.request.workspace, self.labels
        with workspace.transaction():
            row = self.own_row() or self._add()
            draw = Draw(FROM_A_REPORT, self.request.dataset.count, ())
            was_labelled = labels.reading(row).status != "unlabelled"  # and so was picked in another way
            labels.settle(row, by, value, None if was_labelled else Drawn("flagged" if is_flagged else "other", draw))
            Questionnaire(workspace, labels.dataset, [labels]).follow_answer(labels, row, by)
            if row.held_out and row.key != self._key and (measured := self.output.trust.measured):
                tuning.record_look(workspace, measured.run, measured.labelling.set_id, ["test verdicts"])

    def take_back(self, by: str) -> None:
        """Take the label back. A row that was added for it goes too, unless it has another."""
        workspace, dataset = self.request.workspace, self.labels.dataset
        with workspace.transaction():
            if not (row := self.own_row()):
                return
            self.labels.take_back(row, by)
            sets = (workspace.labels.indexed(dataset, name) for name in workspace.labels.sets(dataset))
            given = (label for one in sets for label in workspace.labels.index.of_rows(one, [row.key])[row.key])
            if row.key == self._key and not any(label.word or label.note for label in given):
                workspace.rows.remove(dataset.id, [row.id])

    def _add(self) -> StoredRow:
        workspace, dataset = self.request.workspace, self.labels.dataset
        if removed := workspace.rows.with_key(dataset.id, self._key):
            workspace.rows.bring_back(dataset.id, [removed.id])
            return workspace.rows.get(removed.id)
        workspace.datasets.add_paths_of(dataset.id, cells := self._cells())
        position = workspace.datasets.require(dataset.id).count + 1
        return workspace.rows.get(workspace.rows.add(dataset.id, cells, position, added_as=self._key))

    def _cells(self) -> dict[str, Any]:
        """Fit the row to the dataset's columns, so that the judge reads the same there."""
        dataset, one, row = self.labels.dataset, self.output.judge, self.row.data
        cells = {name: row.get(find_column(name, list(row)) or "") for name in dataset.columns}
        inputs, sources = ColumnMapping(one.plan.sources).inputs(row), self.labels.draft.mapping(dataset).sources
        cells |= {source: inputs[name] for name, source in sources.items() if source and source in cells}
        if _text_of(sources, cells) != _text_of(one.plan.sources, row):
            raise WorkbenchError(
                f"The row can't be added: {quoted(dataset.name)} keeps what {one.name} reads in other columns. "
                "Give both the same columns."
            )
        column = dataset.key_column
        if column in cells and self.request.workspace.rows.has_key_cell(dataset.id, column, key_in(cells, column)):
            cells[column] = f"{key_in(cells, column) or self.row.position} in {self.request.dataset.name}"
        return cells
