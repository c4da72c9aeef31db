"""Background work that a page starts and waits for: probes, rewriting and drafting."""

from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st

from core.errors import WorkbenchError
from core.jsontext import counted
from core.trust.job import Asker, Job
from workbench.app import display
from workbench.app.form import Link
from workbench.app.visit import Visit


class _Slot(NamedTuple):
    spec_name: str
    activity: str
    about: Hashable


@st.cache_resource(show_spinner=False)
def _lasting_jobs(folder: Path) -> dict[_Slot, Job[Any] | None]:
    return {}


def lasting(visit: Visit, activity: str, about: Hashable) -> Link:
    """A job that every tab sees. It goes on spending after a reload, so its Stop button must still be there."""
    jobs, slot = _lasting_jobs(visit.workspace.folder), _Slot(visit.spec_name, activity, about)
    return Link(slot, lambda: jobs.get(slot), lambda job: jobs.update({slot: job}))


def start(link: Link, askers: Sequence[Asker], work: Callable[[], Any]) -> None:
    if not is_busy(link):  # another tab may have started it since this one was drawn
        link.write(Job[Any](askers).start(work))


def is_busy(link: Link) -> bool:
    return link.read() is not None and not link.read().future.done()


def outcome(visit: Visit, link: Link) -> Any:
    """The job's result. Until there is one, draws its progress or its error, and gives None."""
    job: Job[Any] | None = link.read()
    if job is None:
        return None
    if not job.future.done():
        visit.job_in_view = job
        with st.container(horizontal=True, vertical_alignment="center"):
            _progress(visit, job, "Working")
        return None
    try:
        return job.future.result()
    except WorkbenchError as error:
        display.notice(str(error), "error")
    return None


def draw_those_out_of_view(visit: Visit) -> None:
    for slot, job in _lasting_jobs(visit.workspace.folder).copy().items():
        if job and job is not visit.job_in_view and not job.future.done():
            with st.container(gap="xsmall"):
                _progress(visit, job, f"{slot.activity} {slot.spec_name}")


def _progress(visit: Visit, job: Job[Any], title: str) -> None:
    display.until(job.future.done, lambda: display.notice(f"{title}: {counted(job.calls, 'call')} so far…"))
    label = "Stopping…" if job.stop_requested else "Stop"
    visit.button(label, job.stop, icon=":material/stop:", key=f"stop-job-{id(job)}", disabled=job.stop_requested)
