"""Runs `runs`, which lists a saved spec's runs or compares two."""

from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from judge_workbench.evaluation.run_history import NO_LABELS_STORED, RunHistory
from judge_workbench.evaluation.run_table import RUN_HEADER
from judge_workbench.formats.diff import changes_as_text, spec_changes
from judge_workbench.jobs.preparing import judge_with_runs
from judge_workbench.jsontext import as_text, listed
from judge_workbench.records.job import Job
from judge_workbench.workspace import Workspace, existing_folder
from workbench.cli.terminal import aligned, plain, print_json, say

_ROWS = {"all": "all labelled rows", "development": "the development rows", "test": "the test rows"}


def runs(arguments: Namespace) -> int:
    with Workspace(existing_folder(arguments.workspace)) as workspace:
        history = RunHistory(workspace, judge := judge_with_runs(workspace, arguments.spec, say))
        listed_runs = list(map(history.numbered, arguments.compare)) if arguments.compare else history.runs
        compared = history.compare(*listed_runs) if arguments.compare else None
        if arguments.json:
            print_json({"runs": list(map(history.to_data, listed_runs)), "comparison": compared}, 2)
        elif not listed_runs:
            say(f"{judge.name} has not been run in this workspace. `run` and `evaluate` store runs, as the app does.")
        else:
            parts = ["\n".join(_table(history, listed_runs, output)) for output in history.outputs or [""]]
            parts += ["\n".join(_comparison(output, found)) for output, found in (compared or {}).items()]
            if compared:
                parts.append(changes_as_text(spec_changes(*(run.plan.spec for run in listed_runs))))
            print(plain("\n\n".join(filter(None, parts))))
        if listed_runs and not history.outputs:
            say(NO_LABELS_STORED)
    return 0


def _table(history: RunHistory, listed_runs: list[Job], output: str) -> Iterator[str]:
    lines = [history.line(run, output) for run in listed_runs]
    if output:
        sides = {line.dataset: _ROWS[history.side(line.run, output)] for line in lines}
        yield f"{output}, on " + ", and on ".join(f"{rows} of {dataset}" for dataset, rows in sides.items()) + ":"
    cells = [[*map(as_text, line.cells()), ", ".join(line.remarks)] for line in lines]
    yield from aligned([[*RUN_HEADER, ""], *cells])


def _comparison(output: str, found: dict[str, Any]) -> Iterator[str]:
    yield f"{output}, on {_ROWS[found['on']]}: {found['summary']}"
    for title in ("broken", "fixed"):
        if keys := found[f"{title}_keys"]:
            yield f"  Development rows that were {title}: {listed(keys)}"
