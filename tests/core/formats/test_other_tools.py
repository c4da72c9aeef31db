"""Judges that come as a plain prompt, or in the files of autoevals and promptfoo."""

import json

import pytest
from ruamel.yaml import YAML

from judge_workbench import WorkbenchError
from judge_workbench.formats.importing import import_specs
from judge_workbench.judge.reply.outputs import derive_outputs
from judge_workbench.spec.check import find_problems
from judge_workbench.spec.model import messages_of
from tests.support.specs import PASS

AUTOEVALS = """prompt: |-
  Is {{{output}}} a reply to {{user-query}}? Say one of {{__choices}}.
choice_scores:
  Yes: 1
  No: 0.0
  "Partly": .5
model: some-model
"""
PROMPTFOO = """prompts: ['Answer {{question}}']
assertionTemplates:
  kind: &kind {type: llm-rubric, value: Is kind, metric: Kind tone, threshold: 0.8}
defaultTest:
  assert:
    - $ref: '#/assertionTemplates/kind'
tests:
  - file://more.yaml
  - vars: {question: Why?}
    assert:
      - {type: contains, value: because}
      - *kind
      - type: assert-set
        assert:
          - {type: model-graded-closedqa, value: 'Answers {{question}}'}
          - {<<: *kind, type: not-llm-rubric, value: Apologises, metric: sorry}
      - {type: g-eval, value: [Is short, Is true]}
      - {type: llm-rubric, value: 'file://rubric.txt'}
  - options:
      rubricPrompt: |
        [{"role": "system", "content": "Rule: {{rubric}}"}, {"role": "user", "content": "{{output | dump}}"}]
    assert:
      - {type: llm-rubric, value: Rhymes}
"""


def texts(spec):
    return [message["content"] for message in messages_of(spec)]


@pytest.mark.parametrize("file_name", ["", "prompt", "prompt.txt", "Prompt.MD", "prompt.j2"])
@pytest.mark.parametrize(
    "prompt",
    [
        "Is it polite?\n\n{{ reply }}",
        "{{ reply }}\nIs it polite?",
        "[BEGIN]\n{{ reply }}",
        "Apply these\ntests:\n- Is it kind: {{ reply }}",
        "```\n{{ reply }}\n```\nLike this?\n```\nHi\n```",
        'Score = "high" if so, as output_fields says. {{ reply }}',
        "Task: judge\nText: {{ reply }}",
    ],
)
def test_a_plain_prompt_comes_in_as_it_stands(prompt, file_name):
    imported = import_specs(prompt.replace("\n", "\r\n") + "\r\n", file_name)
    spec = imported.choose(None)
    assert (texts(spec), spec.inputs, find_problems(spec)) == ([prompt], {"reply": {"required": True}}, [])
    assert "pass or fail" in imported.notes[0]


def test_a_list_of_messages_is_a_prompt_too():
    messages = [{"role": "system", "content": "Judge."}, {"role": "user", "content": "{{ a }}"}]
    assert import_specs(json.dumps(messages)).choose(None).prompt_template == messages


@pytest.mark.parametrize(
    ("text", "file_name", "words"),
    [
        ('{"prompt_template": "x",', "", "not valid JSON"),
        ("PROMPT = 'Judge {{ a }}'", "", "no CustomJudgeSpec"),
        ("prompt: a: b\nchoice_scores:", "", "Line 1: not valid YAML"),
        ("prompt: x\nchoice_scores: {A: high}", "", '"A" is not a number'),
        ("%YAML 1.3\n---\na: b", "a.yaml", "YAML"),
        ("- {type: llm-rubric, value: x, rubricPrompt: '{{ rubric | trim }}'}", "a.yaml", "by itself"),
        ("- {type: llm-rubric, value: x, rubricPrompt: '[{\"role\": {{ r }}}]'}", "a.yaml", "once it is rendered"),
        ('[{"role": "user", "content": [{"text": "x"}]}]', "", r"prompt_template\[0\].content"),
        ("name: x", "a.yaml", "neither"),
        ("tests:\n  - assert: [{type: equals}]", "", 'no assertion.*"equals"'),
        ("a,b\n1,2", "rows.csv", "holds no judge"),
        (" \n", "a.txt", "empty"),
    ],
)
def test_what_is_no_prompt_is_not_taken_for_one(text, file_name, words):
    with pytest.raises(WorkbenchError, match=words):
        import_specs(text, file_name)


@pytest.mark.parametrize("file_name", ["", "a.yaml", "A.YML", "a.txt"])
def test_the_scores_of_autoevals_become_a_value_map(file_name):
    imported = import_specs(AUTOEVALS, file_name)
    spec = imported.choose(None)
    assert texts(spec) == ['Is {{ output }} a reply to {{ user_query }}? Say one of ["Yes", "No", "Partly"].']
    scores = [derive_outputs(spec, {"reasoning": "", "choice": one})[0]["score"] for one in ("Yes", "No", "Partly")]
    assert (scores, find_problems(spec), imported.notes[1]) == (
        [1, 0, 0.5],
        [],
        "Not carried over: model (some-model).",
    )
    assert list(import_specs(AUTOEVALS + "use_cot: false").choose(None).llm_response_fields) == ["choice"]


@pytest.mark.parametrize("text", [PROMPTFOO, json.dumps(YAML(typ="safe").load(PROMPTFOO))])
def test_each_rubric_of_promptfoo_is_a_judge_and_the_rest_is_named(text):
    imported = import_specs(text)
    judges, notes = imported.judges, " ".join(imported.notes)
    assert list(judges) == ["Kind_tone", "rubric_2", "sorry", "rubric_4", "Kind_tone_2", "rubric_7"]
    assert [problem for spec in judges.values() for problem in find_problems(spec)] == []
    assert list(judges["rubric_2"].inputs) == ["question", "output"]
    assert derive_outputs(judges["sorry"], {"reasoning": "", "rubric": "pass"})[0]["label"] == "fail"
    assert "- Is short\n- Is true" in texts(judges["rubric_4"])[0]
    assert texts(judges["rubric_7"]) == ["Rule: Rhymes", "{{output | tojson}}"]
    assert texts(judges["Kind_tone_2"])[0] == "Rule: Is kind"
    assert "file://rubric.txt" in imported.refused["rubric_5"]
    assert [word for word in ('"threshold"', '"contains"', "more.yaml", "kept as it stands") if word not in notes] == []


@pytest.mark.parametrize(
    ("prompt", "last"),
    [("null", "<output>"), ("""'[{"role": "user", "content": {{ output | dump }}}]'""", "{{ output }}")],
)
def test_a_grading_prompt_may_be_null_or_dump_its_content(prompt, last):
    spec = import_specs(f"- type: llm-rubric\n  value: Kind\n  rubricPrompt: {prompt}").choose(None)
    assert texts(spec)[-1].startswith(last)


def test_aliases_that_multiply_are_read_once():
    sets = "".join(
        f"a{n + 1}: &a{n + 1} {{type: assert-set, assert: [*a{n}, *a{n}], <<: [*a{n}, *a{n}]}}\n" for n in range(60)
    )
    config = f"a0: &a0 {{type: llm-rubric, value: Kind}}\n{sets}defaultTest: {{assert: [*a60]}}"
    assert list(import_specs(config, "a.yaml").judges) == ["rubric_1"]


@pytest.mark.parametrize(
    ("file_name", "text", "reply"),
    [
        ("p.txt", "Polite? {{ output }}", PASS),
        ("a.yaml", AUTOEVALS, {"reasoning": "", "choice": "No"}),
        ("c.yaml:Kind_tone", PROMPTFOO, PASS),
    ],
)
def test_a_command_takes_each_as_its_spec(cli, provider, tmp_path, file_name, text, reply):
    (tmp_path / file_name.partition(":")[0]).write_text(text)
    (tmp_path / "rows.csv").write_text("Output,User-Query\nThanks,Why\n")
    provider.answer = lambda call: reply
    outcome = cli("run", file_name, "rows.csv", "--model", "server/m", "--api-base", provider.url)
    assert (outcome.status, "Thanks" in provider.calls[0].text) == (0, True)


@pytest.mark.parametrize("prompt", ["Is it polite?", "Polite? {answer}", "{{ answer }} {user.name}", "{{{answer}}}"])
def test_a_command_refuses_a_prompt_that_would_be_sent_without_its_row(cli, provider, tmp_path, prompt):
    (tmp_path / "p.txt").write_text(prompt)
    (tmp_path / "rows.csv").write_text("answer\nThanks\n")
    outcome = cli("run", "p.txt", "rows.csv", "--model", "server/m", "--api-base", provider.url)
    assert (outcome.status, "{{ " in outcome.err, provider.calls) == (2, True, [])
