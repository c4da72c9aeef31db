"""Which key goes to which model, and keeping keys out of every message."""

import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from core.errors import WorkbenchError
from core.models.request import ModelSettings

SERVER_KEY = "JUDGE_SERVER_API_KEY"
_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD")
_SHORTEST_SECRET = 8  # shorter values are stand-ins such as "none", and would match ordinary words


class Provider(NamedTuple):
    title: str
    key_variable: str
    models: tuple[str, ...]


PROVIDERS = {
    "openai": Provider("OpenAI", "OPENAI_API_KEY", ("gpt-4.1-mini", "gpt-4.1", "gpt-5-mini", "gpt-4o")),
    "anthropic": Provider("Anthropic", "ANTHROPIC_API_KEY", ("claude-haiku-4-5", "claude-sonnet-4-5")),
    "gemini": Provider("Gemini", "GEMINI_API_KEY", ("gemini-2.5-flash", "gemini-2.5-pro")),
}


def providers_with_key() -> list[str]:
    return [route for route, provider in PROVIDERS.items() if os.environ.get(provider.key_variable)]


def key_variable(settings: ModelSettings) -> str | None:
    if settings.credential:
        return settings.credential
    if settings.route in PROVIDERS:
        return PROVIDERS[settings.route].key_variable
    return SERVER_KEY if settings.route == "server" else None


def find_key(settings: ModelSettings, pasted: str | None) -> str | None:
    """None leaves it to litellm, which knows the other providers' variables."""
    variable = key_variable(settings)
    key = (pasted or os.environ.get(variable or "", "")).strip()
    if key and not (key.isascii() and key.isprintable()):
        raise WorkbenchError("The key holds a line break or another character that no key has. Copy it again.")
    if settings.route == "server" and settings.credential in {p.key_variable for p in PROVIDERS.values()}:
        raise WorkbenchError(f"A provider's key is never sent to a server/ address. Put its own in {SERVER_KEY}.")
    if key or settings.route == "local":
        return key or None
    if settings.credential:
        raise WorkbenchError("The environment variable that the credential names is not set.")
    if settings.route not in PROVIDERS:
        return None
    if address_of(settings):
        return "none"  # a server of one's own may need no key, but litellm's clients insist on one
    raise WorkbenchError(f"There is no key for {settings.model}. Set {variable}, or put it in the workspace's .env.")


def address_of(settings: ModelSettings) -> str | None:
    """The address asked for, here or through the variables that litellm reads."""
    prefix = (settings.route or "openai").removesuffix("_chat").upper()
    return settings.api_base or os.environ.get(f"{prefix}_BASE_URL") or os.environ.get(f"{prefix}_API_BASE")


def secrets_in_use(key: str | None) -> list[str]:
    found = [value.strip() for name, value in os.environ.items() if _SECRET_NAME.search(name)]
    return sorted({text for text in (key or "", *found) if len(text) >= _SHORTEST_SECRET}, key=len, reverse=True)


def redact(text: str, secrets: Iterable[str]) -> str:
    for secret in secrets:
        text = text.replace(secret, "[key]")
    return text
