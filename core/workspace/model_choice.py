"""The model that a person has picked in the app, as far as they have got. It never holds a key."""

from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple, Self

from core.errors import WorkbenchError
from core.models.keys import PROVIDERS, providers_with_key
from core.models.local import OFFERED_MODELS
from core.models.request import Limits, ModelSettings
from core.store.specs import WHOLE_WORKSPACE
from core.workspace.workspace import Workspace

NO_MODEL = (
    "No model yet. Choose a provider and paste its key, start Ollama, or take the local model, which needs "
    "neither. Editing, preview and export work without one."
)
OTHER = "litellm"


class Route(NamedTuple):
    title: str
    models: tuple[str, ...] = ()
    address: str | None = None  # None where there is none to set


ROUTES = {
    **{name: Route(provider.title, provider.models) for name, provider in PROVIDERS.items()},
    "ollama_chat": Route("Ollama", address="http://127.0.0.1:11434"),
    "server": Route("OpenAI-compatible server", address=""),
    "local": Route("Local model, no key", tuple(OFFERED_MODELS)),
    OTHER: Route("Any litellm model", address=""),
}


@dataclass(frozen=True)
class ModelChoice:
    route: str | None = None
    name: str = ""
    address: str = ""
    temperature: float | None = 0.0
    max_tokens: int | None = None
    reasoning_effort: str | None = None
    concurrency: int = Limits.concurrency
    requests_per_minute: float | None = None
    timeout: float = Limits.timeout
    max_cost: float | None = None

    def on_route(self, route: str | None) -> Self:
        offered = ROUTES.get(route or "", Route(""))
        return replace(self, route=route, name=next(iter(offered.models), ""), address=offered.address or "")

    def settings(self) -> ModelSettings:
        if not self.route:
            raise WorkbenchError(NO_MODEL)
        if not (name := self.name.strip()):
            raise WorkbenchError("Name the model, in the sidebar.")
        model = name if self.route == OTHER else f"{self.route}/{name.removeprefix(self.route + '/')}"
        address = self.address.strip() or None
        return ModelSettings(model, address, None, self.temperature, self.max_tokens, self.reasoning_effort)

    def limits(self) -> Limits:
        return Limits(self.concurrency, self.requests_per_minute, self.timeout, self.max_cost)

    def reaches(self, other: ModelSettings) -> bool:
        """Whether that model is at the same provider and address, and so may have the same key."""
        try:
            own = self.settings()
        except WorkbenchError:
            return False
        return (own.route, own.api_base) == (other.route, other.api_base)

    @property
    def key_owner(self) -> tuple[str | None, str, str]:
        """A pasted key is sent only to the provider and address that it was pasted for."""
        return self.route, self.name.partition("/")[0] if self.route == OTHER else "", self.address.strip()


def chosen_model(workspace: Workspace, role: str) -> ModelChoice:
    """For the role "judge" or "writer". The writer is the judge's model until the person picks another."""
    if stored := workspace.records.preference(WHOLE_WORKSPACE, f"model:{role}"):
        return ModelChoice(**stored)
    if role != "judge":
        return replace(chosen_model(workspace, "judge"), temperature=None, max_tokens=None)
    return ModelChoice().on_route(next(iter(providers_with_key()), None))


def change_model(workspace: Workspace, role: str, part: str, value: Any) -> None:
    choice = chosen_model(workspace, role)
    if part == "address" and value.strip():
        ModelSettings("any", value.strip())  # refuses an address with a password in it, before it is stored
    changed = choice.on_route(value) if part == "route" else replace(choice, **{part: value})
    workspace.records.prefer(WHOLE_WORKSPACE, f"model:{role}", asdict(changed))
