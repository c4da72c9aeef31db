"""Draws the Notes tab: the notes with their rows, where each is put into failure modes."""

import functools

import streamlit as st

from judge_workbench.improve.proposed_groups import ungrouped
from judge_workbench.jsontext import counted
from judge_workbench.labels.failure_modes import create_failure_mode
from judge_workbench.labels.grouping import Group, group_of, groups_on
from judge_workbench.labels.notes import NotedRow
from judge_workbench.records.dataset import Dataset
from judge_workbench.rows.view import cells_to_label
from workbench.app import choice_table, display
from workbench.app.choice_table import Column, Line
from workbench.app.controls.form import Binding
from workbench.app.pages.label import modes, proposals
from workbench.app.paging import page_picker
from workbench.app.session import Session
from workbench.app.state import StateKey

_ON_A_PAGE = 100
_ALL, _UNGROUPED = "/all", "/ungrouped"  # which no failure mode's set is called


def draw(session: Session, dataset: Dataset, noted: list[NotedRow]) -> None:
    groups = groups_on(session.workspace, dataset)
    if not noted and not groups:
        display.notice("There are no notes yet. Under Read, write what goes wrong in a row, and it is listed here.")
        return
    left, right = st.columns([9, 5], gap="medium")
    with left, st.container(gap="xsmall", key="note-list"):
        _notes(session, dataset, noted, groups)
    with right, st.container(gap="xsmall", key="beside-deck"):
        proposals.draw(session, dataset, noted, groups)
        modes.draw(session, groups, noted)


def _notes(session: Session, dataset: Dataset, noted: list[NotedRow], groups: list[Group]) -> None:
    lists = {_ALL: noted, _UNGROUPED: ungrouped(noted, groups)}
    lists |= {group.mode.label_set: [row for row in noted if row.row_id in group.row_ids] for group in groups}
    names = {_ALL: "All notes", _UNGROUPED: "In no failure mode"} | {
        one.mode.label_set: one.mode.name for one in groups
    }
    titles = {key: f"{name} ({len(lists[key]):,})" for key, name in names.items()}
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        shown = lists[
            which := session.choose("Show", ("notes shown", dataset.id), titles, label_hidden=True, width=300)
        ]
        skipped = page_picker(session, ("notes page", dataset.id, which), len(shown), _ON_A_PAGE)
    if not (page := shown[skipped : skipped + _ON_A_PAGE]):
        display.hint("There is no such note.")
        return
    row_ids = [row.row_id for row in page]
    chosen = session.state(StateKey(("chosen note", dataset.id), row_ids[0]), row_ids)
    lines = [
        Line(
            row.row_id,
            [row.position, row.text, ", ".join(one.mode.name for one in groups if row.row_id in one.row_ids)],
        )
        for row in page
    ]
    columns = [Column("Row", "number"), Column("Note", "long"), Column("Failure modes")]
    choice_table.draw(session, "Notes", chosen, columns, lines)
    row, stored = page[row_ids.index(chosen.read())], session.workspace.rows.get(chosen.read())
    display.notice(row.text, "note", f"{'Test row' if row.held_out else 'Row'} {row.position:,}")
    _memberships(session, dataset, groups, chosen)
    with st.container():  # which holds the row's card in its place, with the button or without
        _offer_alike(session, groups, row, noted)
    session.form.cells("the noted row", cells_to_label([], stored.data)[0])


def _memberships(session: Session, dataset: Dataset, groups: list[Group], chosen: Binding[int]) -> None:
    """Draw a box for each failure mode. A click toggles the note chosen last, whose boxes may not be drawn yet."""
    workspace = session.workspace

    def toggle(label_set: str, _: bool) -> None:
        group, row = group_of(workspace, dataset, label_set), workspace.rows.get(chosen.read())
        if row.id in group.row_ids:
            group.remove(row, session.labeller)
        else:
            group.add([row], session.labeller)

    def create(name: str) -> None:
        if name.strip():
            group = group_of(workspace, dataset, create_failure_mode(workspace, dataset, name).label_set)
            group.add([workspace.rows.get(chosen.read())], session.labeller)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="memberships"):
        for group in groups:
            is_in = functools.partial(group.row_ids.__contains__, chosen.read())
            binding = Binding(
                ("in mode", dataset.id, group.mode.label_set), is_in, functools.partial(toggle, group.mode.label_set)
            )
            session.form.check(group.mode.name, binding)
        about = "A new failure mode for this note, then Enter"
        session.form.adder("New failure mode", ("new mode", dataset.id), create, placeholder=about, label_hidden=True)


def _offer_alike(session: Session, groups: list[Group], row: NotedRow, noted: list[NotedRow]) -> None:
    alike = {group.mode.label_set: group.alike_outside(row, noted) for group in groups}

    def add() -> None:
        for label_set, row_ids in alike.items():
            if rows := session.workspace.rows.with_ids(row_ids):
                group_of(session.workspace, groups[0].dataset, label_set).add(rows, session.labeller)

    if count := len(set[int]().union(*alike.values())):
        session.button(f"Do the same for {counted(count, 'more row')} with this note", add, key=f"alike-{row.row_id}")
