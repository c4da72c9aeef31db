"""What a release stored must open whole in every later one. Never regenerate `released/`: add a migration."""

import contextlib
import re
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from judge_workbench.datasets.sharing import share
from judge_workbench.drafts import edits
from judge_workbench.drafts.draft import Draft
from judge_workbench.drafts.spec_list import id_of_spec
from judge_workbench.errors import WorkbenchError
from judge_workbench.evaluation.output_report import report_on_output
from judge_workbench.evaluation.report import evaluate_run
from judge_workbench.evaluation.rounds import mark_rows
from judge_workbench.evaluation.tuning import looks_at_test_rows
from judge_workbench.improve.suggestion import suggestion_of
from judge_workbench.jobs.estimate import estimate_run
from judge_workbench.jobs.results import record
from judge_workbench.labels.recent_verdicts import recent_verdicts
from judge_workbench.models.request import ModelAccess
from judge_workbench.probes.reports import probe_reports
from judge_workbench.reports.compare_report import compare_report
from judge_workbench.reports.request import passing_outputs
from judge_workbench.saved_models.model_choice import chosen_model
from judge_workbench.saved_models.model_list import listed_models
from judge_workbench.spec.json_spec import spec_from_json
from judge_workbench.spec.judge import Judge
from judge_workbench.workspace import Workspace
from tests.support.workspace import commit, git, labels_of, meanings_in, rows_of, store_rows, values_of

RELEASED = Path(__file__).with_name("released")
LABEL = ("output_fields", "label")


def opened(folder, release, more=""):
    lay_out(folder, release, more)
    return Workspace(folder)


def lay_out(folder, release, more=""):
    """`more` is SQL in that release's schema, for what the stored workspace happens not to hold."""
    stored = RELEASED / release
    shutil.copytree(stored, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("workbench.sql"))
    (folder / ".judge-workbench").mkdir()
    with contextlib.closing(sqlite3.connect(folder / ".judge-workbench" / "workbench.db")) as db:
        db.executescript((stored / "workbench.sql").read_text("utf-8") + more)


@pytest.fixture
def first_release(tmp_path):
    with opened(tmp_path, "0.1.0") as workspace:
        yield workspace


@pytest.fixture
def second_release(tmp_path):
    with opened(tmp_path, "0.8.0-from-0.2.0") as workspace:
        yield workspace


def test_specs_drafts_versions_and_choices(first_release):
    draft, dataset = Draft(first_release, "polite"), Draft(first_release, "polite").dataset
    versions = [
        spec_from_json(version.text) for version in first_release.versions.of(id_of_spec(first_release, "polite"))
    ]
    assert (draft.unsaved, draft.spec.output_fields["label"]["choices"]) == (True, ["polite", "fail"])
    assert [spec.prompt_template[0]["content"] for spec in versions] == ["Saved wording.", "Judge it."]
    assert draft.mapping(dataset).sources == {"answer": "text"}
    assert chosen_model(first_release, "judge").settings().route == "anthropic"


def test_rows_and_labels(first_release):
    dataset = Draft(first_release, "polite").dataset
    rows = list(first_release.rows.all(dataset.id))
    labels = labels_of(first_release, "polite")
    assert (len(rows), rows[0].data) == (6, {"text": "réponse number 1", "gold": 1, "meta": {"n": 1}})
    assert (labels.note(rows[1]), values_of(labels)) == ("kind, really", [*["polite"] * 3, "fail", "polite", "stale"])
    assert [row.held_out for row in rows] == [False, False, True, False, False, False]
    assert meanings_in(labels.labelling()) == {"1": "polite", "0": "fail", "pass": "polite"}


def test_runs_results_and_the_cache(first_release):
    dataset, (waiting, run) = Draft(first_release, "polite").dataset, first_release.jobs.recent_runs()
    records = [record(stored, run.plan.repeats) for stored in first_release.results.all(run.id)]
    assert [line["outputs"].get("label") for line in records] == ["pass", "fail", None, "fail", "pass", "fail"]
    assert (records[2]["error"]["kind"], records[0]["agreement"]) == ("unreadable_reply", {"label": 1})
    assert first_release.results.at(run.id, [6])[0].result.messages[1]["content"] == "réponse number 6"
    report = report_on_output(first_release, run, labels_of(first_release, "polite", "label").labelling())
    assert (report.overall.n, report.overall.figures["accuracy"].value) == (4, 0.75)
    assert len(list(first_release.results.pending(waiting.id))) == 2
    assert estimate_run(first_release, dataset, waiting.plan, ModelAccess(waiting.plan.settings)).cached == 2


def test_a_released_draft_can_be_edited_saved_and_undone_with_its_labels(first_release):
    draft = Draft(first_release, "polite")
    start = draft.document
    draft.change(lambda now: edits.rename(now, now.key_at("output_fields", "label", "choices", 0), "kind"))
    draft.save()
    labelling = labels_of(first_release, "polite", "label").labelling()
    assert meanings_in(labelling) == {"1": "kind", "0": "fail", "pass": "kind"}
    draft.undo()
    words = start.setup.output("label").words | {"kind": "polite"}  # a colleague may have labelled by the saved name
    assert Draft(first_release, "polite").document == start.with_words("label", words)


def test_label_sets_unfinished_json_and_specs_with_no_draft(tmp_path):
    more = """
    INSERT INTO preferences VALUES ('copy', 'label_owner', '"polite"'), ('copy', 'labels:other', '"team"'),
        ('copy', 'columns:1', '{"answer": null}'), ('copy', 'dataset', '1');
    UPDATE drafts SET unfinished = '{"half';
    """
    (tmp_path / "saved_specs").mkdir()
    shutil.copy(RELEASED / "0.1.0/saved_specs/polite.json", tmp_path / "saved_specs/copy.json")
    with opened(tmp_path, "0.1.0", more) as workspace:
        copy, polite = Draft(workspace, "copy"), Draft(workspace, "polite")
        assert [copy.document.label_set(name) for name in ("label", "other")] == ["polite/label", "team"]
        assert copy.mapping(Draft(workspace, "copy").dataset).sources == {"answer": None}
        assert (copy.text, copy.unsaved, copy.can_undo) == (workspace.files.read("copy"), False, False)
        assert (polite.text, polite.spec.output_fields["label"]["choices"]) == ('{"half', ["polite", "fail"])


def test_a_released_run_and_version_follow_later_renames(first_release):
    draft = Draft(first_release, "polite")
    for path, name in ((("choices", 1), "pass"), ((), "verdict")):
        draft.change(lambda now, path=path, name=name: edits.rename(now, now.key_at(*LABEL, *path), name))
    run = first_release.jobs.recent_runs()[1]
    report = report_on_output(first_release, run, labels_of(first_release, "polite", "verdict").labelling())
    assert (report.overall.n, report.overall.figures["accuracy"].value) == (4, 0.75)
    draft.restore(first_release.versions.of(id_of_spec(first_release, "polite"))[0])
    assert labels_of(first_release, "polite").labelling().words().total() == 6


def test_the_second_releases_drafts_keep_their_steps_names_and_old_words(second_release):
    draft, dataset = Draft(second_release, "polite"), Draft(second_release, "polite").dataset
    assert (draft.unsaved, list(draft.spec.output_fields)) == (True, ["reasoning", "verdict"])
    assert [old.word for old in draft.document.old_words] == ["pass"]
    draft.redo()
    assert draft.mapping(dataset).sources == {"reply": "text"}
    draft.restore(second_release.versions.of(id_of_spec(second_release, "polite"))[-2])
    assert (draft.spec.prompt_template[0]["content"], draft.mapping(dataset).sources) == (
        "Judge it.",
        {"answer": "text"},
    )
    assert second_release.drafts.once_named("first-name").id == draft.id
    assert (Draft(second_release, "unfinished").text, second_release.senders.applied("a-tab")) == ('{"half', 7)
    Draft(second_release, spec_id=second_release.drafts.once_named("deleted").id).bring_back()
    assert second_release.spec_names() == ["deleted", "polite", "unfinished"]


def test_the_second_releases_labels_and_run_follow_the_renames_made_in_it(second_release):
    labelling = labels_of(second_release, "polite", "verdict").labelling()
    assert meanings_in(labelling) == {"pass": "kind", "kind": "kind", "0": "fail"}
    assert list(map((labels := labels_of(second_release, "polite", "verdict")).note, rows_of(labels))) == [
        "",
        "kind, really",
        "",
        "",
    ]
    report = report_on_output(second_release, second_release.jobs.recent_runs()[0], labelling)
    assert (report.overall.n, report.overall.figures["accuracy"].value) == (4, 0.75)


def plain_files(folder):
    files = (path for name in ("saved_specs", "labels") for path in (folder / name).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files if path.suffix != ".tmp"}


@pytest.mark.parametrize(("release", "output", "n"), [("0.1.0", "label", 5), ("0.8.0-from-0.2.0", "verdict", 4)])
def test_a_migrated_workspace_reaches_a_clone_whole(tmp_path, cli, provider, release, output, n):
    with opened(tmp_path / "old", release) as workspace:
        (draft := Draft(workspace, "polite")).save()
        share(workspace, draft.dataset.name)
        labels = labels_of(workspace, "polite", output)
        theirs = values_of(labels), [(row.key, row.held_out, labels.note(row)) for row in rows_of(labels)]
    commit(workspace.folder)
    git(tmp_path, "clone", "-q", "old", "clone")
    outcome = cli(
        "evaluate", "polite", "--workspace", "clone", "--model", "server/m", "--api-base", provider.url, "--json"
    )
    assert outcome.json["fields"][output]["n"] == n
    with Workspace(tmp_path / "clone") as clone:
        labels = labels_of(clone, "polite", output)
        assert (values_of(labels), [(row.key, row.held_out, labels.note(row)) for row in rows_of(labels)]) == theirs


@pytest.mark.parametrize(("release", "n"), [("0.1.0", 5), ("0.8.0-from-0.2.0", 4)])
def test_a_command_finds_the_migrated_setup_and_labels_with_no_save(tmp_path, cli, provider, release, n):
    lay_out(tmp_path, release)
    outcome = cli("evaluate", "polite", "--model", "server/m", "--api-base", provider.url, "--json")
    assert outcome.json["fields"]["label"]["n"] == n


def test_the_backup_is_the_database_as_it_was(tmp_path):
    def dump(name):
        with contextlib.closing(sqlite3.connect(tmp_path / ".judge-workbench" / name)) as db:
            return list(db.iterdump())

    lay_out(tmp_path, "0.1.0")
    before = dump("workbench.db")
    with Workspace(tmp_path):
        assert dump("backup-m001.db") == before != dump("workbench.db")


KILLED_AT = """
import os, sys
from pathlib import Path
from judge_workbench.workspace import Workspace
folder, left = Path(sys.argv[1]), int(sys.argv[2])
def count(frame, event, _):
    global left
    if event == "call" and frame.f_code.co_name in ("migrate", "_write", "_back_up", "drop"):
        left -= 1
        if left < 0:
            os._exit(9)
sys.setprofile(count)
Workspace(folder)
"""


@pytest.mark.slow
def test_a_migration_that_is_killed_at_any_stage_ends_the_same(tmp_path):
    with opened(tmp_path / "whole", "0.1.0") as workspace:
        expected = plain_files(workspace.folder), values_of(labels_of(workspace, "polite"))
    kills = 0
    for stage in range(0, 100, 2):
        lay_out(folder := tmp_path / str(stage), "0.1.0")
        if subprocess.run([sys.executable, "-c", KILLED_AT, folder, str(stage)]).returncode == 0:
            break
        kills += 1
        with Workspace(folder) as workspace:
            assert (plain_files(folder), values_of(labels_of(workspace, "polite"))) == expected
    assert (kills >= 6, len(expected[0])) == (True, 6)


def test_what_one_of_two_specs_said_of_a_shared_sets_words_stays_its_own(tmp_path):
    (tmp_path / "saved_specs").mkdir()
    shutil.copy(RELEASED / "0.1.0" / "saved_specs" / "polite.json", tmp_path / "saved_specs" / "copy.json")
    shares = """INSERT INTO preferences VALUES ('copy', 'label_owner', '"polite"'), ('copy', 'dataset', '1');"""
    with opened(tmp_path, "0.1.0", shares) as workspace:
        meanings = [labels_of(workspace, name).vocabulary().meaning("0") for name in ("polite", "copy")]
    assert meanings == ["fail", None]


def test_the_third_releases_files_draft_and_run_open_whole(tmp_path):
    with opened(tmp_path, "0.8.0-from-0.3.0") as workspace:
        labels = labels_of(workspace, "polite")
        draft, rows = labels.draft, rows_of(labels)
        assert (draft.unsaved, draft.can_undo, draft.document.setup.gates.to_table()) == (
            True,
            True,
            {"min_caught": 0.5},
        )
        assert [(row.key, row.data["text"]) for row in rows[:2]] == [("1", "reply 1, edited"), ("2", "reply 2")]
        assert values_of(labels) == ["stale", "disputed", "good", "fail", "good"]
        assert (labels.note(rows[3]), labels.dataset.group_column) == ("Curt", "ticket")
        assert workspace.rows.unshared_count(labels.dataset.id) == 2
        assert [row.key for row in workspace.rows.removed(labels.dataset.id, 9)] == ["6"]
        (run,) = workspace.jobs.recent_runs()
        assert report_on_output(workspace, run, labels.labelling()).overall.n == 3
        records = [record(stored, 2) for stored in workspace.results.all(run.id)]
        assert [(found["status"], found["agreement"]) for found in records[4:]] == [
            ("ok", {"label": 1}),
            ("failed", {}),
        ]
        assert (records[0]["inputs"], records[5]["reply"]) == ({"answer": "reply 1"}, "no verdict")


def test_the_fourth_releases_jobs_texts_and_prices_open_whole(tmp_path):
    with opened(tmp_path, "0.4.0") as workspace:
        stopped, run = workspace.jobs.recent_runs()
        stored = list(workspace.results.all(run.id))
        assert [one.result.status for one in stored] == ["ok", "ok", "failed", "ok"]
        assert stored[1].result.messages[1]["content"] == '"réponse"\n\\ of row 2'
        assert (len(stored[0].result.readings), run.served_by) == (2, ["judge-2026-11", "judge"])
        assert (stopped.cap, len(workspace.results.pending(stopped.id))) == (0.003, 5)
        assert estimate_run(
            workspace, Draft(workspace, "polite").dataset, run.plan, ModelAccess(run.plan.settings)
        ).cached
        assert workspace.machine.price("server/judge") == (2.5, 10)
        assert probe_reports(workspace, workspace.jobs.get(2))["padding"].figures.moved.n == 2
        assert suggestion_of(workspace, workspace.jobs.get(3)).better is False


def test_the_fifth_releases_saved_models_and_rounds_open_whole(tmp_path):
    with opened(tmp_path, "0.5.0") as workspace:
        labels = labels_of(workspace, "polite")
        models = [(one.name, one.concurrency, one.ask_above) for one in listed_models(workspace, labels.draft)]
        assert models == [("first", None, 2), ("judge", 3, 2)]
        (edited,) = workspace.jobs.of_spec(labels.draft.id, None, ["round"], 1)
        labels.draft.restore_spec(edited.plan.spec, edited.part_keys)
        recent = recent_verdicts(workspace, labels.draft, labels.dataset.id, "server/judge", labels.labelling())
        assert list(mark_rows(recent).marks.values()) == ["fixed", "wrong"]


def test_rows_stored_before_paths_led_into_text_can_be_mapped_by_them(tmp_path):
    more = """UPDATE contents SET data = json_set(data, '$.answer', '' || json_object('text', 'Paris'));"""
    with opened(tmp_path, "0.1.0", more) as workspace:
        assert "answer.text" in Draft(workspace, "polite").dataset.sources


def test_the_sixth_releases_sources_and_their_labels_open_whole(tmp_path):
    with opened(tmp_path, "0.6.0") as workspace:
        labels = labels_of(workspace, "polite")
        inputs = labels.draft.mapping(labels.dataset).inputs(rows_of(labels)[0].data)
        assert inputs == {"said": "Is it cold in Oslo?", "output": {"value": "Paris"}}
        assert values_of(labels)[0] == "pass"


def test_the_seventh_releases_looks_examples_and_gates_open_whole(tmp_path):
    with opened(tmp_path, "0.7.0") as workspace:
        labels, (run, _) = labels_of(workspace, "polite", "risk"), workspace.jobs.recent_runs()
        report, setup = report_on_output(workspace, run, labels.labelling()), labels.draft.document.setup
        assert (setup.gates.to_table(), labels.draft.unsaved) == ({"min_caught": 0.5, "on": "test"}, False)
        assert (str(report.passing), report.matched.apart["examples"], report.overall.n) == ("at most 2", 1, 3)
        assert looks_at_test_rows(workspace, run, labels.labelling().set_id) == (2, 2, False)
        assert probe_reports(workspace, workspace.jobs.get(3))["empty"].tripped


def test_the_eighth_releases_comparison_opens_whole(tmp_path):
    with opened(tmp_path, "0.8.0") as workspace:
        job = workspace.jobs.get(1)
        found = compare_report(workspace, job, passing_outputs(Judge(job.plan.spec))).to_data()
        label = found["fields"]["label"]
        assert (label["n"], label["fixed_keys"], label["broken_keys"], found["only_before"]) == (3, ["2"], ["3"], 1)


@pytest.mark.parametrize("reads_the_files_again", [False, True])
def test_the_eighth_releases_undone_labels_edits_and_typed_rows_outlast_an_update(tmp_path, reads_the_files_again):
    with opened(tmp_path, "0.8.0-shared") as workspace:
        labels = labels_of(workspace, "polite")
        if reads_the_files_again:
            workspace.labels.index.forget(labels.dataset.id)
        assert values_of(labels) == ["pass", "unlabelled", "fail", "fail"]
        store_rows(workspace, [{"id": n, "answer": f"answer {n}", "topic": "refunds"} for n in range(1, 5)], "replies")
        rows = rows_of(labels)
        assert [row.data["answer"] for row in rows] == ["answer 1", "[removed]", "answer 3", "answer 4", "typed"]
        assert '"edited": ["answer"]' in share(workspace, "replies").read_text()
        assert (values_of(labels), labels.note(rows[0])) == (
            ["pass", "unlabelled", "fail", "unlabelled", "fail"],
            "kind",
        )


def test_what_the_eighth_release_pulled_from_a_colleagues_file_is_no_edit(tmp_path):
    with opened(tmp_path, "0.8.0-shared") as workspace:  # it stored a pulled change just as it stored row 2's edit
        assert '"edited"' not in share(workspace, "replies").read_text()
        dataset = store_rows(workspace, [{"id": 2, "answer": "a later wording", "topic": "refunds"}], "replies")
        assert workspace.rows.at(dataset.id, 1).data["answer"] == "a later wording"


@pytest.mark.parametrize("release", sorted(path.name for path in RELEASED.iterdir()))
def test_an_upgraded_database_has_the_schema_of_a_new_one(tmp_path, release):
    def schema(workspace):
        with workspace, contextlib.closing(sqlite3.connect(workspace.folder / ".judge-workbench/workbench.db")) as db:
            listed = db.execute("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL AND name NOT LIKE '%sqlite_%'")
            applied = db.execute("SELECT migration_set, max(name) FROM _sqlite_migrations").fetchall()
            assert db.execute("PRAGMA foreign_key_check").fetchall() == []
            return {name: re.sub(r'--.*|[\s"]', "", sql) for name, sql in listed}, applied

    assert schema(opened(tmp_path / "old", release)) == schema(Workspace(tmp_path / "new"))


def test_swapped_and_renamed_choices_keep_their_labels_runs_and_replies_through_every_undo(tmp_path, cli, provider):
    """The expected values are what 0.8.0 gave for this workspace."""
    with opened(tmp_path, "0.8.0-swapped") as workspace:
        draft, (run,) = Draft(workspace, "polite"), workspace.jobs.recent_runs()
        for first, second in (
            ("kind", "pass"),
            ("fail", "pass"),
            ("for now", "pass"),
            ("for now", "fail"),
            ("pass", "fail"),
        ):
            labels = labels_of(workspace, "polite")
            assert values_of(labels) == [first, second, first, second, second, first]
            confusion = evaluate_run(workspace, draft.judge, run).outputs["label"].overall.confusion
            assert confusion == {("fail", "fail"): 1, ("fail", "pass"): 2, ("pass", "fail"): 1, ("pass", "pass"): 2}
            draft.undo()
        assert [row.key for row in workspace.rows.removed(run.dataset_id, 9)] == ["7"]
        assert estimate_run(workspace, labels.dataset, run.plan, ModelAccess(run.plan.settings)).cached == 6
        assert workspace.labels.index.set_names(run.dataset_id) == ["polite/label"]
    outcome = cli("runs", "polite", "--json")
    assert outcome.json["runs"][0]["fields"]["label"]["n"] == 5  # the saved spec has no choice "kind"


def test_choices_that_the_first_release_saw_swapped_mean_what_they_meant_there(tmp_path):
    more = """
    UPDATE drafts SET spec = json_set(spec, '$.output_fields.label.choices', json('["fail", "pass"]'));
    UPDATE preferences SET value = '[["pass", "x", "fail"], ["fail", "pass"]]' WHERE key LIKE 'renamed:%';
    """
    with opened(tmp_path, "0.1.0", more) as workspace:
        labels, run = labels_of(workspace, "polite"), workspace.jobs.recent_runs()[1]
        assert meanings_in(labels.labelling()) == {"1": "pass", "0": "fail", "pass": "pass"}
        assert report_on_output(workspace, run, labels.labelling()).overall.figures["accuracy"].value == 0.75


def test_a_database_between_two_formats_is_refused_and_left_as_it_was(tmp_path):
    lay_out(tmp_path, "0.8.0", "INSERT INTO waiting_setups SELECT id FROM specs;")
    with pytest.raises(WorkbenchError, match=r"once with Judge Workbench 0\.8\.0"):
        Workspace(tmp_path)
    with contextlib.closing(sqlite3.connect(tmp_path / ".judge-workbench" / "workbench.db")) as db:
        assert db.execute("SELECT max(name) FROM _sqlite_migrations").fetchone() == ("m007_looks",)
