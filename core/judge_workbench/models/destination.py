"""Says in words where a model's calls go."""

import contextlib
from urllib.parse import urlsplit

from .clouds import CLOUDS
from .keys import provider_of, variable_address
from .providers import PROVIDERS
from .request import ModelSettings


def destination(settings: ModelSettings) -> str:
    """Name the model and its host. The address's path is left out, since it may hold a key."""
    if settings.route == "local":
        return f"{settings.model} in this process"
    provider = provider_of(settings)
    if address := settings.api_base or variable_address(provider) or _usual_address(settings, provider):
        return f"{settings.model} at {_host(address)}"
    return f"{settings.model} at litellm's address for {provider}"


def _usual_address(settings: ModelSettings, provider: str) -> str | None:
    if provider in PROVIDERS:
        return PROVIDERS[provider].host
    if provider in CLOUDS:  # asking litellm would say no more, and takes seconds
        return None
    if settings.is_ollama:
        return "localhost:11434"
    from .litellm_route import load_litellm

    with contextlib.suppress(Exception):  # the first call says what is wrong with the name
        address: str | None = load_litellm().get_llm_provider(settings.model)[3]
        return address
    return None


def _host(address: str) -> str:
    with contextlib.suppress(ValueError):
        return urlsplit(address if "://" in address else f"//{address}").netloc.rpartition("@")[2]
    return "an address that can't be read"
