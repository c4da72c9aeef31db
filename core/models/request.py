"""What every back end is given, and what it gives back."""

import math
from dataclasses import dataclass, field
from typing import Any, Protocol
from urllib.parse import urlsplit

from core.errors import WorkbenchError
from core.spec.model import Message

MAX_CONCURRENCY = 4_096
REASONING_EFFORTS = ("none", "minimal", "low", "medium", "high")


@dataclass(frozen=True)
class ModelSettings:
    """Recorded with each run, so it never holds a key: `credential` names an environment variable."""

    model: str
    api_base: str | None = None
    credential: str | None = None
    temperature: float | None = 0.0
    max_tokens: int | None = None
    reasoning_effort: str | None = None

    def __post_init__(self) -> None:
        if not self.model or not self.name:
            raise WorkbenchError("Name a model, such as openai/gpt-4o.")
        if self.route == "server" and not self.api_base:
            raise WorkbenchError("A server/ model needs its address (--api-base), such as http://127.0.0.1:8000/v1.")
        if self.api_base:
            _check_address(self.api_base)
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
    def parameters(self) -> dict[str, Any]:
        names = ("temperature", "max_tokens", "reasoning_effort")
        return {name: value for name in names if (value := getattr(self, name)) is not None}


def _check_address(address: str) -> None:
    try:
        parts = urlsplit(address)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise WorkbenchError("The address must look like http://127.0.0.1:8000/v1.")
    if parts.username or parts.password or parts.query:
        raise WorkbenchError("The address is stored with each run, so it can't hold a password or a ?query.")


@dataclass(frozen=True)
class Limits:
    """How hard to press the provider. None of these changes a reply."""

    concurrency: int = 8
    requests_per_minute: float | None = None
    timeout: float = 120.0
    max_cost: float | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not None and not 0 < value < math.inf:
                raise WorkbenchError(f"{name} must be above 0.")
        if self.concurrency > MAX_CONCURRENCY:
            raise WorkbenchError(f"At most {MAX_CONCURRENCY:,} calls can be in flight.")


@dataclass(frozen=True)
class Request:
    messages: list[Message]
    schema: dict[str, Any] | None
    parameters: dict[str, Any]

    def options(self) -> dict[str, Any]:
        """Everything but the model and the messages, in OpenAI's spelling."""
        if self.schema is None:
            return self.parameters
        wrapped = {"name": "judgement", "strict": True, "schema": self.schema}
        return {**self.parameters, "response_format": {"type": "json_schema", "json_schema": wrapped}}

    def without_developer_role(self) -> list[Message]:
        """Open models' chat templates know that role as `system`."""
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


class Backend(Protocol):
    async def complete(self, request: Request) -> Reply:
        """One attempt. Raises `CallError`."""

    async def close(self) -> None: ...
