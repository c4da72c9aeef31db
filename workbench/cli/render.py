"""Runs `render`, which prints the messages for each row."""

import contextlib
import itertools
from argparse import Namespace
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from judge_workbench.errors import Failed, WorkbenchError
from judge_workbench.jobs.opening import columns_wanted, dataset_name, on_rows, open_judge, read_rows, rows_file
from judge_workbench.judge.prompt import Prompt
from judge_workbench.rows.mapping import ColumnMapping, mapping_of
from judge_workbench.rows.source import Row
from judge_workbench.spec.check import require_runnable
from judge_workbench.spec.judge import Judge
from workbench.cli.flags import options_of
from workbench.cli.terminal import print_json, say


class _RowsToRender(NamedTuple):
    rows: Iterable[Row]
    sources: list[str]  # their columns and paths
    dataset: str | None = None


@contextlib.contextmanager
def _rows(arguments: Namespace, judge: Judge) -> Iterator[_RowsToRender]:
    """Open the rows of a file or a dataset. A file is read without the database, whose libraries are slow to load."""
    if file := rows_file(arguments.rows):
        table = read_rows([file], options := options_of(arguments), say, columns_wanted(judge, options))
        yield _RowsToRender(table, table.sources)
        return
    from judge_workbench.datasets.sharing import require_dataset
    from judge_workbench.workspace import Workspace

    name = dataset_name(arguments.rows, judge)
    with Workspace(arguments.workspace) as workspace:
        dataset = require_dataset(workspace, name)
        yield _RowsToRender((row.data for row in workspace.rows.all(dataset.id)), dataset.sources, dataset.name)


def render(arguments: Namespace) -> int:
    judge = open_judge(arguments.spec, arguments.workspace, say, has_own_rows=bool(rows_file(arguments.rows)))
    require_runnable(judge.spec)
    with _rows(arguments, judge) as (rows, sources, dataset):
        mapping = mapping_of(on_rows(judge, dataset, sources, dict(arguments.columns), say), sources)
        return _render(Prompt(judge.spec), mapping, itertools.islice(rows, arguments.limit))


def _render(prompt: Prompt, mapping: ColumnMapping, rows: Iterable[Row]) -> int:
    status = 0
    for number, row in enumerate(rows, 1):
        try:
            print_json({"row": number, "messages": prompt.messages(mapping.inputs(row))})
        except Failed as failed:
            if failed.failure.kind == "template_limit":  # every further row might take seconds to refuse
                raise WorkbenchError(f"Row {number}: {failed}") from None
            print_json({"row": number, "messages": None, "error": vars(failed.failure)})
            say(f"Row {number}: {failed}")
            status = 1
    return status
