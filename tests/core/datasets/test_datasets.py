import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from judge_workbench import WorkbenchError
from judge_workbench.datasets.grid import RowGrid
from judge_workbench.datasets.sampling import empty_in
from judge_workbench.drafts import starters
from judge_workbench.drafts.draft import Draft
from judge_workbench.drafts.review import review
from judge_workbench.records.dataset import Layout
from judge_workbench.rows.new_rows import NewRow
from judge_workbench.spec.model import verdict_fields
from judge_workbench.spec.spec_files import starter_names
from judge_workbench.workspace import Workspace
from tests.support.specs import SIMPLE, numbered_rows
from tests.support.workspace import labels_of, meanings_in, rows_of, spec_on, store_rows


def contents(workspace, dataset):
    return [row.data for row in workspace.rows.all(dataset.id)]


def test_an_import_is_all_or_nothing(workspace):
    def rows():
        yield from (NewRow(row["answer"], row, False) for row in numbered_rows(250))
        raise WorkbenchError("broken line")

    with pytest.raises(WorkbenchError):
        workspace.datasets.fill(workspace.dataset_id("d"), Layout(["answer"]), rows())
    assert workspace.datasets.all() == []
    assert store_rows(workspace, numbered_rows(2), "d").count == 2


def test_columns_that_differ_in_case_and_half_an_emoji_are_kept(workspace):
    rows = [{"a": 1, "A": "\ud83d", "nested": {"z": None, "a": [1.5]}}]
    assert contents(workspace, store_rows(workspace, rows)) == rows


def test_grid_edits_are_applied_once_however_often_they_are_reported(workspace):
    dataset = store_rows(workspace, [{"a": "1", "b": [1]}, {"a": "2"}, {"a": "3", "b": 4}])
    grid = RowGrid(workspace, dataset, 1)
    grid.apply({0: {"b": "[1, 2]"}, 3: {}})
    for _ in range(2):
        grid.apply({0: {"b": "[1, 2]"}, 2: {"a": "007", "b": " "}, 3: {"a": "new"}})
    edited = [{"a": "1", "b": [1, 2]}, {"a": "2"}, {"a": "007", "b": None}, {"a": "new", "b": None}]
    assert contents(workspace, dataset) == edited


def test_two_grids_that_edit_different_cells_of_one_row_keep_both(workspace):
    dataset = store_rows(workspace, [{"a": "1", "b": "1"}, {"a": "2", "b": "2"}])
    first, second = (RowGrid(workspace, dataset, 1) for _ in range(2))
    first.apply({0: {"a": "first"}})
    second.apply({0: {"b": "second"}})
    first.apply({0: {"a": "first"}, 1: {"a": "again"}})
    assert contents(workspace, dataset) == [{"a": "first", "b": "second"}, {"a": "again", "b": "2"}]
    assert first.is_behind(workspace.datasets.get(dataset.id))
    second.apply({0: {"b": "second", "a": "later"}})
    first.apply({0: {"a": "first"}, 1: {"a": "once more"}})
    assert contents(workspace, dataset)[0] == {"a": "later", "b": "second"}


def test_a_new_row_is_stored_once_it_has_text_and_stays_where_it_was_typed(workspace):
    dataset = store_rows(workspace, numbered_rows(150))
    grid = RowGrid(workspace, dataset, 1)
    grid.apply({100: {}, 101: {"answer": " "}})
    assert len(contents(workspace, dataset)) == 150
    grid.apply({100: {}, 101: {"answer": "second"}})
    grid.apply({100: {"answer": "first"}, 101: {"answer": "second"}})
    rows = numbered_rows(150)
    assert contents(workspace, dataset) == [*rows[:100], {"answer": "first"}, {"answer": "second"}, *rows[100:]]


def test_deleted_rows_come_back_in_their_places_with_their_labels(workspace):
    dataset = store_rows(workspace, [row | {"gold": "pass"} for row in numbered_rows(5)])
    spec_on(workspace, "mine", SIMPLE, dataset)
    (labels := labels_of(workspace, "mine")).take_column("gold")
    before = rows_of(labels)
    workspace.rows.remove(dataset.id, gone := [before[3].id, before[0].id])
    assert [(row.position, row.key) for row in rows_of(labels)] == list(
        enumerate((before[n].key for n in (1, 2, 4)), 1)
    )
    assert labels.labelling().status_counts(3) == {"labelled": 3}
    workspace.rows.bring_back(dataset.id, gone)
    assert (rows_of(labels), labels.labelling().status_counts(5)) == (before, {"labelled": 5})


def test_several_first_starts_at_once_set_up_once(tmp_path):
    def start(_):
        with Workspace(tmp_path) as workspace:
            starters.set_up(workspace)
            return len(workspace.datasets.all())

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(start, range(4))) == {len(starter_names())}


def test_a_database_from_a_newer_release_is_refused(workspace):
    with sqlite3.connect(workspace.folder / ".judge-workbench" / "workbench.db") as db:
        db.execute("UPDATE _sqlite_migrations SET name = 'm999_later' WHERE id = 1")
    db.close()
    with pytest.raises(WorkbenchError, match="newer"):
        Workspace(workspace.folder)


@pytest.mark.parametrize("starter", starter_names())
def test_each_starter_has_mapped_rows_with_varied_model_labelled_values(workspace, starter):
    starters.add_starter(workspace, starter, "copy")
    spec, dataset = starters.starter_spec(starter), Draft(workspace, "copy").dataset
    assert 12 <= dataset.count <= 24
    empty = empty_in(workspace, dataset, spec, Draft(workspace, "copy").mapping(dataset))
    assert review(workspace, Draft(workspace, "copy"), dataset, empty) == []
    labellings = [labels_of(workspace, "copy", field).labelling() for field in verdict_fields(spec)]
    assert any(labelling.states for labelling in labellings)
    for labelling in [labelling for labelling in labellings if labelling.states]:
        values = set(meanings_in(labelling).values())
        assert None not in values
        assert len(values) > 1
        assert set(labelling.raters()) == {"model-labelled"}
