"""Keeps the model that a person has picked in the app, as far as they have got. A choice never holds a key."""

from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple, Self

from ..drafts.draft import Draft
from ..errors import WorkbenchError
from ..models.addresses import keys_in
from ..models.catalog import current_models
from ..models.clouds import CLOUDS, with_place
from ..models.keys import providers_with_key
from ..models.local import OFFERED_MODELS
from ..models.own_addresses import accept_address, is_own_address
from ..models.providers import OFFERED_NAMES, PROVIDERS
from ..models.request import Limits, ModelAccess, ModelSettings, Price
from ..spec.setup import NO_TEMPERATURE, ModelSetup
from ..store.machine import Endpoint
from ..workspace import Workspace

NO_MODEL = (
    "No model yet. Add one: a provider with its key, Ollama, or the local model, which needs neither. "
    "Editing, preview and export work without one."
)
OTHER = "litellm"


class Route(NamedTuple):
    title: str
    address: str | None = None  # None where there is none to set
    example: str = ""  # of a model's name, where none are on offer


ROUTES = {
    **{name: Route(provider.title) for name, provider in PROVIDERS.items()},
    **{name: Route(cloud.title, "", "the deployment's name") for name, cloud in CLOUDS.items()},
    "ollama_chat": Route("Ollama", "http://127.0.0.1:11434", "qwen3:8b"),
    "server": Route("OpenAI-compatible server", "", "the name it is served under"),
    "local": Route("Local model, no key"),
    OTHER: Route("Any litellm model", "", "groq/openai/gpt-oss-120b"),
}


def offered_models(route: str | None) -> list[str]:
    return current_models(route) if route in OFFERED_NAMES else list(OFFERED_MODELS) if route == "local" else []


@dataclass(frozen=True)
class ModelChoice:
    route: str | None = None
    name: str = ""
    address: str = ""
    temperature: float | None = 0.0
    max_tokens: int | None = None
    reasoning_effort: str | None = None
    concurrency: int | None = None
    requests_per_minute: float | None = None
    timeout: float = Limits.timeout
    max_cost: float | None = None
    ask_above: float = 0.1  # dollars; a round that would cost less starts at once

    @property
    def identity(self) -> tuple[Any, ...]:
        """Return all that tells this model from another as a judge."""
        return self.full_name, self.address.strip(), self.temperature, self.max_tokens, self.reasoning_effort

    def spending_like(self, other: "ModelChoice") -> Self:
        """Return this model with the other's spending limits, which are the person's and outlast a model."""
        return replace(self, max_cost=other.max_cost, ask_above=other.ask_above)

    def on_route(self, route: str | None) -> Self:
        address = ROUTES.get(route or "", Route("")).address or ""
        return replace(self, route=route, name=next(iter(offered_models(route)), ""), address=address)

    @property
    def full_name(self) -> str | None:
        """Return the model's name as a setup and `--model` give it."""
        if not self.route or not (name := self.name.strip().removeprefix(f"{self.route}/")):
            return None
        return name if self.route == OTHER else f"{self.route}/{name}"

    @property
    def is_complete(self) -> bool:
        try:
            self.settings()
        except WorkbenchError:
            return False
        return True

    def for_setup(self) -> dict[str, Any]:
        """Return the model's table in a setup, with None for what is not set."""
        temperature = NO_TEMPERATURE if self.temperature is None else self.temperature
        values = (self.full_name, temperature, self.max_tokens, self.reasoning_effort or None)
        return {
            part: value if self.full_name else None for part, value in zip(ModelSetup.model_fields, values, strict=True)
        }

    def settings(self) -> ModelSettings:
        if not self.route:
            raise WorkbenchError(NO_MODEL)
        if not (model := self.full_name):
            raise WorkbenchError("Give the model's name.")
        address = self.address.strip() or None
        return ModelSettings(model, address, None, self.temperature, self.max_tokens, self.reasoning_effort)

    def limits(self) -> Limits:
        return Limits(self.concurrency, self.requests_per_minute, self.timeout, self.max_cost)

    def access(self, workspace: Workspace, pasted_key: str | None, stored: ModelSettings | None = None) -> ModelAccess:
        """Return access to this model, or to a job's, which gets the key only at the same provider and address."""
        settings = stored or self.settings()
        if stored:
            own = self.settings() if self.is_complete else None
            if own and (own.route, own.to_store().api_base) == (stored.route, stored.api_base):
                settings = replace(stored, api_base=own.api_base)
            else:
                pasted_key = None
        return ModelAccess(settings, self.limits(), pasted_key, workspace.machine.price(settings.model))

    @property
    def key_owner(self) -> tuple[str | None, str, str]:
        """Return the provider and address that a pasted key is for. It is sent nowhere else."""
        return (self.route, self.name.partition("/")[0] if self.route == OTHER else "", self.address.strip())


def _provider(model: str) -> str:
    return model.partition("/")[0] if "/" in model else model


def _last_choice(workspace: Workspace, role: str) -> ModelChoice | None:
    return ModelChoice(**stored) if (stored := workspace.machine.model(role)) else None


def saved_models(workspace: Workspace) -> list[ModelChoice]:
    return [ModelChoice(**stored) for stored in workspace.machine.saved_models()]


def put_saved_models(workspace: Workspace, choices: Iterable[ModelChoice]) -> None:
    """Save the list of models. Of two that are the same judge, the later stays, in the place of the earlier."""
    complete = {choice.identity: choice for choice in choices if choice.is_complete}
    addresses: dict[str | None, str] = {}
    for choice in complete.values():
        if (known := addresses.setdefault(choice.full_name, choice.address.strip())) != choice.address.strip():
            raise WorkbenchError(
                f"{choice.full_name} is in the list already, at {known or 'its usual address'}. A setup knows a "
                "model by its name alone, so one name has one address. Change it there (--api-base)."
            )
    workspace.machine.put_saved_models(map(asdict, complete.values()))


def _known_choice(workspace: Workspace, model: str) -> ModelChoice | None:
    known = (_last_choice(workspace, "judge"), *saved_models(workspace))
    return next((choice for choice in known if choice and choice.full_name == model), None)


def endpoint_of(workspace: Workspace, model: str) -> Endpoint:
    """Return how this machine gets to that model, or else how it last got to its provider."""
    last, provider = _known_choice(workspace, model) or _last_choice(workspace, "judge"), _provider(model)
    if last and last.route and _provider(last.full_name or "") == provider:
        return Endpoint(last.route, last.address)
    route = provider if provider in ROUTES and "/" in model else OTHER
    return workspace.machine.endpoint(provider) or Endpoint(route, ROUTES[route].address or "")


def chosen_model(workspace: Workspace, role: str, draft: Draft | None = None) -> ModelChoice:
    """Return the model for the role "judge", "writer", or "new" for one that is being added.

    The judge's is its setup's. A setup that names none has the one that was last picked on this machine. The writer is
    the judge's until another is picked.
    """
    last = _last_choice(workspace, role)
    if role != "judge":
        return last or replace(chosen_model(workspace, "judge", draft), temperature=None, max_tokens=None)
    choice = last or ModelChoice().on_route(next(iter(providers_with_key()), None))
    parts = draft.document.setup.model.to_table() if draft else {}
    if name := parts.pop("name", None):
        route, address = endpoint_of(workspace, name)
        choice = (_known_choice(workspace, name) or choice).spending_like(choice)
        choice = replace(choice, route=route, address=address, name=name.removeprefix(f"{route}/"))
        choice = replace(choice, temperature=0.0, max_tokens=None, reasoning_effort=None)
    if parts.get("temperature") == NO_TEMPERATURE:
        parts["temperature"] = None
    return replace(choice, **parts)


def change_model(
    workspace: Workspace, role: str, draft: Draft | None, part: str, value: Any, pasted_keys: Collection[str] = ()
) -> None:
    """Change a part of a role's model.

    The judge's saved model changes with it. All but the address and the limits also goes into the draft's setup.
    """
    choice = chosen_model(workspace, role, draft)
    if is_a_place := choice.route in CLOUDS and part in CLOUDS[choice.route].places:
        part, value = "address", with_place(choice.route, choice.address, part, value)
    if part == "address" and value.strip():
        # This refuses an address with a password in it, before it is stored.
        ModelSettings(choice.full_name or f"{choice.route}/any", value.strip())
        if keys_in(value.strip(), *pasted_keys):
            raise WorkbenchError(
                "The address seems to hold a key, and keys are never stored. Put it in the workspace's .env as "
                "GATEWAY_KEY=…, start the app again, and write ${GATEWAY_KEY} in its place here."
            )
        # A new region keeps the host that the address had, so it is no acceptance of a stranger's.
        if not is_a_place or is_own_address(workspace.folder, choice.address.strip()):
            accept_address(value.strip())
    if part == "name" and ("://" in value or value.strip().endswith("/")):
        raise WorkbenchError("That is not a model's name. An address goes in its own box.")
    changed = choice.on_route(value) if part == "route" else replace(choice, **{part: value})
    if part == "route" and (known := workspace.machine.endpoint(value)) and known.route == value:
        changed = replace(changed, address=known.address)
    with workspace.transaction():
        if role == "judge" and part != "route" and choice.is_complete:
            changed.settings()  # a saved model must keep its name and address
            saved = [changed if one.identity == choice.identity else one for one in saved_models(workspace)]
            moved = choice.full_name if part == "address" else None
            put_saved_models(
                workspace, (replace(one, address=value) if one.full_name == moved else one for one in saved)
            )
        put_choice(workspace, role, draft if part in ("route", *ModelSetup.model_fields) else None, changed)


def put_choice(workspace: Workspace, role: str, draft: Draft | None, choice: ModelChoice) -> None:
    with workspace.transaction():
        if role == "judge" and (last := _last_choice(workspace, role)) and last.route and last.full_name:
            workspace.machine.put_endpoint(_provider(last.full_name), Endpoint(last.route, last.address))
        workspace.machine.put_model(role, asdict(choice))
        if draft and role == "judge":
            _put_in_setup(draft, choice)


def change_price(workspace: Workspace, model: str, text: str) -> None:
    """Set a model's price from a text of two numbers. An empty text goes back to the listed price."""
    workspace.machine.put_price(model, Price.from_text(text) if text.strip() else None)


def record_model(workspace: Workspace, draft: Draft) -> None:
    """Name the model in use in a setup that has none, before a save, so that a clone gets that model."""
    choice = chosen_model(workspace, "judge", draft)
    if not draft.document.setup.model.name and choice.full_name:
        _put_in_setup(draft, choice)


def _put_in_setup(draft: Draft, choice: ModelChoice) -> None:
    draft.change(lambda now: now.with_setup({"model": choice.for_setup()}), typing_in="model")
