"""Finds the rows that are in the prompt as worked examples, and so must be left out of the figures."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from ..errors import Failed
from ..jsontext import to_json
from ..judge.prompt import Prompt
from ..records.job import Plan
from ..rows.mapping import ColumnMapping
from ..spec.examples import ExampleRows, example_ids
from ..spec.model import messages_of
from ..template.parsed import parse
from ..workspace import Workspace


class _ExampleSearch(NamedTuple):
    inputs: str
    row_ids: set[int]


_LAST_SEARCHES: WeakKeyDictionary[Workspace, _ExampleSearch] = WeakKeyDictionary()


def example_rows(workspace: Workspace, plan: Plan, dataset_id: int, known: ExampleRows) -> set[int]:
    """Find the examples' rows by key. One that was typed in, or came without its setup, is looked for by its text."""
    found, texts = set(), []
    for index, name in example_ids(plan.spec).items():
        if name in known and (row := workspace.rows.with_key(dataset_id, known[name])):
            found.add(row.id)
        else:
            texts.append("".join(piece.text for piece in parse(messages_of(plan.spec)[index]["content"]).render({})))
    if not texts:
        return found
    search = to_json([dataset_id, workspace.datasets.require(dataset_id).revision, texts, *plan.texts()])
    if not (last := _LAST_SEARCHES.get(workspace)) or last.inputs != search:  # a search renders every row
        last = _LAST_SEARCHES[workspace] = _ExampleSearch(search, _rows_with_texts(workspace, plan, dataset_id, texts))
    return found | last.row_ids


def _rows_with_texts(workspace: Workspace, plan: Plan, dataset_id: int, texts: Sequence[str]) -> set[int]:
    """Find the row that makes up most of each text, and any with the very same values.

    The template's wording may have been edited since, so it need not match. The row must be half of the rest.
    """
    prompt, mapping = Prompt(plan.spec), ColumnMapping(plan.sources)
    wording = sum(len(m["content"]) for m in messages_of(plan.spec) if parse(m["content"]).variables)
    sizes: dict[str, dict[int, int]] = {text: {} for text in texts}
    for row in workspace.rows.all(dataset_id):
        shown = _shown(prompt, mapping.inputs(row.data))
        for text in texts:
            size = sum(map(len, shown))
            if shown and 2 * size >= len(text) - wording and all(_holds(text, value) for value in shown):
                sizes[text][row.id] = size
    largest = {text: max(rows.values(), default=0) for text, rows in sizes.items()}
    return {row_id for text, rows in sizes.items() for row_id, size in rows.items() if size == largest[text]}


def _shown(prompt: Prompt, inputs: Mapping[str, Any]) -> list[str]:
    """Return the values that the judge reads of a row."""
    try:
        pieces = [piece for message in prompt.render(inputs) for piece in message.pieces]
    except Failed:
        return []
    return [piece.text.strip() for piece in pieces if piece.substituted and piece.text.strip()]


def _holds(text: str, leaf: str) -> bool:
    """Tell whether a text holds a value as whole words: "row 1" is not in "row 12"."""
    start = text.find(leaf)
    while start >= 0:
        before, after = text[start - 1 : start], text[start + len(leaf) : start + len(leaf) + 1]
        if not (before.isalnum() and leaf[0].isalnum()) and not (after.isalnum() and leaf[-1].isalnum()):
            return True
        start = text.find(leaf, start + 1)
    return False
