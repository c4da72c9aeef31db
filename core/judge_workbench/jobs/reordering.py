"""Says what a prompt would save if its wording came before its variables."""

from ..judge.prompt import Prompt
from ..models.prompt_cache import USUAL_LEAST_TOKENS, prompt_cache_of
from ..models.request import ModelAccess
from ..models.spending import price_of
from .estimate import about_money

_WORTH_MOVING = 250  # tokens


def reordering_advice(prompt: Prompt, access: ModelAccess | None) -> str | None:
    """Return advice, or None where there is little to move, or too little in all for this model's cache to keep."""
    before, after = prompt.fixed_tokens()
    if after < _WORTH_MOVING:
        return None
    fact = f"About {after:,} tokens of fixed text come after a variable. Move them above the first variable"
    if access and (access.settings.route == "local" or access.settings.is_ollama):
        return f"{fact}, and the model reads them once, and not for each row."
    if not access or not (price := price_of(access)):
        return f"{fact}, and a provider can cache them." if before + after >= USUAL_LEAST_TOKENS else None
    cache = prompt_cache_of(access.settings)
    gained = after if before >= cache.least_tokens else before + after
    if before + after < cache.least_tokens or not (saved := price.of(1000 * cache.saved_tokens(gained, 0), 0)):
        return None
    return f"{fact}, and the provider's cache can save {about_money(saved)} on 1,000 rows."
