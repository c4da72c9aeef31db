"""Defines what an import gives: the judges in a file, and what could not be carried over."""

from dataclasses import dataclass, field

from ..errors import WorkbenchError
from ..jsontext import listed
from ..spec.edits import free_name
from ..spec.model import CustomJudgeSpec

MOST_JUDGES = 200  # in one file


@dataclass
class Imported:
    judges: dict[str, CustomJudgeSpec] = field(default_factory=dict)
    refused: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    is_converted: bool = False  # from a prompt or another tool's file, so that nobody has seen it as a spec

    def free_name(self, name: str) -> str:
        return free_name(name, {*self.judges, *self.refused})

    def choose(self, name: str | None) -> CustomJudgeSpec:
        names = [*self.judges, *self.refused]
        name = name or (names[0] if len(names) == 1 else None)
        if name in self.refused:
            raise WorkbenchError(self.refused[name])
        if name not in self.judges:
            raise WorkbenchError(f"Choose one of the judges {listed(names)}, as FILE:NAME.")
        return self.judges[name]
