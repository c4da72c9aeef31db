"""Runs `prune`, which frees the space that no kept result needs."""

from argparse import Namespace

from judge_workbench.jobs import pruning
from judge_workbench.workspace import Workspace


def prune(arguments: Namespace) -> int:
    with Workspace(arguments.workspace) as workspace:
        print(pruning.prune(workspace, arguments.keep, clears_cache=arguments.clear_cache))
    return 0
