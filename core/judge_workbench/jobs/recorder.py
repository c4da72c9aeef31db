"""Stores what a job's calls bring back. What arrives together is written together."""

import asyncio
from collections.abc import Callable

from ..models.request import Reply
from ..records.job import Progress
from ..store.replies import NewReply
from ..store.results import NewResult
from ..workspace import Workspace


class Recorder:
    """A recorder stores a job's replies, results and progress, and is also the job's cache of replies."""

    def __init__(self, workspace: Workspace, job_id: int, progress: Callable[[], Progress]) -> None:
        self._workspace, self._job_id, self._progress = workspace, job_id, progress
        self._replies: list[NewReply] = []
        self._results: list[NewResult] = []
        self._last_progress: Progress | None = None

    def get(self, key: str, scope: str | None) -> Reply | None:
        return self._workspace.replies.get(key, scope)

    def put(self, key: str | None, scope: str | None, reply: Reply) -> None:
        self._replies.append(NewReply(key, scope, reply))

    def put_result(self, result: NewResult) -> None:
        self._results.append(result)

    async def stored(self) -> None:
        await asyncio.sleep(0)  # for the other replies that have just arrived
        if self._replies or self._results:
            self.write()

    def write(self) -> None:
        workspace, replies, results, progress = self._workspace, self._replies, self._results, self._progress()
        if not replies and not results and progress == self._last_progress:
            return
        with workspace.transaction():
            workspace.replies.add(replies)
            workspace.results.put(self._job_id, results)
            workspace.jobs.put_progress(self._job_id, progress)
        self._replies, self._results, self._last_progress = [], [], progress
