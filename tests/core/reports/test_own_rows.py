"""From a report's failing rows to the dataset that a judge is aligned on."""

import json
from dataclasses import replace

import pytest

from judge_workbench.errors import WorkbenchError
from judge_workbench.reports.findings import findings_of
from judge_workbench.reports.own_rows import ReportedRowLabel, twins_in_own_rows
from judge_workbench.reports.reporting import prepare_report
from tests.support import weekly
from tests.support.weekly import JUDGES, passing, week
from tests.support.workspace import commit, git, labels_of, queue_of, split, store_rows


@pytest.fixture
def findings(report, workspace, provider):
    def of(name, by=None, **options):
        report(name, *(f"--map={variable}={column}" for variable, column in options.get("columns", {}).items()))
        request, _ = prepare_report(workspace, name, JUDGES, {"api_base": provider.url, **options}, lambda _: None)
        return findings_of(request, request.slicing(by) if by else None)

    return of


def label_of(found, name, row_id):
    (output,) = (one for one in found.outputs if one.judge.name == name)
    row = found.request.workspace.rows.get(row_id)
    return ReportedRowLabel(found.request, output, row, twins_in_own_rows(found.request, output.judge))


def aligned(workspace):
    return workspace.datasets.require(workspace.dataset_id("aligned"))


def test_a_bars_rows_are_those_that_fail_it(findings, workspace):
    store_rows(workspace, rows := week(60), "week")
    found = findings("week", "channel")
    for key, names in (("handoff/label", ["handoff"]), ("all", JUDGES)):
        failing = [row.data for row in workspace.rows.with_ids(found.failing(key, "sms"))]
        assert failing == [row for row in rows if row["channel"] == "sms" and not passing([row], *names)] != []


def test_only_a_judges_labelled_test_rows_are_hidden_also_where_another_dataset_has_them(findings, workspace):
    split(workspace, aligned(workspace), held_out=[1, 2])
    for name in ("handoff", "facts"):
        labels_of(workspace, name).take_back(workspace.rows.at(aligned(workspace).id, 2), "column gold")
    split(workspace, store_rows(workspace, weekly.aligned_rows()[:5], "copy"), held_out=[3, 4])
    for name in ("aligned", "copy"):
        found = findings(name)
        assert [row.position for row in workspace.rows.with_ids([*found.hidden])] == [1]


def test_flagged_rows_join_the_development_rows_with_a_record_and_leave_the_figures_unbiased(
    findings, workspace, cli, provider
):
    store_rows(workspace, week(100), "week", key="id")
    found = findings("week")
    before = cli("evaluate", "handoff", "--api-base", provider.url, "--json").json["fields"]["label"]
    flagged, calls = found.failing("handoff/label"), len(provider.calls)
    for place, row_id in enumerate(flagged):
        label_of(found, "handoff", row_id).give("me", "pass" if place < 4 else "fail", is_flagged=True)
    added = workspace.rows.page(aligned(workspace).id, 101, 100)
    assert [row.data["answer"] for row in added] == [row.data["answer"] for row in workspace.rows.with_ids(flagged)]
    assert ({row.held_out for row in added}, added[0].data["id"].endswith(" in week")) == ({False}, True)
    line = workspace.labels.path(aligned(workspace), "handoff/label", "me").read_text().splitlines()[0]
    assert json.loads(line)["drawn"] == {"stratum": "flagged", "among": {}, "side": "report", "rows": 100}
    after = cli("evaluate", "handoff", "--api-base", provider.url, "--json").json["fields"]["label"]
    assert (after["added"], len(provider.calls)) == (len(flagged), calls)
    assert [after[name] for name in ("caught", "false_alarms")] == [before[name] for name in ("caught", "false_alarms")]
    assert len(after["disagreements"]) == len(before["disagreements"]) + 4


def test_a_row_is_added_once_for_all_judges_and_goes_with_its_last_label(findings, workspace):
    store_rows(workspace, [{"answer": "breaks-handoff breaks-facts"}], "week")
    (row_id,) = (found := findings("week")).failing("all")
    for name in ("handoff", "facts", "handoff"):
        label_of(found, name, row_id).give("me", "fail", is_flagged=True)
    counts = [aligned(workspace).count]
    for name in ("handoff", "facts"):
        label_of(found, name, row_id).take_back("me")
        counts.append(aligned(workspace).count)
    label_of(found, "facts", row_id).give("me", "pass", is_flagged=True)
    assert [*counts, aligned(workspace).count] == [101, 101, 100, 101]
    assert [label_of(found, name, row_id).value() for name in ("handoff", "facts")] == [None, "pass"]


def test_a_row_that_the_dataset_has_already_is_labelled_there(findings, workspace):
    store_rows(workspace, [{"answer": weekly.aligned_rows()[0]["answer"], "other": 1}], "week")
    (row_id,) = (found := findings("week")).failing("all")
    assert label_of(found, "handoff", row_id).value() == "fail"
    label_of(found, "handoff", row_id).give("me", "pass", is_flagged=True)
    labels = labels_of(workspace, "handoff")
    assert (labels.dataset.count, labels.reading(workspace.rows.at(labels.dataset.id, 1)).value) == (100, "pass")


def test_a_row_is_fitted_to_the_judges_columns_or_refused(findings, workspace):
    store_rows(workspace, [{"reply": "breaks-handoff", "answer": "a reference"}], "week")
    (row_id,) = (found := findings("week", columns={"answer": "reply"})).failing("all")
    label_of(found, "handoff", row_id).give("me", "fail", is_flagged=True)
    assert workspace.rows.at(aligned(workspace).id, 101).data["answer"] == "breaks-handoff"

    nested = store_rows(workspace, [{"output": {"text": "fine"}}], "nested")
    (draft := labels_of(workspace, "tone").draft).use_dataset(nested.id)
    draft.save()
    weekly.change_setup(workspace, "tone", {"columns": {"answer": "output.text"}})
    with pytest.raises(WorkbenchError, match="keeps what tone reads in other columns"):
        label_of(findings("week"), "tone", row_id).give("me", "fail", is_flagged=True)
    assert workspace.datasets.require(nested.id).count == 1


def test_test_rows_stay_hidden_while_a_judge_is_yet_to_run_and_whichever_judges_are_chosen(report, workspace, provider):
    split(workspace, aligned(workspace), held_out=[1, 2])
    report("aligned", judges=["handoff"])
    request, _ = prepare_report(workspace, "aligned", JUDGES, {"api_base": provider.url}, lambda _: None)
    found = findings_of(request)
    assert (len(found.hidden), found.verdict) == (2, "The rows are still to be judged by facts, tone.")
    provider.answer = lambda _: weekly.FAIL
    report("aligned", judges=["tone"])
    assert len(findings_of(replace(request, judges=request.judges[2:])).hidden) == 2


@pytest.fixture
def with_added_rows(findings, workspace, cli):
    """24 rows that `handoff` flagged wrongly have joined its shared dataset."""
    assert cli("rows", "share", "aligned").status == 0
    store_rows(workspace, [{"answer": f"breaks-handoff breaks-facts new {number}"} for number in range(24)], "week")
    for row_id in (found := findings("week")).failing("all"):
        label_of(found, "handoff", row_id).give("me", "pass", is_flagged=True)
    return found


def test_added_rows_leave_a_judge_trusted_before_its_next_run_and_in_a_clone(with_added_rows, cli, provider, tmp_path):
    request, _ = prepare_report(
        with_added_rows.request.workspace, "week", JUDGES, {"api_base": provider.url}, lambda _: None
    )
    assert findings_of(request).outputs[0].trust.standing == "meets its gates"
    commit(tmp_path)
    git(tmp_path, "clone", "-q", ".", "clone")
    assert cli("evaluate", "handoff", "--api-base", provider.url, "--workspace", "clone").status == 0


def test_added_rows_count_for_no_other_judge_and_in_no_comparison(with_added_rows, cli, provider, workspace):
    facts = labels_of(workspace, "facts")
    waiting, draws = queue_of(facts, "random", "me", with_test_rows=True)
    assert (len(waiting), draws) == (24, {})
    facts.give(workspace.rows.get(waiting[0]), "me", "fail")
    found = cli("evaluate", "facts", "--api-base", provider.url, "--json").json["fields"]["label"]
    assert [found["n"], found["added"], found["unlabelled"], found["caught"]["value"]] == [100, 24, 0, 0.5]

    cli("evaluate", "handoff", "--api-base", provider.url)
    provider.answer = lambda call: weekly.PASS if "new" in call.last else weekly.answer(call)
    cli("evaluate", "handoff", "--api-base", provider.url, "--no-cache")
    later, earlier = (run.number for run in workspace.jobs.recent_runs()[:2])
    compared = cli("runs", "handoff", "--compare", earlier, later, "--json").json["comparison"]["label"]
    assert (compared["n"], compared["fixed"]) == (100, 0)
