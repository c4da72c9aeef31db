"""Frees the space that no kept result needs."""

from typing import NamedTuple, get_args

from ..errors import WorkbenchError
from ..jsontext import counted
from ..store.jobs import Kind
from ..workspace.plain_files import drop_partial_files
from ..workspace.workspace import Workspace
from .engine import running


class Pruned(NamedTuple):
    jobs: int
    replies: int
    bytes_before: int
    bytes_after: int
    has_cleared_cache: bool

    def __str__(self) -> str:
        cleared = "The cached replies are cleared. " if self.has_cleared_cache else ""
        replies = "1 unused reply" if self.replies == 1 else f"{self.replies:,} unused replies"
        return (
            f"{cleared}Removed {counted(self.jobs, 'old job')} and {replies}. "
            f"The database went from {self.bytes_before / 10**6:,.1f} MB to {self.bytes_after / 10**6:,.1f} MB."
        )


def prune(workspace: Workspace, keep: int | None = None, *, clears_cache: bool = False) -> Pruned:
    """`keep` is how many jobs of each kind stay for each spec and dataset. Without it, every job does."""
    before = workspace.database_bytes()
    with workspace.transaction():
        if running(workspace):
            raise WorkbenchError("A job is going on. Wait for it to end, or stop it.")
        old = [job for kind in get_args(Kind) if keep for job in workspace.jobs.older_than_newest(kind, keep)]
        workspace.jobs.delete(old)
        if clears_cache:
            workspace.replies.clear_cache()
        replies = workspace.replies.delete_unused(workspace.jobs.first_with_repeats_left())
    workspace.compact_database()
    drop_partial_files(workspace.folder)
    return Pruned(len(old), replies, before, workspace.database_bytes(), clears_cache)
