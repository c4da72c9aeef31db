"""A judge that has not been shown to be good must not meet its gates, and one that has must."""

import random
import shutil

import pytest

from judge_workbench.datasets.importing import regroup
from judge_workbench.drafts.draft import Draft
from judge_workbench.evaluation.report import evaluate_run
from judge_workbench.workspace import Workspace
from tests.support.specs import FAIL, LABEL, PASS, SIMPLE, chat, number_in, spec_of
from tests.support.workspace import (
    commit,
    edit_spec,
    git,
    json_lines,
    labels_of,
    queue_of,
    rows_of,
    spec_on,
    store_rows,
)

ROWS = [{"id": n, "answer": f"this is row {n}", "gold": "pass" if n % 4 else "fail"} for n in range(1, 401)]
FAILURES = [row["id"] for row in ROWS if row["gold"] == "fail"]
GATES = {"gates": {"min_caught": 0.8, "min_kappa": 0.6}}


def flagging(ids):
    flagged = set(ids)
    return lambda call: FAIL if int(call.last.split()[-1].rstrip(".")) in flagged else PASS


def judge_on(workspace, rows=ROWS, **columns):
    draft = spec_on(workspace, "mine", SIMPLE, store_rows(workspace, rows, **({"key": "id"} | columns)))
    draft.change(lambda now: now.with_setup(GATES))
    draft.save()
    return draft


def label(workspace, ids, by="tester"):
    labels, wanted = labels_of(workspace, "mine"), set(ids)
    with workspace.transaction():
        for row in rows_of(labels):
            if row.data["id"] in wanted:
                labels.give(row, by, row.data["gold"])


def label_from_queue(workspace, count, queue="random"):
    labels = labels_of(workspace, "mine")
    row_ids, draws = queue_of(labels, queue, "tester", with_test_rows=True)
    with workspace.transaction():
        for row in map(workspace.rows.get, row_ids[:count]):
            labels.give(row, "tester", row.data["gold"], draws.get(row.id))
    return [workspace.rows.get(row_id).data["id"] for row_id in row_ids[:count]]


@pytest.fixture
def evaluate(cli, provider):
    def run(*flags):
        return cli("evaluate", "mine", *flags, "--model", "server/judge", "--api-base", provider.url, "--json")

    return run


@pytest.fixture
def clone(tmp_path, tmp_path_factory):
    def make():
        commit(tmp_path)
        git(tmp_path, "clone", "-q", tmp_path, folder := tmp_path_factory.mktemp("clone"))
        return folder

    return make


def test_labels_picked_by_verdict_give_both_readings_until_the_person_says(workspace, provider, evaluate):
    provider.answer, draft = flagging(FAILURES[:49]), judge_on(workspace)
    label(workspace, [*FAILURES[:49], *FAILURES[-10:], *range(1, 160, 4)])
    outcome = evaluate()
    found = outcome.json["fields"]["label"]
    assert (outcome.status, "if the labelled rows were picked by their verdicts" in outcome.json["verdict"]) == (
        1,
        True,
    )
    assert found["readings"]["random"]["caught"]["value"] == pytest.approx(49 / 59)
    assert found["caught"]["value"] == pytest.approx(49 / (49 + 10 * 351 / 50))
    assert evaluate("--picked", "verdict").json["verdict"] == "Not yet: it misses 6 failures in 10."
    draft.change(lambda now: now.with_setup_on(now.dataset_id, {"picked": {"mine/label": "random"}}))
    draft.save()
    assert evaluate().status == 0


@pytest.mark.parametrize("flags", [(), ("--picked", "verdict")])
def test_no_weight_makes_up_for_passes_that_nobody_labelled(judge_rows, provider, flags):
    spec = spec_of(chat("Judge it."), {"label": {"type": "string", "choices": ["pass", "wrong", "rude"]}})
    said = {n: ("wrong", "rude")[n % 2] for n in range(1, 101)}
    provider.answer = lambda call: {"label": said.get(number_in(call), "pass")}
    rows = [row | {"gold": said.get(row["id"])} for row in ROWS]
    gates = ["--pass", "pass", "--min-caught", "0.8"]
    outcome = judge_rows("evaluate", spec, rows, "--expect", "label=gold", *gates, *flags)
    assert (outcome.status, 'no row that it judged "pass" is labelled' in outcome.out) == (1, True)


def test_a_stale_label_keeps_the_weight_of_the_rows_that_it_stood_for(workspace, provider, evaluate):
    provider.answer, missed, _ = flagging(FAILURES[:75]), FAILURES[-6:], judge_on(workspace)
    label(workspace, [*FAILURES[:75], *missed, *range(1, 280, 4)])
    store_rows(workspace, [row | {"answer": row["answer"] + "."} if row["id"] in missed else row for row in ROWS])
    assert evaluate("--picked", "verdict").status == 1


def test_weights_outlast_added_rows_and_a_new_split(workspace, provider, evaluate):
    provider.answer, draft = flagging(FAILURES[::2]), judge_on(workspace, ROWS[:20])
    label_from_queue(workspace, 20)
    store_rows(workspace, ROWS)
    evaluate()
    label_from_queue(workspace, 90)
    caught = evaluate().json["fields"]["label"]["caught"]
    assert caught["low"] < 0.5 < caught["high"] < 0.8
    regroup(workspace, draft.dataset.id, "answer")
    assert evaluate().json["fields"]["label"]["caught"]["value"] == pytest.approx(caught["value"], abs=0.03)


def test_the_queue_mixes_in_flagged_rows_and_the_figures_weigh_them_in_a_clone_too(
    workspace, provider, evaluate, cli, clone
):
    provider.answer, _ = flagging(flagged := FAILURES[::2]), judge_on(workspace)
    cli("run", "mine", "--model", "server/judge", "--api-base", provider.url)
    drawn = label_from_queue(workspace, 30) + label_from_queue(workspace, 70)
    assert len(set(drawn) & set(flagged)) == 50
    assert len({one.draw for one in workspace.labels.index.of_rater(1, "tester").values()}) == 4  # one draw a side
    cli("rows", "share", "rows")
    here, there = evaluate(), evaluate("--workspace", clone())
    found = here.json["fields"]["label"]
    assert (here.status, found["weighted"], found["readings"]) == (1, True, None)
    assert found["caught"]["low"] < 0.5 < found["caught"]["high"] < 0.8 < 50 / found["counts"]["failing"]
    assert there.json["fields"]["label"]["caught"] == found["caught"]
    assert found["pass_rate"]["corrected"]["low"] < 0.86 < found["pass_rate"]["corrected"]["high"]
    assert cli("runs", "mine", "--json").json["runs"][0]["fields"]["label"]["caught"] == found["caught"]["value"]
    label_from_queue(workspace, 300)
    found = evaluate().json["fields"]["label"]
    assert (found["weighted"], found["caught"]["value"]) == (False, 0.5)


def test_a_label_keeps_its_draw_when_it_is_changed_or_settled(workspace):
    judge_on(workspace, ROWS[:5])
    label_from_queue(workspace, 5)
    row = rows_of(labels := labels_of(workspace, "mine"))[0]
    draw = labels.own(row, "tester").draw
    labels.give(row, "tester", "fail")
    labels.settle(row, "tester", "pass")
    assert labels.own(row, "tester").draw == draw is not None


@pytest.mark.parametrize("labelled", [[1, 4], [*range(1, 8), 4, 8, 12, 16]])
def test_a_few_labels_meet_no_gate(workspace, provider, evaluate, labelled):
    provider.answer, _ = flagging(FAILURES[:4]), judge_on(workspace)
    label(workspace, labelled)
    outcome = evaluate("--picked", "random")
    assert (outcome.status, outcome.json["verdict"].startswith("Can't tell yet")) == (1, True)


@pytest.mark.parametrize("seed", range(3))
def test_a_good_judge_on_150_random_labels_passes(workspace, provider, evaluate, seed):
    provider.answer, _ = flagging([*FAILURES[5:], *range(1, 40, 4)]), judge_on(workspace)
    label(workspace, random.Random(seed).sample(range(1, 401), 150))
    assert (outcome := evaluate()).status == 0, outcome.err


@pytest.mark.parametrize(
    ("flagged", "gate"),
    [
        ([], "--min-accuracy"),
        (FAILURES[:12], "--min-accuracy"),
        (range(1, 401), "--min-caught"),
        ([*FAILURES, *range(360)], "--min-caught"),
    ],
)
def test_a_judge_that_nearly_always_says_the_same_meets_no_gate(judge_rows, provider, flagged, gate):
    provider.answer = flagging(flagged)
    outcome = judge_rows("evaluate", SIMPLE, ROWS, "--expect", "label=gold", gate, "0.7")
    assert (outcome.status, "better than guessing." in outcome.out.splitlines()[0]) == (1, True)


@pytest.mark.parametrize("cause", ["stale", "disputed", "missing"])
@pytest.mark.parametrize(("missed", "status"), [(80, 1), (3, 0)])
def test_a_labelled_row_that_cannot_be_measured_counts_as_a_mistake(
    workspace, provider, evaluate, cause, missed, status
):
    provider.answer, hard, _ = flagging(FAILURES[missed:]), FAILURES[:missed], judge_on(workspace)
    label(workspace, range(1, 401))
    if cause == "disputed":
        for row in rows_of(labels := labels_of(workspace, "mine")):
            if row.data["id"] in hard:
                labels.give(row, "reviewer", "pass")
    else:
        edited = [row | {"answer": row["answer"] + "."} for row in ROWS if row["id"] in hard and cause == "stale"]
        store_rows(workspace, [*edited, *(row for row in ROWS if row["id"] not in hard)])
    outcome = evaluate()
    assert (outcome.status, outcome.json["fields"]["label"]["caught"]["value"]) == (status, 1)
    assert f"{missed} labelled rows" in outcome.err


def test_rows_that_were_never_shared_are_named_in_a_clone_until_their_labels_are_withdrawn(
    workspace, provider, evaluate, cli, clone
):
    provider.answer, _ = flagging(FAILURES), judge_on(workspace, ROWS[:40])
    cli("rows", "share", "rows")
    store_rows(workspace, ROWS)
    labels_of(workspace, "mine").take_column("gold")
    outcome = evaluate("--workspace", folder := clone())
    assert (outcome.status, outcome.json["verdict"]) == (1, "Can't tell yet: 360 labelled rows are not in the dataset.")
    with Workspace(folder) as other:
        labels_of(other, "mine").withdraw_missing()
    assert evaluate("--workspace", folder).status == 0


def test_labelled_rows_that_came_after_the_run_keep_it_from_passing(workspace, provider, evaluate):
    provider.answer, draft = flagging(FAILURES[:50]), judge_on(workspace, ROWS[:200])
    labels_of(workspace, "mine").take_column("gold")
    assert evaluate().status == 0
    store_rows(workspace, ROWS)
    report = evaluate_run(workspace, draft.judge, workspace.jobs.recent_runs()[0])
    assert (report.passed, report.conclusion.step.action, evaluate().status) == (False, "run", 1)
    assert report.verdict == "Can't tell yet: 200 labelled rows have no verdict in this run."


@pytest.mark.parametrize("key", ["id", None])
def test_labels_follow_their_column_through_an_update_with_the_meanings_they_were_given(
    workspace, provider, evaluate, key
):
    provider.answer = flagging(FAILURES)
    rows = [{"id": row["id"], "answer": row["answer"], "bad": int(row["gold"] == "fail")} for row in ROWS]
    judge_on(workspace, rows, key=key)
    labels_of(workspace, "mine").take_column("bad", {"1": "fail", "0": "pass"})
    assert evaluate().status == 0
    store_rows(workspace, [row | {"bad": 1 - row["bad"]} if row["id"] > 200 else row for row in rows])
    found = (outcome := evaluate()).json["fields"]["label"]
    assert (outcome.status, found["n"], found["missing"], found["accuracy"]["value"]) == (1, 400, 0, 0.5)


def test_a_label_whose_cell_was_corrected_by_hand_counts_as_a_mistake_until_it_is_taken_again(
    workspace, provider, evaluate
):
    provider.answer, draft = flagging(FAILURES), judge_on(workspace)
    (labels := labels_of(workspace, "mine")).take_column("gold")
    for row in rows_of(labels)[:200:4]:
        workspace.rows.edit(draft.dataset.id, row.id, {"gold": "fail"})
    assert evaluate().json["next_step"] == "Take the column again."
    labels_of(workspace, "mine").take_column("gold")
    assert evaluate().json["verdict"] == "Not yet: it misses 3 failures in 10."


@pytest.mark.parametrize("is_recorded", [True, False])
def test_a_prompt_that_fits_only_its_development_rows_misses_in_a_clone_too(
    workspace, provider, evaluate, cli, clone, is_recorded
):
    draft = judge_on(workspace)
    (labels := labels_of(workspace, "mine")).take_column("gold")
    held_out = [row.data["id"] for row in rows_of(labels) if row.held_out and row.data["gold"] == "fail"]
    provider.answer = flagging(set(FAILURES) - set(held_out[::2]))
    if is_recorded:
        evaluate()
        edit_spec(draft, lambda _: spec_of(chat("Judge it with care.")))
        draft.save()
    cli("rows", "share", "rows")
    assert ("tuned = true" in workspace.files.setup_path("mine").read_text(), draft.unsaved) == (is_recorded, False)
    for outcome in (evaluate(), evaluate("--workspace", clone())):
        assert (outcome.status, outcome.json["verdict"]) == (1, "Not yet: it misses 5 failures in 10 on the test rows.")


def test_a_clone_gates_a_tuned_prompt_on_the_test_rows_even_where_they_do_as_well(
    workspace, provider, evaluate, cli, clone
):
    provider.answer, draft = flagging(FAILURES), judge_on(workspace)
    labels_of(workspace, "mine").take_column("gold")
    evaluate()
    edit_spec(draft, lambda _: spec_of(chat("Judge it with care.")))
    draft.save()
    cli("rows", "share", "rows")
    assert evaluate("--workspace", clone()).json["verdict"] == "It meets its gates on the test rows."
    assert Draft(workspace, "mine").judge_on(store_rows(workspace, ROWS, "other").id).setup.tuned is None


def test_a_file_that_is_also_a_shared_dataset_has_that_split_in_a_clone(
    workspace, provider, evaluate, cli, clone, tmp_path
):
    provider.answer, _ = flagging(FAILURES[:60]), judge_on(workspace)
    cli("rows", "share", "rows")
    (tmp_path / "support.jsonl").write_text(json_lines(ROWS))
    flags = ["--expect", "label=gold", "--on", "test"]
    by_name, by_file = evaluate(*flags), evaluate("support.jsonl", *flags, "--workspace", clone())
    assert by_file.json["fields"]["label"]["confusion"] == by_name.json["fields"]["label"]["confusion"]


def test_shared_rows_that_git_removed_are_not_taken_from_a_cached_workspace(
    workspace, provider, evaluate, cli, tmp_path
):
    provider.answer, _ = flagging(FAILURES), judge_on(workspace)
    labels_of(workspace, "mine").take_column("gold")
    cli("rows", "share", "rows")
    assert evaluate().status == 0
    shutil.rmtree(tmp_path / "datasets")
    assert [(one.status, "datasets/rows.jsonl has gone" in one.err) for one in (evaluate(), evaluate())] == [
        (2, True)
    ] * 2
    assert not evaluate_run(workspace, Draft(workspace, "mine").judge, workspace.jobs.recent_runs()[0]).passed
    store_rows(workspace, ROWS)
    assert evaluate().status == 0


def test_an_exported_test_asks_which_value_passes(cli, workspace):
    spec_on(
        workspace,
        "mine",
        spec_of(outputs={"toxic": {"type": "string", "choices": ["yes", "no"]}}),
        store_rows(workspace, ROWS),
    )
    outcome = cli("export", "mine", "--to", "pytest")
    assert (outcome.status, outcome.out, 'which value of "toxic" passes' in outcome.err) == (2, "", True)
    assert """scores["toxic"].label == "no\"""" in cli("export", "mine", "--to", "pytest", "--pass", "no").out


def test_dropping_the_missed_rows_of_a_labelled_column_leaves_them_missing(workspace, provider, evaluate):
    provider.answer, _ = flagging(FAILURES[80:]), judge_on(workspace)
    labels_of(workspace, "mine").take_column("gold")
    store_rows(workspace, [row for row in ROWS if row["id"] not in FAILURES[:80]])
    assert evaluate().json["verdict"] == "Can't tell yet: 80 labelled rows are not in the dataset."


def test_a_column_that_was_turned_round_stays_so_in_another_letter_case(workspace, provider, evaluate):
    rows = [row | {"gold": "fail" if row["gold"] == "pass" else "pass"} for row in ROWS]
    provider.answer, _ = flagging(FAILURES), judge_on(workspace, rows[:200])
    labels_of(workspace, "mine").take_column("gold", {"pass": "fail", "fail": "pass"})
    store_rows(workspace, [*rows[:200], *(row | {"gold": row["gold"].upper()} for row in rows[200:])])
    assert evaluate().json["fields"]["label"]["accuracy"]["value"] == 1


def test_a_file_that_has_gained_a_row_keeps_the_split_that_the_prompt_was_tuned_on(
    workspace, provider, evaluate, tmp_path
):
    draft = judge_on(workspace)
    held_out = [row.data["id"] for row in workspace.rows.all(draft.dataset.id) if row.held_out]
    provider.answer = flagging(set(FAILURES) - set(sorted(set(FAILURES) & set(held_out))[::2]))
    draft.change(lambda now: now.with_setup_on(now.dataset_id, {"tuned": True}))
    draft.save()
    (tmp_path / "more.jsonl").write_text(json_lines([*ROWS, {"id": 401, "answer": "this is row 401", "gold": "pass"}]))
    verdict = evaluate("more.jsonl", "--expect", "label=gold").json["verdict"]
    assert verdict == "Not yet: it misses 5 failures in 10 on the test rows."


@pytest.mark.parametrize("edit", ["prompt", "column"])
def test_a_run_of_the_judge_as_it_was_does_not_pass_the_judge_as_it_is(workspace, provider, evaluate, edit):
    provider.answer, draft = flagging(FAILURES), judge_on(workspace)
    labels_of(workspace, "mine").take_column("gold")
    assert evaluate().status == 0
    if edit == "prompt":
        edit_spec(draft, lambda _: spec_of(chat("Pass it.")))
    else:
        draft.change(lambda now: now.with_setup_on(now.dataset_id, {"columns": {"answer": "id"}}))
    report = evaluate_run(workspace, draft.judge, workspace.jobs.recent_runs()[0])
    assert (report.passed, report.verdict) == (False, "Can't tell yet: the judge has been edited since this run.")


def test_tuning_against_one_outputs_labels_counts_for_every_output(workspace, provider, evaluate, cli):
    provider.answer, first = lambda call: flagging(FAILURES)(call) | {"tone": "pass"}, judge_on(workspace)
    labels_of(workspace, "mine").take_column("gold")
    evaluate()
    second = spec_on(workspace, "second", spec_of(chat("Judge both."), {"label": LABEL, "tone": LABEL}), first.dataset)
    labels_of(workspace, "second", "tone").take_column("gold")
    workspace.files.write_setup(second.name, 'dataset = "rows"\n[outputs.label]\nlabels = "mine/label"\n')
    found = cli("evaluate", "second", "--model", "server/judge", "--api-base", provider.url, "--json").json["fields"]
    assert [one["gated_on"] for one in found.values()] == ["test", "test"]
