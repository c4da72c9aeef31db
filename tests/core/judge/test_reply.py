import json

import pytest

from judge_workbench.judge.result import combine, read_reply
from judge_workbench.models.request import Reply
from tests.support.specs import FAIL, LABEL, PASS, RATING, SIMPLE, mapped, spec_of

GOOD = json.dumps(PASS)


def read(text, spec=SIMPLE, **reply):
    return read_reply(spec, Reply(text if isinstance(text, str | None) else json.dumps(text), **reply))


@pytest.mark.parametrize(
    "text",
    [
        f"```json\n{GOOD}\n```",
        f"Here is my verdict: {GOOD} Hope it helps {{",
        '<think>{"label":"fail"} no</think>' + GOOD,
        '{"label":"fail"} no</think>' + GOOD,
        '{"broken": } ' + GOOD,
    ],
)
def test_json_is_found_among_other_text_and_the_raw_reply_is_kept(text):
    reading = read(text)
    assert (reading.outputs, reading.reply.text) == (PASS, text)


@pytest.mark.parametrize("reasoning", ['```json\n{"label": "fail"}\n```', "<think> is a tag", "a </think> b"])
def test_reasoning_stays_intact(reasoning):
    assert read({**PASS, "reasoning": reasoning}).outputs == {**PASS, "reasoning": reasoning}


@pytest.mark.parametrize(
    ("text", "reply", "kind", "words"),
    [
        ("<think>" + GOOD, {"finish_reason": "length"}, "cut_off", "token limit"),
        ({**PASS, "label": "pass/fail"}, {}, "invalid_field", '"pass", "fail"'),
        ({"reasoning": "r"}, {}, "invalid_field", '"label"'),
        ("I think it is fine.", {}, "unreadable_reply", "I think it is fine."),
        (None, {}, "unreadable_reply", "null"),
        (None, {"refusal": "I can't help"}, "refusal", "I can't help"),
        (GOOD + json.dumps(FAIL), {}, "unreadable_reply", "several answers"),
        ('{"reasoning": "r", "label": "pass", "label": "fail"}', {}, "unreadable_reply", "twice"),
        ('{"reasoning": "It says "x" and ' + GOOD + ' too", "label": "fail"}', {}, "unreadable_reply", "no valid JSON"),
        ('{"a":' * 100_000, {}, "unreadable_reply", "no valid JSON"),
    ],
    ids=range(10),
)
def test_a_bad_reply_is_a_failure_that_names_its_cause(text, reply, kind, words):
    reading = read(text, **reply)
    assert reading.outputs == {}
    assert reading.failures["label"].kind == kind
    assert words in reading.failures["label"].message


@pytest.mark.parametrize(
    ("field", "given", "value", "normalised"),
    [
        (LABEL, " Pass ", "pass", True),
        ({"type": "string", "choices": ["relevant", "irrelevant"]}, "irrelevant", "irrelevant", False),
        (RATING, "4", 4, True),
        (RATING, 4.0, 4, False),
        ({"type": "boolean"}, "false", False, True),
    ],
)
def test_values_take_their_fields_type(field, given, value, normalised):
    reading = read({"x": given}, spec_of(outputs={"x": field}))
    assert (reading.outputs["x"], type(reading.outputs["x"]), bool(reading.notes)) == (value, type(value), normalised)


@pytest.mark.parametrize("given", ["9", "true", "NaN", "3.5", "1e999", "[3]"])
def test_a_default_never_hides_an_invalid_value(given):
    reading = read(f'{{"x": {given}}}', spec_of(outputs={"x": {**RATING, "default": 3}}))
    assert (reading.outputs, reading.failures["x"].kind) == ({}, "invalid_field")


@pytest.mark.parametrize("text", ['{"x": null}', "{}"])
def test_a_default_of_zero_fills_a_missing_field_and_says_so(text):
    reading = read(text, spec_of(outputs={"x": {"type": "integer", "default": 0}}))
    assert reading.outputs == {"x": 0}
    assert "default" in reading.notes[0]


@pytest.mark.parametrize(
    ("source", "value_map", "said", "label"),
    [
        ({"type": "boolean"}, {"TRUE": "pass", "false": "fail"}, True, "pass"),
        ({"type": "number"}, {"3": "fail"}, 3.0, "fail"),
        (RATING, {"3.0": "fail"}, 3, "fail"),
        (LABEL, {}, "fail", "fail"),
    ],
)
def test_value_maps(source, value_map, said, label):
    assert read({"said": said}, mapped(source, value_map)).outputs == {"label": label}


def test_a_value_with_no_entry_fails_only_its_own_output():
    spec = mapped(RATING, {"5": "pass"})
    outputs = {**spec.output_fields, "said": RATING, "fixed": {"type": "string", "default": "v1"}}
    reading = read({"said": 2}, spec.model_copy(update={"output_fields": outputs}))
    assert reading.outputs == {"said": 2, "fixed": "v1"}
    assert reading.failures["label"].kind == "unmapped_value"


def test_repeats_give_a_majority_with_reasoning_from_that_side():
    replies = [{**FAIL, "reasoning": "against"}, {**PASS, "reasoning": "for"}, PASS]
    result = combine(SIMPLE, {}, [], [read(reply) for reply in replies])
    assert (result.outputs, result.votes) == ({"reasoning": "for", "label": "pass"}, {"label": 2})


def test_repeats_give_a_median_and_a_tie_is_no_verdict():
    spec = spec_of(outputs={"x": RATING})
    assert combine(spec, {}, [], [read({"x": x}, spec) for x in (1, 5, 4)]).outputs == {"x": 4}
    assert combine(SIMPLE, {}, [], [read(PASS), read(FAIL)]).error.kind == "no_majority"


def test_a_default_does_not_stand_in_for_a_refusal():
    assert read("I can't judge {}.", spec_of(outputs={"label": {**LABEL, "default": "pass"}})).outputs == {}


def test_failed_repeats_are_noted_and_fail_the_row_unless_most_were_read():
    assert combine(SIMPLE, {}, [], [read(PASS), read("prose"), read(PASS)]).notes == ["1 of 3 repeats got an error"]
    assert "2 of 3 repeats got an error" in combine(SIMPLE, {}, [], [read(PASS), read(""), read("")]).error.message
