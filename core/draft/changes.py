"""What differs between two states of a draft."""

from collections.abc import Sequence

from core.draft.document import Document
from core.formats.diff import Change
from core.rows.mapping import map_columns
from core.spec.model import FIELD_GROUPS, fields_of, inputs_of


def column_changes(before: Document, after: Document, dataset_id: int, sources: Sequence[str]) -> list[Change]:
    old, new = (
        map_columns(document.spec, sources, document.setup.columns.get(dataset_id, {})).sources
        for document in (before, after)
    )
    changed = [name for name in old if name in new and old[name] != new[name]]
    return [Change(f"Column for {name}", old[name] or "(none)", new[name] or "(none)") for name in changed]


def label_set_changes(before: Document, after: Document) -> list[Change]:
    shared = [name for name in before.spec.output_fields if name in after.spec.output_fields]
    changes = (
        Change(f"Labels of {name}", before.setup.label_set(name), after.setup.label_set(name)) for name in shared
    )
    return [change for change in changes if change.before != change.after]


def changed_parts(before: Document, after: Document) -> list[str]:
    """Which of the spec's four parts differ, in its order. Columns count as part of the inputs."""

    def parts(document: Document) -> dict[str, object]:
        spec = document.spec
        inputs = inputs_of(spec), spec.inputs, document.setup.columns
        fields = {str(group): list(fields_of(spec, group).items()) for group in FIELD_GROUPS}
        return {"prompt_template": spec.prompt_template, "inputs": inputs, **fields}

    return [name for (name, old), new in zip(parts(before).items(), parts(after).values(), strict=True) if old != new]
