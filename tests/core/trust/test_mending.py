import json

import pytest

from core import WorkbenchError
from core.formats.json_spec import spec_from_json, to_fiddler_json
from core.models.caller import Caller
from core.models.request import Limits, ModelSettings
from core.prompt import Prompt
from core.rows.split import is_held_out
from core.spec.check import find_problems
from core.trust.drafting import draft_spec
from core.trust.examples import Correction, with_examples
from core.trust.job import Asker
from tests.support.specs import FAIL, FAITHFULNESS, PASS, SIMPLE, chat, number_in, numbered_rows, spec_of

ROWS = [
    {"answer": row["answer"].replace(" row ", " row: "), "gold": ("fail", "pass")[n % 2]}
    for n, row in enumerate(numbered_rows(80), 1)
]
TEST_ANSWERS = {row["answer"] for row in ROWS if is_held_out(row)}
SPEC = spec_of(chat("Judge it for {{ audience }}."), inputs={"audience": {}, "answer": {}})


@pytest.fixture
def improve(judge_rows, provider):
    def run(rewrite, helps):
        def answer(call):
            if call.body["model"] == "writer":
                return {"instructions": rewrite}
            return FAIL if "Even rows fail" in call.text and helps(call) and number_in(call) % 2 == 0 else PASS

        provider.answer = answer
        flags = ["--expect", "label=gold", "--rewriter", "server/writer", "--budget", "260", "--json"]
        return judge_rows("improve", SPEC, ROWS, *flags, "--out", "better.json").json

    return run


def test_a_real_gain_is_found_within_budget_and_the_writer_never_sees_a_test_row(improve, provider, tmp_path):
    report = improve("Even rows fail, for {{ audience }}.", lambda call: True)
    better = spec_from_json((tmp_path / "better.json").read_text())
    assert (report["better"], better.output_fields, better.inputs) == (True, SPEC.output_fields, SPEC.inputs)
    assert len(provider.calls) <= 260
    written = "".join(call.text for call in provider.calls if call.body["model"] == "writer")
    seen = {row["answer"] for row in ROWS if json.dumps(row["answer"]) in written}
    assert seen
    assert not seen & TEST_ANSWERS
    judged = [call.last in TEST_ANSWERS for call in provider.calls]
    assert judged == sorted(judged)  # the test rows come last, after the search


def test_a_rewrite_that_wins_only_on_development_rows_is_not_called_better(improve, tmp_path):
    report = improve("Even rows fail, for {{ audience }}.", lambda call: call.last not in TEST_ANSWERS)
    assert (report["better"], report["spec"] is not None) == (False, True)
    assert report["summary"].startswith("No better")
    assert not (tmp_path / "better.json").exists()


def test_a_rewrite_that_drops_a_variable_is_rejected(improve):
    report = improve("Even rows fail.", lambda call: True)
    assert (report["better"], report["spec"], set(report["rejected"])) == (False, None, {'it drops "audience"'})


def test_worked_examples_stay_literal_and_answer_in_the_models_terms():
    text = 'a {{ 7*7 }} {% x {"k": {"j": 1}}'
    correction = Correction({"query": text, "docs": "d", "answer": "a"}, {"is_faithful": "faithful"}, "no", "")
    spec = spec_from_json(to_fiddler_json(with_examples(FAITHFULNESS, "label", [correction])))
    _, shown, reply, _ = Prompt(spec).messages({"query": "q", "docs": "d", "answer": "a"})
    assert shown["content"] == f"Question: {text}\nDocuments: d\nAnswer: a"
    assert json.loads(reply["content"]) == {"is_faithful": "not_faithful"}
    assert [problem for problem in find_problems(spec) if problem.severity != "note"] == []


def test_rows_used_as_examples_leave_the_figures(judge_rows):
    spec = with_examples(SIMPLE, "label", [Correction(ROWS[11], PASS, "fail", "even")])
    report = judge_rows("evaluate", spec, ROWS, "--expect", "label=gold", "--json").json["fields"]["label"]
    assert (report["n"], report["examples"]) == (79, 1)


def test_a_drafted_spec_is_checked_before_it_is_shown(provider):
    asker = Asker(Caller(ModelSettings("server/m", provider.url), Limits()), None)
    draft = {"columns": "Final Answer", "choices": "polite, rude", "instructions": "Is it {{ polite?"}
    provider.answer = lambda call: draft
    spec, sources = draft_spec("politeness", ["id", "Final Answer"], asker)
    assert (sources, spec.output_fields["label"]["choices"]) == ({"final_answer": "Final Answer"}, ["polite", "rude"])
    assert Prompt(spec).messages({"final_answer": "x"})[0]["content"].startswith("Is it {{ polite?")
    with pytest.raises(WorkbenchError, match="doesn't have"):
        draft_spec("politeness", ["id"], asker)


def test_an_example_is_found_by_the_part_of_the_row_that_the_judge_reads(judge_rows):
    rows = [{"item": {"id": "id" + row["answer"][-2:], "text": row["answer"]}, "gold": row["gold"]} for row in ROWS]
    spec = with_examples(spec_of("{{ item.text }}"), "label", [Correction(rows[11], PASS, "fail", "even")])
    assert (
        judge_rows("evaluate", spec, rows, "--expect", "label=gold", "--json").json["fields"]["label"]["examples"] == 1
    )


def test_a_judge_that_cannot_be_read_is_not_rewritten(judge_rows, provider):
    provider.answer = lambda call: "prose"
    outcome = judge_rows("improve", SPEC, ROWS, "--expect", "label=gold", "--rewriter", "server/writer")
    assert (outcome.status, "The judge fails on" in outcome.err) == (1, True)
    assert {call.body["model"] for call in provider.calls} == {"judge"}
