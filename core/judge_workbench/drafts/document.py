"""One state of a draft: the spec, its parts' keys and its setup. Undo, Save and History each take all of it."""

import functools
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import NamedTuple, Self

from ..errors import WorkbenchError
from ..jsontext import to_json
from ..rows.mapping import ColumnMapping, map_columns
from ..spec.check import too_many_fields
from ..spec.edits import Edit, SpecPath
from ..spec.examples import example_id
from ..spec.json_spec import require_small, spec_from_json, spec_to_json
from ..spec.keys import Departed, Keys, departed_after, is_message, matched_keys, name_at, part_paths
from ..spec.model import CustomJudgeSpec, messages_of
from .setup import Setup, Sources

_NO_SPEC = CustomJudgeSpec(prompt_template=[], output_fields={})


class PartGone(WorkbenchError):
    def __init__(self) -> None:
        super().__init__("That part of the spec has been removed.")


class OldWord(NamedTuple):
    """A part's former name that may still stand in some prose, until the person has settled it."""

    word: str
    part: str  # the key of what was renamed
    place: str  # the key of the message, or of the field whose description it is in


@dataclass(frozen=True)
class Document:
    spec: CustomJudgeSpec = _NO_SPEC
    keys: Keys = field(default_factory=dict)
    setup: Setup = field(default_factory=Setup)
    old_words: tuple[OldWord, ...] = ()
    typed_json: str | None = None  # in the person's own layout, until the spec is changed in another way
    unfinished: bool = False  # the typed JSON is not a spec; `spec` is the last that was
    departed: Departed = field(default_factory=dict, compare=False)
    is_from_file: bool = field(default=False, compare=False)  # the step to it was a change on disk, such as a pull

    @functools.cached_property
    def spec_json(self) -> str:
        return spec_to_json(self.spec)

    @property
    def text(self) -> str:
        """What a save would write, or else the text that can't be saved yet."""
        return self.typed_json or "" if self.unfinished else self.spec_json

    @property
    def has_spec(self) -> bool:
        return not self.unfinished or self.spec != _NO_SPEC

    @property
    def lacks_keys(self) -> bool:
        return not self.keys and next(part_paths(self.spec), None) is not None

    def with_keys(self) -> Self:
        return replace(self, keys=matched_keys(self.spec, {}, self.spec, {}))

    def differs_from(self, other: "Document") -> bool:
        """In anything that Save keeps."""
        if self.text != other.text or self.renames_any_of(other):  # two parts may have swapped names and places
            return True
        return self.setup.in_use(self.spec) != other.setup.in_use(self.spec)

    def path_of(self, key: str) -> SpecPath:
        if key not in self.keys:
            raise PartGone
        return self.keys[key]

    def name_of(self, key: str) -> str:
        return name_at(self.spec, self.path_of(key))

    def keys_in(self, *parent: str) -> list[str]:
        """In order: `keys_in("inputs")`, or `keys_in("output_fields", "label", "choices")`."""
        return self._children.get(parent, [])

    def key_at(self, *path: str | int) -> str | None:
        return self._keys_by_path.get(path)

    @functools.cached_property
    def _keys_by_path(self) -> dict[SpecPath, str]:
        return {path: key for key, path in self.keys.items()}

    @functools.cached_property
    def _children(self) -> dict[SpecPath, list[str]]:
        children: dict[SpecPath, list[str]] = {}
        for key, path in self.keys.items():
            children.setdefault(path[:-1], []).append(key)
        return children

    def edited(self, edit: Edit, known: Keys | None = None) -> Self:
        if self.unfinished:
            raise WorkbenchError("The JSON tab holds text that is not a spec yet. Fix it there, or discard it.")
        return self.with_spec(edit(self.spec), known)

    def mapping(self, dataset_id: int, sources: Sequence[str]) -> ColumnMapping:
        """Return the column that each variable reads in that dataset."""
        return map_columns(self.spec, sources, self.setup.columns.get(dataset_id, {}))

    def with_origin(self, *, is_from_file: bool) -> Self:
        """Return the document with that origin. A needless copy would have to work out its JSON and paths again."""
        return self if is_from_file == self.is_from_file else replace(self, is_from_file=is_from_file)

    def without_unfinished_json(self) -> Self:
        return replace(self, typed_json=None, unfinished=False) if self.has_spec else self

    def with_spec(self, spec: CustomJudgeSpec, known: Keys | None = None) -> Self:
        if too_many := too_many_fields(spec):
            raise WorkbenchError(too_many)
        keys = matched_keys(self.spec, self.keys, spec, known or {}, self.departed)
        departed = departed_after(self.spec, self.keys, self.departed, keys)
        changed = replace(self, spec=spec, keys=keys, departed=departed, typed_json=None, unfinished=False)
        require_small(len(changed.spec_json.encode()))
        return changed

    def with_json(self, text: str, known: Keys | None = None) -> Self:
        require_small(len(text))
        try:
            return replace(self.with_spec(spec_from_json(text), known), typed_json=text)
        except WorkbenchError:
            return replace(self, typed_json=text, unfinished=True)

    def following(self, before: "Document", sources: Sources) -> Self:
        """Moves columns, labels, passing values and examples' rows to the names that their parts have now."""
        setup = self.setup.with_variables_renamed(self._renames(before, "inputs"), sources)
        setup = setup.with_outputs_renamed(self._renames(before, "output_fields"))
        for output, value in setup.passing.items():
            choices = self._renames(before, "output_fields", output, "choices")
            setup = setup.with_passing(output, choices.get(value, value) if isinstance(value, str) else value)
        if setup.examples:
            setup = setup.with_examples_edited(self._edited_messages(before))
        return self if setup == self.setup else replace(self, setup=setup)

    def _edited_messages(self, before: "Document") -> dict[str, str]:
        """The id that each has as an example now, by the one that it had. A copy may still have the old one."""
        old, new = (
            {
                key: example_id(messages_of(one.spec)[int(path[1])]["content"])
                for key, path in one.keys.items()
                if is_message(path)
            }
            for one in (before, self)
        )
        return {old[key]: new[key] for key in old.keys() & new.keys() if old[key] not in new.values()}

    def renames_any_of(self, before: "Document") -> bool:
        named = (key for key, path in self.keys.items() if key in before.keys and not is_message(path))
        return any(before.name_of(key) != self.name_of(key) for key in named)

    def _renames(self, before: "Document", *parent: str) -> dict[str, str]:
        names = ((before.name_of(key), self.name_of(key)) for key in self.keys_in(*parent) if key in before.keys)
        return {old: new for old, new in names if old != new}

    def to_stored(self) -> str:
        parts: dict[str, object] = {
            "spec": self.spec_json,
            "keys": self.keys,
            "setup": asdict(self.setup),
            "old_words": self.old_words,
        }
        parts |= {"typed_json": self.typed_json, "unfinished": self.unfinished, "departed": self.departed}
        return to_json(parts | ({"is_from_file": True} if self.is_from_file else {}))

    @classmethod
    def from_stored(cls, text: str) -> Self:
        stored = json.loads(text)
        return cls(
            CustomJudgeSpec.model_validate(json.loads(stored["spec"])),
            {key: tuple(path) for key, path in stored["keys"].items()},
            Setup.from_stored(stored["setup"]),
            tuple(map(OldWord._make, stored["old_words"])),
            stored["typed_json"],
            stored["unfinished"],
            {key: tuple(likeness) for key, likeness in stored["departed"].items()},
            stored.get("is_from_file", False),
        )
