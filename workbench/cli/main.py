"""Runs the chosen command. It exits 0 if all is well, 1 if a row, check or gate failed, 2 for bad usage or input."""

import errno
import importlib
import io
import os
import sys
from collections.abc import Sequence

from workbench.cli.arguments import parse


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parse(argv)
    if arguments.version:
        from importlib.metadata import version

        print(f"judge-workbench {version('judge-workbench')}")
        return 0
    from judge_workbench.errors import WorkbenchError
    from workbench.cli.terminal import say

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    name = arguments.command or "serve"
    try:
        module = importlib.import_module(f"workbench.cli.{name}")  # only the command that is run is loaded
        status: int = getattr(module, f"{name}_{arguments.action}" if "action" in arguments else name)(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except WorkbenchError as error:
        say(f"judge-workbench: {error}")
        return 2
    except OSError as error:
        if _is_closed_pipe(error):  # the reader, such as `head`, has all it wants
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 141  # as a shell reports it. Not 0: a gate may have been missed
        where = f"{error.filename}: " if error.filename else ""
        print(f"judge-workbench: {where}{error.strerror or error}.", file=sys.stderr)
        return 2
    return status


def _is_closed_pipe(error: OSError) -> bool:
    """Tell whether the output's reader has gone. Windows reports that as an invalid argument, with no file's name."""
    is_windows_way = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_windows_way
