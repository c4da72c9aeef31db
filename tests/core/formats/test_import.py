import json

import pytest

from judge_workbench import WorkbenchError
from judge_workbench.formats.diff import spec_changes
from judge_workbench.formats.importing import import_specs
from judge_workbench.spec import edits
from judge_workbench.spec.check import find_problems
from tests.support.specs import FAITHFULNESS, LABEL, spec_of

OUTPUTS = "{'label': {'type': 'string', 'choices': CHOICES}}"
CONSTANTS = "CHOICES = ['pass', 'fail']\nPROMPT = textwrap.dedent('  Judge ') + '{{ answer }}'\n"
EXPECTED = spec_of("Judge {{ answer }}", {"label": LABEL})


@pytest.mark.parametrize(
    "call",
    [
        f"spec = CustomJudgeSpec(prompt_template=PROMPT, output_fields={OUTPUTS})",
        f"def make():\n    return fe.CustomJudge(PROMPT, {OUTPUTS}, model=os.environ['M'])",
        f"s = CustomJudgeSpec(prompt_template=PROMPT, output_fields={OUTPUTS})\nCustomJudge(prompt_spec=s, model='m')",
    ],
)
def test_constants_are_followed_and_nothing_is_run(call, tmp_path):
    marker = tmp_path / "ran"
    assert import_specs(f"open({str(marker)!r}, 'w')\n{CONSTANTS}{call}").choose(None) == EXPECTED
    assert not marker.exists()


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("\nCustomJudge(load(), {})", "Line 2: `load\\(\\)` would have to be run"),
        ("P = 'a'\nP += 'b'\nCustomJudge(P, {})", "Line 3: P is not a constant"),
        ("try:\n from a import P\nexcept ImportError:\n P = 'b'\nCustomJudge(P, {})", "P is not a constant"),
        ("CustomJudge('p', {})\n" * 201, "over 200 judges"),
        ("CustomJudge(ELSEWHERE, {})", "not defined in this file"),
        ("a0='x'\n" + "".join(f"a{n + 1}=a{n}+a{n}\n" for n in range(40)) + "CustomJudge(a40, {})", "over the limit"),
        ("CustomJudge(", "not valid Python"),
        ('{"prompt_template": "x",\n "output_fields": {"a": {"type": "text"}}}', "output_fields.a.type"),
        ('{"prompt_template": "x",\n,}', "Line 2"),
        (json.dumps({"prompt_template": "x" * 2_000_001, "output_fields": {}}), "2 MB"),
        (json.dumps({"prompt_template": "x", "output_fields": {f"f{n}": LABEL for n in range(201)}}), "limit is 200"),
    ],
    ids=range(11),
)
def test_anything_else_is_refused_with_its_place(source, words):
    with pytest.raises(WorkbenchError, match=words):
        import_specs(source).choose(None)


def test_a_spec_copied_with_its_code_fence_is_read():
    assert import_specs(f"```json\n{EXPECTED.model_dump_json()}\n```\n").choose(None) == EXPECTED


def test_a_notebook_with_several_judges_gives_a_choice():
    sources = ["%pip install x\n" + CONSTANTS, f"one = CustomJudge(PROMPT, {OUTPUTS})", "\ntwo = CustomJudge(f(), {})"]
    cells = [{"cell_type": "code", "source": source.splitlines(True)} for source in sources]
    imported = import_specs(json.dumps({"cells": cells}), "n.ipynb")
    assert imported.choose("one") == EXPECTED
    assert imported.refused["two"].startswith("Cell 3, line 2")
    with pytest.raises(WorkbenchError, match='"one", "two"'):
        imported.choose(None)


def test_specs_that_are_plain_dicts_are_found_in_a_notebook():
    sources = [
        CONSTANTS + "def ask(plain): return plain",
        f"plain = {{'prompt_template': PROMPT, 'output_fields': {OUTPUTS}}}\nCustomJudge(prompt_spec=plain, model='m')",
        "changed = {**plain, 'prompt_template': 'Again {{ answer }}'}\npost(json={'prompt_spec': changed})",
        f"older = dict(input_fields={{'answer': {{}}}}, output_fields={OUTPUTS})",
        "computed = {'prompt_template': PROMPT, 'output_fields': frame.fields()}",
        f"later = {{'prompt_template': 'x', 'output_fields': {OUTPUTS}}}\nlater['prompt_template'] = 'y'",
    ]
    imported = import_specs(json.dumps({"cells": [{"cell_type": "code", "source": s} for s in sources]}), "n.ipynb")
    assert (list(imported.judges), list(imported.refused)) == (["plain", "changed", "older"], ["computed", "later"])
    assert (imported.choose("plain"), sum("older format" in note for note in imported.notes)) == (EXPECTED, 1)
    assert imported.choose("changed") == spec_of("Again {{ answer }}", {"label": LABEL})


def test_the_older_format_is_converted_with_a_note():
    older = {"instruction": "Use {{ care }}", "input_fields": {"the text": {}}, "output_fields": {"label": LABEL}}
    imported = import_specs(json.dumps(older))
    spec = imported.choose(None)
    assert spec.inputs == {"the_text": {"required": True}}
    assert [problem for problem in find_problems(spec) if problem.severity != "note"] == []
    assert "wording" in imported.notes[0]


def test_a_diff_names_the_part_and_marks_the_words():
    edited = edits.chain(
        edits.put(("prompt_template", 0, "content"), "Judge strict faithfulness."),
        edits.put(("output_fields", "label", "transform", "value_map", "faithful"), "no"),
    )(FAITHFULNESS)
    found = {c.part: [s for s in c.spans() if s[0] != "same" and s[1]] for c in spec_changes(FAITHFULNESS, edited)}
    assert found == {"Message 1": [("added", " strict")], 'Output "label"': [("removed", "yes"), ("added", "no")]}


BUILT = f"{CONSTANTS}spec = CustomJudgeSpec(prompt_template=PROMPT, output_fields={OUTPUTS})\n"


def test_each_function_has_its_own_locals():
    make = "def {0}():\n    prompt = '{0} '\n    prompt = prompt + PROMPT\n    return CustomJudge(prompt, {1})\n"
    other = "def other(PROMPT):\n    prompt = load()\n    prompt += PROMPT\n"
    imported = import_specs(CONSTANTS + make.format("one", OUTPUTS) + make.format("two", OUTPUTS) + other)
    assert [spec.prompt_template for spec in imported.judges.values()] == [
        "one Judge {{ answer }}",
        "two Judge {{ answer }}",
    ]
    assert (imported.refused, imported.notes) == ({}, [])


@pytest.mark.parametrize(
    ("source", "doubts"),
    [
        (f"settings = dict(model=os.environ['M'])\nCustomJudge(PROMPT, {OUTPUTS}, **settings)", 0),
        (
            f"s = {{'model': m(), 'prompt_template': PROMPT, 'output_fields': {OUTPUTS}}}\nCustomJudge(**s)",
            0,
        ),
        (f"parts = {{'output_fields': {OUTPUTS}}}\nCustomJudgeSpec(prompt_template=PROMPT, **parts)", 0),
        (f"def make(**settings):\n    return CustomJudge(PROMPT, {OUTPUTS}, **settings)", 1),
    ],
)
def test_settings_may_be_unpacked(source, doubts):
    imported = import_specs(CONSTANTS + source)
    assert (imported.choose(None), sum("**settings" in note for note in imported.notes)) == (EXPECTED, doubts)
    assert any('"model"' in note for note in imported.notes) == ("model" in source)


@pytest.mark.parametrize(
    "change",
    [
        "spec.prompt_template += ' More.'",
        "spec.output_fields['label']['choices'].append('unsure')",
        "del spec.output_fields['label']",
        "setattr(spec, part, value)",
        "fields = spec.output_fields; fields['x'] = 1",
        "for name, field in spec.output_fields.items(): field['title'] = name",
        "for one in (spec, other): one.inputs = {}",
        "first, *rest = spec.prompt_template; first['content'] = ''",
        "def later(): spec.inputs = {}",
    ],
)
def test_a_spec_that_is_changed_after_it_is_built_is_refused(change):
    with pytest.raises(WorkbenchError, match="Line 3: the spec is changed on line 4"):
        import_specs(BUILT + change)


@pytest.mark.parametrize("holder", ["judge = {}", "self.judge = {}", "judge = [{}]"])
def test_a_judge_may_be_given_another_model_but_not_another_prompt(holder):
    built = (
        CONSTANTS
        + holder.format(f"CustomJudge(PROMPT, {OUTPUTS})")
        + "\n"
        + holder.split()[0]
        + "[0]" * ("[" in holder)
    )
    assert import_specs(f"{built}.model = 'm'").choose(None) == EXPECTED
    with pytest.raises(WorkbenchError, match="changed on line 4"):
        import_specs(f"{built}.prompt_template = 'p'")


@pytest.mark.parametrize(
    "change",
    [
        "tighten(spec)",
        "other = tighten(spec)",
        "add_to(spec.output_fields)",
        "add_to(CHOICES)",
        "other = spec | more",
        "other = dict(spec, inputs={})",
        "spec = tighten(spec)",
        "other = spec.model_copy(update=load())",
        "make().inputs = s.inputs = {}",
    ],
)
def test_a_change_that_only_running_would_show_gets_a_note(change):
    assert [note[:24] for note in import_specs(BUILT + change).notes] == ["Line 4 may change a spec"]
    assert import_specs(BUILT + "print(spec)\nCustomJudge(prompt_spec=spec)").notes == []


@pytest.mark.parametrize("source", [BUILT + "spec = spec", BUILT.strip()])
def test_a_changed_copy_takes_the_specs_place(source):
    imported = import_specs(source + ".model_copy(update={'prompt_template': PROMPT + '!'})")
    assert (imported.choose(None).prompt_template, imported.notes) == ("Judge {{ answer }}!", [])
