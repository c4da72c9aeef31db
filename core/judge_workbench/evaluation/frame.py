"""Lays a report out as a DataFrame, with a line for each row of its run."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ..records.job import Job
from ..records.result import ORIGINAL
from ..rows.export import free_names
from ..rows.split import SIDES
from ..workspace import Workspace
from .output_report import OutputReport
from .pairs import Pairing

if TYPE_CHECKING:
    import pandas as pd


def frame_of(workspace: Workspace, run: Job, outputs: Mapping[str, OutputReport]) -> "pd.DataFrame":
    """Build the frame. The rows' own columns keep their names, and one of ours gives way where a name is taken."""
    import pandas as pd

    spec, columns = run.plan.spec, workspace.datasets.require(run.dataset_id).columns
    records = {record.id: record for record in workspace.rows.records(run.dataset_id)}
    pairings = {field: output.matched.by_position() for field, output in outputs.items()}
    has_test_rows = all(output.asked_for != "development" for output in outputs.values())
    results, waiting, lines = workspace.results.all(run.id), workspace.results.pending(run.id), []
    for stored in workspace.results.rows(run.id):
        record, cells = records[stored.row_id or 0], stored.data
        result = None if (stored.position, ORIGINAL) in waiting else next(results).result
        if record.held_out and not has_test_rows:
            continue
        line = [stored.position, record.key, SIDES[record.held_out], *map(cells.get, columns)]
        for field, output in outputs.items():
            pairing = pairings[field].get(stored.position, Pairing(record.held_out, apart="examples"))
            line += [result and result.outputs.get(str(output.labelling.field_in(run))), pairing.label, pairing.apart]
        lines.append(
            [*line, result and (result.reasoning(spec) or None), result and result.error and result.error.message]
        )
    of_outputs = [f"{field}_{part}" for field in outputs for part in ("verdict", "labelled", "left_out")]
    row, key, split, *rest = free_names(["row", "key", "split", *of_outputs, "reason", "error"], columns)
    return pd.DataFrame(lines, columns=[row, key, split, *columns, *rest])
