"""Defines what an import gives: the judges in a file, and what could not be carried over."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ..errors import WorkbenchError
from ..jsontext import listed
from ..spec.edits import free_name
from ..spec.json_spec import spec_to_json
from ..spec.model import CustomJudgeSpec

MOST_JUDGES = 200  # in one file


@dataclass
class Imported:
    judges: dict[str, CustomJudgeSpec] = field(default_factory=dict)
    refused: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    is_converted: bool = False  # from a prompt or another tool's file, so that nobody has seen it as a spec
    _seen: set[str] = field(default_factory=set, init=False)

    def add(self, name: str, read: Callable[[], CustomJudgeSpec]) -> None:
        """Add a judge under a free name, or the reason why it can't be read. What is there already is passed over."""
        name = free_name(name, {*self.judges, *self.refused})
        try:
            if (identity := spec_to_json(spec := read())) not in self._seen:
                self.judges[name] = spec
        except WorkbenchError as error:
            if (identity := str(error)) not in self._seen:
                self.refused[name] = identity
        self._seen.add(identity)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    @property
    def count(self) -> int:
        return len(self.judges) + len(self.refused)

    def choose(self, name: str | None) -> CustomJudgeSpec:
        names = [*self.judges, *self.refused]
        name = name or (names[0] if len(names) == 1 else None)
        if name in self.refused:
            raise WorkbenchError(self.refused[name])
        if name not in self.judges:
            raise WorkbenchError(f"Choose one of the judges {listed(names)}, as FILE:NAME.")
        return self.judges[name]
