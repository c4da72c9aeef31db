import csv
import itertools
import json
import random
import threading
import time
from collections import Counter
from dataclasses import replace

import openpyxl
import pytest

from judge_workbench.jobs import engine
from judge_workbench.jobs.progress import progress_text
from judge_workbench.jobs.runner import Runner
from judge_workbench.models.request import ModelAccess
from judge_workbench.records.result import ResultFilter
from judge_workbench.spec import edits
from tests.support.provider import DROP, Provider, Status
from tests.support.specs import FAIL, LABEL, PASS, SIMPLE, mapped, number_in, numbered_rows
from tests.support.workspace import run_to_the_end, stored_run


def echo(call):
    return {"reasoning": str(number_in(call)), "label": "pass" if number_in(call) % 2 else "fail"}


def assert_one_right_result_each(records, count):
    assert [(r["row"], r["outputs"].get("reasoning")) for r in records] == [(n, str(n)) for n in range(1, count + 1)]


@pytest.mark.parametrize("model", ["server/judge", "openai/gpt-6-luna"])
def test_500_rows_with_30_percent_of_calls_failing_end_with_one_right_result_each(judge_rows, provider, model):
    attempts, faults = Counter(), [Status(429, "busy", {"Retry-After": "0"}), Status(500), DROP]

    def flaky(call):
        attempts[number_in(call)] += 1
        dice = random.Random(f"{number_in(call)} {attempts[number_in(call)]}")
        return dice.choice(faults) if dice.random() < 0.3 else echo(call)

    provider.answer = flaky
    outcome = judge_rows("run", SIMPLE, numbered_rows(500), "--concurrency", "64", model=model)
    assert_one_right_result_each(outcome.records, 500)
    assert 650 < len(provider.calls) < 800


@pytest.mark.parametrize("flags", [[], ["--no-cache"]])
def test_a_run_killed_three_times_repeats_only_the_calls_in_flight(command, provider, flags):
    arguments = ["run", SIMPLE, numbered_rows(100), "--concurrency", "4", *flags]
    in_flight = []
    for last_answered in (10, 40, 70):
        all_stuck, killed = threading.Barrier(5), threading.Event()

        def answer(call, last_answered=last_answered, all_stuck=all_stuck, killed=killed):
            if number_in(call) > last_answered:
                in_flight.append(number_in(call))
                all_stuck.wait(60)
                killed.wait(60)
            return echo(call)

        provider.answer = answer
        with command(*arguments) as process:
            all_stuck.wait(60)
            process.kill()
        killed.set()
    provider.answer = echo
    assert_one_right_result_each([json.loads(line) for line in command(*arguments).stdout], 100)
    assert Counter(map(number_in, provider.calls)) == Counter([*range(1, 101), *in_flight])
    assert len(in_flight) == 12


def test_stop_then_resume_then_retry_make_only_the_missing_calls(workspace, provider):
    run = stored_run(workspace, provider, 60)

    def slow(call):
        if number_in(call) == 5:
            workspace.jobs.request_stop(run.id)
        time.sleep(0.1)
        return "prose" if number_in(call) == 2 else echo(call)

    provider.answer = slow
    run_to_the_end(workspace, run, concurrency=2)
    assert 5 <= workspace.jobs.get(run.id).done == len(provider.calls) < 60
    provider.answer = echo
    run_to_the_end(workspace, run)
    assert (workspace.jobs.get(run.id).failed, len(provider.calls)) == (1, 60)
    engine.start(workspace, run, ModelAccess(run.plan.settings), Runner.retry_failed_rows).result()
    assert (workspace.jobs.get(run.id).ok, len(provider.calls)) == (60, 61)


def test_a_run_keeps_what_was_really_sent_and_can_be_filtered(workspace, provider):
    provider.answer = lambda call: "prose" if number_in(call) == 4 else echo(call)
    run = stored_run(workspace, provider, 12)
    run_to_the_end(workspace, run)
    workspace.rows.edit(run.dataset_id, workspace.rows.at(run.dataset_id, 1).id, {"answer": "edited"})
    (first,) = workspace.results.at(run.id, [1])
    assert first.result.messages == next(call for call in provider.calls if number_in(call) == 1).messages
    assert workspace.results.positions(run.id, ResultFilter(status="failed")) == [4]
    assert workspace.results.positions(run.id, ResultFilter(output=("label", "fail"), text="ROW 1")) == [10, 12]
    assert workspace.results.positions(run.id, ResultFilter(text="%")) == []


def test_only_a_value_map_can_change_without_a_call(judge_rows, provider):
    spec, rows = mapped(LABEL, {"pass": "pass", "fail": "fail"}), numbered_rows(1)
    judge_rows("run", spec, rows)
    (record,) = judge_rows("run", mapped(LABEL, {"pass": "fail", "fail": "pass"}), rows).records
    assert (record["outputs"], record["cached"], len(provider.calls)) == ({"label": "fail"}, True, 1)
    judge_rows("run", edits.put(("llm_response_fields", "said", "choices"), ["pass", "fail", "x"])(spec), rows)
    judge_rows("run", edits.put(("llm_response_fields", "said", "description"), "d")(spec), rows)
    judge_rows("run", spec, rows, "--temperature", "1")
    judge_rows("run", spec, rows, "--no-cache")
    with Provider() as elsewhere:
        judge_rows("run", spec, rows, "--api-base", elsewhere.url)
    assert (len(provider.calls), len(elsewhere.calls)) == (5, 1)


def test_repeats_are_separate_calls(judge_rows, provider):
    answers = iter([PASS, FAIL, PASS])
    provider.answer = lambda call: next(answers)
    (record,) = judge_rows("run", SIMPLE, numbered_rows(1), "--repeats", "3").records
    assert (record["outputs"], record["agreement"], len(provider.calls)) == (PASS, {"label": 2 / 3}, 3)


def test_a_dry_run_shows_calls_tokens_and_cost_and_calls_nothing(judge_rows, provider):
    outcome = judge_rows("run", SIMPLE, numbered_rows(30), "--dry-run", "--repeats", "2", model="openai/gpt-6-luna")
    assert all(words in outcome.err for words in ("60 calls", "tokens", "about $0."))
    assert provider.calls == []


def test_a_run_with_nothing_to_call_has_no_unknown_cost(judge_rows):
    judge_rows("run", SIMPLE, numbered_rows(3))
    assert ": 0 calls (and 3 from the cache).\n" in judge_rows("run", SIMPLE, numbered_rows(3), "--dry-run").err


def test_rows_from_the_cache_dont_set_the_pace(judge_rows, workspace):
    for count in (20, 24):
        judge_rows("run", SIMPLE, numbered_rows(count))
    job = max(workspace.jobs.recent_runs(), key=lambda run: run.id)
    halfway = replace(job, total=28, started=time.time() - 600)  # four calls are made, and four are left
    assert "24 of 28, 0 errors, at most 10 min left" in progress_text(halfway)


def test_requests_a_minute_are_capped(judge_rows, provider):
    started = time.monotonic()
    judge_rows("run", SIMPLE, numbered_rows(6), "--rpm", "600")
    assert provider.calls[-1].time - started >= 0.5


def test_sustained_rate_limits_cut_the_calls_in_flight(judge_rows, provider):
    counter, crowds = itertools.count(), []

    def limited(call):
        number = next(counter)
        time.sleep(0.02)
        crowds.append(provider.in_flight)
        return Status(429, "busy", {"Retry-After": "0"}) if number < 60 else PASS

    provider.answer = limited
    assert judge_rows("run", SIMPLE, numbered_rows(40), "--concurrency", "16").status == 0
    assert max(crowds[50:60]) <= 2 < max(crowds[:16])


def test_spreadsheets_keep_own_columns_and_hold_no_formula(judge_rows, provider, tmp_path):
    provider.answer = lambda call: {**PASS, "reasoning": "=1+1"}
    rows = [{"answer": "=cmd()", "label": "mine", "Status": "é\x07"}]
    for name in ("out.csv", "out.xlsx"):
        judge_rows("run", SIMPLE, rows, "--out", name)
    (line,) = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert (line["answer"], line["reasoning"], line["label"], line["judge_label"]) == (
        "'=cmd()",
        "'=1+1",
        "mine",
        "pass",
    )
    header, cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active.iter_rows()
    sheet = {name.value: (cell.value, cell.data_type) for name, cell in zip(header, cells, strict=True)}
    assert (sheet["answer"], sheet["reasoning"], sheet["judge_status"]) == (("=cmd()", "s"), ("=1+1", "s"), ("ok", "s"))


def test_asking_afresh_refreshes_the_cache(judge_rows, provider):
    for answer, flags in ((PASS, []), (FAIL, ["--no-cache"])):
        provider.answer = lambda call, answer=answer: answer
        judge_rows("run", SIMPLE, numbered_rows(1), *flags)
    assert (judge_rows("run", SIMPLE, numbered_rows(1)).records[0]["outputs"], len(provider.calls)) == (FAIL, 2)


def test_a_halted_run_spares_a_complete_file_and_its_resume_retries_the_victims(judge_rows, provider, tmp_path):
    def run():
        return judge_rows("run", SIMPLE, numbered_rows(30), "--out", "out.jsonl", "--concurrency", "1")

    (tmp_path / "out.jsonl").write_text("earlier results")
    provider.answer = lambda call: Status(400, "a fault")
    assert "20 calls in a row failed" in run().err
    assert (tmp_path / "out.jsonl").read_text() == "earlier results"
    provider.answer = echo
    assert run().status == 0
