"""Draws a report's failing rows, and one of them in full, with each judge's verdict and a box for its label."""

import functools
from collections.abc import Mapping

import streamlit as st

from judge_workbench.drafts.properties import typed
from judge_workbench.jsontext import counted
from judge_workbench.records.dataset import StoredRow
from judge_workbench.reports.findings import Findings
from judge_workbench.reports.measures import Measure, Output
from judge_workbench.reports.own_rows import ReportedRowLabel, twins_in_own_rows
from judge_workbench.reports.row_verdicts import Said, said_of
from judge_workbench.rows.mapping import ColumnMapping
from judge_workbench.rows.view import cells_to_label, judged_text
from judge_workbench.spec.values import key_text, possible_values
from workbench.app import choice_table, display
from workbench.app.choice_table import Column, Line
from workbench.app.controls.form import Binding
from workbench.app.paging import page_picker
from workbench.app.session import Session
from workbench.app.state import CacheKey, StateKey

_PAGE_ROWS = 20
_MOST_LISTED_VALUES = 30
_MARKS = {"pass": "✓", "fail": "✗", "error": "!", "missing": ""}


def measure_binding(session: Session, findings: Findings) -> Binding[str]:
    keys = [measure.key for measure in findings.measures]
    return session.state(StateKey("report measure", keys[-1], outlasts_reload=True, is_of_the_spec=False), keys)


def chosen_measure(session: Session, findings: Findings) -> Measure:
    return next(one for one in findings.measures if one.key == measure_binding(session, findings).read())


def slice_binding(session: Session, findings: Findings) -> Binding[str | None]:
    name = "report slice", findings.slicing and findings.slicing.title
    return session.state(
        StateKey[str | None](name, None, outlasts_reload=True, is_of_the_spec=False), findings.all_pass.by
    )


def draw(session: Session, findings: Findings) -> None:
    request, workspace = findings.request, session.workspace
    listing, detail = st.columns([2, 3], gap="medium")
    with listing, st.container(gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            which = _pick_rows(session, findings)
        failing = findings.failing(*which)
        shown, place = [row_id for row_id in failing if row_id not in findings.hidden], (request.dataset.id, *which)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            more = f", and {counted(count, 'hidden test row')}" if (count := len(failing) - len(shown)) else ""
            display.hint(counted(len(shown), "row") + more)
            before = page_picker(session, ("failing rows", *place), len(shown), _PAGE_ROWS)
        if not (rows := {row.id: row for row in workspace.rows.with_ids(shown[before : before + _PAGE_ROWS])}):
            return
        said = said_of(workspace, findings.outputs, findings.outcomes, list(rows))
        chosen = session.state(StateKey(("failing row", *place), next(iter(rows))), rows)
        with st.container(key="failing-rows"):
            _table(session, findings, chosen, rows, said)
    with detail, st.container(gap="xsmall"):
        _row(session, findings, rows[chosen.read()], said[chosen.read()])


def _pick_rows(session: Session, findings: Findings) -> tuple[str, str | None]:
    """Draw the lists that do what a click on a chart does, and return the measure's key and the slice."""
    measure, chosen_slice = measure_binding(session, findings), slice_binding(session, findings)
    titles = {one.key: f"Failing {one.title if one.output else 'any judge'}" for one in findings.measures}
    session.form.select("Failing rows", measure, titles, label_hidden=True)
    if slicing := findings.slicing:
        names = [None, *findings.all_pass.by]
        places = {place: "Everywhere" if name is None else slicing.title_of(name) for place, name in enumerate(names)}
        by_place = Binding(
            (chosen_slice.slot, len(names)),
            lambda: names.index(chosen_slice.read()),
            lambda place: chosen_slice.write(names[place]),
        )
        session.form.select("Slice", by_place, places, label_hidden=True)
    return measure.read(), chosen_slice.read()


def _table(
    session: Session,
    findings: Findings,
    chosen: Binding[int],
    rows: Mapping[int, StoredRow],
    said: Mapping[int, Mapping[str, Said]],
) -> None:
    def line(row: StoredRow) -> Line:
        outcomes = [(output.title, said[row.id][output.key].outcome) for output in findings.outputs]
        failed = [title + (" (error)" if one == "error" else "") for title, one in outcomes if one in ("fail", "error")]
        return Line(row.id, [row.position, ", ".join(failed), judged_text(mapping, row.data)])

    mapping = ColumnMapping((chosen_measure(session, findings).output or findings.outputs[0]).judge.plan.sources)
    columns = [Column("Row", "number"), Column("Fails"), Column("Text", "long")]
    choice_table.draw(session, "Failing rows", chosen, columns, list(map(line, rows.values())))


def _row(session: Session, findings: Findings, row: StoredRow, said: Mapping[str, Said]) -> None:
    text, verdicts = st.columns([4, 3], gap="xsmall")
    with text, st.container(gap="xsmall"):
        display.heading(f"Row {row.position:,}")
        read, rest = cells_to_label([ColumnMapping(one.plan.sources) for one in findings.request.judges], row.data)
        with st.container(key="failing-row"):
            session.form.cells(
                "the failing row", read | {name: cell for name, cell in rest.items() if name not in read}
            )
    with verdicts, st.container(gap="xsmall"):
        for output in sorted(findings.outputs, key=lambda output: said[output.key].outcome == "pass"):
            outcome, verdict, reason = said[output.key]
            told = {"error": "error", "missing": "not judged"}.get(outcome) or key_text(verdict)
            with st.container(gap="xxsmall"):
                st.html(display.block(f"{_MARKS[outcome]} {output.title}: {told}", display.escaped(reason)))
                if output.judge.own_rows:
                    _label(session, findings, output, row, is_flagged=outcome == "fail")


def _label(session: Session, findings: Findings, output: Output, row: StoredRow, *, is_flagged: bool) -> None:
    request, one = findings.request, output.judge
    assert one.own_rows
    own, field = one.own_rows.dataset, one.judge.spec.output_fields[output.field]
    given = request.dataset.id, one.own_rows
    twins = session.cache.value(
        CacheKey(("twins", one.name)), given, functools.partial(twins_in_own_rows, request, one)
    )
    label = ReportedRowLabel(request, output, row, twins)

    def write(text: str) -> None:
        if text.strip():
            label.give(session.labeller, typed(text, field), is_flagged=is_flagged)
        else:
            label.take_back(session.labeller)

    binding = Binding(("report label", row.id, output.key), lambda: key_text(label.value()), write)
    title, values = f"Label for {output.title}", list(map(key_text, possible_values(field) or []))
    unlabelled = "Label it" if label.own_row() else f"Label it, and add it to {own.name}"
    if 0 < len(values) <= _MOST_LISTED_VALUES:
        titles = {"": "Take my label back" if binding.read() else unlabelled}
        titles |= {value: f"Label: {value}, in {own.name}" for value in values}
        session.form.select(title, binding, titles, label_hidden=True)
    else:
        session.form.text(title, binding, label_hidden=True, placeholder=unlabelled)
    if own.shared_stamp and label.is_added and session.workspace.rows.unshared_count(own.id):
        display.hint(f"Share {own.name} again on Rows, to pass this row on.")
