"""Lays a run's results out as a table, with each row's label beside its verdict."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import IO, Any, NamedTuple

from ..jobs.results import flat_table, record, sorted_by
from ..labels.labelling import Labelling
from ..labels.recent_verdicts import RecentVerdicts, Verdict
from ..records.job import Job
from ..records.label_state import any_read, columns_read
from ..records.result import StoredResult
from ..rows.export import free_names, write_json_lines, write_table
from ..spec.model import verdict_fields
from ..store.rows import BATCH
from ..workspace import Workspace
from .rounds import Mark, mark_of


class ResultLine(NamedTuple):
    stored: StoredResult
    cells: list[Any]
    label: Any
    mark: Mark | None


@dataclass(frozen=True)
class ResultTable:
    workspace: Workspace
    run: Job
    labelling: Labelling | None

    @functools.cached_property
    def _columns(self) -> list[str]:
        return self.workspace.datasets.require(self.run.dataset_id).columns

    @functools.cached_property
    def _names(self) -> list[str]:
        """Order the columns: the row's number, the verdicts, what was judged, and then the rest."""
        run, (header, _) = self.run, flat_table(self.run, self._columns, [])
        number, *rest = header
        own, ours = rest[: len(self._columns)], rest[len(self._columns) :]
        outputs = dict(zip(run.plan.spec.output_fields, ours, strict=False))
        *_, status, error, _, cached = ours
        labelled = self.labelling and self.labelling.field_in(run)  # which goes beside its label
        verdicts = [outputs[name] for name in (labelled, *verdict_fields(run.plan.spec)) if isinstance(name, str)]
        reads = [columns_read([source]) for source in reversed(run.plan.sources.values()) if source]
        judged = [name for read in reads for name in own if any_read([name], read)]
        unwanted = [] if run.failed else [status, error]
        order = [number, *verdicts, status, *judged, *outputs.values(), *own, *ours]
        return [name for name in dict.fromkeys(order) if name not in unwanted and (name != cached or run.cached)]

    @property
    def header(self) -> list[str]:
        number, *rest = self._names
        return [number, "labelled as", *rest] if self.labelling else self._names

    def lines(self, positions: Sequence[int]) -> Iterator[ResultLine]:
        results = self.workspace.results.in_order(self.run.id, positions)
        while batch := list(itertools.islice(results, BATCH)):
            header, lines = flat_table(self.run, self._columns, batch)
            places, labels = [header.index(name) for name in self._names], self._labels(batch)
            for stored, line in zip(batch, lines, strict=True):
                (number, *rest), (label, mark) = (
                    (line[place] for place in places),
                    labels.get(stored.row_id, (None, None)),
                )
                yield ResultLine(stored, [number, label, *rest] if self.labelling else [number, *rest], label, mark)

    def sorted(self, positions: Sequence[int], column: int, *, descending: bool) -> list[int]:
        values = ((line.stored.position, line.cells[column]) for line in self.lines(positions))
        return sorted_by(values, descending=descending)

    def write(self, positions: Sequence[int], file: IO[bytes], kind: str) -> None:
        """Write the results as a command does, with `labelled_as` added where there are labels."""
        lines, added = self.lines(positions), free_names(["labelled_as"], self._names) if self.labelling else []
        if kind == "jsonl":
            price = self.workspace.machine.price(self.run.plan.settings.model)
            records = (
                record(line.stored, self.run.plan.repeats, price) | dict.fromkeys(added, line.label) for line in lines
            )
            write_json_lines(records, file)
        else:
            mine, theirs = itertools.tee(lines)
            header, cells = flat_table(self.run, self._columns, (line.stored for line in theirs))
            both = zip(cells, mine, strict=True)
            write_table([*header, *added], ([*own, *(line.label for _ in added)] for own, line in both), file, kind)

    def _labels(self, batch: list[StoredResult]) -> dict[int, tuple[Any, Mark | None]]:
        """Return each row's label in the run's words, and its mark. A row edited since is neither right nor wrong."""
        if not self.labelling:
            return {}
        then, outputs = self.labelling.as_in(self.run), {stored.row_id: stored.result.outputs for stored in batch}
        states = self.workspace.labels.index.states_of(then.set_id, outputs)
        unchanged = RecentVerdicts(self.workspace, [self.run], None).of_rows(outputs)
        verdicts = {row_id: Verdict(outputs[row_id].get(then.field), self.run) for row_id in unchanged}
        labels = {row_id: then.reading(state).value for row_id, state in states.items()}
        output = then.vocabulary.output
        return {row_id: (label, mark_of(label, verdicts.get(row_id), output)) for row_id, label in labels.items()}
