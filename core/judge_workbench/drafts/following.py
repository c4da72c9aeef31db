"""Makes a draft's setup follow its parts to their new names. It compares each key's name, so nothing is guessed."""

from collections.abc import Mapping, Sequence

from ..rows.mapping import find_column
from ..spec.examples import example_id
from ..spec.model import messages_of
from .document import Document

Sources = Mapping[int, Sequence[str]]  # each dataset's columns and paths, by its id


def following(after: Document, before: Document, sources: Sources) -> Document:
    """Move the columns, label sets, passing values and examples' rows of `after` from the names in `before`."""
    if renames := after.renames(before, "inputs"):
        for dataset_id in {*sources, *after.dataset_setups}:
            columns = _columns_renamed(after.setup_on(dataset_id).columns, renames, sources.get(dataset_id, ()))
            after = after.with_setup_on(dataset_id, {"columns": columns})
    if renames := after.renames(before, "output_fields"):
        after = _with_outputs_renamed(after, renames)
    for output, value in after.common_setup.passing.items():
        if isinstance(value, str) and (name := after.renames(before, "output_fields", output, "choices").get(value)):
            after = after.with_setup({"outputs": {output: {"pass": name}}})
    for dataset_id, setup in after.dataset_setups.items():
        if setup.examples and (new_ids := _edited_messages(after, before)):
            moved = {new_ids[old]: row for old, row in setup.examples.items() if old in new_ids}
            after = after.with_setup_on(dataset_id, {"examples": dict.fromkeys(new_ids) | moved})
    return after


def _columns_renamed(
    chosen: Mapping[str, str], renames: Mapping[str, str], available: Sequence[str]
) -> dict[str, str | None]:
    """Return the changes to the chosen columns. A column that was found by the old name is now chosen outright."""
    changes: dict[str, str | None] = dict.fromkeys([*renames, *renames.values()])
    for old, new in renames.items():
        source = chosen.get(old, find_column(old, available))
        if source is not None and (source or None) != find_column(new, available):
            changes[new] = source
    return changes


def _with_outputs_renamed(document: Document, renames: Mapping[str, str]) -> Document:
    """Move each output's table to its new name. Whichever output takes the old name next starts with no labels."""
    tables = {old: {"labels": document.unused_label_set(old)} for old in renames}
    for old, new in renames.items():
        tables[new] = document.common_setup.output(old).to_table() | {"labels": document.label_set(old)}
    return document.with_setup({"outputs": dict.fromkeys(tables)}).with_setup({"outputs": tables})


def _edited_messages(after: Document, before: Document) -> dict[str, str]:
    """Return each edited message's id as an example, by the id that it had, unless a copy still has that one."""
    old, new = (
        {
            key: example_id(message["content"])
            for key, message in zip(one.keys_in("prompt_template"), messages_of(one.spec), strict=True)
        }
        for one in (before, after)
    )
    return {old[key]: new[key] for key in old.keys() & new.keys() if old[key] not in new.values()}
