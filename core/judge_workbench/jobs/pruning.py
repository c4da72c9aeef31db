"""Frees the space that no kept result needs."""

from typing import NamedTuple, get_args

from ..files.plain_files import PRIVATE, REPLACED, drop_partial_files, relative_name
from ..jsontext import counted
from ..records.job import Kind
from ..store.backups import backups_in
from ..workspace import Workspace


class Pruned(NamedTuple):
    jobs: int
    replies: int
    bytes_before: int
    bytes_after: int
    has_cleared_cache: bool
    copies: list[str]  # which may still hold what was removed

    def __str__(self) -> str:
        cleared = "The cached replies are cleared. " if self.has_cleared_cache else ""
        replies = "1 unused reply" if self.replies == 1 else f"{self.replies:,} unused replies"
        copies = f" Earlier copies stay until you delete them: {', '.join(self.copies)}." if self.copies else ""
        return (
            f"{cleared}Removed {counted(self.jobs, 'old job')} and {replies}. "
            f"The database went from {self.bytes_before / 10**6:,.1f} MB to {self.bytes_after / 10**6:,.1f} MB."
            f"{copies}"
        )


def prune(workspace: Workspace, keep: int | None = None, *, clears_cache: bool = False) -> Pruned:
    """Delete unused replies, and with `keep`, all but that many jobs of each kind for each spec and dataset."""
    before = workspace.database_bytes()
    with workspace.transaction():
        workspace.require_no_job()
        old = [job for kind in get_args(Kind) if keep for job in workspace.jobs.older_than_newest(kind, keep)]
        workspace.jobs.delete(old)
        if clears_cache:
            workspace.replies.clear_cache()
        replies = workspace.replies.delete_unused(workspace.jobs.first_with_repeats_left())
    workspace.compact_database()
    drop_partial_files(workspace.folder)
    private = workspace.folder / PRIVATE
    copies = [
        relative_name(workspace.folder, path) for path in (*backups_in(private), private / REPLACED) if path.exists()
    ]
    return Pruned(len(old), replies, before, workspace.database_bytes(), clears_cache, copies)
