"""`run`."""

import contextlib
import sys
from argparse import Namespace

from core.rows.export import format_of
from core.runs import report
from core.workspace.spec_files import replacing
from workbench.cli.inputs import say
from workbench.cli.running import carry_out, prepare, require_writable, show_estimate


def run(arguments: Namespace) -> int:
    kind = format_of(arguments.out.name) if arguments.out else "jsonl"
    if arguments.out:
        require_writable(arguments)
    job = prepare(arguments)
    with job.workspace:
        if arguments.dry_run:
            show_estimate(job)
            return 0
        finished = carry_out(job)
        out = arguments.out
        if out and out.exists() and finished.done and not finished.finished:
            out = out.with_suffix(f".partial{out.suffix}")
            say(f"{arguments.out} is left as it was. The rows so far are in {out}.")
        if finished.done:
            with replacing(out) if out else contextlib.nullcontext(sys.stdout.buffer) as file:
                report.write_results(job.workspace, finished, file, kind)
        for distribution in report.distributions(job.workspace, finished) if finished.done else []:
            say(f"{distribution.name}: {distribution}")
    return int(finished.ok < finished.total)
