"""A run's rows: filters, the table, and one row in full."""

from typing import Any

import streamlit as st

from core.jsontext import counted
from core.runs.report import Distribution, flat_table
from core.spec.model import verdict_fields
from core.spec.values import key_text
from core.store.results import ResultFilter, StoredResult
from core.store.runs import Run
from workbench.app import display, frames, reading_view
from workbench.app.inbox import address_of
from workbench.app.paging import page_picker
from workbench.app.visit import Visit

_PAGE_ROWS = 200
_SHORT_CELL = 24
_MOST_FILTER_VALUES = 101


def draw(visit: Visit, run: Run, distributions: list[Distribution]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        wanted = _filters(visit, distributions)
        positions = _positions(visit, run, wanted)
        display.hint(counted(len(positions), "row"))
        before = page_picker(visit, ("results page", run.id, wanted), len(positions), _PAGE_ROWS)
    results = visit.workspace.results.at(run.id, positions[before : before + _PAGE_ROWS])
    if not results:
        display.hint("No row matches these filters.")
        return
    columns = visit.workspace.datasets.require(run.dataset_id).columns
    header, lines = flat_table(run, columns, results)
    frame = frames.text_frame(header, lines)
    left, right = st.columns([3, 2])
    long_columns = [name for name in frame.columns if frame[name].str.len().max() > _SHORT_CELL]
    selection = (
        left.container(key="fill-results", height=380, border=False)
        .dataframe(
            frame,
            column_order=[name for name in _column_order(run, list(frame.columns), len(columns)) if frame[name].any()],
            column_config={name: st.column_config.Column(width=170) for name in long_columns},
            hide_index=True,
            height="stretch",
            on_select="rerun",
            selection_mode="single-row-required",
            key=f"results-{address_of((run.id, wanted, before))}",
        )
        .selection
    )
    with right, st.container(key="fill-results-detail", height=380, border=False):
        _detail(visit, run, results[min(next(iter(selection.rows), 0), len(results) - 1)])


def _column_order(run: Run, header: list[str], own_count: int) -> list[str]:
    """The verdicts, then what was judged, then the rest."""
    number, own, ours = header[0], header[1 : 1 + own_count], header[1 + own_count :]
    outputs = dict(zip(run.plan.spec.output_fields, ours, strict=False))
    *_, status, _, _, cached = ours
    verdicts = [outputs[name] for name in verdict_fields(run.plan.spec)]
    judged = [name for name in own if name in run.plan.sources.values()]
    order = [number, *verdicts, *[status] * bool(run.failed), *judged, *outputs.values(), *own, *ours]
    return [name for name in dict.fromkeys(order) if name != cached or run.cached]


def _positions(visit: Visit, run: Run, wanted: ResultFilter) -> list[int]:
    """Kept, since a search for text reads every result."""
    identity = (run.id, run.ok, run.failed, wanted)
    if visit.memory.get("positions", (None,))[0] != identity:
        visit.memory["positions"] = identity, visit.workspace.results.positions(run.id, wanted)
    positions: list[int] = visit.memory["positions"][1]
    return positions


def _filters(visit: Visit, distributions: list[Distribution]) -> ResultFilter:
    outputs: dict[Any, str] = {"": "Any output"}
    for found in distributions:
        values = list(found.counts)[:_MOST_FILTER_VALUES]
        outputs |= {(found.name, value): f"{found.name}: {key_text(value)}" for value in values}
    hidden: dict[str, Any] = {"label_hidden": True}
    output = visit.choose("Output", "output filter", outputs, width=190, **hidden)
    statuses = {"": "Any status", "ok": "Scored", "failed": "Failed"}
    status = visit.choose("Status", "status filter", statuses, width=130, **hidden)
    link = visit.remembered("text filter", "")
    text = visit.form.text("Search", link, placeholder="Search", live=True, width=240, **hidden)
    return ResultFilter(status or None, output or None, text.strip())


def _detail(visit: Visit, run: Run, stored: StoredResult) -> None:
    def open_in_editor() -> None:
        visit.open_spec(run.spec_name)
        visit.show_in_editor(run.dataset_id, stored.row_id)

    with st.container(horizontal=True, vertical_alignment="center"):
        display.heading(f"Row {stored.position:,}")
        visit.button("Open in the editor", open_in_editor, icon=":material/edit_note:", type="tertiary")
    reading_view.draw_result(stored.result)
    sent = (display.block(f"Sent as {m['role']}", display.escaped(m["content"])) for m in stored.result.messages)
    st.html("".join(sent) or display.block("Inputs", display.values_html(stored.result.inputs)))
