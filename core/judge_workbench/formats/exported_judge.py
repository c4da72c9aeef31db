"""Defines a judge with all that an export says of how it is used. Like a setup, it holds no address and no key."""

from dataclasses import dataclass

from ..spec.judge import Judge
from ..spec.model import inputs_of
from ..spec.setup import ModelSetup

EXAMPLE_MODEL = "openai/gpt-6-luna"
ADDRESS_VARIABLE = "JUDGE_URL"


@dataclass(frozen=True)
class ExportedJudge(Judge):
    path: str | None = None  # of its JSON file, from the workspace; None if it has no such file
    other_model: str | None = None  # to be used in place of the setup's
    has_own_address: bool = False  # it is reached elsewhere than at its provider's usual address
    key_column: str | None = None  # of its dataset

    @property
    def model(self) -> ModelSetup:
        return self.setup.model.model_copy(update={"name": self.other_model or self.setup.model.name})

    @property
    def model_name(self) -> str:
        return self.model.name or EXAMPLE_MODEL

    @property
    def must_name_model(self) -> bool:
        """Tell whether the setup alone would give another model, or none."""
        return self.model_name != self.setup.model.name

    def variables_with(self, extract: str) -> list[str]:
        """Name the variables that read an extract such as `@transcript`, by their column or else by their own name."""
        sources = {name: self.setup.columns.get(name, f".@{name}") for name in inputs_of(self.spec)}
        return [name for name, source in sources.items() if source.endswith(f".{extract}")]

    @property
    def needs_address(self) -> bool:
        return self.has_own_address or self.model_name.startswith("server/")
