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
        ("CustomJudge(ELSEWHERE, {})", "not defined in this file"),
        ("a0='x'\n" + "".join(f"a{n + 1}=a{n}+a{n}\n" for n in range(40)) + "CustomJudge(a40, {})", "over the limit"),
        ("print(", "not valid Python"),
        ('{"prompt_template": "x",\n "output_fields": {"a": {"type": "text"}}}', "output_fields.a.type"),
        ('{"prompt_template": "x",\n,}', "Line 2"),
        (json.dumps({"prompt_template": "x" * 2_000_001, "output_fields": {}}), "2 MB"),
        (json.dumps({"prompt_template": "x", "output_fields": {f"f{n}": LABEL for n in range(201)}}), "limit is 200"),
    ],
    ids=range(9),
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
    assert (imported.choose("plain"), len(imported.notes)) == (EXPECTED, 1)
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
