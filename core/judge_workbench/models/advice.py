"""Says what to change after a failure that the next row would meet too."""

import re

from . import keys
from .addresses import masked
from .call_error import CallError
from .request import ModelSettings

LONGEST_WAIT = 300
_ABOUT_EVERY_REQUEST = {
    r"max_tokens.{0,40}greater than.{0,20}budget_tokens": (
        "The thinking budget must be below the token limit. Raise the limit (--max-tokens), or think less "
        "(--reasoning-effort)."
    ),
    r"not support assistant message prefill|must end with a user message": (
        "This model refuses a prompt that ends with an assistant message. End the spec with a user message."
    ),
}


def about_access(settings: ModelSettings) -> str:
    variable = keys.key_variable(settings) or "its variable"
    return f"{settings.model} refused access. Check the key that was pasted, or is in {variable}."


def advice_for(error: CallError, settings: ModelSettings) -> str | None:
    """Return advice on what to change, or None where the failure may be this row's alone."""
    model, address = settings.model, settings.to_store().api_base or keys.address_of(settings)
    where = masked(address) if address else f"the address of {model}"
    match error.kind:
        case "auth":
            return about_access(settings)
        case "quota":
            return (
                f"The credit, spending limit or daily quota for {model} is used up, so no retry can help. "
                "Add to it, or wait until it is renewed, and then resume."
            )
        case "unreachable":
            return f"Nothing answers at {where}. Start the server, or correct the address (--api-base)."
        case "certificate":
            return (
                f"The certificate of {where} can't be verified. If your network has an authority of its own, "
                "name its file in SSL_CERT_FILE."
            )
        case "missing_package":
            install = 'pip install "litellm[google]"' if settings.route.startswith("vertex") else "pip"
            return f"{model} needs a package that is not installed. Add it with {install}."
        case "bad_model" if settings.is_ollama:
            return f"Ollama doesn't have {settings.name}. Fetch it with `ollama pull {settings.name}`."
        case "bad_model":
            return f"{model} was not found. Check its name (--model), and the address, which mostly ends in /v1."
        case "bad_request":
            return next((text for words, text in _ABOUT_EVERY_REQUEST.items() if re.search(words, str(error))), None)
    if (error.retry_after or 0) > LONGEST_WAIT:
        return f"The provider asks for a wait of {error.retry_after:,.0f} s. Resume after that."
    return None
