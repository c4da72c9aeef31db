"""Several files, folders and appending; deleted rows; and the search."""

import json

import pytest

from judge_workbench.datasets.importing import bring_all_back
from judge_workbench.datasets.searching import search_rows
from tests.support.specs import SIMPLE, numbered_rows
from tests.support.workspace import json_lines, labels_of, spec_on, split, store_rows, values_of


@pytest.fixture
def stored(workspace):
    return lambda name: [row.data for row in workspace.rows.all(workspace.datasets.id_of(name))]


def test_a_folder_is_its_tables_in_natural_order_with_one_spelling_of_each_column(cli, tmp_path, stored):
    (folder := tmp_path / "traces").mkdir()
    files = {"week10.csv": "Answer\nten\n", "week2.jsonl": '{"answer": "two"}\n', "read me.txt": "", ".DS_Store": ""}
    for name, text in (files | {"week3.csv": "answer\n"}).items():
        (folder / name).write_text(text)
    done = cli("rows", "add", "traces", "traces/week2.jsonl")
    assert stored("traces") == [{"answer": "two"}, {"answer": "ten"}]
    assert ('Not read: "read me.txt".' in done.err, '"week3.csv": There are no rows' in done.err) == (True, True)


def test_a_folder_of_logs_has_a_conversation_for_each(cli, tmp_path, stored):
    (folder := tmp_path / "logs").mkdir()
    for name in "ab":
        (folder / f"{name}.jsonl").write_text(
            json_lines({"role": role, "content": name} for role in ("user", "assistant"))
        )
    cli("rows", "add", "logs")
    assert [(row["file"], len(row["messages"])) for row in stored("logs")] == [("a.jsonl", 2), ("b.jsonl", 2)]


@pytest.mark.parametrize(
    ("second", "words"),
    [("id,a\n1,y\n", 'b.csv, line 2: "id" is "1" on a.csv, line 2 too'), ('id,a\n2,"y\n', "b.csv: Line 2")],
)
def test_a_fault_names_its_file_and_nothing_is_stored(cli, workspace, tmp_path, second, words):
    (tmp_path / "a.csv").write_text("id,a\n1,x\n")
    (tmp_path / "b.csv").write_text(second)
    done = cli("rows", "add", "a.csv", "b.csv", "--key", "id")
    assert (done.status, words in done.err, workspace.datasets.all()) == (2, True, [])


@pytest.mark.parametrize("key", [None, "id"])
def test_appending_adds_only_new_rows_and_leaves_the_others_as_they_are(cli, workspace, tmp_path, stored, key):
    first = [{"id": n, "answer": f"text {n}", "gold": "pass"} for n in (1, 2, 3)]
    spec_on(workspace, "mine", SIMPLE, dataset := store_rows(workspace, first, key=key))
    labels_of(workspace, "mine").take_column("gold")
    workspace.rows.remove(dataset.id, [workspace.rows.at(dataset.id, 3).id])
    (tmp_path / "more.csv").write_text("id,answer\n4,text 4\n2,text 2\n3,text 3\n")
    done = cli("rows", "add", "more.csv", "--name", "rows", "--append")
    assert "1 new, 0 changed, 0 gone, 2 unchanged. Left out, though the file has them: 1 deleted row." in done.out
    assert stored("rows") == [*first[:2], {"id": "4", "answer": "text 4"}]
    assert values_of(labels_of(workspace, "mine")) == ["pass", "pass", "unlabelled"]
    assert "0 new" in cli("rows", "add", "more.csv", "--name", "rows", "--append").out


def test_appending_other_text_under_a_known_key_is_refused(cli, workspace, tmp_path, stored):
    store_rows(workspace, first := [{"id": "1", "answer": "week 1"}], key="id")
    (tmp_path / "more.csv").write_text("id,answer\n2,week 2\n1,week 2\n")
    done = cli("rows", "add", "more.csv", "--name", "rows", "--append")
    assert (done.status, "more.csv, line 3: row 1" in done.err, stored("rows")) == (2, True, first)


def test_an_update_can_keep_deleted_rows_out_and_all_can_come_back_in_their_places(cli, workspace, tmp_path, stored):
    dataset = store_rows(workspace, rows := numbered_rows(8))
    before = [(row.id, row.held_out) for row in workspace.rows.all(dataset.id)]
    workspace.rows.remove(dataset.id, [before[index][0] for index in (0, 3, 4, 7)])
    (tmp_path / "rows.jsonl").write_text(json_lines(rows))
    assert "4 new" in cli("rows", "add", "rows.jsonl", "--dry-run").out
    assert ("0 new" in cli("rows", "add", "rows.jsonl", "--skip-deleted").out, len(stored("rows"))) == (True, 4)
    bring_all_back(workspace, dataset.id)
    assert [(row.id, row.held_out) for row in workspace.rows.all(dataset.id)] == before


@pytest.mark.parametrize(
    ("text", "found", "hidden"),
    [("SUNDAY", [1, 2], 1), ("closed on sunday", [1], 0), ("über", [2], 0), ("content", [], 0), ("100%", [], 0)],
)
def test_the_search_looks_inside_conversations_however_they_are_stored(workspace, text, found, hidden):
    rows = [
        {"m": [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "We are closed\non Sunday."}]},
        {"m": json.dumps([{"role": "tool", "content": json.dumps({"day": "Sunday", "note": "Über 100"})}])},
        {"m": "Sunday"},
        {"m": "Monday"},
    ]
    dataset = split(workspace, store_rows(workspace, rows), held_out=[3])
    row_ids, not_shown = search_rows(workspace, dataset.id, text, with_test_rows=False)
    assert ([row.position for row in workspace.rows.with_ids(row_ids)], not_shown) == (found, hidden)


def test_appending_needs_a_dataset_to_append_to(cli, workspace, tmp_path):
    (tmp_path / "week2.csv").write_text("answer\nx\n")
    assert (cli("rows", "add", "week2.csv", "--append").status, workspace.datasets.all()) == (2, [])
