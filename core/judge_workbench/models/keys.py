"""Decides which API key goes to which model, and keeps keys out of every message."""

import os
from collections.abc import Iterable

from ..errors import WorkbenchError
from . import addresses
from .catalog import listed_provider
from .clouds import CLOUDS
from .providers import PROVIDERS
from .request import ModelSettings

SERVER_KEY = "JUDGE_SERVER_API_KEY"
KEY_VARIABLES = {
    **{route: provider.key_variable for route, provider in PROVIDERS.items()},
    **{route: cloud.key_variable for route, cloud in CLOUDS.items() if cloud.key_variable},
    "server": SERVER_KEY,
}


def providers_with_key() -> list[str]:
    return [route for route, variable in KEY_VARIABLES.items() if route != "server" and os.environ.get(variable)]


def key_variable(settings: ModelSettings) -> str | None:
    return settings.credential or KEY_VARIABLES.get(settings.route)


def find_key(settings: ModelSettings, pasted: str | None) -> str | None:
    """Return the key to send. None leaves it to litellm, which knows the other providers' variables."""
    variable = key_variable(settings)
    key = (pasted or os.environ.get(variable or "", "")).strip()
    if key and not (key.isascii() and key.isprintable()):
        raise WorkbenchError("The key holds a line break or another character that no key has. Copy it again.")
    if settings.route == "server" and settings.credential in set(KEY_VARIABLES.values()) - {SERVER_KEY}:
        raise WorkbenchError(f"A provider's key is never sent to a server/ address. Put its own in {SERVER_KEY}.")
    address = address_of(settings)  # raises if it names a variable that is not set
    if key or settings.route == "local":
        return key or None
    if settings.credential:
        raise WorkbenchError("The environment variable that the credential names is not set.")
    if settings.route not in PROVIDERS:
        return None
    if address:
        return "none"  # a server of one's own may need no key, but litellm's clients insist on one
    raise WorkbenchError(
        f"There is no key for {settings.model}. Set {variable}. The app and the commands also read it from the "
        "workspace's .env."
    )


def address_of(settings: ModelSettings) -> str | None:
    """Return the address that is asked for, in the settings or through the variables that litellm reads."""
    return settings.address or variable_address((settings.route or "openai").removesuffix("_chat"))


def variable_address(provider: str) -> str | None:
    return os.environ.get(f"{provider.upper()}_BASE_URL") or os.environ.get(f"{provider.upper()}_API_BASE")


def provider_of(settings: ModelSettings) -> str:
    """Return the provider's name, also for a model that is named without it."""
    return (settings.route or listed_provider(settings) or "openai").removesuffix("_chat")


def secrets_in_use(settings: ModelSettings, key: str | None) -> list[str]:
    address = settings.api_base or ""
    found = {
        key or "",
        *addresses.secrets_in_environment(),
        *addresses.keys_in(address),
        *addresses.variables_in(address),
    }
    return sorted((text for text in found if len(text) >= addresses.SHORTEST_SECRET), key=len, reverse=True)


def redact(text: str, secrets: Iterable[str]) -> str:
    for secret in secrets:
        text = text.replace(secret, "[key]")
    return text
