"""Passes a command's flags on to `judge_workbench`."""

from argparse import Namespace
from typing import cast

from judge_workbench.jobs.options import Options


def options_of(arguments: Namespace) -> Options:
    """Return the flags that were given, under the names that they have as keywords of the library."""
    given = {name: value for name, value in vars(arguments).items() if value not in (None, "", [])}
    options = {
        name: dict(value) if isinstance(value, list) else value
        for name, value in given.items()
        if name in Options.__annotations__
    }
    return cast(Options, options)
