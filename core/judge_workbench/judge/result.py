"""Reads each of a row's replies, and combines them into the row's result."""

import statistics
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ..errors import Failed, Failure
from ..jsontext import listed, quoted
from ..models.refusals import who_refused
from ..models.request import Price, Reply
from ..spec.model import CustomJudgeSpec, Message, OutputField, asked_fields, is_free_text, verdict_fields
from ..spec.values import Value, is_numeric
from .prompt import reply_schema
from .reply.answer import find_answer
from .reply.outputs import derive_outputs, typed_fields


@dataclass
class ParsedReply:
    """A parsed reply holds what came of one call. With repeats, a row has several."""

    reply: Reply | None = None
    cached: bool = False
    fields: dict[str, Value] = field(default_factory=dict)
    outputs: dict[str, Value] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    failures: dict[str, Failure] = field(default_factory=dict)  # by output

    @classmethod
    def failed(cls, spec: CustomJudgeSpec, failure: Failure, reply: Reply | None = None) -> Self:
        return cls(reply, failures=dict.fromkeys(spec.output_fields, failure))

    def at_price(self, price: Price | None) -> Self:
        if not price or not self.reply:
            return self
        return replace(self, reply=replace(self.reply, cost=self.reply.cost_at(price)))


@dataclass
class Result:
    inputs: dict[str, Any]
    messages: list[Message]
    readings: list[ParsedReply]
    outputs: dict[str, Value]
    failures: dict[str, Failure]  # by output
    votes: dict[str, int] = field(default_factory=dict)  # with repeats: how many gave each output's value

    @property
    def error(self) -> Failure | None:
        return next(iter(self.failures.values()), None)

    @property
    def status(self) -> str:
        return "failed" if self.failures else "ok"

    @property
    def cached(self) -> bool:
        return bool(self.readings) and all(reading.cached for reading in self.readings)

    @property
    def replies(self) -> list[Reply]:
        return [reading.reply for reading in self.readings if reading.reply]

    @property
    def cost(self) -> float | None:
        """Return what the replies cost when they were first made, or None if any price is unknown."""
        costs = [reply.cost for reply in self.replies]
        return None if None in costs else sum(filter(None, costs))

    def at_price(self, price: Price | None) -> Self:
        """Return the result with its replies' costs at a price that the person has given, if there is one."""
        return replace(self, readings=[reading.at_price(price) for reading in self.readings]) if price else self

    @property
    def seconds(self) -> float | None:
        each = [reply.seconds for reply in self.replies]
        return round(sum(each) / len(each), 3) if each else None

    @property
    def notes(self) -> list[str]:
        notes = list(dict.fromkeys(note for reading in self.readings for note in reading.notes))
        failed = 0 if self.failures else sum(bool(reading.failures) for reading in self.readings)
        return [*notes, f"{failed} of {len(self.readings)} repeats got an error"] if failed else notes

    def reasoning(self, spec: CustomJudgeSpec) -> str:
        return "\n".join(self.free_text(spec).values())

    def reason(self, spec: CustomJudgeSpec) -> str:
        """Return the free text for a person to read. Several fields are named, lest a quotation pass for a finding."""
        texts = self.free_text(spec)
        return "\n".join(f"{name}: {text}" if len(texts) > 1 else text for name, text in texts.items())

    def free_text(self, spec: CustomJudgeSpec) -> dict[str, str]:
        """Return the free text of the reply that the outputs came from, by field."""
        free = [name for name, asked in asked_fields(spec).items() if is_free_text(asked)]
        fields = self.typical_reading().fields
        return {name: str(fields[name]) for name in free if fields.get(name)}

    def typical_reading(self) -> ParsedReply:
        def shared(reading: ParsedReply) -> int:
            return sum(reading.outputs.get(name) == value for name, value in self.outputs.items())

        return max(self.readings, key=shared, default=ParsedReply())


def read_reply(spec: CustomJudgeSpec, reply: Reply, inputs: Mapping[str, Any] | None = None) -> ParsedReply:
    """Read a reply into fields and outputs, or failures. The row's `inputs` show what it may be quoting."""
    asked = asked_fields(spec)
    try:
        properties = reply_schema(asked)["properties"]
        found, notes = find_answer(_whole_text(reply), properties, inputs or {}, is_reasoning=reply.is_reasoning)
        fields, normalised = typed_fields(found, asked)
    except Failed as failed:
        return ParsedReply.failed(spec, failed.failure, reply)
    except (RecursionError, ValueError, OverflowError) as error:  # whatever a reply holds, only its row fails
        reason = "It is nested too deeply" if isinstance(error, RecursionError) else str(error)[:200]
        return ParsedReply.failed(spec, Failure("unreadable_reply", f"The reply can't be read. {reason}."), reply)
    outputs, failures = derive_outputs(spec, fields)
    notes += normalised
    if refused := who_refused(reply.refused_options):
        notes.append(f"{refused}, so the request went without")
    return ParsedReply(reply, fields=fields, outputs=outputs, notes=notes, failures=failures)


def _whole_text(reply: Reply) -> str:
    if reply.finish_reason == "length":
        after = f" after {reply.output_tokens:,} tokens" if reply.output_tokens else ""
        raise Failed("cut_off", f"The reply was cut off at the token limit{after}. Raise it (--max-tokens).")
    if reply.refusal or reply.finish_reason == "content_filter":
        raise Failed("refusal", f"The model refused: {quoted(reply.refusal or reply.text or 'content filter', 200)}")
    if reply.text is None:
        raise Failed("unreadable_reply", "The reply's content was null.")
    return reply.text


def combine(
    spec: CustomJudgeSpec, inputs: dict[str, Any], messages: list[Message], readings: list[ParsedReply]
) -> Result:
    """Combine repeats by majority or median, if most could be read. Free text comes from a reply that agrees."""
    if len(readings) == 1:
        return Result(inputs, messages, readings, readings[0].outputs, readings[0].failures)
    result = Result(inputs, messages, readings, {}, {})
    for name in verdict_fields(spec):
        values = [reading.outputs[name] for reading in readings if name in reading.outputs]
        if 2 * len(values) <= len(readings):
            first = next(reading.failures[name] for reading in readings if name in reading.failures)
            count = f"{len(readings) - len(values)} of {len(readings)} repeats got an error."
            result.failures[name] = Failure(first.kind, f"{count} {first.message}")
        elif (value := _middle(values, spec.output_fields[name])) is None:
            tie = f"{name}: the repeats are tied: {listed(values)}. One more repeat may settle it."
            result.failures[name] = Failure("no_majority", tie)
        else:
            result.outputs[name], result.votes[name] = value, values.count(value)
    typical = result.typical_reading()
    typical = typical if typical.outputs else next((r for r in readings if r.outputs), typical)
    for name in [name for name, output in spec.output_fields.items() if is_free_text(output)]:
        if name in typical.outputs:
            result.outputs[name] = typical.outputs[name]
        else:
            result.failures[name] = typical.failures[name]
    result.outputs = {name: result.outputs[name] for name in spec.output_fields if name in result.outputs}
    return result


def _middle(values: list[Any], output: OutputField) -> Value | None:
    if is_numeric(output):
        median: float = statistics.median_low(values) if output["type"] == "integer" else statistics.median(values)
        return median
    ranked = Counter(values).most_common(2)
    return None if len(ranked) == 2 and ranked[0][1] == ranked[1][1] else ranked[0][0]
