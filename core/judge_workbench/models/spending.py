"""Counts what calls have cost, and keeps to the cap. Under a cap, the most that a call can cost is reserved first."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from . import catalog
from .prompt_cache import marked_prefixes, prompt_cache_of
from .request import BYTES_PER_TOKEN, ModelAccess, Price, Reply, Request

_FIRST_ALLOWANCE = 1_024
_ALLOWANCE_FOR_THINKING = 8_192  # above the thinking budgets that litellm gives Anthropic
_LEAST_ALLOWANCE = 64
_USUAL_REPLY_TOKENS = 200


class Reservation(NamedTuple):
    dollars: float = 0
    allowance: int = 0  # the token limit to send, where the person has set none


@dataclass
class Spending:
    """This record holds what one job has spent, whichever models it calls."""

    cap: float | None = None
    dollars: float = 0
    is_known: bool = True  # until a call has no price
    dropped_calls: int = 0  # sent but never answered, and so in `dollars` at an estimate
    at_most: float = 0  # what the cap counts: each call in flight or dropped, at its whole reservation
    record: Callable[[], None] = lambda: None  # keeps a reservation through a kill
    by_others: float = 0  # what the cap counts for the other jobs that are under it
    saved: float = 0  # dollars, by the providers' prompt caches


def price_of(access: ModelAccess, prompt_tokens: int = 0) -> Price | None:
    return access.price or catalog.listed_price(access.settings, prompt_tokens)


class Meter:
    """A meter charges one model's calls."""

    def __init__(self, spending: Spending, access: ModelAccess) -> None:
        self._spending, self._access, self._cache = spending, access, prompt_cache_of(access.settings)
        self._most_allowed = catalog.longest_reply(access.settings) or 32_768
        self._longest_seen = 0
        self._overrun: float | None = None  # how far a bill has passed its reservation; None before the first

    def reserve(self, request: Request, *, is_alone: bool) -> Reservation | None:
        """Reserve a call's cost, or return None if it can't start now. The first goes alone: its bill may surprise."""
        spending = self._spending
        if spending.cap is None:
            return Reservation()
        if (price := price_of(self._access, most := request.most_input_tokens())) is None or not any(price):
            return Reservation()
        prompt = most * (self._cache.write if marked_prefixes(request, self._cache) else 1)
        if self._overrun is None and not is_alone:
            return None
        overrun, own_limit = self._overrun or 1, request.parameters.get("max_tokens")
        left = (spending.cap - spending.by_others - spending.at_most) / overrun - price.of(prompt, 0)
        affordable = left / price.of(0, 1) if price.output else math.copysign(math.inf, left)
        first = _ALLOWANCE_FOR_THINKING if "reasoning_effort" in request.parameters else _FIRST_ALLOWANCE
        tokens = own_limit or min(max(first, 4 * self._longest_seen), self._most_allowed)
        if affordable < tokens:
            if own_limit or not is_alone or affordable <= max(_LEAST_ALLOWANCE, 1.5 * self._longest_seen):
                return None
            tokens = int(affordable)
        spending.at_most += (dollars := price.of(prompt, tokens) * overrun)
        spending.record()
        return Reservation(dollars, 0 if own_limit else tokens)

    def release(self, reservation: Reservation) -> None:
        self._spending.at_most -= reservation.dollars

    def charge(self, request: Request, reply: Reply, reservation: Reservation) -> None:
        """Give the reply its cost, and count it. A price that the person gave comes before the provider's figure."""
        self._longest_seen = max(self._longest_seen, tokens := _tokens_out(reply))
        prompt = reply.input_tokens or _usual_tokens_in(request)
        served = catalog.as_served(self._access.settings, reply.model)
        reply.saved_tokens = prompt_cache_of(served).saved_tokens(*reply.cache_use)
        if price := self._access.price or catalog.listed_price(served, prompt):
            self._spending.saved += price.of(reply.saved_tokens, 0)
            if self._access.price or reply.cost is None:
                reply.cost = price.of(prompt - reply.saved_tokens, tokens)
        self._add(reply.cost)
        if reservation.dollars:
            self._overrun = (self._overrun or 1) * max(1, (reply.cost or 0) / reservation.dollars)

    def charge_dropped(self, request: Request, reservation: Reservation) -> None:
        """Charge an estimate for a call whose reply we didn't wait for, since the provider may bill it."""
        prompt, tokens = _usual_tokens_in(request), self._longest_seen or _USUAL_REPLY_TOKENS
        tokens = min(tokens, request.parameters.get("max_tokens", tokens))
        price = price_of(self._access, prompt)
        self._add(None if price is None else price.of(prompt, tokens), reservation.dollars)
        self._spending.dropped_calls += 1

    def was_cut_by(self, reservation: Reservation, reply: Reply) -> bool:
        """Tell whether the reply ended only for the cap's sake, and so is worth asking for again with more room."""
        allowance = reservation.allowance
        if reply.finish_reason != "length" or not allowance or allowance >= self._most_allowed:
            return False
        return _tokens_out(reply) >= 0.9 * allowance

    def why_stopped(self) -> str:
        spending = self._spending
        cap = f"{spending.cap:.2f}" if round(spending.cap or 0, 2) == spending.cap else f"{spending.cap:g}"
        sentences = [f"The next call could pass the spending cap of ${cap}. Raise it to go on (--max-cost)."]
        if not spending.is_known:
            sentences.append("Calls that were made while no price was known are not counted.")
        elif spending.at_most > 1.01 * spending.dollars:
            at_most = spending.by_others + spending.at_most
            sentences.append(f"With the calls that had no answer, up to ${at_most:.2g} may be spent.")
        if self._longest_seen >= _FIRST_ALLOWANCE:
            sentences.append(f"A reply ran to {self._longest_seen:,} tokens, so a limit may help (--max-tokens).")
        return " ".join(sentences)

    def _add(self, dollars: float | None, at_most: float = 0) -> None:
        self._spending.dollars += dollars or 0
        self._spending.at_most += max(dollars or 0, at_most)
        self._spending.is_known &= dollars is not None


def _usual_tokens_in(request: Request) -> int:
    return request.most_input_tokens() // BYTES_PER_TOKEN


def _tokens_out(reply: Reply) -> int:
    return reply.output_tokens or len(reply.text or "") // BYTES_PER_TOKEN
