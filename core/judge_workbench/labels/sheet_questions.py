"""Finds which label sets a filled-in sheet answers, and merges them together."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from ..errors import WorkbenchError
from ..jsontext import as_text, quoted
from ..records.dataset import Dataset
from ..rows.export import unguarded
from ..rows.mapping import find_column
from ..rows.paths import plain_name
from ..rows.table import Table
from ..spec.values import Value
from ..spec.vocabulary import NO_LABEL
from ..workspace import Workspace
from .exporting import ReadSet, known_sets, read_set
from .importing import LabelSheet, SheetMerge, merge_sheet, plan_merge
from .labeller import set_name
from .notes import NOTES
from .sheet import YOUR_LABEL, YOUR_NOTE, YOUR_QUESTION, column_for, column_of_set


def sheets_to_merge(
    workspace: Workspace, dataset: Dataset, given: LabelSheet, label_set: str | None
) -> list[tuple[ReadSet, LabelSheet]]:
    """Return each set that a sheet answers with its part of the sheet, or only the set that is named."""
    name = label_set and set_name(label_set, known_sets(workspace, dataset))
    sheets = sheets_in(workspace, dataset, given.table, given.by, given.meanings) if given.column == YOUR_LABEL else []
    if any(name in (None, into.name) for into, _ in sheets):
        notes = [(into, replace(sheet, note_column=given.note_column)) for into, sheet in sheets if not sheet.column]
        return [(into, sheet) for into, sheet in sheets if sheet.column and name in (None, into.name)] + notes
    if not (name := name or _set_asked_in(workspace, dataset, given.table)):
        raise WorkbenchError("This sheet doesn't name its label set. Give --set SET.")
    return [(read_set(workspace, dataset, name), given)]


def _question_columns(table: Table, label_sets: Iterable[str]) -> dict[str, str]:
    """Return the column of each set in a sheet with several questions. A question that is unknown here is refused."""
    found = {name: column for name in label_sets if (column := column_of_set(table.columns, YOUR_LABEL, name))}
    start = plain_name(column_for(YOUR_LABEL, "")).removesuffix("]")
    if unknown := [name for name in table.columns if plain_name(name).startswith(start) and name not in found.values()]:
        raise WorkbenchError(
            f"{table.source.name}: the column {quoted(unknown[0], 60)} is of a label set that no spec on this dataset "
            "uses. Check the dataset, or delete that column."
        )
    return found


def sheets_in(
    workspace: Workspace, dataset: Dataset, table: Table, by: str, meanings: Mapping[str, Value] = {}
) -> list[tuple[ReadSet, LabelSheet]]:
    """Return a sheet with several questions as one for each set, and one for its notes. Any other sheet gives none."""
    columns: dict[str, str | None] = {**_question_columns(table, known_sets(workspace, dataset))}
    if columns and find_column(YOUR_NOTE, table.columns):
        columns.setdefault(NOTES, None)
    sets = [read_set(workspace, dataset, name) for name in columns]
    return [(one, LabelSheet(table, columns[one.name], by, None, _meanings_for(one, meanings))) for one in sets]


def _set_asked_in(workspace: Workspace, dataset: Dataset, table: Table) -> str | None:
    """Return the label set whose question a sheet with one question states, if just one set has that question."""
    stated = unguarded(as_text(table.preview[0].get(find_column(YOUR_QUESTION, table.columns) or "")))
    sets = (read_set(workspace, dataset, name) for name in {NOTES, *known_sets(workspace, dataset)} if stated)
    return found[0] if len(found := [one.name for one in sets if one.asked.text == stated]) == 1 else None


def _meanings_for(one: ReadSet, meanings: Mapping[str, Value]) -> dict[str, Value]:
    return {
        w: v
        for w, v in meanings.items()
        if one.name != NOTES and (v == NO_LABEL or one.vocabulary.named(v) is not None)
    }


def merge_sheets(
    workspace: Workspace, dataset: Dataset, sheets: Sequence[tuple[ReadSet, LabelSheet]]
) -> list[SheetMerge]:
    """Merge each set's labels, once all have been checked, since a label file can't be rolled back."""
    with workspace.transaction():
        for into, sheet in sheets[1:]:
            plan_merge(workspace, dataset, into, sheet)
        return [merge_sheet(workspace, dataset, into, sheet) for into, sheet in sheets]
