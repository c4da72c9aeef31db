"""Runs `labels export` and `labels import`."""

import contextlib
import sys
from argparse import Namespace

from judge_workbench.datasets.output_files import require_output
from judge_workbench.datasets.sharing import require_dataset
from judge_workbench.files.plain_files import keep_copy, relative_name, replacing
from judge_workbench.jobs.opening import read_rows
from judge_workbench.jsontext import quoted
from judge_workbench.labels.exporting import known_sets, read_set, require_set, write_label_sheet, write_records
from judge_workbench.labels.importing import LabelSheet, merge_sheet, plan_merge
from judge_workbench.labels.labeller import labeller, set_name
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
        names = workspace.labels.sets(dataset) if kind == "jsonl" else known_sets(workspace, dataset)[:1]
        if arguments.set:
            sets = [require_set(workspace, dataset, arguments.set)]
        else:
            sets = [read_set(workspace, dataset, name) for name in names]
        if out and kind != "jsonl" and out.exists():  # someone may have filled it in
            say(f"The earlier {out.name} is kept as {keep_copy(workspace.folder, out)}.")
        with replacing(out) if out else contextlib.nullcontext(sys.stdout.buffer) as file:
            if kind == "jsonl":
                write_records(workspace, dataset, [] if arguments.blank else sets, file)
            else:
                write_label_sheet(workspace, dataset, next(iter(sets), None), file, kind, is_blank=arguments.blank)
    if kind != "jsonl" and sets:
        say(f"The sheet is for the label set {quoted(sets[0].name)}. --set chooses another.")
    if kind == "xlsx" and not (sets and sets[0].choices):
        say("It has no drop-down: no spec's setup names this dataset and an output with a list of values.")
    return 0


def labels_import(arguments: Namespace) -> int:
    table = read_rows([arguments.file], options_of(arguments), say)
    with Workspace(arguments.workspace) as workspace:
        dataset = require_dataset(workspace, arguments.dataset)
        into = read_set(workspace, dataset, set_name(arguments.set, known_sets(workspace, dataset)))
        by = labeller(workspace) if arguments.by is None else arguments.by
        sheet = LabelSheet(table, arguments.column, by, arguments.note, dict(arguments.words))
        merge = (plan_merge if arguments.dry_run else merge_sheet)(workspace, dataset, into, sheet)
        print(plain(f"{relative_name(workspace.folder, workspace.labels.path(dataset, into.name, merge.by))}: {merge}"))
    for change in [change for change in merge.changes if change.before not in (None, change.after)][:_CHANGES_SHOWN]:
        print(plain(f"  {change.label.key}: {quoted(change.before)} before, {quoted(change.after)} after"))
    if matching := matching_text(merge.matching):
        say(f"{matching}. --label WORD=VALUE says otherwise.")
    for warning in merge.warnings():
        say(warning)
    if not into.is_used:
        say(f"No spec's setup names the set {quoted(into.name)}, so its words were not checked against any choices.")
    return 0
