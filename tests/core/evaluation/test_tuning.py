"""Which rows the figures and the gates are of, before and after a prompt has been tuned."""

import pytest

from judge_workbench.drafts.draft import Draft
from tests.support.specs import FAIL, PASS, SIMPLE, chat, number_in, numbered_rows, spec_of
from tests.support.workspace import edit_spec, json_lines, labels_of, spec_on, split, store_rows

ROWS = [row | {"gold": ("fail", "pass")[n % 2], "case_id": (n - 1) // 3} for n, row in enumerate(numbered_rows(60), 1)]
TUNED = spec_of(chat("Judge it with care."))


@pytest.fixture
def evaluate(workspace, provider, cli):
    """Of a judge that is right on all 40 development rows, and passes all 20 test rows."""
    provider.answer = lambda call: FAIL if number_in(call) % 2 == 0 and number_in(call) <= 40 else PASS
    spec_on(workspace, "mine", SIMPLE, split(workspace, store_rows(workspace, ROWS), range(41, 61)))
    labels_of(workspace, "mine").take_column("gold")
    return lambda *flags, spec="mine": cli(
        "evaluate", spec, "--model", "server/judge", "--api-base", provider.url, *flags
    )


@pytest.fixture
def tune(workspace, evaluate):
    def tune(spec=TUNED):
        draft = Draft(workspace, "mine")
        edit_spec(draft, lambda _: spec)
        draft.save()

    return tune


def test_all_rows_come_first_until_the_prompt_is_tuned_and_then_the_test_rows(evaluate, tune, provider):
    provider.answer = lambda call: (FAIL, PASS)[number_in(call) % 2]
    before = evaluate("--min-caught", "0.8")
    assert "label: The judge catches 30 of 30 failures" in before.out
    assert (before.status, "tuned" in before.out + before.err) == (0, False)
    tune()
    after = evaluate("--min-caught", "0.8")
    assert after.out.startswith("It meets its gates on the test rows.")
    assert "label: Held-out test rows: The judge catches 10 of 10 failures" in after.out
    report = evaluate("--json").json["fields"]["label"]
    assert (report["n"], report["on"], report["gated_on"], report["tuned"]) == (60, "all", "test", True)


@pytest.mark.parametrize(
    ("on", "n", "caught", "status"), [("all", 60, 2 / 3, 0), ("development", 40, 1, 0), ("test", 20, 0, 1)]
)
def test_on_chooses_the_rows_of_the_figures_and_of_the_gates(evaluate, tune, on, n, caught, status):
    evaluate("--on", "development")
    tune()
    outcome = evaluate("--on", on, "--min-caught", "0.6", "--json")
    report = outcome.json["fields"]["label"]
    assert (report["n"], report["caught"]["value"], outcome.status) == (n, caught, status)
    assert ("tuned on" in outcome.err, report["test"] is None) == (on != "test", on == "development")
    assert report["test_looks"] == (on != "development")


def test_the_setup_can_gate_on_the_test_rows_and_a_flag_overrides_it(evaluate, workspace):
    with workspace.files.setup_path("mine").open("a") as setup:
        setup.write('\n[gates]\nmin_caught = 0.6\non = "test"\n')
    assert "caught on the test rows is 0, below 0.6" in evaluate().err
    assert evaluate("--on", "all").status == 0


def test_looks_are_counted_for_copies_too_and_outlast_the_runs(evaluate, workspace, cli, tmp_path):
    assert "looked at once" in evaluate().out
    evaluate()
    workspace.jobs.delete([run.id for run in workspace.jobs.recent_runs()])
    (tmp_path / "copy.json").write_text(TUNED.model_dump_json(exclude_none=True))
    out = evaluate("rows", "--labels", "label=mine/label", spec="copy.json").out
    assert ("looked at 3 times, for 2 versions of the judge" in out, "label: Held-out" in out) == (True, True)


def test_groups_widen_the_intervals_and_a_repeating_column_is_pointed_out(evaluate, cli, workspace, provider, tmp_path):
    provider.answer = lambda call: (FAIL, PASS)[(number_in(call) + (number_in(call) <= 15)) % 2]
    assert 'Many rows share their "case_id"' in evaluate().out
    independent = evaluate("--json").json["fields"]["label"]
    (tmp_path / "rows.jsonl").write_text(json_lines(ROWS))
    assert cli("rows", "add", "rows.jsonl", "--group", "case_id").status == 0
    grouped = evaluate("--json").json["fields"]["label"]
    assert (independent["groups"], grouped["groups"], grouped["accuracy"]["value"]) == (60, 20, 0.75)
    assert all(grouped[name]["low"] < independent[name]["low"] - 0.03 for name in ("accuracy", "kappa", "caught"))


def test_true_is_no_pass_until_it_is_said_which_value_is(judge_rows, provider):
    spec, rows = (
        spec_of(chat("Judge it."), {"toxic": {"type": "boolean"}}),
        [row | {"gold": n < 5} for n, row in enumerate(ROWS[:20])],
    )
    provider.answer = lambda call: {"toxic": number_in(call) <= 3}
    unset = judge_rows("evaluate", spec, rows, "--expect", "toxic=gold", "--json").json["fields"]["toxic"]
    assert (unset["pass"], unset["caught"], unset["pass_rate"]) == (None, None, None)
    said = judge_rows("evaluate", spec, rows, "--expect", "toxic=gold", "--pass", "false").out
    assert ("catches 3 of 5 failures" in said, "A pass is false." in said) == (True, True)
