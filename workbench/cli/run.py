"""Runs `run`, which judges the rows and writes the results."""

import contextlib
import sys
from argparse import Namespace

from judge_workbench.files.plain_files import replacing
from judge_workbench.jobs.results import distributions, write_results
from judge_workbench.rows.export import format_of
from workbench.cli.running import prepare_rows, require_writable, run_rows, show_estimate
from workbench.cli.terminal import say


def run(arguments: Namespace) -> int:
    kind = format_of(arguments.out.name) if arguments.out else "jsonl"
    if arguments.out:
        require_writable(arguments.out, arguments)
    (prepared,) = prepare_rows(arguments, arguments.rows)
    with prepared.workspace:
        if arguments.dry_run:
            show_estimate(prepared)
            return 0
        finished = run_rows(prepared)
        out = arguments.out
        if out and out.exists() and finished.done and not finished.finished:
            out = out.with_suffix(f".partial{out.suffix}")
            say(f"{arguments.out} is left as it was. The rows so far are in {out}.")
        if finished.done:
            with replacing(out) if out else contextlib.nullcontext(sys.stdout.buffer) as file:
                write_results(prepared.workspace, finished, file, kind, prepared.access.price)
        for distribution in distributions(prepared.workspace, finished) if finished.done else []:
            say(f"{distribution.name}: {distribution}")
    return int(finished.ok < finished.total)
