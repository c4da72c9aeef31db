"""Draws a run's rows: the filters, the table, one row in full, and the download."""

import functools
import io
from typing import Any

import streamlit as st

from judge_workbench.errors import WorkbenchError
from judge_workbench.evaluation.output_report import OutputReport
from judge_workbench.evaluation.result_table import ResultLine, ResultTable
from judge_workbench.evaluation.row_filter import RowFilter
from judge_workbench.jobs.results import Distribution
from judge_workbench.jsontext import counted
from judge_workbench.judge.quotations import QuotationFinder
from judge_workbench.labels.recent_verdicts import RecentVerdicts
from judge_workbench.records.job import Job
from judge_workbench.records.result import ResultFilter, StoredResult
from judge_workbench.rows.export import FORMATS
from judge_workbench.rows.mapping import ColumnMapping
from judge_workbench.rows.view import readable_inputs
from judge_workbench.spec.setup import Side
from judge_workbench.spec.values import as_number, key_text
from workbench.app import choice_table, display, held_out, reading_view, row_card
from workbench.app.choice_table import Column, Line, Sorting
from workbench.app.controls.form import Binding
from workbench.app.pages.results import sides
from workbench.app.paging import page_picker
from workbench.app.quotations import passages_of
from workbench.app.selected_output import SelectedOutput
from workbench.app.session import Session
from workbench.app.state import CacheKey, StateKey

_MOST_PAGE_ROWS = 100
_MOST_FILTER_VALUES = 101
_TABS = ["Row", "Prompt", "Raw reply"]
ROW_FILTER = StateKey("results filter", RowFilter())


def draw(
    session: Session, run: Job, found: list[Distribution], selected: SelectedOutput | None, report: OutputReport | None
) -> None:
    table = ResultTable(session.workspace, run, selected.labelling if selected and selected.labelling.states else None)
    size = session.workspace.rows.page_size(run.dataset_id, _MOST_PAGE_ROWS)
    sorting = session.state(StateKey(("sorting", tuple(table.header)), Sorting()))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        wanted = _search(session, run, kind := _pick_filter(session, run, found, report))
        positions = ordered = _positions(session, table, wanted, sorting.read())
        if report:
            positions = kind.by_label(ordered, report)
        hidden = 0 if wanted.with_test_rows or wanted.text else kind.rows_in(run, report) - len(positions)
        display.hint(
            counted(len(positions), "row") + (f", and {counted(hidden, 'hidden test row')}" if hidden > 0 else "")
        )
        before = page_picker(session, ("results page", run.id, kind, wanted, sorting.read()), len(positions), size)
        _download(session, table, positions)
    chosen = session.state(StateKey(("result", run.id, kind, wanted, sorting.read(), before), 0))  # a position
    in_view = positions[before : before + size]
    if chosen.read() and chosen.read() not in positions:  # its label has just been fixed, and it keeps its place
        kept = {chosen.read(), *in_view}
        in_view = [position for position in ordered if position in kept]
    if not (shown := list(table.lines(in_view))):
        are_hidden = "These are test rows, which stay hidden until you show them."
        display.hint(are_hidden if hidden > 0 else "No row matches these filters.")
        return
    by_position = {line.stored.position: line.stored for line in shown}
    stored = by_position.get(chosen.read(), shown[0].stored)
    chosen.write(stored.position)
    by_id = {line.stored.row_id: line.stored.position for line in shown}
    binding = Binding("result", lambda: stored.row_id, lambda row_id: chosen.write(by_id.get(row_id, 0)))
    left, right = st.columns([2, 3])
    with left, st.container(key="fill-results"):
        listed = [Line(line.stored.row_id, _cells(table, line), choice_table.TONES[line.mark]) for line in shown]
        choice_table.draw(session, "Results", binding, _columns(table, shown), listed, sorting=sorting)
    with right, st.container(key="fill-results-detail", height=380, border=False, gap="xsmall"):
        _detail(session, run, stored, selected, binding, list(by_position.values()))


def _cells(table: ResultTable, line: ResultLine) -> list[Any]:
    if not table.labelling:
        return line.cells
    number, label, *rest = line.cells
    return [number, f"{choice_table.MARKS[line.mark]} {key_text(label)}", *rest]


def _columns(table: ResultTable, shown: list[ResultLine]) -> list[Column]:
    def column(index: int, title: str) -> Column:
        if table.labelling and index == 1:
            return Column(title, "mark")
        if table.labelling and index == 2 and title == "label":
            title = "verdict"
        values = [line.cells[index] for line in shown if line.cells[index] is not None]
        return Column(title, "number" if values and None not in map(as_number, values) else "")

    return [column(index, title) for index, title in enumerate(table.header)]


def _pick_filter(session: Session, run: Job, found: list[Distribution], report: OutputReport | None) -> RowFilter:
    cells = _cell_filters(report, sides.chosen(session).read() or report.shown) if report else {}
    titles = {RowFilter(): "All rows"} | ({RowFilter("wrong"): "Wrong rows"} if cells else {})
    if cells and report and report.passing:
        titles |= {RowFilter("missed"): "Missed failures", RowFilter("false alarms"): "False alarms"}
    titles |= {RowFilter("failed"): "Errors"} if run.failed else {}
    titles |= {RowFilter("misquoted"): "Quotation not found"} if run.misquoted else {}
    for one in found:
        for value in list(one.counts)[:_MOST_FILTER_VALUES]:
            titles[RowFilter("output", one.name, verdict=value)] = f"{one.name}: {key_text(value)}"
    titles |= cells
    session.form.select("Show", binding := session.state(ROW_FILTER, titles), titles, label_hidden=True, width=210)
    return binding.read()


def _cell_filters(report: OutputReport, shown: Side) -> dict[RowFilter, str]:
    """Return a titled filter for each cell of the confusion table, among all rows and among the measured ones."""
    titles = {}
    for side in (side for side in sides.TITLES if side in ("all", shown)):
        start = "Labelled" if side == "all" else f"{side.capitalize()} rows labelled"
        for label, verdict in sorted(report.matched.on(side).confusion())[:_MOST_FILTER_VALUES]:
            title = f"{start} {key_text(label)}, judged {key_text(verdict)}"
            titles[RowFilter("cell", label=label, verdict=verdict, side=side)] = title
    return titles


def _search(session: Session, run: Job, kind: RowFilter) -> ResultFilter:
    binding = session.state(StateKey("text filter", ""))
    text = session.form.text("Search", binding, placeholder="Search", live=True, width=170, label_hidden=True)
    with_test_rows = held_out.ask(session, session.workspace.datasets.require(run.dataset_id), "Results")
    return kind.in_store(text.strip(), with_test_rows=with_test_rows)


def _positions(session: Session, table: ResultTable, wanted: ResultFilter, sorting: Sorting) -> list[int]:
    """Return the matching results' positions in order. They are cached, as searching and sorting read every result."""
    run, workspace = table.run, session.workspace
    given = run.stamp, wanted, workspace.datasets.require(run.dataset_id).revision

    def ordered() -> list[int]:
        positions = workspace.results.positions(run.id, wanted)
        return (
            positions
            if sorting.column is None
            else table.sorted(positions, sorting.column, descending=sorting.descending)
        )

    return session.cache.value(CacheKey("positions"), (given, sorting), ordered)


def _download(session: Session, table: ResultTable, positions: list[int]) -> None:
    run = table.run

    def contents(kind: str, chosen: list[int] | None) -> bytes:
        file = io.BytesIO()
        table.write(
            session.workspace.results.positions(run.id, ResultFilter()) if chosen is None else chosen, file, kind
        )
        return file.getvalue()

    offers: dict[str, list[int] | None] = {f"The {counted(len(positions), 'row')} shown": positions}
    if len(positions) < run.done:
        offers[f"All {run.done:,} rows, with the test rows"] = None
    with st.popover("Download", icon=":material/download:"):
        for title, chosen in offers.items():
            display.hint(title)
            with st.container(horizontal=True, gap="xsmall", key=f"download-{'all' if chosen is None else 'shown'}"):
                for kind, label in FORMATS.items():
                    name, data = f"{run.spec_name}-run-{run.number}.{kind}", functools.partial(contents, kind, chosen)
                    st.download_button(label, data, name, on_click="ignore", key=f"{kind}-{chosen is None}")


def _detail(
    session: Session,
    run: Job,
    stored: StoredResult,
    selected: SelectedOutput | None,
    table: Binding[int],
    page: list[StoredResult],
) -> None:
    def open_in_editor() -> None:
        if not (draft := session.draft_with_id(run.spec_id or "")) or draft.deleted:
            raise WorkbenchError("The spec of this run has been deleted, or is a file outside the workspace.")
        session.open_spec(draft.name)
        session.show_in_editor(run.dataset_id, stored.row_id)

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.html(f'<h2 class="jw-heading jw-one-line">Row {stored.position:,}</h2>', width="content")
        session.form.tabs(tab := session.state(StateKey("result tab", "Row"), _TABS), _TABS)
        session.button("Open in the editor", open_in_editor, icon=":material/edit_note:", type="tertiary")
    unchanged = RecentVerdicts(session.workspace, [run], None).of_rows({one.row_id for one in page})
    if remark := _since_the_run(session, stored, is_unchanged=stored.row_id in unchanged):
        display.hint(remark)
    if selected:  # a label is of the row as it is now, so none is given beside an earlier text
        row_card.draw(session, selected, table.slot, session.workspace.rows.with_ids(list(unchanged)), {})
    if tab.read() == "Raw reply":
        reading_view.draw_reply(stored.result.at_price(session.workspace.machine.price(run.plan.settings.model)))
        return
    text, verdict = st.container(key="result-cells").columns([3, 2], gap="xsmall")
    quotations = QuotationFinder(run.plan.spec).in_result(stored.result)
    with verdict:
        reading_view.draw_verdict(stored.result, quotations)
    with text:
        if tab.read() == "Prompt":
            sent = (
                display.block(f"Sent as {m['role']}", display.escaped(m["content"])) for m in stored.result.messages
            )
            st.html("".join(sent) or display.block("Prompt", "None was sent."))
        else:
            cells = readable_inputs(ColumnMapping(run.plan.sources), stored.row)
            session.form.cells("the result", cells, passages_of(quotations))


def _since_the_run(session: Session, stored: StoredResult, *, is_unchanged: bool) -> str:
    if not (found := session.workspace.rows.with_ids([stored.row_id])):
        return "This row has been deleted since the run."
    moved = "" if found[0].position == stored.position else f"The dataset now has it as row {found[0].position:,}."
    return moved if is_unchanged else f"This row has been edited since the run, and this is its earlier text. {moved}"
