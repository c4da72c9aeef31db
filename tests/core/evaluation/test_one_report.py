"""Python, the commands and the page's functions give one report, and one list of runs."""

import functools

import pandas as pd
import pytest

import judge_workbench
from judge_workbench.drafts import edits
from judge_workbench.errors import WorkbenchError
from judge_workbench.evaluation.report import evaluate_run
from judge_workbench.improve.examples import Correction, add_examples
from tests.support.specs import FAIL, PASS, SIMPLE, chat, number_in, numbered_rows, spec_of
from tests.support.workspace import edit_spec, labels_of, rows_of, spec_on, split, store_rows

ROWS = [row | {"id": n, "gold": ("fail", "pass")[n % 2]} for n, row in enumerate(numbered_rows(40), 1)]
MISSED = (2, 4, 6, 8, 10, 12, 14, 40)  # by the first prompt. Row 40 is a test row


@pytest.fixture
def draft(workspace, provider):
    def answer(call):
        is_missed = number_in(call) in MISSED and "with care" not in call.text
        return (PASS if number_in(call) % 2 or is_missed else FAIL) | {"reasoning": f"about {number_in(call)}"}

    provider.answer = answer
    draft = spec_on(workspace, "mine", SIMPLE, split(workspace, store_rows(workspace, ROWS, key="id"), range(37, 41)))
    labels_of(workspace, "mine").take_column("gold")
    return draft


@pytest.fixture
def flags(provider):
    return ["--model", "server/judge", "--api-base", provider.url]


@pytest.fixture
def evaluate(tmp_path, provider):
    def call(*arguments, **options):
        return judge_workbench.evaluate(
            *arguments, workspace=tmp_path, model="server/judge", api_base=provider.url, **options
        )

    return call


def swap_and_save(draft):
    for place, name in ((0, "for now"), (1, "pass"), (0, "fail")):
        key = draft.document.key_at("output_fields", "label", "choices", place)
        draft.change(functools.partial(edits.rename, key=key, name=name))
    draft.save()


def without_looks(data):
    return data | {"fields": {name: one | {"test_looks": None} for name, one in data["fields"].items()}}


@pytest.mark.parametrize(("least", "status"), [(0.75, 0), (0.81, 1)])
def test_python_the_command_and_the_page_agree(draft, workspace, cli, flags, evaluate, least, status):
    draft.change(lambda now: now.with_setup({"gates": {"min_accuracy": least}}))
    draft.save()
    report, printed = evaluate("mine"), cli("evaluate", "mine", *flags, "--json")
    in_app = evaluate_run(workspace, draft.judge, workspace.jobs.recent_runs()[0])
    assert without_looks(report.to_dict()) == without_looks(printed.json) == without_looks(in_app.to_dict())
    assert (printed.status, bool(report), in_app.passed) == (status, not status, not status)
    assert (isinstance(report, judge_workbench.Report), printed.json["fields"]["label"]["accuracy"]["value"]) == (
        True,
        0.8,
    )


def test_a_row_with_no_verdict_keeps_a_report_from_passing(draft, provider, evaluate, caplog):
    provider.answer = lambda call: "prose" if number_in(call) == 1 else PASS
    report = evaluate("mine")
    first = report.to_frame().iloc[0]
    assert (report.passed, first["label_left_out"], "JSON" in first["error"]) == (False, "failed", True)
    assert "1 error" in caplog.text


def test_a_disagreement_has_all_that_a_script_needs_and_is_never_a_test_row(draft, workspace, evaluate):
    labels = labels_of(workspace, "mine")
    labels.put_note(rows_of(labels)[1], "tester", "It is rude.")
    found = evaluate("mine").to_dict()["fields"]["label"]["disagreements"]
    assert [one["key"] for one in found] == [str(number) for number in MISSED[:-1]]
    assert found[0] == {
        "row": 2,
        "key": "2",
        "label": "fail",
        "verdict": "pass",
        "inputs": {"answer": ROWS[1]["answer"]},
        "reason": "about 2",
        "note": "It is rude.",
    }


def test_the_frame_has_a_line_for_each_row_that_may_be_seen(draft, evaluate):
    frame = evaluate("mine").to_frame()
    assert frame.loc[frame["label_verdict"] != frame["label_labelled"], "id"].tolist() == list(MISSED)
    assert frame["split"].value_counts().to_dict() == {"development": 36, "test": 4}
    assert len(evaluate("mine", on="development").to_frame()) == 36


def test_a_dataframe_is_measured_by_one_of_its_columns(draft, evaluate):
    rows = pd.DataFrame({"text": [row["answer"] for row in ROWS[:4]], "key": list("abcd"), "bad": [0, 1, None, 1]})
    rows = rows.set_index("key")
    report = evaluate("mine", rows, columns={"answer": "text"}, expect={"label": "bad"}, words={1: "fail", 0: "pass"})
    found = report.to_dict()["fields"]["label"]
    assert (found["n"], found["unlabelled"], found["counts"]["failing"], found["counts"]["caught"]) == (3, 1, 2, 0)
    assert report.to_frame()["key"].tolist() == list("abcd")


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"min_kapa": 0.5}, TypeError, "min_kappa"),
        ({"min_accuracy": 90}, WorkbenchError, "write 0.9"),
        ({"limit": 0}, WorkbenchError, "above 0"),
        ({"on": "tests"}, WorkbenchError, "development"),
        ({"rows": [{"answer": "a"}]}, WorkbenchError, "DataFrame"),
        ({"expect": {"label": "id"}}, WorkbenchError, "words="),
    ],
)
def test_a_bad_keyword_is_refused_before_any_call(draft, evaluate, provider, options, error, words):
    with pytest.raises(error, match=words):
        evaluate("mine", **options)
    assert provider.calls == []


def test_runs_lists_and_compares_through_a_rename(draft, workspace, cli, flags):
    cli("run", "mine", *flags)
    edit_spec(draft, lambda _: spec_of(chat("Judge it with care.")))
    draft.save()
    cli("run", "mine", *flags)
    draft.change(lambda now: edits.rename(now, now.key_at("output_fields", "label", "choices", 0), "good"))
    draft.save()
    listed = cli("runs", "mine", "--json").json["runs"]
    assert [(run["run"], run["fields"]["label"]["accuracy"]) for run in listed] == [(2, 1), (1, 0.8)]
    assert "12 of 20" in cli("runs", "mine").out
    found = cli("runs", "mine", "--compare", 1, 2, "--json").json["comparison"]["label"]
    assert (found["outcome"], found["fixed"], found["fixed_keys"]) == ("better", 8, [str(n) for n in MISSED[:-1]])
    printed = cli("runs", "mine", "--compare", 2, 1).out
    assert ("made the judge worse" in printed, "with care" in printed) == (True, True)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [(["mine"], 0, "has not been run"), (["mine", "--compare", 1, 2], 2, "no run 1"), (["other"], 2, "saved spec")],
)
def test_runs_says_what_is_missing(draft, cli, arguments, status, words):
    outcome = cli("runs", *arguments)
    assert (outcome.status, words in outcome.err, outcome.out) == (status, True, "")


def test_runs_keeps_a_swap_while_the_draft_and_the_file_have_both_changed(draft, workspace, cli, flags):
    cli("run", "mine", *flags)
    swap_and_save(draft)
    workspace.files.write("mine", (saved := draft.text).replace("Judge it.", "Pulled."))
    draft.change(lambda now: now.with_json(saved.replace("Judge it.", "Unsaved.")))
    assert cli("runs", "mine", "--json").json["runs"][0]["fields"]["label"]["accuracy"] == 0.8


def test_runs_takes_no_row_of_another_dataset_for_a_worked_example(draft, workspace, cli, flags):
    example = Correction({"answer": "an example"}, {}, {"label": "pass"}, "", row_key="2")
    draft.change(lambda now: add_examples(now, draft.dataset.id, [example]))
    draft.save()
    labels_of(workspace, "mine", dataset=store_rows(workspace, ROWS, "other", key="id")).take_column("gold")
    measured = cli("evaluate", "mine", "other", *flags, "--on", "test", "--json").json["fields"]["label"]
    listed = cli("runs", "mine", "--json").json["runs"][0]["fields"]["label"]
    assert (listed["on"], listed["n"]) == ("all", measured["test"]["n"] + measured["development"]["n"]) == ("all", 40)


def test_words_also_override_a_name_that_the_sets_own_words_lead_to(draft, workspace, evaluate):
    workspace.labels.put_words(draft.dataset, "mine/label", {"pass": "fine"})
    assert evaluate("mine", words={"FINE": "pass"}).to_dict()["fields"]["label"]["accuracy"]["value"] == 0.8


def test_the_frame_has_the_rows_that_a_cap_kept_from_being_run(draft, evaluate):
    report = evaluate("mine", max_cost=1e-9, price="1,1")
    assert (report.passed, report.to_frame()["label_left_out"].tolist()) == (False, ["not_run"] * 40)


def test_a_swap_with_no_passing_value_set_leaves_old_and_new_runs_with_the_same_failures(draft, workspace, cli, flags):
    labels = labels_of(workspace, "mine")
    labels.give(rows_of(labels)[0], "tester", "fail")
    cli("run", "mine", *flags)
    swap_and_save(draft)
    old = evaluate_run(workspace, draft.judge, workspace.jobs.recent_runs()[0]).to_dict()["fields"]["label"]
    new = cli("evaluate", "mine", *flags, "--json").json["fields"]["label"]
    assert (old["counts"]["failing"], new["counts"]["failing"]) == (19, 19)


def test_a_mistyped_workspace_is_refused_and_not_made(cli, tmp_path):
    with pytest.raises(WorkbenchError, match="typo"):
        judge_workbench.evaluate("mine", workspace=tmp_path / "typo")
    assert (cli("runs", "mine", "--workspace", "typo").status, (tmp_path / "typo").exists()) == (2, False)


def test_runs_says_why_it_has_no_figures_after_expect(workspace, cli, flags):
    spec_on(workspace, "mine", SIMPLE, store_rows(workspace, ROWS))
    cli("evaluate", "mine", *flags, "--expect", "label=gold")
    assert "labels import" in cli("runs", "mine").err


def test_cached_calls_cost_what_the_corrected_price_says(draft, cli, flags):
    costs = [cli("run", "mine", *flags, "--price", price).records[0]["cost"] for price in ("1,1", "10,10")]
    assert costs == pytest.approx([0.00012, 0.0012])
    assert cli("runs", "mine", "--json").json["runs"][0]["cost_per_1000"] == pytest.approx(1.2)
