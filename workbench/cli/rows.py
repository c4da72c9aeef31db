"""Runs `rows add`, `rows list` and `rows share`."""

from argparse import Namespace

from judge_workbench.datasets.importing import RowImport, columns_expected, import_rows, preview_import
from judge_workbench.datasets.sharing import Faults, pull_all, pulled_dataset, share
from judge_workbench.errors import WorkbenchError
from judge_workbench.files.plain_files import relative_name
from judge_workbench.jobs.opening import read_rows
from judge_workbench.jsontext import counted, quoted
from judge_workbench.records.dataset import Dataset
from judge_workbench.rows.folders import table_name
from judge_workbench.rows.likely_columns import likely_columns
from judge_workbench.workspace import Workspace
from workbench.cli.flags import options_of
from workbench.cli.terminal import plain, say


def rows_add(arguments: Namespace) -> int:
    name = table_name(arguments.files) if arguments.name is None else arguments.name
    with Workspace(arguments.workspace) as workspace:
        expected = [*columns_expected(workspace, name), *filter(None, (arguments.key, arguments.group))]
        if arguments.append and arguments.name is None and not pulled_dataset(workspace, name):
            raise WorkbenchError(f"There is no dataset {quoted(name)} to append to. Give --name DATASET.")
        table = read_rows(arguments.files, options_of(arguments), say, expected)
        choices = arguments.key, arguments.group, arguments.old_labels, arguments.append, arguments.skip_deleted
        wanted = RowImport(table, name, *choices)
        if arguments.dry_run:
            print(plain(f"{wanted.name}: {preview_import(workspace, wanted)}"))
            return 0
        dataset, changes = import_rows(workspace, wanted)
        print(plain(f"{dataset.name}: {changes}"))
        say(_described(workspace, dataset))
        if changes.back:
            say("With --skip-deleted, an update leaves deleted rows out.")
        likely = likely_columns((row.data for row in workspace.rows.all(dataset.id)), dataset.columns)
    if likely.key and not dataset.key_column:
        say(f"With --key {quoted(likely.key)}, a row whose text changes in a later file is still the same row.")
    if likely.group and not dataset.group_column:
        say(f"Rows share their {quoted(likely.group)}. With --group {quoted(likely.group)}, they fall on one side.")
    return 0


def _described(workspace: Workspace, dataset: Dataset) -> str:
    parts = [f"{counted(dataset.count, 'row')} ({workspace.rows.test_count(dataset.id):,} test)"]
    if dataset.key_column:
        parts.append(f"key {quoted(dataset.key_column)}")
    if dataset.group_column:
        parts.append(f"group {quoted(dataset.group_column)}")
    parts.append("shared" if dataset.shared_stamp else "not shared")
    if dataset.shared_stamp and (count := workspace.rows.unshared_count(dataset.id)):
        parts.append(f"but with changes to {counted(count, 'row')} that `rows share` has yet to write")
    return f"{dataset.name}: {', '.join(parts)}"


def rows_list(arguments: Namespace) -> int:
    faults: Faults = {}
    with Workspace(arguments.workspace) as workspace:
        pull_all(workspace, faults)
        datasets = sorted(workspace.datasets.all(), key=lambda dataset: dataset.name.casefold())
        for dataset in datasets:
            print(plain(_described(workspace, dataset)))
    for fault in faults.values():
        say(f"judge-workbench: {fault.message}")
    if not datasets and not faults:
        say("There are no datasets yet. Add one with `rows add FILE`.")
    return 2 if faults else 0


def rows_share(arguments: Namespace) -> int:
    with Workspace(arguments.workspace) as workspace:
        print(plain(relative_name(workspace.folder, share(workspace, arguments.dataset))))
    say("Whoever gets that file can read every row. Commit it to share them.")
    return 0
