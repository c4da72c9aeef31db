import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from core import WorkbenchError
from core.spec.model import verdict_fields
from core.trust.labelling import stored_labelling
from core.workspace import starters
from core.workspace.draft import Draft
from core.workspace.row_grid import RowGrid
from core.workspace.spec_files import starter_names
from core.workspace.workspace import Workspace
from tests.support.specs import numbered_rows


def contents(workspace, dataset):
    return [row.data for row in workspace.datasets.rows(dataset.id)]


def test_an_import_is_all_or_nothing(workspace):
    def rows():
        yield from numbered_rows(250)
        raise WorkbenchError("broken line")

    with pytest.raises(WorkbenchError):
        workspace.datasets.create("d", ["answer"], rows())
    assert workspace.datasets.all() == []


def test_columns_that_differ_in_case_and_half_an_emoji_are_kept(workspace):
    rows = [{"a": 1, "A": "\ud83d", "nested": {"z": None, "a": [1.5]}}]
    assert contents(workspace, workspace.datasets.create("d", list(rows[0]), rows)) == rows


def test_grid_edits_are_applied_once_however_often_they_are_reported(workspace):
    dataset = workspace.datasets.create("d", ["a", "b"], [{"a": "1", "b": [1]}, {"a": "2"}, {"a": "3", "b": 4}])
    grid = RowGrid(workspace.datasets, dataset, 1)
    grid.apply({0: {"b": "[1, 2]"}}, [{}], [])
    for _ in range(2):
        grid.apply({0: {"b": "[1, 2]"}, 2: {"a": "007", "b": " "}}, [{"a": "new"}], [1])
    assert contents(workspace, dataset) == [{"a": "1", "b": [1, 2]}, {"a": "007", "b": None}, {"a": "new", "b": None}]


def test_editing_a_row_makes_its_label_stale_and_keeps_its_side_of_the_split(workspace):
    dataset = workspace.datasets.create("d", ["answer"], numbered_rows(20))
    before = list(workspace.datasets.rows(dataset.id))
    workspace.labels.put("label", [(row.id, "pass", "") for row in before])
    for row in before[1:]:
        workspace.datasets.update_row(dataset.id, row.id, {"answer": row.data["answer"] + ", edited"})
    labels = workspace.labels.of(dataset.id, "label").values()
    assert [label.stale for label in labels] == [False] + [True] * 19
    assert [label.held_out for label in labels] == [row.held_out for row in before]
    assert workspace.labels.next_unlabelled(dataset.id, "label", 0) == 2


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
    spec, dataset = starters.starter_spec(starter), workspace.dataset_for("copy")
    assert 12 <= dataset.count <= 24
    assert Draft(workspace, "copy").mapping(dataset).unmapped(spec) == []
    labellings = [stored_labelling(workspace, "copy", dataset, field) for field in verdict_fields(spec)]
    assert any(labelling.labels for labelling in labellings)
    for labelling in [labelling for labelling in labellings if labelling.labels]:
        values = set(labelling.values().values())
        assert None not in values
        assert len(values) > 1
        assert {label.source for label in labelling.labels.values()} == {"model-labelled"}
