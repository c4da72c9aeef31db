"""What a release stored must open whole in every later one. Never regenerate `released/`: add a migration."""

import contextlib
import shutil
import sqlite3
from pathlib import Path

import pytest

from core.draft import edits
from core.formats.json_spec import spec_from_json
from core.runs.estimate import estimate_run
from core.runs.report import record
from core.trust.evaluation import evaluate
from core.trust.labelling import stored_labelling
from core.workspace.draft import Draft
from core.workspace.model_choice import chosen_model
from core.workspace.workspace import Workspace

LABEL = ("output_fields", "label")


def opened(folder, release, more=""):
    """`more` is SQL in that release's schema, for what the stored workspace happens not to hold."""
    stored = Path(__file__).with_name("released") / release
    shutil.copytree(stored / "saved_specs", folder / "saved_specs")
    (folder / ".judge-workbench").mkdir()
    with contextlib.closing(sqlite3.connect(folder / ".judge-workbench" / "workbench.db")) as db:
        db.executescript((stored / "workbench.sql").read_text("utf-8") + more)
    return Workspace(folder)


@pytest.fixture
def first_release(tmp_path):
    with opened(tmp_path, "0.1.0") as workspace:
        yield workspace


@pytest.fixture
def second_release(tmp_path):
    with opened(tmp_path, "0.2.0") as workspace:
        yield workspace


def test_specs_drafts_versions_and_choices(first_release):
    draft, dataset = Draft(first_release, "polite"), first_release.dataset_for("polite")
    versions = [spec_from_json(version.text) for version in first_release.records.versions("polite")]
    assert (draft.unsaved, draft.spec.output_fields["label"]["choices"]) == (True, ["polite", "fail"])
    assert [spec.prompt_template[0]["content"] for spec in versions] == ["Saved wording.", "Judge it."]
    assert draft.mapping(dataset).sources == {"answer": "text"}
    assert chosen_model(first_release, "judge").settings().route == "anthropic"


def test_rows_and_labels(first_release):
    dataset = first_release.dataset_for("polite")
    rows = list(first_release.datasets.rows(dataset.id))
    labelling = stored_labelling(first_release, "polite", dataset, "label")
    assert (len(rows), rows[0].data) == (6, {"text": "réponse number 1", "gold": 1, "meta": {"n": 1}})
    assert (labelling.labels[rows[1].id].note, labelling.labels[rows[5].id].stale) == ("kind, really", True)
    assert labelling.values() == {"1": "polite", "0": "fail", "pass": "polite"}


def test_runs_results_and_the_cache(first_release):
    dataset, (waiting, run) = first_release.dataset_for("polite"), first_release.runs.recent()
    records = [record(stored, run.plan.repeats) for stored in first_release.results.all(run.id)]
    assert [line["outputs"].get("label") for line in records] == ["pass", "fail", None, "fail", "pass", "fail"]
    assert (records[2]["error"]["kind"], records[0]["agreement"]) == ("unreadable_reply", {"label": 1})
    assert first_release.results.at(run.id, [6])[0].result.messages[1]["content"] == "réponse number 6"
    report = evaluate(first_release, run, stored_labelling(first_release, "polite", dataset, "label"))
    assert (report.overall.n, report.overall.figures["accuracy"].value) == (4, 0.75)
    assert len(list(first_release.results.pending(waiting.id))) == 2
    assert estimate_run(first_release, dataset, waiting.plan).cached == 2


def test_a_released_draft_can_be_edited_saved_and_undone_with_its_labels(first_release):
    draft, dataset = Draft(first_release, "polite"), first_release.dataset_for("polite")
    start = draft.document
    draft.change(lambda now: edits.rename(now, now.key_at("output_fields", "label", "choices", 0), "kind"))
    draft.save()
    labelling = stored_labelling(first_release, "polite", dataset, "label")
    assert labelling.values() == {"1": "kind", "0": "fail", "pass": "kind"}
    draft.undo()
    assert Draft(first_release, "polite").document == start


def test_label_sets_unfinished_json_and_specs_with_no_draft(tmp_path):
    more = """
    INSERT INTO preferences VALUES ('copy', 'label_owner', '"polite"'), ('copy', 'labels:other', '"team"'),
        ('copy', 'columns:1', '{"answer": null}'), ('copy', 'dataset', '1');
    UPDATE drafts SET unfinished = '{"half';
    """
    with opened(tmp_path, "0.1.0", more) as workspace:
        shutil.copy(workspace.files.path("polite"), workspace.files.path("copy"))
        copy, polite = Draft(workspace, "copy"), Draft(workspace, "polite")
        assert [copy.document.setup.label_set(name) for name in ("label", "other")] == ["polite/label", "team"]
        assert copy.mapping(workspace.dataset_for("copy")).sources == {"answer": None}
        assert (copy.text, copy.unsaved, copy.can_undo) == (workspace.files.read("copy"), False, False)
        assert (polite.text, polite.spec.output_fields["label"]["choices"]) == ('{"half', ["polite", "fail"])


def test_a_released_run_and_version_follow_later_renames(first_release):
    draft, dataset = Draft(first_release, "polite"), first_release.dataset_for("polite")
    for path, name in ((("choices", 1), "pass"), ((), "verdict")):
        draft.change(lambda now, path=path, name=name: edits.rename(now, now.key_at(*LABEL, *path), name))
    run = first_release.runs.recent()[1]
    report = evaluate(first_release, run, stored_labelling(first_release, "polite", dataset, "verdict"))
    assert (report.overall.n, report.overall.figures["accuracy"].value) == (4, 0.75)
    draft.restore(first_release.records.versions("polite")[0])
    assert len(stored_labelling(first_release, "polite", dataset, "label").labels) == 6


def test_the_second_releases_drafts_keep_their_steps_names_and_old_words(second_release):
    draft, dataset = Draft(second_release, "polite"), second_release.dataset_for("polite")
    assert (draft.unsaved, list(draft.spec.output_fields)) == (True, ["reasoning", "verdict"])
    assert [old.word for old in draft.document.old_words] == ["pass"]
    draft.redo()
    assert draft.mapping(dataset).sources == {"reply": "text"}
    draft.restore(second_release.records.versions("polite")[-2])
    assert (draft.spec.prompt_template[0]["content"], draft.mapping(dataset).sources) == (
        "Judge it.",
        {"answer": "text"},
    )
    assert second_release.drafts.once_named("first-name").id == draft.id
    assert (Draft(second_release, "unfinished").text, second_release.senders.applied("a-tab")) == ('{"half', 7)
    Draft.with_id(second_release, second_release.drafts.once_named("deleted").id).bring_back()
    assert second_release.spec_names() == ["deleted", "polite", "unfinished"]


def test_the_second_releases_labels_and_run_follow_the_renames_made_in_it(second_release):
    labelling = stored_labelling(second_release, "polite", second_release.dataset_for("polite"), "verdict")
    assert labelling.values() == {"pass": "kind", "kind": "kind", "0": "fail"}
    assert [label.note for label in labelling.labels.values()] == ["", "kind, really", "", ""]
    report = evaluate(second_release, second_release.runs.recent()[0], labelling)
    assert (report.overall.n, report.overall.figures["accuracy"].value) == (4, 0.75)
