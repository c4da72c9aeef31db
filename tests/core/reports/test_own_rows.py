"""From a report's failing rows to the dataset that a judge is aligned on."""

import json

import pytest

from judge_workbench.errors import WorkbenchError
from judge_workbench.reports.findings import findings_of
from judge_workbench.reports.own_rows import ReportedRowLabel, hidden_rows, twins_in_own_rows
from judge_workbench.reports.reporting import prepare_report
from tests.support import weekly
from tests.support.weekly import JUDGES, passing, week
from tests.support.workspace import labels_of, split, store_rows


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
        assert [
            row.position for row in workspace.rows.with_ids([*hidden_rows(found.request, found.failing("all"))])
        ] == [1]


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
    assert json.loads(line)["drawn"] == {"stratum": "flagged", "among": {}, "side": "added", "rows": 100}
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
