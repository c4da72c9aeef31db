"""Draws one result step by step: the outputs, the parsed fields and the raw reply."""

from collections.abc import Mapping, Sequence

import streamlit as st

from judge_workbench.jobs.estimate import money
from judge_workbench.jsontext import as_text
from judge_workbench.judge.quotations import Quotation
from judge_workbench.judge.result import ParsedReply, Result
from judge_workbench.spec.values import Value
from workbench.app import display
from workbench.app.quotations import field_html


def draw_reading(reading: ParsedReply) -> None:
    _draw_failures_and_notes(reading, reading.notes)
    st.html(_steps(reading, reading.outputs))


def draw_result(result: Result) -> None:
    _draw_failures_and_notes(result, result.notes)
    st.html(_steps(result.typical_reading(), _with_votes(result)))
    _draw_calls(result)


def draw_verdict(result: Result, quotations: Sequence[Quotation]) -> None:
    """Draw the outputs, and any parsed field that says more, such as a reason. The raw reply would repeat them."""
    _draw_failures_and_notes(result, result.notes)
    values = {**_mapped(result.typical_reading()), **_with_votes(result)}
    shortest_first = sorted(values.items(), key=lambda entry: len(as_text(entry[1])))
    if values:
        lines = (
            f"<p><b>{display.escaped(name)}</b> {field_html(name, value, quotations)}</p>"
            for name, value in shortest_first
            if value != ""
        )
        st.html(f'<div class="jw-judge-says">{display.block("The judge says", "".join(lines))}</div>')


def draw_reply(result: Result) -> None:
    st.html(display.block("Raw reply", display.escaped(_raw(result.typical_reading())) or "There was none."))
    _draw_calls(result)


def _with_votes(result: Result) -> dict[str, Value]:
    repeats = len(result.readings)
    return {
        name: f"{as_text(value)} ({result.votes[name]} of {repeats})" if name in result.votes else value
        for name, value in result.outputs.items()
    }


def _mapped(reading: ParsedReply) -> dict[str, Value]:
    return {name: value for name, value in reading.fields.items() if reading.outputs.get(name) != value}


def _draw_calls(result: Result) -> None:
    if len(result.readings) > 1:
        display.table(["Repeat", "Reply"], ((number, _raw(r)) for number, r in enumerate(result.readings, 1)))
    if result.replies:
        models = dict.fromkeys(reply.model for reply in result.replies if reply.model)
        facts = [*models, f"{result.seconds:.1f} s", f"cost {money(result.cost)}"]
        display.hint(", ".join([*facts, "from the cache"] if result.cached else facts))


def _draw_failures_and_notes(holder: ParsedReply | Result, notes: list[str]) -> None:
    for message in dict.fromkeys(failure.message for failure in holder.failures.values()):
        display.notice(message, "error")
    for note in notes:
        display.notice(f"{note}.")


def _raw(reading: ParsedReply) -> str:
    return (reading.reply and reading.reply.text) or ""


def _steps(reading: ParsedReply, outputs: Mapping[str, Value]) -> str:
    mapped = _mapped(reading)
    steps = {
        "Outputs": outputs and display.values_html(outputs),
        "From the parsed fields": mapped and display.values_html(mapped),
        "Raw reply": display.escaped(_raw(reading)),
    }
    return '<div class="jw-tried">' + "".join(display.block(k, str(v)) for k, v in steps.items() if v) + "</div>"
