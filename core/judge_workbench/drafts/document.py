"""Defines one state of a draft: a judge whose parts have keys. Undo, Save and History each take all of it."""

import functools
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from ..errors import WorkbenchError
from ..files.toml_file import TomlTable, without_blanks
from ..jsontext import to_json
from ..rows.mapping import ColumnMapping, map_columns
from ..spec.check import too_many_fields
from ..spec.description import following_fields
from ..spec.edits import Edit, SpecPath
from ..spec.examples import example_ids
from ..spec.json_spec import require_small, spec_from_json, spec_to_json
from ..spec.keys import Departed, Keys, departed_after, is_message, matched_keys, name_at, new_key
from ..spec.model import CustomJudgeSpec, inputs_of, verdict_fields
from ..spec.setup import Setup
from ..spec.values import Value
from ..spec.vocabulary import Vocabulary

NO_DATASET = 0  # what columns are kept under while no dataset is chosen
# For each output's key and label set, the choice that each word meant when those choices were last changed. Its key
# comes after those of any removed choices that the word has meant, which take it back if they return.
WordKeys = Mapping[str, Mapping[str, Mapping[str, list[str]]]]
_NO_SPEC = CustomJudgeSpec(prompt_template=[], output_fields={})


class PartGone(WorkbenchError):
    def __init__(self) -> None:
        super().__init__("That part of the spec has been removed.")


class OldWord(NamedTuple):
    """An old word is a part's former name that may still stand in some prose, until the person has settled it."""

    word: str
    part: str  # the key of what was renamed
    place: str  # the key of the message, or of the field whose description it is in


@dataclass(frozen=True)
class Document:
    spec: CustomJudgeSpec = _NO_SPEC
    keys: Keys = field(default_factory=dict)
    # A setup's entries outlast their parts, since a name is gone for a moment whenever it is retyped.
    common_setup: Setup = field(default_factory=Setup)  # what holds on every dataset
    dataset_setups: Mapping[int, Setup] = field(default_factory=dict)  # what holds on one dataset, by its id
    dataset_id: int | None = None  # which outlasts a rename of the dataset, as its name would not
    label_prefix: str = ""  # of the label set of an output that has none yet
    word_keys: WordKeys = field(default_factory=dict, compare=False)
    old_words: tuple[OldWord, ...] = ()
    typed_json: str | None = None  # in the person's own layout, until the spec is changed in another way
    unfinished: bool = False  # the typed JSON is not a spec; `spec` is the last that was
    departed: Departed = field(default_factory=dict, compare=False)
    is_from_file: bool = field(default=False, compare=False)  # the step to it was a change on disk, such as a pull
    ancestors: tuple[str, ...] = field(default=(), compare=False)  # as a `Judge` has them

    @functools.cached_property
    def spec_json(self) -> str:
        return spec_to_json(self.spec)

    @property
    def text(self) -> str:
        """Return what a save would write, or else the text that can't be saved yet."""
        return self.typed_json or "" if self.unfinished else self.spec_json

    @property
    def has_spec(self) -> bool:
        return not self.unfinished or self.spec != _NO_SPEC

    def differs_from(self, other: "Document") -> bool:
        """Tell whether two documents differ in anything that Save keeps."""
        if self.text != other.text or self.renames_any_of(other):  # two parts may have swapped names and places
            return True
        return self._setups_in_use != other._setups_in_use

    @functools.cached_property
    def _setups_in_use(self) -> object:
        inputs = inputs_of(self.spec)
        columns = {
            (at, n, one.columns[n]) for at, one in self.dataset_setups.items() for n in inputs if n in one.columns
        }
        return self.dataset_id, columns, self.setup_to_save(None)

    def setup_on(self, dataset_id: int | None) -> Setup:
        """Return the setup with what holds on that dataset, and with each output's label set named."""
        outputs = {name: {"labels": self.label_set(name)} for name in self.spec.output_fields}
        own = self.dataset_setups.get(dataset_id or NO_DATASET) or Setup()
        return self.common_setup.changed({"outputs": outputs, **own.to_table()})

    @functools.cached_property
    def setup(self) -> Setup:
        return self.setup_on(self.dataset_id)

    def setup_to_save(self, dataset_name: str | None) -> Setup:
        """Return the setup without the entries that have outlasted their parts."""
        setup = self.setup
        outputs: dict[str, Any] = dict.fromkeys(setup.outputs)
        for name in verdict_fields(self.spec):
            vocabulary = Vocabulary(self.spec.output_fields[name], words=setup.output(name).words)
            outputs[name] = {"words": {word: "" for word in vocabulary.words if vocabulary.meaning(word) is None}}
        unused = dict.fromkeys(setup.examples.keys() - example_ids(self.spec).values()) if setup.examples else {}
        changes = {"dataset": dataset_name, "outputs": outputs, "examples": unused}
        return setup.changed(changes).without_mismatches(self.spec)

    def label_set(self, output: str) -> str:
        return self.common_setup.output(output).labels or f"{self.label_prefix}/{output}"

    def unused_label_set(self, output: str) -> str:
        return f"{self.label_prefix}/{output}-{new_key()[:6]}"

    def with_setup(self, changes: TomlTable) -> Self:
        """Change what holds on every dataset, as `Setup.changed` does."""
        return replace(self, common_setup=self.common_setup.changed(changes))

    def with_words(self, output: str, words: Mapping[str, Value]) -> Self:
        if words == (earlier := self.common_setup.output(output).words):
            return self
        return self.with_setup({"outputs": {output: {"words": {**dict.fromkeys(earlier), **words}}}})

    def with_setup_on(self, dataset_id: int, changes: TomlTable) -> Self:
        """Change what holds on one dataset, such as its columns."""
        setups = {**self.dataset_setups, dataset_id: (self.dataset_setups.get(dataset_id) or Setup()).changed(changes)}
        return replace(self, dataset_setups={at: setup for at, setup in setups.items() if setup != Setup()})

    def with_dataset(self, dataset_id: int | None) -> Self:
        """Choose the dataset. The first one takes the columns that were written without any."""
        setups = dict(self.dataset_setups)
        if dataset_id and NO_DATASET in setups:
            setups.setdefault(dataset_id, setups.pop(NO_DATASET))
        return replace(self, dataset_id=dataset_id, dataset_setups=setups)

    def with_setups_of(self, other: "Document") -> Self:
        return self.with_setup_tables(other.setup_tables)

    @property
    def setup_tables(self) -> dict[str, Any]:
        """Return all that the document says of how its spec is used, as plain data."""
        return {
            "common": self.common_setup.to_table(),
            "datasets": {str(at): setup.to_table() for at, setup in self.dataset_setups.items()},
            "dataset_id": self.dataset_id,
            "label_prefix": self.label_prefix,
        }

    def with_setup_tables(self, tables: Mapping[str, Any]) -> Self:
        return replace(
            self,
            common_setup=Setup.from_table(tables["common"]),
            dataset_setups={int(at): Setup.from_table(one) for at, one in without_blanks(tables["datasets"]).items()},
            dataset_id=tables["dataset_id"],
            label_prefix=tables["label_prefix"],
        )

    def path_of(self, key: str) -> SpecPath:
        if key not in self.keys:
            raise PartGone
        return self.keys[key]

    def name_of(self, key: str) -> str:
        return name_at(self.spec, self.path_of(key))

    def keys_in(self, *parent: str) -> list[str]:
        """List the keys under a path in order, as in `keys_in("output_fields", "label", "choices")`."""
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
        return self.with_spec(following_fields(self.spec, edit(self.spec)), known)

    def mapping(self, dataset_id: int, sources: Sequence[str]) -> ColumnMapping:
        """Return the column that each variable reads in that dataset."""
        return map_columns(self.spec, sources, (self.dataset_setups.get(dataset_id) or Setup()).sources)

    def with_origin(self, ancestors: tuple[str, ...], *, is_from_file: bool) -> Self:
        """Return the document with that origin. A needless copy would have to work out its JSON and paths again."""
        is_same = (ancestors, is_from_file) == (self.ancestors, self.is_from_file)
        return self if is_same else replace(self, ancestors=ancestors, is_from_file=is_from_file)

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

    def renames_any_of(self, before: "Document") -> bool:
        named = (key for key, path in self.keys.items() if key in before.keys and not is_message(path))
        return any(before.name_of(key) != self.name_of(key) for key in named)

    def renames(self, before: "Document", *parent: str) -> dict[str, str]:
        """Return the new name of each part under that parent that has been renamed, by its old one."""
        names = ((before.name_of(key), self.name_of(key)) for key in self.keys_in(*parent) if key in before.keys)
        return {old: new for old, new in names if old != new}

    def to_stored(self) -> str:
        return self._stored

    @functools.cached_property
    def _stored(self) -> str:
        plain = ("keys", "word_keys", "old_words", "typed_json", "unfinished", "departed", "is_from_file", "ancestors")
        return to_json(
            {"spec": self.spec_json, "setup": self.setup_tables} | {part: getattr(self, part) for part in plain}
        )

    @classmethod
    def from_stored(cls, text: str) -> Self:
        stored = json.loads(text)
        tables = stored.pop("setup")
        stored |= {
            "spec": CustomJudgeSpec.model_validate(json.loads(stored["spec"])),
            "keys": {key: tuple(path) for key, path in stored["keys"].items()},
            "old_words": tuple(map(OldWord._make, stored["old_words"])),
            "ancestors": tuple(stored.get("ancestors", ())),
            "departed": {key: tuple(likeness) for key, likeness in stored["departed"].items()},
        }
        return cls(**stored).with_setup_tables(tables)
