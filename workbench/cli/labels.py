"""Runs `labels export` and `labels import`."""

import contextlib
import sys
from argparse import Namespace

from judge_workbench.datasets.output_files import require_output
from judge_workbench.datasets.sharing import require_dataset
from judge_workbench.files.plain_files import keep_copy, relative_name, replacing
from judge_workbench.jobs.opening import read_rows
from judge_workbench.jsontext import listed, quoted
from judge_workbench.labels.exporting import (
    ReadSet,
    read_set,
    require_set,
    sets_to_ask,
    write_label_sheet,
    write_records,
)
from judge_workbench.labels.importing import LabelSheet, SheetMerge, plan_merge
from judge_workbench.labels.labeller import labeller
from judge_workbench.labels.sheet_questions import merge_sheets, sheets_to_merge
from judge_workbench.rows.export import format_of
from judge_workbench.spec.vocabulary import matching_text
from judge_workbench.workspace import Workspace
from workbench.cli.flags import options_of
from workbench.cli.terminal import plain, say

_CHANGES_SHOWN = 20


def labels_export(arguments: Namespace) -> int:
    out = arguments.out
    kind = format_of(out.name) if out else "jsonl"
    if out:
        require_output(arguments.workspace, out)
    with Workspace(arguments.workspace) as workspace:
        dataset = require_dataset(workspace, arguments.dataset)
        if arguments.set:
            sets = [require_set(workspace, dataset, arguments.set)]
        elif kind == "jsonl":
            sets = [read_set(workspace, dataset, name) for name in workspace.labels.sets(dataset)]
        else:
            sets = sets_to_ask(workspace, dataset)
        if out and kind != "jsonl" and out.exists():  # someone may have filled it in
            say(f"The earlier {out.name} is kept as {keep_copy(workspace.folder, out)}.")
        with replacing(out) if out else contextlib.nullcontext(sys.stdout.buffer) as file:
            if kind == "jsonl":
                write_records(workspace, dataset, [] if arguments.blank else sets, file)
            else:
                write_label_sheet(workspace, dataset, sets, file, kind, is_blank=arguments.blank)
    if kind != "jsonl" and not arguments.set:
        say(f"The sheet asks for labels in {listed(one.name for one in sets)}. --set chooses one set.")
    if kind == "xlsx" and not any(one.choices for one in sets):
        say("It has no drop-down: no spec's setup names this dataset and an output with a list of values.")
    return 0


def labels_import(arguments: Namespace) -> int:
    table = read_rows([arguments.file], options_of(arguments), say)
    with Workspace(arguments.workspace) as workspace:
        dataset = require_dataset(workspace, arguments.dataset)
        by = labeller(workspace) if arguments.by is None else arguments.by
        given = LabelSheet(table, arguments.column, by, arguments.note, dict(arguments.words))
        sheets = sheets_to_merge(workspace, dataset, given, arguments.set)
        if arguments.dry_run:
            merges = [plan_merge(workspace, dataset, *sheet) for sheet in sheets]
        else:
            merges = merge_sheets(workspace, dataset, sheets)
        for (into, _), merge in zip(sheets, merges, strict=True):
            _tell(relative_name(workspace.folder, workspace.labels.path(dataset, into.name, merge.by)), into, merge)
    return 0


def _tell(path: str, into: ReadSet, merge: SheetMerge) -> None:
    print(plain(f"{path}: {merge}"))
    for change in [change for change in merge.changes if change.before not in (None, change.after)][:_CHANGES_SHOWN]:
        print(plain(f"  {change.label.key}: {quoted(change.before)} before, {quoted(change.after)} after"))
    if matching := matching_text(merge.matching):
        say(f"{matching}. --label WORD=VALUE says otherwise.")
    for warning in merge.warnings():
        say(warning)
    if not into.is_used:
        say(f"No spec's setup names the set {quoted(into.name)}, so its words were not checked against any choices.")
