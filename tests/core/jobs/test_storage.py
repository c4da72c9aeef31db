import contextlib
import random
import sqlite3

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge_workbench.jobs.results import record
from judge_workbench.jsontext import to_json
from judge_workbench.store.packing import packed, unpacked
from tests.support.provider import Status, in_turn
from tests.support.specs import PASS, SIMPLE, chat, numbered_rows, spec_of

_text = st.lists(st.sampled_from(["a long enough text", '"', "\\", "\n", "\x01", "0", "1", "-1", "é", "12345678"])).map(
    "".join
)


@given(st.lists(_text, max_size=4), st.lists(_text, max_size=3), st.booleans())
def test_any_text_comes_back_from_packing(cells, own, is_json):
    source = to_json(cells) if is_json else '"'.join(cells)
    texts = [to_json(["".join(own) + "".join(cells), to_json(cells), *cells]), to_json(own)]
    assert unpacked(packed(texts, source), source) == texts


def test_a_cell_of_digits_is_not_mistaken_for_a_reference():
    cells = [f"cell number {number}" for number in range(30)] + ["12345678", "\x0112345678\x01"]
    assert unpacked(packed([to_json(cells)], to_json(cells)), to_json(cells)) == [to_json(cells)]


def folder_bytes(folder):
    return sum(path.stat().st_size for path in (folder / ".judge-workbench").rglob("*") if path.is_file())


def test_six_runs_of_six_prompts_with_new_replies_take_at_most_six_times_the_file(judge_rows, provider, tmp_path):
    dice = random.Random(0)

    def words(count):
        return " ".join(f"{dice.getrandbits(16):04x}" for _ in range(count))

    rows = [{"question": words(20), "answer": words(175)} for _ in range(1_000)]
    provider.answer = lambda call: PASS | {"reasoning": words(40)}
    for version in range(6):
        spec = spec_of(chat(f"Version {version}. {words(200)}", "Question: {{ question }}\nAnswer: {{ answer }}"))
        assert judge_rows("run", spec, rows, "--concurrency", "32").status == 0
    assert len(provider.calls) == 6_000
    assert folder_bytes(tmp_path) <= 6 * (tmp_path / "rows.jsonl").stat().st_size


def test_prune_frees_old_runs_and_leaves_the_newest_whole(judge_rows, cli, provider, workspace, tmp_path):
    provider.answer = lambda call: PASS | {"reasoning": call.messages[0]["content"][:9] * 500 + call.last}
    for version in ("forgotten", "preserved"):
        newest = judge_rows("run", spec_of(chat(version)), numbered_rows(50)).records
    assert "Removed 0 old jobs and 0 unused" in cli("prune").out
    assert "Removed 1 old job and 50 unused" in cli("prune", "--keep", "1").out
    (run,) = workspace.jobs.recent_runs()
    assert [record(stored, 1) for stored in workspace.results.all(run.id)] == newest
    assert b"forgotten" not in b"".join(path.read_bytes() for path in tmp_path.glob(".judge-workbench/*.db*"))
    judge_rows("run", spec_of(chat("preserved")), numbered_rows(50))
    assert len(provider.calls) == 100
    cli("prune", "--clear-cache")
    assert [record(stored, 1) for stored in workspace.results.all(run.id)] == newest
    judge_rows("run", spec_of(chat("preserved")), numbered_rows(50))
    assert len(provider.calls) == 150


@pytest.mark.parametrize("where", ["start", "middle", "cut short"])
def test_a_damaged_database_gets_a_message_that_says_what_to_do(command, judge_rows, tmp_path, where):
    assert command("run", SIMPLE, numbered_rows(300), "--out", "first.jsonl").wait() == 0
    path = tmp_path / ".judge-workbench" / "workbench.db"
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    whole = path.read_bytes()
    damaged = {"start": b"not a database" + whole[14:], "middle": whole[:40_960].ljust(len(whole), b"\xff")}
    path.write_bytes(damaged.get(where, whole[: len(whole) // 2]))
    outcome = judge_rows("run", SIMPLE, numbered_rows(300))
    assert (outcome.status, "is damaged" in outcome.err, "move the file aside" in outcome.err) == (2, True, True)


def test_prune_spares_the_repeats_that_a_stopped_run_has_paid_for(judge_rows, cli, provider):
    provider.answer = in_turn(PASS, PASS, Status(401), PASS)
    judge_rows("run", SIMPLE, numbered_rows(1), "--repeats", "3")
    cli("prune")
    assert (judge_rows("run", SIMPLE, numbered_rows(1), "--repeats", "3").status, len(provider.calls)) == (0, 4)
