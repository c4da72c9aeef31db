"""Labels from people and columns, what their words mean, and the files that hold them."""

import json
import random
import re
import subprocess
import sys
import time

import pytest

from judge_workbench import WorkbenchError
from judge_workbench.evaluation.output_report import report_on_output
from judge_workbench.spec.vocabulary import NO_LABEL
from tests.support.specs import FAIL, PASS, SIMPLE, number_in, numbered_rows, spec_of
from tests.support.workspace import (
    labels_of,
    queue_of,
    report_data,
    rows_of,
    run_on,
    run_to_the_end,
    spec_on,
    store_rows,
    undated,
    values_of,
)

FAITHFUL = spec_of(outputs={"label": {"type": "string", "choices": ["yes", "no"]}})
COLUMNS = {
    "first": ["yes", "yes", "no", None],
    "second": ["yes", "no", None, "no"],
    "hallucinated": [1, 0, 1, 0],
    "faithful": ["0.0", "1.0", "NA", "1.0"],
    "invented": ["yes", "no", "yes", "no"],
}


@pytest.fixture
def labels(workspace):
    rows = [row | {name: cells[n] for name, cells in COLUMNS.items()} for n, row in enumerate(numbered_rows(4))]
    spec_on(workspace, "mine", FAITHFUL, store_rows(workspace, rows))
    return labels_of(workspace, "mine")


@pytest.fixture
def row(labels):
    return rows_of(labels)[0]


def file_of(labels, by):
    return labels.workspace.labels.path(labels.dataset, labels.label_set, by)


def test_notes_stay_when_labels_are_taken_from_a_column(labels, row):
    labels.put_note(row, "one", "typed first")
    labels.give(row, "one", "yes")
    labels.put_note(rows_of(labels)[1], "one", "with no label")
    labels.take_column("first")
    labels.take_column("second", replaces=True)
    assert [labels.own(row, "one").note for row in rows_of(labels)] == ["typed first", "with no label", "", ""]


@pytest.mark.parametrize(
    ("replaces", "values"), [(True, ["yes", "no", "unlabelled", "no"]), (False, ["yes", "disputed", "no", "no"])]
)
def test_a_second_column_replaces_the_first_or_is_a_second_rater(labels, replaces, values):
    labels.take_column("first")
    assert labels.other_columns("second") == ["column first"]
    labels.take_column("second", replaces=replaces)
    assert values_of(labels) == values


def test_columns_that_use_one_word_for_opposite_things_are_each_read_their_own_way(labels, row):
    assert labels.likely_matching("hallucinated", labels.column_words("hallucinated")) == {"1": "yes", "0": "no"}
    labels.take_column("hallucinated", {"1": "no", "0": "yes"})
    labels.take_column("faithful", {"1": "yes", "0": "no", "NA": NO_LABEL})
    labels.take_column("invented", {"yes": "no", "no": "yes"})
    assert values_of(labels) == ["no", "yes", "no", "yes"]
    labels.give(rows_of(labels)[1], "one", "yes")
    labels.take_column("invented")  # as it was matched before
    assert values_of(labels) == ["no", "yes", "no", "yes"]


def test_labels_as_pandas_saves_them(labels):
    labels.take_column("faithful")
    assert values_of(labels) == ["no", "yes", "unlabelled", "yes"]


def test_what_a_word_means_belongs_to_the_set_and_can_be_changed_and_unset(labels, workspace):
    labels.take_column("hallucinated", {})
    for meaning, value in (("no", "no"), (NO_LABEL, "unlabelled"), (None, "yes")):
        labels.translate("1", meaning)
        assert (values_of(labels)[0], labels.draft.unsaved) == (value, False)
        assert workspace.labels.words(labels.dataset, labels.label_set).get("1") == meaning


def test_a_label_is_stale_only_while_a_cell_that_the_judge_reads_differs(labels, row, workspace):
    labels.give(row, "one", "yes")
    for cells, value in (({"first": "x", "new": "x"}, "yes"), ({"answer": "x"}, "stale"), (row.data, "yes")):
        workspace.rows.edit(labels.dataset.id, row.id, cells)
        assert values_of(labels)[0] == value
        assert (row.id in queue_of(labels, "unlabelled", "one", with_test_rows=True).row_ids) == (value == "stale")


@pytest.mark.parametrize("rater", ["one", "two", "a column"])
def test_undoing_a_fix_gives_the_label_as_it_was(labels, row, rater):
    if rater == "a column":
        labels.take_column("first")
    else:
        labels.give(row, rater, "yes")
        labels.put_note(row, rater, "why it is yes")

    def given():
        labels.workspace.labels.index.forget(labels.dataset.id)  # so that the files are read again
        return [undated(one) for one in labels.on_row(row) if one.word]

    before = given()
    fix = labels.settle(row, "one", "no")
    assert (values_of(labels)[0], labels.note(row)) == ("no", "")
    labels.undo(row, fix)
    assert (values_of(labels)[0], given()) == ("yes", before)


def test_a_disagreement_is_settled_until_one_of_its_labels_changes(labels, row):
    labels.give(row, "one", "yes")
    labels.give(row, "two", "no")
    assert (values_of(labels)[0], queue_of(labels, "disputed", "one", with_test_rows=True).row_ids) == (
        "disputed",
        [row.id],
    )
    theirs = file_of(labels, "two").read_bytes()
    labels.settle(row, "one", "yes")
    assert (values_of(labels)[0], file_of(labels, "two").read_bytes()) == ("yes", theirs)
    labels.put_note(row, "two", "a note changes nothing")
    assert values_of(labels)[0] == "yes"
    labels.settle(row, "two", "no")
    assert values_of(labels)[0] == "no"
    labels.give(row, "three", "yes")
    assert values_of(labels)[0] == "disputed"


def test_going_back_to_a_settled_row_and_giving_the_other_value_settles_it_that_way(labels, row):
    for by, value in (("one", "yes"), ("two", "no"), ("three", "yes")):
        labels.give(row, by, value)
    labels.settle(row, "one", "no")
    for value in ("yes", "no"):
        labels.give(row, "one", value)
        assert (values_of(labels)[0], labels.own(row, "one").before) == (value, "yes")


def test_a_label_stands_over_one_that_was_given_while_the_clock_was_fast(labels, row):
    labels.put_note(row, "one", "first")
    with file_of(labels, "one").open("a") as file:
        file.write(json.dumps({"key": row.key, "value": "no", "note": "second", "at": "2999-01-01T03:00+05:00"}) + "\n")
    labels.give(row, "one", "yes")
    labels.put_note(row, "one", "third")
    labels.workspace.labels.index.forget(labels.dataset.id)
    assert (values_of(labels)[0], labels.note(row)) == ("yes", "third")


def test_a_repeated_line_is_an_undo_only_in_the_first_format(labels, row):
    labels.give(row, "one", "yes")
    first = (path := file_of(labels, "one")).read_bytes()
    labels.settle(row, "one", "no")
    labels.put_note(row, "one", "why")
    path.write_bytes(repeated := path.read_bytes() + first)  # as merging a branch again after a squash leaves it
    assert values_of(labels)[0] == "no"
    path.write_bytes(re.sub(rb', "noted": "[^"]*"|, "format": 2', b"", repeated))
    assert values_of(labels)[0] == "yes"


def test_a_label_file_holds_no_text_of_a_row_and_its_last_line_wins(labels, row):
    labels.give(row, "one", "yes")
    with file_of(labels, "one").open("a") as file:
        file.write("\r\n" + json.dumps({"key": row.key, "value": "NO"}))
    assert values_of(labels)[0] == "no"
    labels.give(rows_of(labels)[1], "one", "no")
    assert (values_of(labels)[:2], "answer of row" in file_of(labels, "one").read_text()) == (["no", "no"], False)
    file_of(labels, "one").unlink()
    assert values_of(labels) == ["unlabelled"] * 4


@pytest.mark.parametrize(
    "line", [b"{oops}\n", b"<<<<<<< HEAD\n", b'{"key": "k"}\n', b'{"key": [], "value": 1}\n', b"\xff\n", b"{oops}"]
)
def test_a_faulty_line_is_named_and_nothing_is_written_after_it(labels, row, line):
    labels.give(row, "one", "yes")
    path = file_of(labels, "one")
    path.write_bytes(faulty := path.read_bytes() + line)
    with pytest.raises(WorkbenchError, match=r"labels/rows/mine\+label/one.jsonl, line 2: "):
        labels.give(row, "one", "no")
    assert path.read_bytes() == faulty


def test_a_line_cut_short_at_any_byte_loses_no_earlier_or_later_label(labels, row):
    labels.give(row, "one", "yes")
    whole = (path := file_of(labels, "one")).read_bytes()
    for length in range(1, len(whole), 7):
        path.write_bytes(whole + whole[:length])
        labels.give(rows_of(labels)[1], "one", "no")
        assert [json.loads(line)["value"] for line in path.read_text().splitlines()][-2:] == ["yes", "no"]


LABELLER = """
import sys
from pathlib import Path
from judge_workbench.workspace import Workspace
from tests.support.workspace import report_data, labels_of, rows_of
folder, by, start = sys.argv[1:]
labels = labels_of(Workspace(Path(folder)), "many")
for row in rows_of(labels)[int(start) :: 3]:
    labels.give(row, by, "yes")
    print(row.key, flush=True)
"""


@pytest.mark.slow
def test_processes_that_label_at_once_lose_nothing_and_nor_does_one_that_is_killed(workspace):
    spec_on(workspace, "many", FAITHFUL, store_rows(workspace, numbered_rows(600)))

    def start(by, first):
        command = [sys.executable, "-c", LABELLER, workspace.folder, by, str(first)]
        return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)

    workers, stored = [start("one", 0), start("one", 1)], []
    for pause in (0, 0.003, 0.011):
        with start("one", 2) as victim:
            stored += [victim.stdout.readline() for _ in range(20 + len(stored))]
            time.sleep(pause)
            victim.kill()
            stored += victim.stdout.readlines()
    stored += [line for worker in workers for line in worker.communicate()[0].splitlines()]
    labels, keys = labels_of(workspace, "many"), {line.strip() for line in stored} - {""}
    in_file = {json.loads(line)["key"] for line in file_of(labels, "one").read_text().splitlines()}
    assert ([worker.returncode for worker in workers], len(keys) >= 420, keys <= in_file) == ([0, 0], True, True)
    assert {row.key for row, value in zip(rows_of(labels), values_of(labels), strict=True) if value == "yes"} == in_file


def a_run(workspace, provider, labels):
    provider.answer = lambda call: "prose" if number_in(call) == 3 else PASS if number_in(call) % 2 else FAIL
    return run_to_the_end(workspace, run_on(workspace, provider, labels.dataset))


def test_peoples_agreement_is_given_beside_the_judges_and_settling_does_not_raise_it(workspace, provider):
    spec_on(workspace, "mine", SIMPLE, store_rows(workspace, numbered_rows(12)))
    run, rows = a_run(workspace, provider, labels := labels_of(workspace, "mine")), rows_of(labels)
    for row in rows:
        labels.give(row, "one", "pass" if row.position % 2 else "fail")
        labels.give(row, "two", "pass" if row.position % 2 or row.position > 8 else "fail")
    for disputed in (2, 1):
        report = report_data(workspace, run, labels.labelling())
        found = [(one["by"], one["n"], one["accuracy"]["value"]) for one in report["people"] + report["judge_and_each"]]
        assert found == [(["one", "two"], 12, 10 / 12), (["one"], 11, 1), (["two"], 11, 9 / 11)]
        assert (report["disputed"], report["n"]) == (disputed, 11 - disputed)
        labels.settle(rows[9], "two", "fail")


@pytest.mark.parametrize("seed", range(4))
def test_the_kept_counts_are_those_of_counting_row_by_row(workspace, provider, seed):
    dataset, dice = store_rows(workspace, numbered_rows(12)), random.Random(seed)
    spec_on(workspace, "mine", SIMPLE, dataset)
    run, first = a_run(workspace, provider, labels := labels_of(workspace, "mine")), rows_of(labels)
    for _ in range(60):
        row, by, value = dice.choice(rows_of(labels)), dice.choice(["one", "two"]), dice.choice(["pass", "fail"])
        match dice.choice(["give"] * 5 + ["settle", "clear", "edit", "remove", "bring back", "lose a file"]):
            case "give" | "settle" as action:
                getattr(labels, action)(row, by, value)
            case "clear":
                labels.take_back(row, by)
            case "edit":
                text = dice.choice(["x", first[row.id - first[0].id].data["answer"]])
                workspace.rows.edit(dataset.id, row.id, {dice.choice(["answer", "other"]): text})
            case "remove":
                workspace.rows.remove(dataset.id, [row.id])
            case "bring back":
                workspace.rows.bring_back(dataset.id, [row.id for row in first])
            case _:
                file_of(labels, by).unlink(missing_ok=True)
        now = {row.id: (row.data["answer"], labels.reading(row).value) for row in rows_of(labels)}
        expected = [
            (then.position, now[then.id][1], "pass" if then.position % 2 else "fail")
            for then in first
            if then.id in now and now[then.id][0] == then.data["answer"] and now[then.id][1] and then.position != 3
        ]
        report = report_on_output(workspace, run, labels.labelling())
        pairs = report.matched.pairs(lambda pairing: pairing.verdict is not None)
        assert [(pair.position, pair.label, pair.verdict) for pair in pairs] == expected
        assert (report.overall.n, report.matched.apart.total()) == (len(expected), 12 - len(expected))
