"""`report`: several judges on rows with no labels."""

import csv
import re
import shutil

import pandas as pd
import pytest
from scipy.stats import binomtest

import judge_workbench
from judge_workbench.drafts.draft import Draft
from judge_workbench.drafts.spec_list import create_spec
from judge_workbench.reports.of_drafts import likely_judges
from judge_workbench.spec.spec_files import STARTER_FOLDER
from judge_workbench.workspace import Workspace
from tests.support import weekly
from tests.support.provider import Completion, Status, wait_until
from tests.support.specs import LABEL, REASONING, chat, spec_of
from tests.support.weekly import JUDGES, change_setup, passing, week
from tests.support.workspace import commit, git, split, store_rows


def exact(count, n):
    interval = binomtest(count, n).proportion_ci()
    return pytest.approx({"value": count / n, "low": interval.low, "high": interval.high})


def test_the_rates_and_the_breakdown_equal_a_calculation_made_apart(report):
    found = report(rows := week(), "--by", "channel", "--json").json
    assert (found["rows"], found["all_pass"]) == (300, exact(len(passing(rows, *JUDGES)), 300))
    mistakes = {"handoff": (8 / 40, 6 / 60), "facts": (20 / 40, 0)}
    for name in JUDGES:
        figures = found["judges"][name]["label"]
        slices = {one: [row for row in rows if row["channel"] == one] for one in weekly.CHANNELS}
        assert figures["by"].keys() == slices.keys()
        for some, given in [(rows, figures), *((slices[one], figures["by"][one]) for one in slices)]:
            passes = len(passing(some, name))
            assert (given["n"], given["errors"], given["pass_rate"]) == (len(some), 0, exact(passes, len(some)))
            if name == "tone":
                assert given["corrected"] is None
                continue
            missed, alarms = mistakes[name]
            true_rate = min(1, (passes / len(some) - missed) / (1 - alarms - missed))
            assert given["corrected"]["value"] == pytest.approx(true_rate)
            assert given["corrected"]["low"] < true_rate <= given["corrected"]["high"]
    differing = {name: found["judges"][name]["label"]["by"]["sms"]["differs"] for name in JUDGES}
    assert differing == {"handoff": "lower", "facts": None, "tone": None}
    standings = [found["judges"][name]["label"]["standing"] for name in JUDGES]
    assert standings == ["meets its gates", "misses its gates", "not measured"]
    assert found["verdict"].endswith("most often. But your labels leave facts in doubt.")


def test_the_command_its_files_and_python_agree(report, provider, tmp_path):
    printed = report(rows := week(60), "--by", "channel", "--out", "r.html", "--out", "r.csv")
    in_python = judge_workbench.report(pd.DataFrame(rows), JUDGES, by="channel", api_base=provider.url)
    assert in_python.to_dict() == report(rows, "--by", "channel", "--json").json
    assert (in_python.passed, printed.status, len(provider.calls)) == (True, 0, 3 * 60 + 2 * 100)
    page = (tmp_path / "r.html").read_text()
    assert in_python.verdict.startswith(f"{len(passing(rows, *JUDGES)) / 60:.0%} of 60 rows pass every judge.")
    figures = re.findall(r"\d+% \(\d+% to [\d.]+%\)", printed.out)
    assert len(figures) == 6
    for text in (in_python.verdict, *figures, "facts misses its gates.", "tone is not measured."):
        assert (text in page, text in printed.out) == (True, True)
    with (tmp_path / "r.csv").open(encoding="utf-8-sig") as file:
        lines = list(csv.DictReader(file))
    frame = in_python.to_frame()
    assert list(frame.columns) == list(lines[0])
    for name in JUDGES:
        verdicts = ["pass" if passing([row], name) else "fail" for row in rows]
        assert [line[f"{name}_label"] for line in lines] == verdicts == list(frame[f"{name}_label"])
    assert list(frame["all_pass"]) == [bool(passing([row], *JUDGES)) for row in rows]


def test_each_judge_has_its_own_model_and_columns(report, provider, workspace):
    other = store_rows(workspace, [{"reply": "x"}], "replies")
    (draft := Draft(workspace, "tone")).use_dataset(other.id)
    draft.save()
    change_setup(workspace, "tone", {"columns": {"answer": "reply"}})
    found = report([{"answer": "fine", "reply": "breaks-tone breaks-handoff"}], "--json").json["judges"]
    assert [found[name]["label"]["pass_rate"]["value"] for name in ("handoff", "tone")] == [1, 0]
    assert {(call.messages[0]["content"].split()[1] + "-model") == call.body["model"] for call in provider.calls} == {
        True
    }


def test_adding_a_week_pays_for_that_week_and_asking_again_makes_no_run(report, provider, workspace, cli, tmp_path):
    store_rows(workspace, week(20), "traffic", key="id")
    assert ("260 calls" in report("traffic", "--dry-run").err, provider.calls) == (True, [])
    report("traffic")
    runs = len(workspace.jobs.recent_runs())
    assert ("judged already" in report("traffic").err, len(workspace.jobs.recent_runs())) == (True, runs)
    store_rows(workspace, week(10, first=21), "traffic", appends=True)
    assert (report("traffic", "--json").json["rows"], len(provider.calls)) == (30, 260 + 30)


def test_rows_that_a_judge_is_aligned_on_are_run_once(report, provider, workspace):
    found = report("aligned", "--json", judges=["handoff"]).json["judges"]["handoff"]["label"]
    assert (found["corrected"]["value"], len(workspace.jobs.recent_runs())) == (pytest.approx(0.6), 1)


def test_one_cap_covers_every_judge_also_after_a_resume(report, provider):
    provider.answer = lambda call: Completion('{"reasoning": "r", "label": "pass"}', tokens=(10, 100))
    priced = ["--price", "0,100", "--max-tokens", "100", "--json"]  # a cent for each call
    for _ in range(2):
        stopped = report(week(20), *priced, "--max-cost", "2.3")
        assert (stopped.status, 225 <= len(provider.calls) <= 230, "cap of $2.30" in stopped.err) == (1, True, True)
    assert [stopped.json["judges"]["tone"]["label"][count] for count in ("n", "missing")] == [0, 20]
    assert (report(week(20), *priced, "--max-cost", "3").status, len(provider.calls)) == (0, 260)


def test_a_stop_of_any_of_the_jobs_stops_them_all_and_the_earlier_file_is_kept(report, provider, workspace, tmp_path):
    def answer(call):
        if len(provider.calls) == 120:
            with Workspace(tmp_path) as other:
                other.jobs.request_first_stop(other.running_jobs()[-1].id)
                wait_until(lambda: other.running_jobs()[0].activity.has_stopped)
        return weekly.answer(call)

    provider.answer = answer
    (tmp_path / "r.html").write_text("last week")
    stopped = report(week(20), "--out", "r.html", "--concurrency", "1")
    assert (stopped.status, len(provider.calls), workspace.running_jobs()) == (1, 120, [])
    assert ((tmp_path / "r.html").read_text(), (tmp_path / "r.partial.html").exists()) == ("last week", True)
    provider.answer = weekly.answer
    assert (report(week(20)).status, len(provider.calls)) == (0, 260)


def test_an_error_is_counted_and_never_passes(report, provider):
    rows = [{"answer": f"{'garbles-tone' if number < 3 else 'fine'} {number}"} for number in range(10)]
    outcome = report(rows, "--json", "--min-pass", "0.8", judges=["tone", "handoff"])
    tone = outcome.json["judges"]["tone"]["label"]
    assert (tone["n"], tone["errors"], outcome.json["all_pass"]["value"], outcome.status) == (7, 3, 0.7, 1)
    assert outcome.json["missed_gates"] == [
        "tone: The pass rate is 0.7, with 3 rows that got no verdict counted as failing, below 0.8."
    ]
    assert "tone: the first error, on row 1: " in outcome.err
    assert (report(rows, judges=["tone"]).status, report(rows, "--min-pass", "0.1", judges=["tone"]).status) == (1, 1)
    provider.answer, before = lambda _: weekly.PASS, len(provider.calls)
    assert (report(rows, judges=["tone", "handoff"]).status, len(provider.calls) - before) == (0, 3)


@pytest.mark.parametrize(
    ("name", "least", "status"), [("facts", 0.6, 0), ("facts", 0.61, 1), ("tone", 0.8, 0), ("tone", 0.81, 1)]
)
def test_the_gate_goes_by_the_corrected_rate_where_there_is_one(report, name, least, status):
    rows = [{"answer": f"{'breaks-facts breaks-tone' * (number < 10)} {number}"} for number in range(50)]
    assert report(rows, "--min-pass", least, judges=[name]).status == status


def test_no_gate_is_met_while_the_labelled_rows_have_no_verdicts(report, provider):
    provider.answer = lambda call: "no verdict" if "Old" in call.last else weekly.PASS
    outcome = report(week(10), "--min-pass", "0.5", judges=["facts"])
    assert (outcome.status, "100 labelled rows got no verdict" in outcome.err) == (1, True)


def test_no_gate_is_met_by_a_judge_that_guesses_or_whose_rate_is_beyond_correction(report, provider):
    rows = [{"answer": f"{'breaks-facts' * (number >= 100)} {number}"} for number in range(400)]
    outcome = report(rows, "--min-pass", "0.2", judges=["facts"])
    assert (outcome.status, "passes fewer of these rows than of those labelled as failing" in outcome.err) == (1, True)
    provider.answer = lambda _: weekly.PASS
    outcome = report(week(10), "--min-pass", "0.5", judges=["handoff"])
    assert (outcome.status, "no better than guessing" in outcome.err) == (1, True)


def test_no_gate_is_met_where_a_judges_labelled_rows_are_not_there(report, workspace, tmp_path):
    commit(tmp_path)
    git(tmp_path, "clone", "-q", ".", "clone")
    flags = ["--min-pass", "0.1", "--workspace"]
    assert report(week(20), *flags, ".", judges=["facts"]).status == 0
    in_a_clone = report(week(20), *flags, "clone", judges=["facts"])
    assert (in_a_clone.status, "whose rows are not here" in in_a_clone.err) == (1, True)
    own = workspace.dataset_id("aligned")
    workspace.rows.remove(own, [row.id for row in workspace.rows.page(own, 21, 20)])
    assert "20 labelled rows got no verdict" in report(week(20), *flags, ".", judges=["facts"]).err


def test_a_cap_counts_only_the_judges_that_are_named(report, provider):
    provider.answer = lambda call: Completion('{"reasoning": "r", "label": "pass"}', tokens=(10, 100))
    priced = ["--price", "0,100", "--max-tokens", "100"]
    assert report(week(20), *priced, "--max-cost", "1.3", judges=["handoff", "tone"]).status == 1
    assert report(week(20), *priced, "--max-cost", "0.3", judges=["tone"]).status == 0


def test_a_limit_is_in_the_verdict(report):
    assert "only the first 5 of 20." in report(week(20), "--limit", 5, "--json", judges=["tone"]).json["verdict"]


def test_a_provider_that_refuses_names_its_judge(report, provider):
    provider.answer = lambda call: Status(401) if "facts" in call.body["model"] else weekly.answer(call)
    outcome = report(week(10))
    assert (outcome.status, "Stopped. facts: " in outcome.err) == (1, True)


@pytest.mark.parametrize(
    ("flags", "judges", "message"),
    [
        ([], ["tone", "needy"], 'needy: No column for "context"'),
        ([], ["tone", "toxic"], 'toxic: Say which value of "toxic" counts as a pass'),
        ([], ["tone", "tone"], 'Two of the judges are called "tone"'),
        (["--by", "id"], JUDGES, '"id" has 120 different values, and the most for a breakdown is 100. Choose'),
        (["--by", "chanel"], JUDGES, 'Did you mean "channel"?'),
        (["--by", "channel", "--per", "week"], JUDGES, '"channel" holds no dates'),
        (["--map", "reply=answer"], JUDGES, 'No judge has the variable "reply"'),
        (["--min-pass", "90"], JUDGES, "For 90%, write 0.9"),
        (["--out", "report.pdf"], JUDGES, "End its name in .html"),
    ],
)
def test_bad_input_is_named_before_any_call(report, provider, workspace, flags, judges, message):
    create_spec(workspace, "needy", spec_of("{{ answer }} {{ context }}"))
    create_spec(workspace, "toxic", spec_of(outputs={"toxic": {"type": "boolean"}}))
    outcome = report(week(120), "--model", "server/m", *flags, judges=judges)
    assert (outcome.status, provider.calls, message in outcome.err) == (2, [], True), outcome.err


def test_an_output_with_no_pass_beside_one_that_has_one_is_named_as_left_out(report, provider, workspace):
    outputs = {"reasoning": REASONING, "label": LABEL, "topic": {"type": "string", "choices": ["a", "b", "c"]}}
    create_spec(workspace, "wide", spec_of(chat("Judge wide only."), outputs))
    provider.answer = lambda _: weekly.PASS | {"topic": "a"}
    outcome = report(week(5), "--model", "server/m", "--json", judges=["wide"])
    assert (outcome.json["left_out"], 'nothing here covers "topic"' in outcome.err) == ({"wide": ["topic"]}, True)


def test_rows_that_fail_together_in_a_group_make_no_clear_difference(report, workspace):
    rows = [{"chat": n // 10, "channel": "ab"[n >= 30], "answer": f"{'breaks-tone' * (n < 20)} {n}"} for n in range(80)]
    found = []
    for name, group in (("loose", None), ("grouped", "chat")):
        store_rows(workspace, rows, name, group=group)
        by = report(name, "--by", "channel", "--json", judges=["tone"]).json["judges"]["tone"]["label"]["by"]
        found.append(by["a"]["differs"])
    assert found == ["lower", None]


def test_the_page_to_share_loads_nothing_keeps_text_as_text_and_hides_the_test_rows(report, workspace, tmp_path):
    split(workspace, workspace.datasets.require(workspace.dataset_id("aligned")), held_out=[1])
    markup = '<script src="//a.invalid/x.js"></script>'
    rows = [weekly.aligned_rows()[0], {"id": 2, "channel": markup, "answer": f"{markup} breaks-handoff"}]
    report(rows, "--by", "channel", "--out", "r.html", judges=["handoff"])
    page = (tmp_path / "r.html").read_text()
    assert ("<script" in page, page.count("&lt;script"), "Old reply" in page) == (False, 2, False)
    assert not re.search(r"<[^>]* (src|href)=|url\(|@import", page)


def test_python_names_its_keywords(report, provider):
    with pytest.raises(judge_workbench.WorkbenchError, match=r"Choose a column with fewer \(by\)"):
        judge_workbench.report(pd.DataFrame(week(120)), "tone", by="id", api_base=provider.url)
    with pytest.raises(TypeError, match=r'report\(\) takes no "min_kappa"'):
        judge_workbench.report("aligned", JUDGES, min_kappa=0.5)
    assert not judge_workbench.report("aligned", ["facts"], min_pass=0.9, api_base=provider.url)


def test_compare_takes_several_judges_under_one_estimate(report, cli, provider, workspace):
    store_rows(workspace, [{"id": n, "answer": f"fine {n}"} for n in range(20)], "old")
    store_rows(workspace, [{"id": n, "answer": f"{'breaks-tone' * (n < 10)}fine {n}"} for n in range(20)], "new")
    outcome = cli("compare", "facts", "tone", "--key", "id", "old", "new", "--api-base", provider.url, "--json")
    outcomes = {name: found["fields"]["label"]["outcome"] for name, found in outcome.json["judges"].items()}
    assert (outcome.status, outcome.json["passed"], outcomes) == (1, False, {"facts": "unclear", "tone": "worse"})
    assert ("20 rows in both versions: 60 calls" in outcome.err, len(provider.calls)) == (True, 60)


def test_the_starters_in_a_clone_are_not_taken_for_the_persons_judges(workspace, tmp_path):
    weekly.set_up_judges(workspace)
    shutil.copy(STARTER_FOLDER / "faithfulness.json", tmp_path / "saved_specs")
    dataset = store_rows(workspace, [{"query": "q", "docs": "d", "answer": "a"}], "week")
    assert likely_judges(workspace, dataset, "tone") == sorted(JUDGES)
    assert "faithfulness" in likely_judges(workspace, dataset, "faithfulness")
    (tmp_path / "saved_specs" / "faithfulness.toml").write_text('model.name = "openai/gpt-6-luna"')
    assert "faithfulness" in likely_judges(workspace, dataset, "tone")


def test_a_reason_names_its_parts_where_there_are_several(report, provider, workspace):
    for name, texts in {"one": ["why"], "two": ["quote", "why"]}.items():
        create_spec(workspace, name, spec_of(chat("Judge it."), dict.fromkeys(texts, REASONING) | {"label": LABEL}))
    provider.answer = lambda call: {"quote": "We refund it.", "why": "It promises.", "label": "fail"}
    report(week(1), "--model", "server/m", "--out", "r.jsonl", judges=["one", "two"])
    (line,) = pd.read_json("r.jsonl", lines=True).to_dict("records")
    assert line["one_label_reason"] == "It promises."
    assert line["two_label_reason"] == "quote: We refund it.\nwhy: It promises."
