"""Stopping, resuming and retrying a job of any kind, from any process."""

import json
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from judge_workbench.drafts.spec_list import rename_spec
from judge_workbench.jobs import engine, progress
from judge_workbench.jobs.creating import create_try
from judge_workbench.jobs.runner import Runner
from judge_workbench.models.request import Limits, ModelAccess
from judge_workbench.workspace import Workspace
from tests.support.provider import Status, slowly, wait_until
from tests.support.specs import FAIL, PASS, SIMPLE, number_in, numbered_rows, spec_of
from tests.support.workspace import judge_named, run_on, run_to_the_end, spec_on, store_rows, stored_run


def test_rows_that_always_fail_do_not_keep_new_rows_from_being_run(judge_rows, provider):
    provider.answer = lambda call: PASS if number_in(call) % 4 else Status(400, "Not this row")
    for count in (160, 200):
        statuses = Counter(record["status"] for record in judge_rows("run", SIMPLE, numbered_rows(count)).records)
        assert statuses == {"ok": count * 3 // 4, "failed": count // 4}


def test_a_stretch_of_bad_rows_at_the_start_is_got_past(judge_rows, provider):
    provider.answer = lambda call: PASS if number_in(call) > 30 else Status(400, "Not this row")
    outcomes = [judge_rows("run", SIMPLE, numbered_rows(60), "--concurrency", "1") for _ in range(2)]
    assert "20 calls in a row failed" in outcomes[0].err
    assert Counter(record["status"] for record in outcomes[1].records) == {"ok": 30, "failed": 30}
    longer = judge_rows("run", SIMPLE, numbered_rows(70), "--concurrency", "1")
    assert Counter(record["status"] for record in longer.records) == {"ok": 40, "failed": 30}


def test_the_same_command_three_times_at_once_makes_each_call_once(command, provider, tmp_path):
    provider.answer = slowly(lambda call: PASS)
    processes = [command("run", SIMPLE, numbered_rows(300), "--out", f"{name}.jsonl") for name in "abc"]
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert [len((tmp_path / f"{name}.jsonl").read_text().splitlines()) for name in "abc"] == [300] * 3
    assert len(provider.calls) == 300


def test_a_job_belongs_to_its_spec_through_a_rename_and_not_to_a_copy(workspace, provider):
    dataset = store_rows(workspace, numbered_rows(5))
    for name in ("mine", "copy"):
        spec_on(workspace, name, SIMPLE, dataset)
    stopped = run_on(workspace, provider, dataset)
    assert run_on(workspace, provider, dataset, "copy").id != stopped.id
    rename_spec(workspace, "mine", "renamed")
    assert run_on(workspace, provider, dataset, "renamed").id == stopped.id
    spec_on(workspace, "mine", SIMPLE, dataset)
    assert run_on(workspace, provider, dataset).id != stopped.id


def test_a_job_takes_any_chosen_rows(workspace, provider):
    dataset = store_rows(workspace, numbered_rows(9))
    chosen = [workspace.rows.at(dataset.id, position).id for position in (7, 2)]
    run = run_to_the_end(workspace, run_on(workspace, provider, dataset, row_ids=chosen))
    assert [stored.position for stored in workspace.results.all(run.id)] == [2, 7]
    assert sorted(map(number_in, provider.calls)) == [2, 7]


def test_a_try_outlives_a_restart_and_shares_the_runs_cache(workspace, provider):
    dataset = store_rows(workspace, numbered_rows(3))
    draft, run = spec_on(workspace, "mine", SIMPLE, dataset), run_on(workspace, provider, dataset)
    row = workspace.rows.at(dataset.id, 2)
    run_to_the_end(workspace, create_try(workspace, judge_named(workspace, "mine", SIMPLE), dataset, run.plan, row.id))
    with Workspace(workspace.folder) as again:
        (stored,) = again.results.all(again.jobs.latest("try", draft.id, dataset.id, str(row.id)).id)
        assert (stored.result.outputs["label"], [found.id for found in again.jobs.recent_runs()]) == ("pass", [run.id])
    assert (run_to_the_end(workspace, run).cached, len(provider.calls)) == (1, 3)


def stopped_with_failures(workspace, provider):
    """Of 40 rows, the first ten have failed."""
    run = stored_run(workspace, provider, 40)
    provider.answer = lambda call: "prose" if number_in(call) <= 10 else Status(401)
    run = run_to_the_end(workspace, run, concurrency=1)
    assert (run.failed, run.done) == (10, 10)
    provider.calls.clear()
    return run


def test_retry_failed_on_a_stopped_run_takes_only_the_failed_rows(workspace, provider):
    run = stopped_with_failures(workspace, provider)
    provider.answer = lambda call: PASS
    engine.start(workspace, run, ModelAccess(run.plan.settings), Runner.retry_failed_rows).result()
    run = workspace.jobs.get(run.id)
    assert (run.ok, run.failed, sorted(map(number_in, provider.calls))) == (10, 0, list(range(1, 11)))


def test_an_interrupted_retry_still_shows_the_failures(workspace, provider):
    run = stopped_with_failures(workspace, provider)
    provider.answer = lambda call: PASS if number_in(call) <= 3 else Status(401)
    engine.start(
        workspace, run, ModelAccess(run.plan.settings, Limits(concurrency=1)), Runner.retry_failed_rows
    ).result()
    assert "3 scored, 7 errors, 30 not run" in progress.summary(workspace.jobs.get(run.id))
    assert [stored.result.status for stored in workspace.results.all(run.id)] == ["ok"] * 3 + ["failed"] * 7


def test_retries_and_their_cause_show_while_no_row_has_failed(workspace, provider):
    run = stored_run(workspace, provider, 5)
    provider.answer = lambda call: Status(500, "The engine is down", {"Retry-After": "30"})
    future = engine.start(workspace, run, ModelAccess(run.plan.settings))
    wait_until(lambda: workspace.jobs.get(run.id).activity.retries == 5)
    shown = progress.activity_text(workspace.jobs.get(run.id))
    workspace.jobs.request_stop(run.id)
    future.result(20)  # Stop doesn't sit out the wait
    assert all(words in shown for words in ("Waiting", "5 retries", "HTTP 500: The engine is down"))


def test_a_slow_template_holds_up_only_its_own_job(workspace, provider):
    dataset = store_rows(workspace, numbered_rows(30))
    loops = "{% for letter in answer * 999 %}{% for again in answer * 999 %}{% endfor %}{% endfor %}{{ answer }}"
    slow = run_on(workspace, provider, dataset, "slow", spec_of(loops))
    future = engine.start(workspace, slow, ModelAccess(slow.plan.settings))
    quick = run_to_the_end(workspace, run_on(workspace, provider, dataset, "quick", spec_of("{{ answer | upper }}")))
    assert (quick.ok, future.done()) == (30, False)
    future.result()
    assert "runs for more than" in workspace.jobs.get(slow.id).message


LABELLED = [row | {"gold": ("fail", "pass")[number % 2]} for number, row in enumerate(numbered_rows(60), 1)]


def improvable(call):
    if call.body["model"] == "writer":
        return {"instructions": "Even rows fail."}
    return FAIL if "Even rows fail" in call.text and call.last[-1] in "02468" else PASS


@pytest.mark.parametrize("cache", [[], ["--no-cache"]])
@pytest.mark.parametrize(
    ("name", "flags"),
    [("probe", ["--field", "label"]), ("improve", ["--expect", "label=gold", "--rewriter", "server/writer"])],
)
def test_a_killed_probe_or_search_resumes_with_no_finished_call_repeated(command, provider, name, flags, cache):
    def start(folder):
        return command(name, SIMPLE, LABELLED, *flags, *cache, "--json", "--concurrency", "1", "--workspace", folder)

    def sent():
        return Counter(json.dumps(call.body) for call in provider.calls)

    provider.answer = improvable
    whole, needed = start("whole").communicate()[0], sent()
    provider.calls.clear()
    lost = Counter()
    for share in (0.3, 0.6, 0.9):
        is_stuck, killed = threading.Event(), threading.Event()

        def answer(call, share=share, is_stuck=is_stuck, killed=killed):
            if len(provider.calls) > share * needed.total():
                lost[json.dumps(call.body)] += 1
                is_stuck.set()
                killed.wait(60)
            return improvable(call)

        provider.answer = answer
        with start("killed") as process:
            assert is_stuck.wait(60)
            process.kill()
        killed.set()
    provider.answer = improvable
    assert json.loads(start("killed").communicate()[0]) == json.loads(whole)
    assert (sent(), lost.total()) == (needed + lost, 3)


@pytest.mark.parametrize("outage_from", [0.25, 0.45, 0.65])
@pytest.mark.parametrize(
    "flags", [["probe", "--field", "label"], ["improve", "--expect", "label=gold", "--rewriter", "server/writer"]]
)
def test_a_probe_or_search_resumed_after_an_outage_ends_as_if_there_had_been_none(
    judge_rows, provider, flags, outage_from
):
    def run(folder):
        return judge_rows(flags[0], SIMPLE, LABELLED, *flags[1:], "--json", "--concurrency", "1", "--workspace", folder)

    provider.answer = improvable
    whole, calls = run("whole").json, len(provider.calls)
    provider.answer = lambda call: improvable(call) if len(provider.calls) < calls * (1 + outage_from) else Status(403)
    assert "The same command again resumes" in run("broken").err
    provider.answer = improvable
    assert run("broken").json == whole


def test_calls_that_time_out_together_halve_the_calls_in_flight_once(judge_rows, provider):
    crowds, over = [], threading.Event()

    def answer(call):
        if len(provider.calls) <= 16:
            return over.wait(30) and PASS
        time.sleep(0.05)
        crowds.append(provider.in_flight - 16)
        return PASS

    provider.answer = answer
    judge_rows("run", SIMPLE, numbered_rows(24), "--concurrency", "16", "--timeout", "1")
    over.set()
    assert 7 <= max(crowds) <= 11


def test_those_who_look_at_a_job_do_not_take_each_other_for_its_owner(workspace, provider):
    run = stored_run(workspace, provider, 1)
    with ThreadPoolExecutor(4) as threads:
        assert not any(threads.map(lambda _: workspace.is_running(run.id), range(400)))


def test_a_stop_that_arrives_twice_counts_once_and_undoes_no_stop_now(workspace, provider):
    jobs, run, counts = workspace.jobs, stored_run(workspace, provider, 1), []
    for request in (jobs.request_first_stop, jobs.request_first_stop, jobs.request_stop, jobs.request_first_stop):
        request(run.id)
        counts.append(jobs.stop_requests(run.id))
    assert counts == [1, 1, 2, 2]
