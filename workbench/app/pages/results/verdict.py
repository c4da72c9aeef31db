"""Draws the report's verdict, and the button that takes its next step."""

import functools

import streamlit as st

from judge_workbench.evaluation.conclusion import Standing
from judge_workbench.evaluation.report import Report, evaluate_run, labellings_on
from judge_workbench.evaluation.row_filter import RowFilter
from judge_workbench.flag_names import without_flags
from judge_workbench.labels.labelling import stamp_of_labels
from judge_workbench.records.job import Job
from workbench.app import chrome, display, jobs, start_run
from workbench.app.pages.label.asking import ask_for_labels, show_disagreements
from workbench.app.pages.results import gates
from workbench.app.pages.results.table import ROW_FILTER
from workbench.app.selected_output import SelectedOutput, field_binding, pick_passing
from workbench.app.session import Dialog, Session
from workbench.app.state import RESULTS_TAB, CacheKey

_TONES: dict[Standing, display.Tone] = {"good": "good", "not yet": "error", "can't tell": "warning"}
_MARKS: dict[Standing, str] = {"good": "✓", "not yet": "✗", "can't tell": "?"}
_FILTERS = {
    "read errors": RowFilter("failed"),
    "read missed": RowFilter("missed"),
    "read false alarms": RowFilter("false alarms"),
    "read wrong": RowFilter("wrong"),
}


def report_of(session: Session, run: Job) -> Report | None:
    """Return the report on the run, if any output has labels. A damaged label file is shown in its place."""
    workspace, judge = session.workspace, session.draft.judge_on(run.dataset_id)
    with chrome.errors_in_place():
        if labellings := labellings_on(workspace, judge, run.dataset_id):
            labels = [stamp_of_labels(workspace, labelling) for labelling in labellings]
            given = run.stamp, workspace.datasets.require(run.dataset_id), labels, judge.spec
            return session.cache.value(CacheKey("report"), given, lambda: evaluate_run(workspace, judge, run))
    return None


def draw(session: Session, report: Report) -> None:
    standing, sentence, step, _ = report.conclusion
    with st.container(key="verdict", horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        display.notice(sentence, _TONES[standing], _MARKS[standing])
        session.button(
            display.label(without_flags(step.text).removesuffix(".")),
            functools.partial(_take_step, session, report),
            icon=":material/arrow_forward:",
            icon_position="right",
            key="next-step",
        )


def _take_step(session: Session, report: Report) -> None:
    _, _, step, field = report.conclusion
    field, run = field or field_binding(session).read() or "", report.run
    field_binding(session).write(field)
    selected = SelectedOutput(session, session.workspace.datasets.require(run.dataset_id), field)
    match step.action:
        case "read errors" | "read missed" | "read false alarms" | "read wrong":
            session.state(ROW_FILTER).write(_FILTERS[step.action])
        case "label":
            ask_for_labels(session, selected.labels, report.outputs[field].lead if field in report.outputs else "all")
        case "label again":
            ask_for_labels(session, selected.labels, "all")
        case "label development rows":
            ask_for_labels(session, selected.labels, "development")
        case "settle":
            show_disagreements(session, selected.labels)
        case "see labels":
            session.go_to("Label")
        case "add rows":
            session.go_to("Rows")
        case "probe":
            session.state(RESULTS_TAB).write("Probes")
        case "run":
            start_run.open_dialog(session)
        case "resume":
            jobs.go_on(session, run, lambda: jobs.start(session, run))
        case "choose pass":
            session.show(Dialog("Which value passes?", lambda _: _choose_passing(session, field)))
        case "say how picked":
            session.show(gates.HOW_PICKED)
        case "set gates":
            session.show(gates.GATES_DIALOG)


def _choose_passing(session: Session, field: str) -> None:
    pick_passing(session, field, place="dialog")
    session.button("Done", lambda: None, closes=True, type="primary")
