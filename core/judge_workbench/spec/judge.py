"""Defines the judge, which the app, the commands and the library all pass to the same functions."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from ..errors import WorkbenchError
from ..files.toml_file import NO_FILE, TomlFile, TomlTable
from .keys import Keys
from .model import CustomJudgeSpec, verdict_fields
from .setup import Setup
from .values import Value
from .vocabulary import Vocabulary


@dataclass(frozen=True)
class Judge:
    """A judge is a spec and its setup."""

    spec: CustomJudgeSpec
    setup: Setup = field(default_factory=Setup)
    name: str = ""
    setup_file: TomlFile = NO_FILE  # for the line of a fault
    id: str | None = None  # of its draft, which its runs are kept under; None for a file from elsewhere
    keys: Keys = field(default_factory=dict)  # by which its parts are found in earlier runs, whatever their names were
    ancestors: tuple[str, ...] = ()  # the digests of the prompts that its own was edited from, oldest first

    def label_set(self, output: str) -> str:
        """Name the output's label set. Each spec has its own by default, since most call their output `label`."""
        return self.setup.output(output).labels or f"{self.name}/{output}"

    def outputs_with_named_sets(self) -> list[str]:
        """List the outputs whose label set a person has named. The app names one, with a slash, for every output."""
        return [output for output in verdict_fields(self.spec) if "/" not in self.label_set(output)]

    def vocabulary(self, output: str, said: Mapping[str, Value]) -> Vocabulary:
        """Return the reader of an output's labels, whose set has `said` what some of its words stand for."""
        return Vocabulary(self.spec.output_fields[output], said, self.setup.output(output).words)

    def mismatch(self) -> WorkbenchError | None:
        """Return the first entry of the setup that names something which the spec doesn't have, as an error."""
        return next((self.setup_file.fault(*found) for found in self.setup.mismatches(self.spec)), None)

    def changed(self, changes: TomlTable) -> Self:
        """Return the judge with these changes to its setup, as a flag or a keyword makes them."""
        return replace(self, setup=self.setup.changed(changes))

    def without_mismatches(self) -> Self:
        return replace(self, setup=self.setup.without_mismatches(self.spec))
