"""Defines what a browser tab remembers between drawings. Each entry has a key, which gives its name and its type."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class StateKey(Generic[T]):
    """A state key names something that the person has picked or typed. `Session.state` reads and writes it."""

    name: Hashable
    default: T
    outlasts_reload: bool = False
    is_of_the_spec: bool = True  # or else it stays the same whichever spec is open

    def of(self, *scope: Hashable) -> Self:
        """Return a key for the same thing, kept apart for a scope such as a dataset's id."""
        return replace(self, name=(self.name, *scope))

    def with_default(self, default: T) -> Self:
        return replace(self, default=default)


# The keys that more than one page uses.
RUN_IN_VIEW = StateKey[int | None]("run", None, outlasts_reload=True)
CHOSEN_ROW = StateKey[int | None]("row", None)  # on the Edit page, by its id, for each dataset
RESULTS_TAB = StateKey("results tab", "Run", outlasts_reload=True)
LABEL_TAB = StateKey("label tab", "Read", outlasts_reload=True)
FORM_TAB = StateKey("form tab", "Messages")
PREVIEW_TAB = StateKey("preview tab", "Row")
FIELD_IS_OPEN = StateKey[bool | None]("open", None)  # for each field's key


@dataclass(frozen=True)
class CacheKey(Generic[T]):
    """A cache key names something that would be slow to work out again."""

    name: Hashable


class Cache:
    def __init__(self) -> None:
        self._entries: dict[Hashable, tuple[object, Any]] = {}

    def value(self, key: CacheKey[T], inputs: object, compute: Callable[[], T]) -> T:
        """Return the cached value, or compute it anew if the inputs differ from those that it was computed from."""
        if (entry := self._entries.get(key.name)) is None or entry[0] != inputs:
            entry = self._entries[key.name] = (inputs, compute())
        value: T = entry[1]
        return value

    def get(self, key: CacheKey[T], inputs: object = None) -> T | None:
        entry = self._entries.get(key.name)
        return entry[1] if entry and entry[0] == inputs else None

    def put(self, key: CacheKey[T], value: T, inputs: object = None) -> None:
        self._entries[key.name] = (inputs, value)

    def forget(self, key: CacheKey[Any]) -> None:
        self._entries.pop(key.name, None)
