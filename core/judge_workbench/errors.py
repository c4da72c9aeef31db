"""Defines the two ways things go wrong: an error stops the work, and a failure is one row's result."""

from dataclasses import dataclass
from typing import Literal

FailureKind = Literal[
    "missing_input",
    "not_text",
    "template",
    "template_limit",
    "auth",
    "forbidden",
    "quota",
    "certificate",
    "missing_package",
    "unreachable",
    "bad_model",
    "rate_limit",
    "timeout",
    "provider",
    "bad_request",
    "prompt_too_long",
    "cut_off",
    "reply_too_long",
    "refusal",
    "unreadable_reply",
    "invalid_field",
    "unmapped_value",
    "no_majority",
    "limit_reached",
]


class WorkbenchError(ValueError):
    """This error reports bad input or usage. Its message is written for the person and says what to change."""


@dataclass(frozen=True)
class Failure:
    kind: FailureKind
    message: str


class Failed(Exception):
    """This exception carries a `Failure` from the step that met it up to the row's result."""

    def __init__(self, kind: FailureKind, message: str) -> None:
        super().__init__(kind, message)
        self.failure = Failure(kind, message)

    def __str__(self) -> str:
        return self.failure.message
