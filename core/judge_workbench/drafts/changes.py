"""Lists what differs between two states of a draft."""

from collections.abc import Callable, Sequence

from ..formats.diff import TextChange
from ..spec.model import FIELD_GROUPS, fields_of, inputs_of
from ..spec.values import key_text
from .document import Document


def column_changes(before: Document, after: Document, dataset_id: int, sources: Sequence[str]) -> list[TextChange]:
    old, new = (document.mapping(dataset_id, sources).sources for document in (before, after))
    changed = [name for name in old if name in new and old[name] != new[name]]
    return [TextChange(f"Column for {name}", old[name] or "(none)", new[name] or "(none)") for name in changed]


def setup_changes(
    before: Document, after: Document, dataset_name: Callable[[int | None], str | None]
) -> list[TextChange]:
    """List the changes to the dataset, the model, the label sets, the passing values and the gates."""
    shared = [name for name in before.spec.output_fields if name in after.spec.output_fields]

    def values(document: Document) -> dict[str, object]:
        setup = document.setup
        return {
            "Dataset": dataset_name(document.dataset_id),
            **{f"Model's {part}": value for part, value in setup.model.to_table().items()},
            **{f"Labels of {name}": document.label_set(name) for name in shared},
            **{f"Passing value of {name}": setup.output(name).passing for name in shared},
            **{f"Gate {gate}": least for gate, least in setup.gates.to_table().items()},
            **{f"Gate {gate} of {n}": limit for n in shared for gate, limit in setup.output(n).gates.limits.items()},
            **{f"How the rows of {name} were picked": how for name, how in setup.picked.items()},
            "Tuned": setup.tuned,
        }

    old, new = values(before), values(after)
    changes = (TextChange(part, *(key_text(side.get(part)) or "(none)" for side in (old, new))) for part in old | new)
    return [change for change in changes if change.before != change.after]


def changed_parts(before: Document, after: Document) -> list[str]:
    """List which of the spec's four parts differ, in its order. Columns count as part of the inputs."""

    def parts(document: Document) -> dict[str, object]:
        spec = document.spec
        inputs = (
            inputs_of(spec),
            spec.inputs,
            {at: one.columns for at, one in document.dataset_setups.items() if one.columns},
        )
        fields = {str(group): list(fields_of(spec, group).items()) for group in FIELD_GROUPS}
        return {"prompt_template": spec.prompt_template, "inputs": inputs, **fields}

    return [name for (name, old), new in zip(parts(before).items(), parts(after).values(), strict=True) if old != new]
