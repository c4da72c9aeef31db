"""Background work that a page starts and waits for: probes, rewriting and drafting."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from core.errors import WorkbenchError
from core.jsontext import counted
from core.trust.job import Asker, Job
from workbench.app import display
from workbench.app.form import Link
from workbench.app.visit import Visit


def start(link: Link, askers: Sequence[Asker], work: Callable[[], Any]) -> None:
    link.write(Job[Any](askers).start(work))


def is_busy(link: Link) -> bool:
    return link.read() is not None and not link.read().future.done()


def outcome(visit: Visit, link: Link) -> Any:
    """The job's result. Until there is one, draws its progress or its error, and gives None."""
    job: Job[Any] | None = link.read()
    if job is None:
        return None
    if not job.future.done():
        with st.container(horizontal=True, vertical_alignment="center"):
            display.until(job.future.done, lambda: display.notice(f"Working: {counted(job.calls, 'call')} so far…"))
            visit.button("Stop", job.stop, icon=":material/stop:", key="stop-job")
        return None
    try:
        return job.future.result()
    except WorkbenchError as error:
        display.notice(str(error), "error")
    return None
