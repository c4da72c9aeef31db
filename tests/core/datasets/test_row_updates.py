"""Rows keep their keys, sides and labels through new files."""

import random

import pandas as pd
import pytest

from judge_workbench import WorkbenchError
from judge_workbench.datasets.deleting import delete_dataset
from judge_workbench.datasets.importing import RowImport, dataset_for_file, import_rows, preview_import, regroup
from judge_workbench.datasets.renaming import rename_dataset
from judge_workbench.drafts.draft import Draft
from judge_workbench.rows.likely_columns import likely_columns
from judge_workbench.rows.source import Source
from judge_workbench.rows.table import read_table
from judge_workbench.workspace import Workspace
from tests.support.specs import SIMPLE, numbered_rows
from tests.support.workspace import json_lines, labels_of, rows_of, spec_on, store_rows, table_of, values_of

ROWS = [
    {"id": n, "question": f"what is question {(n - 1) // 4}?", "gold": ("fail", "pass")[n % 2], **row}
    for n, row in enumerate(numbered_rows(200), 1)
]


def update(workspace, rows, **columns):
    wanted = RowImport(table_of(rows), "rows", **columns)
    before = list(workspace.rows.all(workspace.dataset_id("rows")))
    preview = preview_import(workspace, wanted)
    assert list(workspace.rows.all(workspace.dataset_id("rows"))) == before
    assert import_rows(workspace, wanted).changes == preview
    return preview


def labelled(workspace, rows=ROWS, **columns):
    spec_on(workspace, "mine", SIMPLE, store_rows(workspace, rows, **columns))
    labels_of(workspace, "mine").take_column("gold")


def by_id(workspace):
    labels = labels_of(workspace, "mine")
    return {r.data["id"]: (r.key, r.held_out, v) for r, v in zip(rows_of(labels), values_of(labels), strict=True)}


@pytest.mark.parametrize("columns", [{}, {"key": "id"}, {"group": "question"}], ids=str)
def test_a_reordered_file_with_a_new_column_keeps_every_key_side_and_label(workspace, columns):
    labelled(workspace, **columns)
    before, later = by_id(workspace), [row | {"remark": f"some prose on {row['id']}"} for row in ROWS[3:]]
    random.Random(0).shuffle(later)
    changes = update(workspace, [*later, {**later[0], "id": 999, "answer": "a new answer"}])
    assert (changes.new, changes.changed, changes.gone, changes.moved, changes.new_columns) == (1, 0, 3, 0, ["remark"])
    after = by_id(workspace)
    assert list(after) == [row["id"] for row in later] + [999]
    assert after.pop(999)[2] == later[0]["gold"]
    assert after == {number: before[number] for number in range(4, 201)}
    assert "3 rows that had been removed" in str(update(workspace, ROWS))
    assert by_id(workspace) == before


def test_with_a_key_a_changed_row_is_the_same_row_and_is_stale_only_if_the_judge_reads_the_change(workspace):
    labelled(workspace, ROWS[:3])
    before = by_id(workspace)
    changes = update(workspace, [ROWS[0] | {"answer": "other"}, ROWS[1] | {"question": "other"}, ROWS[2]], key="id")
    assert (changes.new, changes.changed, changes.gone) == (0, 2, 0)
    assert by_id(workspace) == before | {1: (*before[1][:2], "stale")}


def test_the_same_rows_as_a_csv_with_other_capitals_change_nothing(workspace):
    labelled(workspace, ROWS[:5], key="id")
    before = by_id(workspace)
    text = "ID;Question;gold;Answer\n" + "".join("{id}.0;{question};{gold};{answer}\n".format(**r) for r in ROWS[:5])
    _, changes = import_rows(workspace, RowImport(read_table(Source.from_bytes("a.csv", text.encode())), "ROWS"))
    assert (changes.new, changes.gone, changes.new_columns) == (0, 0, [])
    assert list(by_id(workspace).values()) == list(before.values())


@pytest.mark.parametrize("key", ["", "id"])
def test_an_update_keeps_edits_and_rows_made_here(workspace, key):
    dataset = store_rows(workspace, ROWS[:2], key=key)
    first = workspace.rows.at(dataset.id, 1)
    workspace.rows.edit(dataset.id, first.id, {"answer": "edited"})
    workspace.rows.add(dataset.id, {"id": 7, "answer": "typed"}, 3)
    assert update(workspace, [row | {"more": 1} for row in ROWS[:2]]).kept == 1
    rows = list(workspace.rows.all(dataset.id))
    assert [row.data["answer"] for row in rows] == ["edited", ROWS[1]["answer"], "typed"]
    assert (rows[0].key, rows[0].data["more"]) == (first.key, 1)


def test_copies_of_a_row_have_keys_of_their_own_and_one_side(workspace):
    dataset = store_rows(workspace, numbered_rows(20) * 3)
    rows = list(workspace.rows.all(dataset.id))
    assert len({row.key for row in rows}) == 60
    assert len({(row.data["answer"], row.held_out) for row in rows}) == 20
    assert update(workspace, numbered_rows(20) * 4).new == 20
    rows = list(workspace.rows.all(dataset.id))
    assert (len({row.key for row in rows}), len({(row.data["answer"], row.held_out) for row in rows})) == (80, 20)


def test_rows_that_look_alike_without_a_dropped_column_are_not_guessed_at(workspace):
    labelled(workspace, ROWS[:4])
    assert update(workspace, [{"question": row["question"], "text": "other"} for row in ROWS[:4]]).new == 4


@pytest.mark.parametrize(("cell", "words"), [(1, '"id" is "1" on line 1 too'), (None, "is empty")])
@pytest.mark.parametrize("is_update", [False, True])
def test_a_faulty_key_is_refused_with_its_line_and_nothing_changes(workspace, cell, words, is_update):
    before = [store_rows(workspace, ROWS[:3])] if is_update else []
    with pytest.raises(WorkbenchError, match=f"rows.jsonl, line 150: .*{words}"):
        store_rows(workspace, [*ROWS[:149], ROWS[149] | {"id": cell}], key="id")
    assert workspace.datasets.all() == before


def test_groups_fall_on_one_side_and_a_later_row_joins_its_group(workspace):
    def sides():
        return {(row.data["question"].lower(), row.held_out) for row in workspace.rows.all(dataset.id)}

    dataset = store_rows(workspace, ROWS, key="id")
    assert len(sides()) > 50
    assert regroup(workspace, dataset.id, "question", is_preview=True) == regroup(workspace, dataset.id, "question")
    grouped = sides()
    assert (len(grouped), 8 < sum(side for _, side in grouped) < 22) == (50, True)
    update(workspace, ROWS + [row | {"id": -row["id"], "question": row["question"].upper()} for row in ROWS])
    for row in ROWS[::8]:
        workspace.rows.add(dataset.id, row | {"id": f"typed {row['id']}"}, 1)
    for row, other in zip(workspace.rows.page(dataset.id, 1, 20), ROWS[::-4], strict=False):
        workspace.rows.edit(dataset.id, row.id, {"question": other["question"]})
    assert sides() == grouped


def test_two_people_who_store_one_file_get_the_same_keys_and_split(workspace, tmp_path):
    with Workspace(tmp_path / "other") as other:
        stored = [
            {row.key: row.held_out for row in one.rows.all(store_rows(one, rows).id)}
            for one, rows in ((workspace, numbered_rows(2000)), (other, numbered_rows(2000)[::-1]))
        ]
    assert stored[0] == stored[1]
    assert sum(stored[0].values()) / 2000 == pytest.approx(0.3, abs=0.03)


def test_the_recipes_for_keys_and_sides_are_those_that_files_already_hold(workspace):
    rows = workspace.rows.all(store_rows(workspace, [{"Answer": "é ", "n": n, "x": None} for n in (1, 1, 2.5)]).id)
    assert [(row.key, row.held_out) for row in rows] == [
        ("r519e01be43257a4", False),
        ("r519e01be43257a4-2", False),
        ("rc35f2c24382ce68", False),
    ]


def test_a_commands_file_is_split_by_what_the_judge_reads(workspace):
    copies = (ROWS, [row | {"gold": "other", "remark": f"prose on {row['id']}"} for row in ROWS])
    datasets = [dataset_for_file(workspace, table_of(rows), ["answer"]) for rows in copies]
    first, second = ([row.held_out for row in workspace.rows.all(dataset.id)] for dataset in datasets)
    assert (first, datasets[0].id != datasets[1].id) == (second, True)


def test_a_key_and_a_group_are_suggested_only_where_they_are_plain():
    rows = [row | {"model": f"model {row['id'] % 4}", "length": row["id"] % 40} for row in ROWS]
    assert likely_columns(rows, list(rows[0])) == ("id", "question")
    assert likely_columns(rows, ["answer", "gold", "model", "length"]) == (None, None)


@pytest.mark.parametrize("is_update", [False, True])
def test_a_file_that_is_rewritten_while_it_is_imported_is_stored_under_no_other_fingerprint(
    workspace, tmp_path, is_update
):
    before = [store_rows(workspace, ROWS[:1])] if is_update else []
    (path := tmp_path / "rows.jsonl").write_text(json_lines(ROWS[:3]))
    table = read_table(Source.from_path(path))
    path.write_text(json_lines(ROWS[3:6]))
    with pytest.raises(WorkbenchError, match="changed while"):
        import_rows(workspace, RowImport(table, "rows"))
    assert workspace.datasets.all() == before


def test_a_renamed_dataset_takes_its_labels_and_setups_along(workspace):
    labelled(workspace, ROWS[:2])
    rename_dataset(workspace, workspace.dataset_id("rows"), "../a/b: c")
    draft = Draft(workspace, "mine")
    assert (draft.dataset.name, draft.unsaved, workspace.files.setup("mine").dataset) == (
        "../a/b: c",
        False,
        "../a/b: c",
    )
    assert values_of(labels_of(workspace, "mine")) == ["pass", "fail"]
    assert [path.name for path in (workspace.folder / "labels").glob("[!.]*")] == ["%2E.+a+b%3A c"]


def test_a_deleted_datasets_labels_come_back_with_its_rows(workspace):
    labelled(workspace, ROWS[:2], key="id")
    delete_dataset(workspace, Draft(workspace, "mine").dataset)
    assert Draft(workspace, "mine").dataset is None
    store_rows(workspace, [ROWS[1], ROWS[0] | {"answer": "another row with that key"}])
    assert values_of(labels_of(workspace, "mine")) == ["fail", "stale"]


def test_the_same_data_in_another_spelling_keeps_rows_and_edits(workspace):
    dataset = store_rows(workspace, [{"n": 1, "answer": "a\nb"}, {"n": 2, "answer": "c"}])
    workspace.rows.edit(dataset.id, workspace.rows.at(dataset.id, 1).id, {"answer": "edited"})
    changes = update(workspace, [{"n": "1.0", "answer": "a\r\nb"}, {"n": "2.0", "answer": "c"}])
    assert (changes.new, changes.gone, workspace.rows.at(dataset.id, 1).data["answer"]) == (0, 0, "edited")


def test_an_edited_key_cell_takes_no_other_rows_place(workspace):
    dataset = store_rows(workspace, ROWS[:2], key="id")
    with pytest.raises(WorkbenchError, match="Another row has the key"):
        workspace.rows.edit(dataset.id, workspace.rows.at(dataset.id, 1).id, {"id": 2})
    workspace.rows.edit(dataset.id, workspace.rows.at(dataset.id, 1).id, {"id": 9})
    update(workspace, ROWS[1::-1])
    assert [(row.key, row.data["answer"][-1]) for row in workspace.rows.all(dataset.id)] == [("2", "2"), ("1", "1")]


def test_rows_that_come_back_after_a_regrouping_join_their_groups(workspace):
    dataset = store_rows(workspace, ROWS)
    workspace.rows.remove(dataset.id, away := [row.id for row in workspace.rows.all(dataset.id)][::2])
    regroup(workspace, dataset.id, "question")
    workspace.rows.bring_back(dataset.id, away)
    assert len({(row.data["question"], row.held_out) for row in workspace.rows.all(dataset.id)}) == 50


@pytest.mark.parametrize("is_csv_first", [False, True])
def test_a_list_that_pandas_has_saved_is_the_same_cell(workspace, is_csv_first):
    rows = [row | {"answer": [row["answer"], "it's"]} for row in ROWS[:4]]
    saved = list(read_table(Source.from_bytes("rows.csv", pd.DataFrame(rows).to_csv(index=False).encode())))
    first, second = (saved, rows) if is_csv_first else (rows, saved)
    labelled(workspace, first, key="id")
    assert update(workspace, [*second[:3], second[3] | {"answer": "['other']"}]).changed == 1
    assert values_of(labels_of(workspace, "mine")) == ["pass", "fail", "pass", "stale"]


@pytest.mark.parametrize("is_stored_under_its_id", [False, True])
def test_a_file_that_reaches_a_typed_rows_id_leaves_both_rows_and_the_label_on_its_own(
    workspace, is_stored_under_its_id
):
    spec_on(workspace, "mine", SIMPLE, dataset := store_rows(workspace, ROWS[:2], key="id"))
    workspace.rows.add(dataset.id, {"id": "3", "answer": "typed"}, 3)
    if is_stored_under_its_id:  # as 0.8.0 did
        workspace.rows.put_records(dataset.id, [workspace.rows.records(dataset.id)[2]._replace(key="3")], 3)
    with pytest.raises(WorkbenchError, match="Two rows have the key"):
        workspace.rows.add(dataset.id, {"id": 3, "answer": "again"}, 4)
    labels = labels_of(workspace, "mine")
    labels.give(rows_of(labels)[2], "one", "fail")
    assert 'under a key that was typed in: "3"' in str(update(workspace, ROWS[:3]))
    assert (update(workspace, ROWS[2::-1]).same, rows_of(labels)[0].data) == (3, ROWS[2])
    assert (rows_of(labels)[3].data["answer"], values_of(labels)) == ("typed", ["unlabelled"] * 3 + ["fail"])


def test_a_typed_row_that_a_file_comes_to_hold_is_one_row(workspace):
    dataset = store_rows(workspace, ROWS[:2], key="id")
    row_id = workspace.rows.add(dataset.id, {"id": "3", "answer": ROWS[2]["answer"], "gold": None}, 3)
    assert (update(workspace, ROWS[:3]).new, workspace.rows.get(row_id).data) == (0, ROWS[2])


def test_an_edit_stays_when_the_file_changes_that_cell_and_ends_when_the_file_agrees(workspace):
    dataset = store_rows(workspace, ROWS[:1], key="id")
    workspace.rows.edit(dataset.id, row_id := workspace.rows.at(dataset.id, 1).id, {"answer": "[removed]"})
    assert 'other text: 1 cell in "answer"' in str(update(workspace, [ROWS[0] | {"answer": "a secret, reworded"}]))
    assert workspace.rows.get(row_id).data["answer"] == "[removed]"
    for answer in ("[removed]", "later"):
        update(workspace, [ROWS[0] | {"answer": answer}])
    assert workspace.rows.get(row_id).data["answer"] == "later"
