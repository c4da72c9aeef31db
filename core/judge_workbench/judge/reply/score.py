"""Defines the score, which is an output in the shape that Fiddler's SDK returns."""

import enum

import pydantic


class ScoreStatus(enum.StrEnum):
    SUCCESS = "SUCCESS"
    FAILED = "FAILED"
    SKIPPED = "SKIPPED"


class Score(pydantic.BaseModel):
    """A score holds a string in `label`, or a number or boolean in `value`. A failed score has neither.

    `reasoning` is the free text of the reply, where the spec asks for any.
    """

    name: str
    evaluator_name: str
    value: float | None = None
    label: str | None = None
    status: ScoreStatus = ScoreStatus.SUCCESS
    reasoning: str | None = None
    error_reason: str | None = None
    error_message: str | None = None
