"""Draws a table in which one line is chosen (`controls/table.js`)."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from judge_workbench.evaluation.rounds import Mark
from judge_workbench.jsontext import cut, printable
from judge_workbench.rows.view import gist
from workbench.app.controls.form import Binding
from workbench.app.controls.inbox import Target, address_of
from workbench.app.session import Session

MARKS: dict[Mark | None, str] = {"right": "✓", "fixed": "✓ fixed", "wrong": "✗", "broken": "✗ broken", None: ""}
TONES: dict[Mark | None, str] = {"right": "good", "fixed": "good", "wrong": "error", "broken": "error", None: ""}
_LONGEST_CELL = 200


class Column(NamedTuple):
    title: str
    kind: Literal["", "mark", "number", "long"] = ""


class Line(NamedTuple):
    id: int
    cells: Sequence[Any]
    tone: str = ""


class Sorting(NamedTuple):
    column: int | None = None
    descending: bool = False


def cell(value: Any) -> str:
    text = " ".join(gist(value)[: 2 * _LONGEST_CELL].split())
    return printable(cut(text, _LONGEST_CELL))


def draw(
    session: Session,
    label: str,
    chosen: Binding[int],
    columns: Sequence[Column],
    lines: Sequence[Line],
    *,
    sorting: Binding[Sorting] | None = None,
    is_quiet: bool = False,
    has_header: bool = True,
) -> None:
    session.form.draw(
        "table",
        chosen.slot,
        Target(lambda: str(chosen.read()), lambda text: chosen.write(int(text)), is_quiet=is_quiet),
        label=label,
        has_header=has_header,
        columns=[{"title": printable(title), "kind": kind and f"jw-{kind}-cell"} for title, kind in columns],
        lines=[
            {"id": str(line.id), "cells": list(map(cell, line.cells)), "tone": line.tone and f"jw-{line.tone}"}
            for line in lines
        ],
        sorting=sorting and _offer_sorting(session, sorting),
    )


def _offer_sorting(session: Session, binding: Binding[Sorting]) -> dict[str, Any]:
    """Let a click on a heading sort the table, and a second reverse it. Return the browser's data for that."""

    def sort(text: str) -> None:
        binding.write(Sorting(int(text), binding.read() == Sorting(int(text))))

    session.inbox.targets[address := address_of(binding.slot)] = Target(write=sort)
    return {"address": address, **binding.read()._asdict()}
