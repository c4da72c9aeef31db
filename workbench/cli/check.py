"""Runs `check`, which lists the problems of specs."""

from argparse import Namespace

from judge_workbench.errors import WorkbenchError
from judge_workbench.formats.finding import find_spec, judge_at, read_judges
from judge_workbench.spec.check import find_problems
from judge_workbench.spec.prompt_checks import portability_notes
from workbench.cli.terminal import plain, say


def check(arguments: Namespace) -> int:
    """Check each spec and return the worst status. An unreadable file doesn't stop the others from being checked."""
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
    imported = read_judges(path, say)
    names = [picked] if picked else [*imported.judges, *imported.refused]
    failing = ("error", "warning") if arguments.strict else ("error",)
    status = 0
    for name in names:
        title = f"{argument}:{name}" if len(names) > 1 else argument
        spec = imported.choose(name)
        problems = [*find_problems(spec), *portability_notes(spec)]
        for problem in problems:
            print(plain(f"{title}: {problem.severity}: {problem}"))
        status |= any(problem.severity in failing for problem in problems)
        if mismatch := judge_at(path, spec, arguments.workspace).mismatch():
            raise mismatch
        if not problems:
            print(plain(f"{title}: ok"))
    return status
