"""Reads what each judge said of some of a report's rows."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pandas as pd

from ..records.dataset import Dataset
from ..rows.export import free_names
from ..workspace import Workspace
from .measures import ALL, Outcome, Output

_PAGE_ROWS = 200


class Said(NamedTuple):
    outcome: Outcome
    verdict: Any = None
    reason: str = ""  # or the error's message


def said_of(
    workspace: Workspace, outputs: Sequence[Output], outcomes: pd.DataFrame, row_ids: Sequence[int]
) -> dict[int, dict[str, Said]]:
    """Return what each output says of each of these rows, by the row's id and the output's key."""
    said = {row_id: {one.key: Said("missing") for one in outputs} for row_id in row_ids}
    for run, of_the_run in itertools.groupby(outputs, lambda one: one.run):
        if not run:
            continue
        stored = workspace.results.of_rows(run.id, row_ids)
        for one in of_the_run:
            outcome_of = outcomes.loc[list(row_ids), one.key].to_dict()
            for _, row_id, _, result, _ in stored:
                if (outcome := outcome_of[row_id]) == "error":
                    said[row_id][one.key] = Said(outcome, None, result.error.message if result.error else "")
                elif outcome != "missing":
                    said[row_id][one.key] = Said(outcome, result.outputs[one.field], result.reason(run.plan.spec))
    return said


def flat_table(
    workspace: Workspace, dataset: Dataset, outputs: Sequence[Output], outcomes: pd.DataFrame
) -> tuple[list[str], Iterator[list[Any]]]:
    """Return a header and lines with each row's number, its own columns, and each output's verdict, pass and reason."""
    parts = ("", "_passes", "_reason", "_error")
    ours = [f"{one.judge.name}_{one.field}{part}" for one in outputs for part in parts]
    number, *added = free_names(["row", *ours, "all_pass"], dataset.columns)
    passes = {"pass": True, "fail": False}

    def cells(said: Said) -> list[Any]:
        error = {"error": said.reason, "missing": "It has not been judged."}.get(said.outcome)
        return [said.verdict, passes.get(said.outcome), (error is None and said.reason) or None, error]

    def lines() -> Iterator[list[Any]]:
        for first in range(0, len(outcomes), _PAGE_ROWS):
            page = outcomes.iloc[first : first + _PAGE_ROWS]
            said = said_of(workspace, outputs, page, row_ids := page.index.tolist())
            for row_id, position, content_id, joint in zip(
                row_ids, page["position"].tolist(), page["content"].tolist(), page[ALL], strict=True
            ):
                verdicts = (cell for one in said[row_id].values() for cell in cells(one))
                yield [
                    position,
                    *map(workspace.rows.content(content_id).get, dataset.columns),
                    *verdicts,
                    None if joint == "missing" else joint == "pass",
                ]

    return [number, *dataset.columns, *added], lines()


def first_errors(workspace: Workspace, outputs: Sequence[Output], outcomes: pd.DataFrame) -> Iterator[str]:
    for one in outputs:
        if len(first := outcomes[outcomes[one.key] == "error"].head(1)):
            (said,) = said_of(workspace, [one], first, first.index.tolist()).values()
            yield f"{one.title}: the first error, on row {first['position'].item():,}: {said[one.key].reason}"
