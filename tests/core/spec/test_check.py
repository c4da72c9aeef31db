import pytest
from hypothesis import given

from judge_workbench.drafts.starters import starter_spec
from judge_workbench.judge.prompt import Prompt
from judge_workbench.rows.mapping import map_columns
from judge_workbench.spec.check import find_problems
from judge_workbench.spec.prompt_checks import portability_notes
from judge_workbench.spec.spec_files import starter_names
from tests.support.specs import FAITHFULNESS, LABEL, RATING, REASONING, SIMPLE, any_spec, chat, mapped, spec_of

REQUIRED = {"required": True}
BOTH = {"pass": "pass", "fail": "fail"}


def field(**properties):
    return spec_of(outputs={"x": properties})


def with_example(reply, **outputs):
    messages = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": reply}]
    return spec_of([*messages, {"role": "user", "content": "{{ a }}"}], outputs or {"label": LABEL})


FIXABLE = [
    (with_example('{"why": "so", "label": "pass"}'), "warning", "prompt_template[1].content", '"why", which'),
    (spec_of("{{ a }} {{ other }}", inputs={"a": REQUIRED}), "warning", "inputs.other", "not declared"),
    (spec_of(inputs={"answer": {}, "zzz": {}}), "warning", "inputs.zzz", "No message uses"),
    (spec_of("{{ anwser }}", inputs={"answer": REQUIRED}), "warning", "inputs.anwser", 'mean "answer"'),
    (mapped(LABEL, {"pass": "pass"}), "warning", "output_fields.label.transform.value_map", '"fail" has no entry'),
    (mapped(LABEL, {**BOTH, "maybe": "fail"}), "warning", "output_fields.label.transform.value_map.maybe", "never"),
    (mapped(LABEL, {"pass": "pass", "fail": "pass"}), "warning", "output_fields.label.choices", 'leads to "fail"'),
    (field(type="string", choices=["Yes", "yes", "no"]), "warning", "output_fields.x.choices", "case"),
    (field(type="integer", minimum=5, maximum=1), "error", "output_fields.x.minimum", "above the maximum"),
    (field(type="string", minimum=1), "warning", "output_fields.x.minimum", "has no minimum"),
    (field(**RATING, default=9), "error", "output_fields.x.default", "out of range"),
    (field(type="string", enum=["a", "b"]), "warning", "output_fields.x.enum", 'mean "choices"'),
    (spec_of("Judge {answer}"), "warning", "prompt_template", "{{ answer }}"),
    (spec_of(chat("s", '{{ a }}\nReply {{"label": "pass"}}')), "error", "prompt_template[1].content", "line 2: double"),
    (spec_of(outputs={"label": LABEL, "reasoning": REASONING}), "note", "output_fields.label", "before"),
    (spec_of([{"role": "system", "content": "{{ a }}"}]), "warning", "prompt_template", "from the user"),
]


@pytest.mark.parametrize(("spec", "severity", "place", "words"), FIXABLE, ids=[case[3] for case in FIXABLE])
def test_each_mistake_is_placed_explained_and_corrected_by_its_fix(spec, severity, place, words):
    (problem,) = find_problems(spec)
    assert (problem.severity, problem.place) == (severity, place)
    assert words in problem.reason
    assert find_problems(problem.fix.edit(spec)) == []


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        (with_example('So: {"label": "unsure"}'), '"unsure" is not one of'),
        (with_example('{"n": 7}', n=RATING), "out of range"),
        (with_example('{"n": 4}', n=RATING, label=LABEL), 'lacks "label"'),
    ],
)
def test_a_worked_example_that_no_longer_fits_the_fields_is_a_problem(spec, words):
    (problem,) = find_problems(spec)
    assert (problem.title, words in problem.reason) == ("Message 2", True)


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("{{{x}}}", "ex"),
        ("{{{ user.name }}} {{{Input Column}}}", "Ada in"),
        ("{user.name}", "Ada"),
        ("{user[name]}", "Ada"),
        ("${user['name']}", "Ada"),
        ("{x!r}", "ex"),
        ("{score:.2f}", "0.46"),
        ("{score:.0%}", "46%"),
        ("{n:,}", "1,234"),
        ("{{Input Column}}", "in"),
        ("{{ user-query }}", "why"),
        ("{{ user.full-name }}", "Ada L"),
        ("{% raw %}{{{x}}}{% endraw %} {{{x}}}", "{{{x}}} ex"),
    ],
)
def test_another_languages_placeholder_has_a_fix_that_reads_its_column(written, sent):
    row = {
        "x": "ex",
        "n": "1234",
        "user": {"name": "Ada", "full-name": "Ada L"},
        "score": "0.456",
        "Input Column": "in",
        "user-query": "why",
    }
    (problem,) = find_problems(spec := spec_of(written))
    fixed = problem.fix.edit(spec)
    (message,) = Prompt(fixed).messages(map_columns(fixed, list(row), {}).inputs(row))
    assert (message["content"].partition("\n")[0], find_problems(fixed)) == (sent, [])


def test_a_declared_input_is_renamed_with_its_placeholder():
    spec = spec_of("{{ user-query }}", inputs={"user-query": REQUIRED})
    assert find_problems(spec)[0].fix.edit(spec) == spec_of("{{ user_query }}", inputs={"user_query": REQUIRED})


@pytest.mark.parametrize(
    "text",
    [
        "{{ n-1 }}",
        "{{ n - m }}",
        "{{ n-m }}",
        "{{ not n }}",
        "{{ n.end-n.start }}",
        "{color:red}",
        "{n:1}",
        '{"a": {"b": 1}}',
    ],
)
def test_sound_jinja_and_other_braces_are_no_placeholders(text):
    assert find_problems(spec_of(text + "{{ n }}{{ m }}", inputs={"n": {}, "m": {}})) == []


def test_jinja_beyond_fiddlers_is_no_problem_and_only_a_note_for_the_export():
    spec = spec_of(chat("{{ answer }}", "{{ answer | upper }}"))
    assert (find_problems(spec), [note.title for note in portability_notes(spec)]) == ([], ["Message 2"])


@pytest.mark.parametrize(
    ("faulty", "fixed"),
    [
        ('{{ doc.text }} Reply {{"label": "pass"}}', '{{ doc.text }} Reply {"label": "pass"}'),
        ('{{"a": {{"b": {{ x | trim }}}}}} {{ y[0] }}', '{"a": {"b": {{ x | trim }}}} {{ y[0] }}'),
        ('{{"a": "{{ doc.text }}", "b": {{}}}} }}', '{"a": "{{ doc.text }}", "b": {}} }}'),
        ('{% raw %}{{"a": 1}}{% endraw %} {{"b": 2}}', '{% raw %}{{"a": 1}}{% endraw %} {"b": 2}'),
        ('{{"a": 1}} and a half-typed {{ ans', '{"a": 1} and a half-typed {{ ans'),
        ("{x} {{ '{x}' }} {# {x} #}", "{{ x }} {{ '{x}' }} {# {x} #}"),
    ],
)
def test_a_fix_for_braces_changes_only_the_faulty_ones(faulty, fixed):
    (problem,) = find_problems(spec_of(faulty))
    assert problem.fix.edit(spec_of(faulty)).prompt_template == fixed


@pytest.mark.parametrize(
    ("source", "blamed"),
    [
        ("{{ a }} then {{ ans and more prose\nwith {{ b }}", "{{ ans"),
        ("It's {{ a }}\n{{ two words }} isn't", "{{ two words }}"),
        ("{% for d in docs %}{% if d %}\n{{ d }}{% endif %}\n{{ a }}", "{% for d in docs %}"),
        ("{{ a }}{% endif %}", "{% endif %}"),
        ("{{ a | trim }}\n{{ a }} {{ b | nosuch }}", "{{ b | nosuch }}"),
        ("{{ a }} {# open", "{#"),
    ],
)
def test_an_error_is_pinned_to_its_tag(source, blamed):
    (problem,) = find_problems(spec_of(source))
    assert [source[start:end] for start, end in problem.spans] == [blamed]


def test_all_errors_come_at_once():
    outputs = {
        "a": {**LABEL, "transform": {"source_field": "nowhere", "value_map": {}}},
        "b": {**LABEL, "transform": {"source_field": "said", "value_map": {"pass": "pass", "fail": 7}}},
        "c": {"type": "number", "minimum": 2, "maximum": 1},
    }
    problems = find_problems(spec_of("{{ open", outputs, llm_response_fields={"said": LABEL}))
    assert {problem.place for problem in problems if problem.severity == "error"} == {
        "prompt_template",
        "output_fields.a.transform.source_field",
        "output_fields.b.transform.value_map.fail",
        "output_fields.c.minimum",
        "output_fields.c",
    }


def test_a_transform_needs_response_fields():
    (problem,) = find_problems(spec_of(outputs=FAITHFULNESS.output_fields))
    assert (problem.severity, "llm_response_fields" in problem.reason) == ("error", True)


@pytest.mark.parametrize("spec", [SIMPLE, FAITHFULNESS, *map(starter_spec, starter_names())])
def test_a_sound_spec_shows_no_noise(spec):
    assert find_problems(spec) == []


@given(any_spec)
def test_any_spec_can_be_checked_and_every_fix_changes_it(spec):
    for problem in find_problems(spec):
        assert problem.fix is None or repr(problem.fix.edit(spec)) != repr(spec)
