"""What is deleted leaves no copy behind, and what takes its name inherits nothing unasked."""

import contextlib
import sqlite3

import pytest

from judge_workbench import WorkbenchError
from judge_workbench.datasets.deleting import copies_of, delete_dataset, what_deleting_takes
from judge_workbench.datasets.importing import dataset_for_file
from judge_workbench.datasets.renaming import rename_dataset
from judge_workbench.datasets.sharing import share, stop_sharing
from judge_workbench.drafts.draft import Draft
from judge_workbench.drafts.spec_list import has_labels_left
from judge_workbench.spec.json_spec import spec_to_json
from tests.support.specs import SIMPLE, chat, spec_of
from tests.support.workspace import (
    json_lines,
    labels_of,
    rows_of,
    run_on,
    run_to_the_end,
    spec_on,
    store_rows,
    table_of,
    values_of,
)

PRIVATE = [{"id": n, "answer": f"a private answer {n}"} for n in range(3)]
OTHER = [{"id": n, "answer": f"an unrelated answer {n}"} for n in range(3)]


@pytest.fixture
def dataset(workspace):
    spec_on(workspace, "mine", SIMPLE, dataset := store_rows(workspace, PRIVATE, key="id"))
    labels_of(workspace, "mine").give(rows_of(labels_of(workspace, "mine"))[0], "one", "fail")
    return dataset


def test_a_deleted_dataset_leaves_its_text_in_no_reply_and_no_copy(cli, workspace, dataset, provider, tmp_path):
    provider.answer = lambda call: {"reasoning": f"It says {call.last}", "label": "pass"}
    other = store_rows(workspace, OTHER, "other", key="id")
    for one in (dataset, other):
        run = run_to_the_end(workspace, run_on(workspace, provider, one))
        for name in ("sheet.csv", "sheet.xlsx") * 2:
            cli("labels", "export", one.name, "--out", f"{one.name}-{name}")
        share(workspace, one.name)
        stop_sharing(workspace, workspace.datasets.require(one.id))
    share(workspace, "rows")
    private = tmp_path / ".judge-workbench"
    with contextlib.closing(sqlite3.connect(private / "workbench.db")) as db:
        db.execute("VACUUM INTO ?", [str(private / "backup-m006.db")])
    copies = copies_of(workspace, dataset := workspace.datasets.require(dataset.id))
    assert sorted(path.suffix for path in copies) == [".csv", ".db", ".jsonl", ".xlsx"]
    assert all(path.name.startswith(("rows", "backup")) for path in copies)
    delete_dataset(workspace, dataset, copies)
    holding = [path.name for path in tmp_path.rglob("*.*") if path.is_file() and b"a private" in path.read_bytes()]
    assert holding == ["rows-sheet.csv"]  # the person's own
    assert "an unrelated answer" in workspace.results.at(run.id, [1])[0].result.outputs["reasoning"]
    assert ".judge-workbench/replaced" in cli("prune").out


@pytest.mark.parametrize("cell", [[{"role": "user", "content": "Who signs?"}], "long " * 9000], ids=["chat", "cut"])
def test_a_replaced_sheet_is_known_for_a_copy_however_it_spells_a_cell(cli, workspace, cell):
    dataset = store_rows(workspace, [{"id": 1, "answer": cell}], key="id")
    for name in ("sheet.csv", "sheet.xlsx") * 2:
        cli("labels", "export", "rows", "--out", name)
    assert len(copies_of(workspace, dataset)) == 2


@pytest.mark.parametrize(("answer", "standing"), [("keep", "stale"), ("set-aside", "unlabelled")])
def test_other_rows_under_a_deleted_datasets_name_are_stored_only_with_an_answer(
    cli, workspace, dataset, tmp_path, answer, standing
):
    delete_dataset(workspace, dataset)
    (tmp_path / "rows.jsonl").write_text(json_lines(OTHER))
    outcome = cli("rows", "add", "rows.jsonl")
    assert (outcome.status, "--old-labels" in outcome.err, workspace.datasets.all()) == (2, True, [])
    assert cli("rows", "add", "rows.jsonl", "--key", "id", "--old-labels", answer).status == 0
    assert values_of(labels_of(workspace, "mine"))[0] == standing


def test_labels_that_were_set_aside_come_back_with_their_rows(cli, workspace, dataset, tmp_path):
    delete_dataset(workspace, dataset)
    (tmp_path / "rows.jsonl").write_text(json_lines([{"text": "no id here"}]))
    assert "now in labels/rows (2)." in cli("rows", "add", "rows.jsonl", "--old-labels", "set-aside").out
    assert values_of(labels_of(workspace, "mine", dataset=store_rows(workspace, PRIVATE, "rows (2)")))[0] == "fail"


def test_a_dataset_is_not_renamed_into_a_deleted_ones_labels(workspace, dataset):
    delete_dataset(workspace, dataset)
    with pytest.raises(WorkbenchError, match="labels of a deleted dataset"):
        rename_dataset(workspace, store_rows(workspace, OTHER, "other", key="id").id, "rows")


def test_a_spec_under_a_deleted_ones_name_counts_its_labels_only_on_request(cli, workspace, dataset, provider):
    assert not has_labels_left(workspace, "mine")
    Draft(workspace, "mine").delete()
    assert has_labels_left(workspace, "mine")
    draft = spec_on(workspace, "mine", SIMPLE, dataset)
    assert values_of(labels_of(workspace, "mine"))[0] == "unlabelled"
    assert "has no labels in" in cli("evaluate", "mine", "--model", "server/judge", "--api-base", provider.url).err
    draft.take_labels_under("mine")
    assert (values_of(labels_of(workspace, "mine"))[0], draft.unsaved) == ("fail", False)


def test_a_file_under_a_deleted_specs_name_is_not_measured_by_its_labels_unasked(cli, workspace, dataset, provider):
    Draft(workspace, "mine").delete()
    workspace.files.write("mine", spec_to_json(spec_of(chat("Is it in French?"))))
    words = ["evaluate", "mine", "rows", "--model", "server/judge", "--api-base", provider.url]
    assert ("of a deleted spec" in cli(*words).err, provider.calls) == (True, [])
    assert cli(*words, "--labels", "label=mine/label").status == 0


def test_the_dialog_names_the_dataset_that_a_command_made_of_the_same_file(workspace, dataset):
    store_rows(workspace, OTHER, "other")
    workspace.rows.edit(dataset.id, workspace.rows.at(dataset.id, 1).id, {"answer": "edited"})
    dataset_for_file(workspace, table_of(PRIVATE), ["answer"])
    assert 'which stay: "rows (2)".' in " ".join(what_deleting_takes(workspace, dataset))
