"""Says what to change after a failure that the next row would meet too."""

import re

from . import keys
from .addresses import masked
from .call_error import CallError
from .clouds import CLOUDS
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
_NOT_FOUND = {
    "azure": "Give the deployment's name (--model), and check the address and its API version (--api-base).",
    "bedrock": (
        "Check its ID (--model) and the region (--api-base). Most models are called by an inference profile, whose ID "
        "begins with global., us. or eu."
    ),
    "vertex_ai": (
        "Check its name (--model), and the project and location (--api-base). Many models are served only at the "
        "location global, and Claude must first be enabled in the Model Garden."
    ),
}
_ALLOWED = {
    "azure": "The resource must allow keys, and calls from this network.",
    "bedrock": "That identity needs bedrock:InvokeModel for this model.",
    "vertex_ai": "The project needs billing and the Vertex AI API, and that identity needs roles/aiplatform.user.",
}


def about_access(settings: ModelSettings) -> str:
    if settings.route in CLOUDS and not settings.credential:
        return f"There is no access to {settings.model}. {CLOUDS[settings.route].sign_in} {_ALLOWED[settings.route]}"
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
        case "unreachable" if settings.route in CLOUDS:
            return f"Nothing answers at {where}. Check the network, and correct the address (--api-base)."
        case "unreachable":
            return f"Nothing answers at {where}. Start the server, or correct the address (--api-base)."
        case "certificate":
            return (
                f"The certificate of {where} can't be verified. If your network has an authority of its own, "
                "name its file in SSL_CERT_FILE."
            )
        case "missing_package":
            return f"{model} needs a package that is not installed. Add it with pip."
        case "bad_model" if settings.is_ollama:
            return f"Ollama doesn't have {settings.name}. Fetch it with `ollama pull {settings.name}`."
        case "bad_model" if settings.route == "local":
            return f"{model} can't be loaded."
        case "bad_model" if settings.route in CLOUDS:
            return f"{model} can't be called there. {_NOT_FOUND[settings.route]}"
        case "bad_model":
            return f"{model} was not found. Check its name (--model), and the address, which mostly ends in /v1."
        case "bad_request":
            return next((text for words, text in _ABOUT_EVERY_REQUEST.items() if re.search(words, str(error))), None)
    if (error.retry_after or 0) > LONGEST_WAIT:
        return f"The provider asks for a wait of {error.retry_after:,.0f} s. Resume after that."
    return None
