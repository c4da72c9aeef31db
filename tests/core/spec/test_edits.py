import pytest

from judge_workbench import WorkbenchError
from judge_workbench.judge.reply.outputs import derive_outputs
from judge_workbench.spec import choices, edits, ratings
from judge_workbench.spec.check import find_problems
from judge_workbench.spec.renames import rename_field, rename_variable
from tests.support.specs import FAITHFULNESS, LABEL, RATING, SIMPLE, mapped, spec_of


def test_renaming_a_variable_leaves_wording_and_attributes_alone():
    before = spec_of("a {{a}} {{ b.a | default(a) }} {{ 'a' }}{% if a %}!{% endif %}", inputs={"a": {}, "b": {}})
    after = rename_variable("a", "c")(before)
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
    assert rename_variable("a", "c")(before).prompt_template == source.replace("X", "c")


@pytest.mark.parametrize(
    "source",
    [
        "{% set X = X | trim %}{{ X }}",
        "{% with X = (X | trim) %}{{ X }}{% endwith %}",
        "{{ dict(a=X) }}",
    ],
)
def test_renaming_a_variable_renames_what_shadows_it_but_no_keyword(source):
    assert rename_variable("a", "c")(spec_of(source.replace("X", "a"))).prompt_template == source.replace("X", "c")


@pytest.mark.parametrize("name", ["docs", "two words", "", "true"])
def test_a_variable_cannot_take_an_unusable_name(name):
    with pytest.raises(WorkbenchError):
        rename_variable("query", name)(FAITHFULNESS)


def test_renamed_fields_and_choices_carry_through_the_maps():
    spec = edits.chain(
        rename_field("llm_response_fields", "is_faithful", "verdict"),
        choices.rename_choice("llm_response_fields", "verdict", 0, "grounded"),
        choices.rename_choice("output_fields", "label", 0, "good"),
    )(FAITHFULNESS)
    transform = {"source_field": "verdict", "value_map": {"grounded": "good", "not_faithful": "no"}}
    assert spec.output_fields["label"]["transform"] == transform
    assert find_problems(spec) == []


def test_reordering_choices_is_not_a_rename():
    spec = choices.move_choice("output_fields", "label", 0, 1)(FAITHFULNESS)
    assert spec.output_fields["label"]["transform"] == FAITHFULNESS.output_fields["label"]["transform"]


def test_mapping_a_plain_output_keeps_its_behaviour():
    spec = edits.map_output("label")(SIMPLE)
    assert spec.output_fields["label"]["transform"]["value_map"] == {"pass": "pass", "fail": "fail"}
    assert derive_outputs(spec, {"reasoning": "r", "label": "fail"}) == ({"reasoning": "r", "label": "fail"}, {})
    assert find_problems(spec) == []


@pytest.fixture
def rated():
    spec = ratings.add_pass_fail("n")(spec_of(outputs={"n": RATING}))
    return ratings.set_threshold("verdict", ratings.threshold_of(spec, "verdict")._replace(least=4))(spec)


def test_a_rating_becomes_pass_or_fail_at_a_threshold(rated):
    assert [derive_outputs(rated, {"n": n})[0]["verdict"] for n in range(1, 6)] == ["fail"] * 3 + ["pass"] * 2
    uneven = edits.put(("output_fields", "verdict", "transform", "value_map", "1"), "pass")(rated)
    assert [ratings.threshold_of(spec, "verdict") for spec in (rated, uneven)] == [(4, "fail", "pass"), None]


@pytest.mark.parametrize("group", ["llm_response_fields", "output_fields"])
@pytest.mark.parametrize(
    ("bound", "value", "verdict"), [("maximum", 7, "pass"), ("minimum", 0, "fail"), ("minimum", 2, "fail")]
)
def test_a_ratings_copy_and_threshold_follow_its_range(rated, group, bound, value, verdict):
    spec = ratings.set_bound(group, "n", bound, value)(rated)
    assert derive_outputs(spec, {"n": value}) == ({"n": value, "verdict": verdict}, {})
    assert (spec.output_fields["n"], find_problems(spec)) == ({**RATING, bound: value}, [])


def test_a_copy_follows_its_fields_type_but_keeps_a_range_of_its_own(rated):
    assert edits.set_type("llm_response_fields", "n", "number")(rated).output_fields["n"]["type"] == "number"
    wider = edits.put(("output_fields", "n", "maximum"), 10)(rated)
    assert ratings.set_bound("llm_response_fields", "n", "maximum", 7)(wider).output_fields["n"]["maximum"] == 10


@pytest.mark.parametrize("text", ["a\nb c\n", "a, b c", '["a", "b c"]', "- a\r\n- b c", "a\tb c", "a; b c; a"])
def test_choices_as_people_paste_them(text):
    assert choices.parse_choices(text) == ["a", "b c"]


@pytest.mark.parametrize("source", ["{% for d in docs %}{{ d }}{{ a }}{% endfor %}", "{{ a }} {{ d }} {{ half"])
def test_a_variable_cannot_take_a_name_that_a_loop_or_a_broken_message_uses(source):
    with pytest.raises(WorkbenchError, match="taken"):
        rename_variable("a", "d")(spec_of(source))


def reading(source, value_map, output=LABEL):
    return {**output, "transform": {"source_field": source, "value_map": value_map}}


@pytest.mark.parametrize(("group", "name"), [("llm_response_fields", "said"), ("output_fields", "copy")])
def test_a_renamed_choice_reaches_every_map_and_copy_from_either_end(group, name):
    def spec_with(word):
        said = {"type": "string", "choices": [word, "bad"], "default": word}
        outputs = {
            "label": reading("said", {word: "pass", "bad": "fail"}),
            "score": reading("said", {word: 1, "bad": 0}, {"type": "integer"}),
            "copy": reading("said", {}, said),
            "said": said,
        }
        return spec_of(outputs=outputs, llm_response_fields={"said": said})

    assert choices.rename_choice(group, name, 0, "fine")(spec_with("good")) == spec_with("fine")


def test_adding_a_choice_leaves_the_map_alone_and_removing_one_drops_only_its_entry():
    before = mapped({"type": "string", "choices": ["good", "bad"]}, {"good": "pass", "bad": "fail"})
    added = choices.add_choices("llm_response_fields", "said", ["unsure"])(before)
    assert (added.llm_response_fields["said"]["choices"], added.output_fields) == (
        ["good", "bad", "unsure"],
        before.output_fields,
    )
    removed = choices.remove_choice("llm_response_fields", "said", 0)(added)
    assert removed.output_fields["label"]["transform"]["value_map"] == {"bad": "fail"}


@pytest.mark.parametrize("name", ["fail", ""])
def test_a_choice_cannot_take_anothers_name_or_none(name):
    with pytest.raises(WorkbenchError):
        choices.rename_choice("output_fields", "label", 0, name)(SIMPLE)


@pytest.mark.parametrize(
    "layout",
    [
        '{"reasoning": "label: pass", "FIELD": "CHOICE"}',
        'So:\n```json\n{\n "FIELD" :"CHOICE",\n "more": {"label": "pass"}, "reasoning": "pass"\n}\n```',
        '{"reasoning": "it says \\"label\\": \\"pass\\" and {{ \'{\' }}{", "FIELD": "CHOICE"}',
    ],
)
def test_a_worked_example_follows_in_its_own_layout_and_nothing_else_changes(layout):
    def example(field, choice):
        reply = layout.replace("FIELD", field).replace("CHOICE", choice)
        return [{"role": "user", "content": '{"label": "pass"}'}, {"role": "assistant", "content": reply}]

    rename = edits.chain(
        choices.rename_choice("output_fields", "label", 0, 'so "good"'),
        rename_field("output_fields", "label", "verdict"),
    )
    assert rename(spec_of(example("label", "pass"))).prompt_template == example("verdict", 'so \\"good\\"')
