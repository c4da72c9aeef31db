import pytest

from core import WorkbenchError
from core.reply.outputs import derive_outputs
from core.spec import edits
from core.spec.check import find_problems
from tests.support.specs import FAITHFULNESS, RATING, SIMPLE, spec_of


def test_renaming_a_variable_leaves_wording_and_attributes_alone():
    before = spec_of("a {{a}} {{ b.a | default(a) }} {{ 'a' }}{% if a %}!{% endif %}", inputs={"a": {}, "b": {}})
    after = edits.RenameVariable("a", "c")(before)
    assert after.prompt_template == "a {{c}} {{ b.a | default(c) }} {{ 'a' }}{% if c %}!{% endif %}"
    assert list(after.inputs) == ["c", "b"]


@pytest.mark.parametrize(
    "source",
    [
        "Don't {{ and a is prose\n{{ X }} isn't {{ X | trim }}",
        "{{ X }} {{ X",
        "{{ b | default(X\r\n{% if X %} a",
        '{{"a": "{{ X }}"}}',
    ],
)
def test_renaming_a_variable_reaches_into_a_half_typed_message(source):
    before = spec_of(source.replace("X", "a"), inputs={"a": {}})
    assert edits.RenameVariable("a", "c")(before).prompt_template == source.replace("X", "c")


@pytest.mark.parametrize("name", ["docs", "two words", "", "true"])
def test_a_variable_cannot_take_an_unusable_name(name):
    with pytest.raises(WorkbenchError):
        edits.RenameVariable("query", name)(FAITHFULNESS)


def test_renamed_fields_and_choices_carry_through_the_maps():
    spec = edits.chain(
        edits.rename_field("llm_response_fields", "is_faithful", "verdict"),
        edits.set_choices("llm_response_fields", "verdict", ["grounded", "not_faithful"]),
        edits.set_choices("output_fields", "label", ["good", "no"]),
    )(FAITHFULNESS)
    transform = {"source_field": "verdict", "value_map": {"grounded": "good", "not_faithful": "no"}}
    assert spec.output_fields["label"]["transform"] == transform
    assert find_problems(spec) == []


def test_reordering_choices_is_not_a_rename():
    spec = edits.set_choices("output_fields", "label", ["no", "yes"])(FAITHFULNESS)
    assert spec.output_fields["label"]["transform"] == FAITHFULNESS.output_fields["label"]["transform"]


def test_mapping_a_plain_output_keeps_its_behaviour():
    spec = edits.map_output("label")(SIMPLE)
    assert spec.output_fields["label"]["transform"]["value_map"] == {"pass": "pass", "fail": "fail"}
    assert derive_outputs(spec, {"reasoning": "r", "label": "fail"}) == ({"reasoning": "r", "label": "fail"}, {})
    assert find_problems(spec) == []


def test_a_rating_becomes_pass_or_fail_at_a_threshold():
    spec = edits.add_pass_fail("n", 4)(spec_of(outputs={"n": RATING}))
    assert [derive_outputs(spec, {"n": n})[0]["verdict"] for n in range(1, 6)] == ["fail"] * 3 + ["pass"] * 2


@pytest.mark.parametrize("text", ["a\nb c\n", "a, b c", '["a", "b c"]', "- a\r\n- b c", "a\tb c", "a; b c; a"])
def test_choices_as_people_paste_them(text):
    assert edits.parse_choices(text) == ["a", "b c"]
