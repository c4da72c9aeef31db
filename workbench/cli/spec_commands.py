"""`check`, `render` and `export`: the commands that call no model."""

import contextlib
import itertools
from argparse import Namespace
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from judge_workbench.errors import Failed, WorkbenchError
from judge_workbench.formats.exported_judge import ExportedJudge
from judge_workbench.formats.exporting import EXPORT_FORMS
from judge_workbench.formats.setup_file import SetupFile
from judge_workbench.prompt import Prompt
from judge_workbench.rows.mapping import ColumnMapping
from judge_workbench.rows.source import Row
from judge_workbench.spec.check import find_problems
from judge_workbench.spec.prompt_checks import portability_notes
from judge_workbench.workspace.dataset_columns import shared_key_column
from judge_workbench.workspace.saved_judge import SavedJudge
from workbench.cli.inputs import (
    dataset_name,
    find_spec,
    is_saved_spec,
    load_judge,
    load_mapping,
    load_spec,
    load_table,
    plain,
    print_json,
    read_judges,
    rows_file,
    say,
    setup_of,
)


def check(arguments: Namespace) -> int:
    """One unreadable file doesn't keep the others from being checked."""
    status = 0
    for argument in arguments.spec:
        try:
            status = max(status, _check_one(argument, arguments))
        except WorkbenchError as error:
            say(f"judge-workbench: {error}")
            status = 2
    return status


def _check_one(argument: str, arguments: Namespace) -> int:
    path, picked = find_spec(argument, arguments.workspace)
    imported = read_judges(path)
    names = [picked] if picked else [*imported.judges, *imported.refused]
    failing = ("error", "warning") if arguments.strict else ("error",)
    status = 0
    for name in names:
        title = f"{argument}:{name}" if len(names) > 1 else argument
        spec = imported.choose(name)
        problems = [*find_problems(spec), *portability_notes(spec)]
        print(plain("\n".join(f"{title}: {problem.severity}: {problem}" for problem in problems) or f"{title}: ok"))
        status |= any(problem.severity in failing for problem in problems)
        if (setup := setup_of(path, arguments.workspace)) and (mismatch := setup.mismatch(spec)):
            raise mismatch
    return status


class _RowsToRender(NamedTuple):
    rows: Iterable[Row]
    sources: list[str]  # their columns and paths


@contextlib.contextmanager
def _rows(arguments: Namespace, judge: SavedJudge) -> Iterator[_RowsToRender]:
    """A file needs no database, whose libraries are slow to load."""
    if file := rows_file(arguments.rows):
        table = load_table(file, arguments)
        yield _RowsToRender(table, table.sources)
        return
    from judge_workbench.workspace.shared_rows import require_dataset
    from judge_workbench.workspace.workspace import Workspace

    name = dataset_name(arguments.rows, judge)
    with Workspace(arguments.workspace) as workspace:
        dataset = require_dataset(workspace, name)
        yield _RowsToRender((row.data for row in workspace.rows.all(dataset.id)), dataset.sources)


def render(arguments: Namespace) -> int:
    judge = load_judge(arguments, arguments.rows)
    with _rows(arguments, judge) as (rows, sources):
        mapping = load_mapping(arguments, judge, arguments.rows, sources)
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


def export(arguments: Namespace) -> int:
    spec, form = load_spec(arguments), EXPORT_FORMS[arguments.to]
    path = find_spec(arguments.spec, arguments.workspace).path
    try:
        setup = setup_of(path, arguments.workspace) or SetupFile()
        if form.loads_saved_files and (mismatch := setup.mismatch(spec)):
            raise mismatch
    except WorkbenchError as error:
        if form.loads_saved_files:
            raise
        say(f"Passed over: {error}")  # the spec can be exported without it
        setup = SetupFile()
    is_saved = is_saved_spec(path, arguments.workspace)
    saved_path = f"saved_specs/{path.name}" if is_saved else None
    key = shared_key_column(arguments.workspace, setup.dataset) if arguments.to == "ci" and setup.dataset else None
    judge = ExportedJudge(spec, setup.without_mismatches(spec), saved_path, arguments.model, key_column=key)
    print(form.write(judge), end="")
    if form.loads_saved_files and not judge.model.name:
        say(
            f"The setup names no model, so the export has {judge.model_name}. Give the one that you measured (--model)."
        )
    return 0
