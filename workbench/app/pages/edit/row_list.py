"""Lists the development rows beside the template: wrong, fixed, broken and all."""

import functools
from dataclasses import dataclass
from typing import TypeVar

import streamlit as st

from judge_workbench.evaluation.rounds import MOST_LABELLED_ROWS, MarkedRows, mark_of, mark_rows
from judge_workbench.jsontext import as_text
from judge_workbench.labels.recent_verdicts import JudgedRow, RecentVerdicts, Verdict, recent_verdicts
from judge_workbench.labels.row_labels import labels_on
from judge_workbench.records.dataset import Dataset, StoredRow
from judge_workbench.records.job import Job, Plan
from judge_workbench.rows.view import judged_text
from workbench.app import choice_table, display, held_out, row_card
from workbench.app.choice_table import Column, Line
from workbench.app.controls.form import Binding
from workbench.app.paging import page_binding, page_picker
from workbench.app.quotations import field_html, passages_of
from workbench.app.selected_output import SelectedOutput, selected_output_if_any
from workbench.app.session import Session
from workbench.app.state import CacheKey, StateKey

T = TypeVar("T")
ALL = "All"
_MOST_PAGE_ROWS = 50
_EMPTY = {
    "Wrong": "No labelled development row is wrong.",
    "Fixed": "Rows come here when a wrong verdict turns right. Edit the prompt, and press Ctrl+Enter.",
    "Broken": "No verdict that was right has turned wrong.",
}


@dataclass
class RowList:
    """A row list holds the rows and verdicts at one moment: when the page is drawn, or a round is asked for."""

    session: Session
    dataset: Dataset
    selected: SelectedOutput | None
    recent: RecentVerdicts

    @functools.cached_property
    def marked(self) -> MarkedRows:
        given = [job.stamp for job in self.recent.jobs], self.recent.current, self.selected and self.selected.stamp
        return self.session.cache.value(
            CacheKey("marked rows"), given, lambda: mark_rows(self.recent) if self.recent.jobs else MarkedRows()
        )

    @functools.cached_property
    def lists(self) -> dict[str, list[int]]:
        """Return the ids of the wrong, fixed and broken rows. There are no lists until a labelled row has a verdict."""
        marked = self.marked
        found = {"Wrong": marked.wrong, "Fixed": marked.marked("fixed"), "Broken": marked.marked("broken")}
        return found if marked.verdicts else {}

    @functools.cached_property
    def page_size(self) -> int:
        return self.session.workspace.rows.page_size(self.dataset.id, _MOST_PAGE_ROWS)

    @functools.cached_property
    def _with_test_rows(self) -> bool:
        return held_out.are_shown(self.session, self.dataset, "Edit")

    @functools.cached_property
    def counts(self) -> dict[str, int]:
        hidden = 0 if self._with_test_rows else self.session.workspace.rows.test_count(self.dataset.id)
        return {name: len(ids) for name, ids in self.lists.items()} | {ALL: self.dataset.count - hidden}

    @property
    def which(self) -> Binding[str]:
        binding = self.session.state(StateKey("row list", "Wrong" if self.lists.get("Wrong") else ALL), self.counts)
        return self._leaving_the_row(binding)

    @property
    def page(self) -> Binding[int]:
        name = self.which.read()
        return self._leaving_the_row(
            page_binding(self.session, ("row page", self.dataset.id, name), self.counts[name], self.page_size)
        )

    def _leaving_the_row(self, binding: Binding[T]) -> Binding[T]:
        def write(value: T) -> None:
            binding.write(value)
            self.session.chosen_row(self.dataset.id).write(None)

        return binding._replace(write=write)

    @functools.cached_property
    def rows(self) -> list[StoredRow]:
        """Return the rows of the page in view."""
        skipped, name = (self.page.read() - 1) * self.page_size, self.which.read()
        if name == ALL:
            return self.all_rows(skipped)
        return self.session.workspace.rows.with_ids(self.lists[name][skipped : skipped + self.page_size])

    def all_rows(self, skipped: int) -> list[StoredRow]:
        return self.session.workspace.rows.listed(
            self.dataset.id, skipped, self.page_size, with_test_rows=self._with_test_rows
        )

    @functools.cached_property
    def in_view(self) -> list[StoredRow]:
        """Return the rows of the page with the chosen one, which stays once it has been fixed."""
        return sorted({row.id: row for row in (*self.rows, self.chosen())}.values(), key=lambda row: row.position)

    @functools.cached_property
    def verdicts(self) -> dict[int, Verdict]:
        return self.recent.of_rows({row.id for row in self.in_view})

    @functools.cached_property
    def replies(self) -> dict[int, JudgedRow]:
        """Return what the judge said of the rows in view. It is cached, since long rows are slow to search."""
        verdicts = self.verdicts
        given = {row_id: (verdict.job.stamp, verdict.value) for row_id, verdict in verdicts.items()}
        return self.session.cache.value(CacheKey("judged rows"), given, lambda: self.recent.judged_rows(verdicts))

    def passages(self, row_id: int) -> list[str]:
        return passages_of(self.replies[row_id].quotations) if row_id in self.replies else []

    def chosen(self) -> StoredRow:
        """Return the row that the person chose, or else the first in view."""
        picked = self.session.workspace.rows.with_ids([self.session.chosen_row(self.dataset.id).read() or 0])
        if picked and picked[0].held_out and not held_out.are_shown(self.session, self.dataset, "Results"):
            picked = []  # it was opened from there
        return (picked or self.rows or self.all_rows(0))[0]


def _judge_now(session: Session, dataset: Dataset) -> Plan | None:
    draft, model = session.draft, session.model()
    return Plan(draft.spec, model.settings(), draft.mapping(dataset).sources) if model.is_complete else None


DRAWN = CacheKey[RowList | None]("row list")  # as the Edit page last drew it


def row_list(session: Session) -> RowList | None:
    if not (dataset := session.dataset) or not dataset.count or not session.draft.document.has_spec:
        return None
    selected, model = selected_output_if_any(session), session.model().full_name
    labelling, judge = selected.labelling if selected else None, _judge_now(session, dataset)
    recent = recent_verdicts(session.workspace, session.draft, dataset.id, model, labelling, judge)
    return RowList(session, dataset, selected, recent)


def draw(listing: RowList) -> None:
    session, name, chosen = listing.session, listing.which.read(), listing.chosen()
    if name != ALL and listing.rows:  # or it would change, as rows leave the list
        session.chosen_row(listing.dataset.id).write(chosen.id)
    if listing.lists or listing.counts[ALL] > listing.page_size:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False, key="row-lists"):
            counts = {title: f"{count:,}" for title, count in listing.counts.items()}
            session.form.tabs(listing.which, list(counts), counts)
            page_picker(session, listing.page, listing.counts[name], listing.page_size)
    if not listing.rows:
        display.hint(_EMPTY[name])
    if listing.marked.is_cut_short and name != ALL:
        display.hint(f"Only the first {MOST_LABELLED_ROWS:,} labelled rows are sorted into these lists.")
    with st.container(key="row-list"):
        columns, shown = _lines(listing)
        choice_table.draw(
            session, "Rows", _chosen_binding(listing), columns, shown, is_quiet=True, has_header=len(columns) > 2
        )


def _chosen_binding(listing: RowList) -> Binding[int]:
    stored = listing.session.chosen_row(listing.dataset.id)
    return Binding(stored.slot, lambda: listing.chosen().id, stored.write)


def _lines(listing: RowList) -> tuple[list[Column], list[Line]]:
    rows = listing.in_view
    session, selected, mapping = listing.session, listing.selected, listing.session.draft.mapping(listing.dataset)
    gists = session.cache.value(  # a long trace that is held as text is slow to open
        CacheKey("row gists"),
        ([row.content_id for row in rows], mapping.sources),
        lambda: [judged_text(mapping, row.data) for row in rows],
    )
    texts = {row.id: [row.position, gist] for row, gist in zip(rows, gists, strict=True)}
    columns, verdicts = [Column("Row", "number"), Column("Text", "long")], listing.verdicts
    if not selected or not any(job.done for job in listing.recent.jobs):
        return columns, [Line(row_id, cells) for row_id, cells in texts.items()]
    labels = {
        row_id: on.reading.value for row_id, on in labels_on(session.workspace, selected.labelling, rows, "").items()
    }
    judged = {row_id: "(failed)" if verdict.value is None else verdict.value for row_id, verdict in verdicts.items()}
    if not selected.labelling.states:
        return [*columns, Column("Judge")], [
            Line(row_id, [*cells, judged.get(row_id)]) for row_id, cells in texts.items()
        ]
    marks = {row_id: mark_of(labels[row_id], verdicts.get(row_id), selected.output) for row_id in texts}
    return [*columns, Column("Label"), Column("Judge"), Column("", "mark")], [
        Line(
            row_id,
            [*cells, labels[row_id], judged.get(row_id), choice_table.MARKS[marks[row_id]]],
            choice_table.TONES[marks[row_id]],
        )
        for row_id, cells in texts.items()
    ]


def draw_card(listing: RowList) -> None:
    """Draw the chosen row's card, but not before there is a verdict, so that a first visit is plain."""
    if any(job.done for job in listing.recent.jobs):
        said = {row.id: _verdict_text(listing, row) for row in listing.in_view}
        row_card.draw(listing.session, listing.selected, _chosen_binding(listing).slot, listing.in_view, said)


def whose(session: Session, job: Job) -> str:
    """Say how a job's judge differs from the present one, in a phrase such as "before your edits"."""
    settings, chosen = job.plan.settings, session.model()
    if settings.model != chosen.full_name:
        return f"by {settings.model}"
    return (
        "before your edits"
        if chosen.is_complete and settings == chosen.settings().to_store()
        else "with other settings"
    )


def _verdict_text(listing: RowList, row: StoredRow) -> row_card.VerdictText:
    if row.id not in listing.replies:
        return row_card.VerdictText(remark="No verdict yet.")
    verdict, result, quotations = listing.replies[row.id]
    remarks = ["a test row"] if row.held_out else []
    remarks += [] if verdict.job.id in listing.recent.current else [whose(listing.session, verdict.job)]
    remark = f"({'; '.join(remarks)})" if remarks else ""
    if verdict.value is None and result.error:
        message = display.escaped(display.in_the_app(result.error.message))
        return row_card.VerdictText("The judge gave an error.", remark, message)
    texts = result.free_text(verdict.job.plan.spec).items()
    reason = "\n".join(field_html(name, text, quotations) for name, text in texts)
    if not all(quotation.passages for quotation in quotations):  # the card shows only the start of a long reason
        remark = f"{remark} (a quotation is not in the row)".strip()
    return row_card.VerdictText(
        "Judge:" if verdict.value is None else f"Judge: {as_text(verdict.value)}.", remark, reason
    )
