"""Looks up a model's price, longest reply and retirement in litellm's table, and lists the models on offer."""

import datetime
import functools
import importlib.util
import json
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from .providers import OFFERED_NAMES
from .request import ModelSettings, Price

FREE = Price(0, 0)
_EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh", "max")
_USUAL_EFFORTS = ("none", "low", "medium", "high")
_LONG_PROMPT = re.compile(r"input_cost_per_token(_above_(\d+)k_tokens)")


@functools.cache
def _table() -> dict[str, dict[str, Any]]:
    """Read the table from litellm's own file, since importing litellm takes seconds."""
    package = importlib.util.find_spec("litellm")
    assert package and package.origin
    table: dict[str, dict[str, Any]] = json.loads(
        Path(package.origin).with_name("model_prices_and_context_window_backup.json").read_bytes()
    )
    return table


def entry(settings: ModelSettings) -> dict[str, Any]:
    """Return what the table says of a model, which is nothing for one that it doesn't know."""
    if settings.route in ("server", "local") or settings.is_ollama:
        return {}
    return _table().get(settings.model) or _table().get(settings.name) or {}


def as_served(settings: ModelSettings, served: str | None) -> ModelSettings:
    """Name the model that replied, where the table doesn't know the name that was asked for, such as a deployment's."""
    if not served or entry(settings) or settings.route != "azure":
        return settings
    return replace(settings, model=f"azure/{served}")


def listed_price(settings: ModelSettings, prompt_tokens: int = 0) -> Price | None:
    """Return the price of a call with a prompt of that length. Many models cost more above some length."""
    if settings.route == "local" or settings.is_ollama:
        return FREE
    tiers = _tiers(settings)
    return next((price for above, price in reversed(tiers) if prompt_tokens > above), tiers[0][1] if tiers else None)


@functools.lru_cache(64)
def _tiers(settings: ModelSettings) -> list[tuple[float, Price]]:
    """Return each price with the length of prompt above which it applies, shortest first."""
    listed = entry(settings)
    tiers = {tier["range"][0]: tier for tier in listed.get("tiered_pricing", ()) if "range" in tier} or {0: listed}
    for long in filter(None, map(_LONG_PROMPT.fullmatch, listed)):
        suffix, above = long[1], int(long[2]) * 1000
        tiers[above] = listed | {name.removesuffix(suffix): listed[name] for name in listed if name.endswith(suffix)}
    return [(above, _price_in(tiers[above])) for above in sorted(tiers) if "input_cost_per_token" in tiers[above]]


def _price_in(costs: dict[str, Any]) -> Price:
    output = max(costs.get("output_cost_per_token", 0), costs.get("output_cost_per_reasoning_token", 0))
    return Price(costs["input_cost_per_token"] * 10**6, output * 10**6)


def listed_provider(settings: ModelSettings) -> str | None:
    return entry(settings).get("litellm_provider")


def longest_reply(settings: ModelSettings) -> int | None:
    """Return the most tokens that the model can write in a reply, or None if that is not listed."""
    return entry(settings).get("max_output_tokens")


def retirement_warning(settings: ModelSettings) -> str | None:
    listed = entry(settings)
    if not (day := listed.get("deprecation_date")):
        return None
    tense = "was retired" if day <= datetime.date.today().isoformat() else "will be retired"
    successor = f" Its successor is {listed['successor_model']}." if listed.get("successor_model") else ""
    return f"{settings.model} {tense} on {day}.{successor}"


def reasoning_efforts(settings: ModelSettings) -> tuple[str, ...]:
    """List the efforts that a model takes. For one that the table doesn't know, those are the usual ones."""
    if not (listed := entry(settings)):
        return () if settings.route == "local" else _USUAL_EFFORTS
    if levels := listed.get("reasoning_effort_levels"):
        return tuple(levels)
    if not listed.get("supports_reasoning"):
        return ()
    flags = _table().get(settings.name, {}) | listed  # a cloud's entry often leaves these to the maker's
    usual = {"none": flags.get("thinking_always_on") is False, "low": True, "medium": True, "high": True}
    # OpenAI takes `max` only in its Responses API, which isn't the one that is called.
    efforts = (effort for effort in _EFFORTS if effort != "max" or "claude" in settings.name)
    return tuple(one for one in efforts if flags.get(f"supports_{one}_reasoning_effort", usual.get(one)))


@functools.cache
def current_models(route: str) -> list[str]:
    """List the newest model of each tier that has no retirement date, with the cheapest first."""
    found = []
    for name, listed in _table().items():
        if listed.get("deprecation_date") or not re.match(
            rf"{route}(_converse|-|$)", listed.get("litellm_provider", "")
        ):
            continue
        matches = (re.fullmatch(pattern, name.removeprefix(f"{route}/")) for pattern in OFFERED_NAMES[route])
        if match := next(filter(None, matches), None):
            version = [int(number) for number in re.findall(r"\d+", match["version"])]
            found.append((version, match["tier"], listed.get("output_cost_per_token", 0), match[0]))
    newest = {tier: (price, name) for _, tier, price, name in sorted(found)}
    return [name for _, name in sorted(newest.values())]
