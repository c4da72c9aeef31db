"""Defines what every back end is given, and what it gives back."""

import json
import math
import os
import re
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol, Self

from ..errors import WorkbenchError
from ..jsontext import bytes_in
from ..spec.model import Message
from ..spec.values import as_number
from . import addresses
from .reasoning import reasoning_in_place_of_content
from .usage import CacheUse, Usage

USUAL_CONCURRENCY, MAX_CONCURRENCY = 8, 4_096
BYTES_PER_TOKEN = 4  # as a rule
_TOKENS_AROUND_A_MESSAGE = 16
_LONGEST_NAME = 200


@dataclass(frozen=True)
class ModelSettings:
    """The settings say which model to call, and how. `credential` names an environment variable, and is no key."""

    model: str
    api_base: str | None = None
    credential: str | None = None
    temperature: float | None = 0.0
    max_tokens: int | None = None
    reasoning_effort: str | None = None

    def __post_init__(self) -> None:
        if not self.model or not self.name:
            raise WorkbenchError("Name a model, such as openai/gpt-6-luna.")
        if self.route == "server" and not self.api_base:
            raise WorkbenchError("A server/ model needs its address (--api-base), such as http://127.0.0.1:8000/v1.")
        if self.api_base:
            addresses.check_address(self.api_base, takes_version=self.route == "azure")
        if self.credential and not (self.credential.isidentifier() and len(self.credential) < 48):
            raise WorkbenchError("The credential is the name of an environment variable, such as MY_KEY, not a key.")
        if self.temperature is not None and not 0 <= self.temperature < math.inf:
            raise WorkbenchError("The temperature must be 0 or more.")

    @property
    def route(self) -> str:
        return self.model.partition("/")[0] if "/" in self.model else ""

    @property
    def name(self) -> str:
        return self.model.split("/", 1)[-1]

    @property
    def is_ollama(self) -> bool:
        return self.route in ("ollama", "ollama_chat")

    @property
    def address(self) -> str | None:
        return self.api_base and addresses.expanded(self.api_base)

    def to_store(self) -> Self:
        key = os.environ.get(self.credential or "", "").strip()
        return replace(self, api_base=self.api_base and addresses.masked(self.api_base, key))

    @property
    def parameters(self) -> dict[str, Any]:
        names = ("temperature", "max_tokens", "reasoning_effort")
        return {name: value for name in names if (value := getattr(self, name)) is not None}


@dataclass(frozen=True)
class Limits:
    """The limits say how hard to press the provider. None of them changes a reply."""

    concurrency: int | None = None  # what suits the route
    requests_per_minute: float | None = None
    timeout: float = 120.0
    max_cost: float | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not None and not 0 < value < math.inf:
                raise WorkbenchError(f"{name} must be above 0.")
        if (self.concurrency or 0) > MAX_CONCURRENCY:
            raise WorkbenchError(f"At most {MAX_CONCURRENCY:,} calls can be in flight.")


class Price(NamedTuple):
    """A price is in US dollars for a million tokens."""

    input: float
    output: float

    @classmethod
    def from_text(cls, text: str) -> Self:
        numbers = [as_number(part) for part in re.split(r"[\s,/$]+", text) if part]
        if len(numbers) != 2 or any(number is None or not 0 <= number < 10**9 for number in numbers):
            raise WorkbenchError("A price is dollars for a million tokens in, and for a million out, such as 0.5, 2.")
        return cls(*(float(number or 0) for number in numbers))

    def of(self, tokens_in: float, tokens_out: float) -> float:
        return (tokens_in * self.input + tokens_out * self.output) / 10**6


@dataclass(frozen=True)
class ModelAccess:
    """An access holds all that it takes to call a model. Of this, only the settings are stored with a job."""

    settings: ModelSettings
    limits: Limits = Limits()
    pasted_key: str | None = field(default=None, repr=False)
    price: Price | None = None  # where the person has given one

    def uncapped(self) -> Self:
        """Return this access without its spending cap, for a single call that the person has just asked for."""
        return replace(self, limits=replace(self.limits, max_cost=None))

    @property
    def concurrency(self) -> int:
        """Return how many calls to make at once. Ollama queues what it can't serve, and a queued call can time out."""
        if self.settings.route == "local":
            return 1
        if self.limits.concurrency or not self.settings.is_ollama:
            return self.limits.concurrency or USUAL_CONCURRENCY
        served = os.environ.get("OLLAMA_NUM_PARALLEL", "")
        return min(max(1, int(served)), MAX_CONCURRENCY) if served.isdecimal() else 1


class Prefix(NamedTuple):
    """A prefix is the beginning of a prompt: all before one message, and that many characters of it."""

    message: int
    characters: int


@dataclass(frozen=True)
class Request:
    messages: list[Message]
    schema: dict[str, Any] | None
    parameters: dict[str, Any]
    shared: tuple[Prefix, ...] | None = ()  # with other calls; None once the provider has refused its cache's options

    def options(self) -> dict[str, Any]:
        """Return everything but the model and the messages, in OpenAI's spelling."""
        if self.schema is None:
            return self.parameters
        wrapped = {"name": "judgement", "strict": True, "schema": self.schema}
        return {**self.parameters, "response_format": {"type": "json_schema", "json_schema": wrapped}}

    def most_input_tokens(self) -> int:
        """Return an upper bound on the prompt's tokens. No token is shorter than a byte."""
        texts = [json.dumps(self.schema), *(message["content"] for message in self.messages)]
        return sum(bytes_in(text) + _TOKENS_AROUND_A_MESSAGE for text in texts)

    def without_developer_role(self) -> list[Message]:
        """Return the messages with `developer` as `system`, which is how open models' chat templates know it."""
        return [Message(role="system", content=m["content"]) if m["role"] == "developer" else m for m in self.messages]


@dataclass
class Reply:
    text: str | None
    finish_reason: str | None = None
    refusal: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost: float | None = None  # in US dollars; None is "unknown", never 0
    seconds: float = 0.0
    refused_options: list[str] = field(default_factory=list)
    model: str | None = None  # that really served it
    stored_id: int | None = field(default=None, compare=False)
    is_reasoning: bool = False  # the content was empty, and the text is what came as the model's thinking
    saved_tokens: float = 0  # of the input, which the provider's prompt cache has spared paying for
    cache_use: CacheUse = field(default=CacheUse(), compare=False)  # it is not stored

    @classmethod
    def with_usage(cls, usage: Usage, text: str | None = None, finish_reason: str | None = None, **rest: Any) -> Self:
        return cls(
            text,
            finish_reason,
            input_tokens=usage.input_tokens,
            output_tokens=usage.output_tokens,
            cost=usage.cost,
            cache_use=usage.cache,
            **rest,
        )

    def cost_at(self, price: Price) -> float | None:
        if self.input_tokens is None or self.output_tokens is None:
            return self.cost
        return price.of(self.input_tokens - self.saved_tokens, self.output_tokens)

    @classmethod
    def as_given(cls, *, text: Any, finish_reason: Any, refusal: Any, usage: Usage, model: Any, body: Any) -> Self:
        """Make a reply from whatever a server sent. A value of the wrong kind is unknown. `body` is as it came."""
        reasoning = reasoning_in_place_of_content(body)
        return cls.with_usage(
            usage,
            text=reasoning or (text if isinstance(text, str) else None),
            finish_reason=finish_reason[:_LONGEST_NAME] if isinstance(finish_reason, str) else None,
            refusal=refusal if isinstance(refusal, str) else "no reason in words" if refusal else None,
            model=model[:_LONGEST_NAME] if isinstance(model, str) else None,
            is_reasoning=reasoning is not None,
        )


class Backend(Protocol):
    async def complete(self, request: Request) -> Reply:
        """Make one attempt at the call, and raise `CallError` if it fails."""

    async def close(self) -> None: ...
