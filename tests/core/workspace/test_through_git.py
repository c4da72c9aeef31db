"""Specs, setups, labels and rows between clones."""

import contextlib
import json

import pytest

from judge_workbench import WorkbenchError
from judge_workbench.datasets.sharing import pull_all, require_dataset, share
from judge_workbench.drafts import edits, properties, starters
from judge_workbench.drafts.draft import Draft
from judge_workbench.drafts.properties import Property
from judge_workbench.rows.keys import cell_digest
from judge_workbench.saved_models.model_choice import change_model
from judge_workbench.workspace import Workspace
from tests.support.specs import SIMPLE, number_in, numbered_rows
from tests.support.workspace import (
    commit,
    git,
    json_lines,
    labels_of,
    report_data,
    rows_of,
    spec_on,
    store_rows,
    values_of,
)

ROWS = [{"id": n, "topic": n // 2, "bad": int(n % 3 == 0), **row} for n, row in enumerate(numbered_rows(30), 1)]
CHOICES = ("output_fields", "label", "choices")


@pytest.fixture
def origin(tmp_path):
    with Workspace(tmp_path / "origin") as workspace:
        draft = spec_on(workspace, "mine", SIMPLE, store_rows(workspace, ROWS, key="id", group="topic"))
        for part, value in (("route", "server"), ("name", "judge")):
            change_model(workspace, "judge", draft, part, value)
        draft.save()
        yield workspace


@pytest.fixture
def clone_of(tmp_path):
    with contextlib.ExitStack() as stack:

        def clone(workspace, name="clone"):
            commit(workspace.folder)
            git(tmp_path, "clone", "-q", workspace.folder, name)
            opened = stack.enter_context(Workspace(tmp_path / name))
            pull_all(opened, {})
            return opened

        yield clone


def pull(into, source):
    commit(source.folder)
    commit(into.folder)
    git(into.folder, "pull", "-q", "--no-rebase", "--no-edit", source.folder, "main")
    pull_all(into, faults := {})
    assert faults == {}


def rename(draft, index, name):
    draft.change(lambda now: edits.rename(now, now.key_at(*CHOICES, index), name))


def answers(workspace):
    return {str(row.data["id"]): row.data["answer"] for row in rows_in(workspace)}


def rows_in(workspace):
    return list(workspace.rows.all(require_dataset(workspace, "rows").id))


@pytest.mark.parametrize(
    "renames", [[], [(0, "good")], [(0, "x"), (1, "pass"), (0, "fail")]], ids=["none", "one", "swap"]
)
def test_a_clone_gets_the_apps_figures_and_obeys_the_gates(origin, clone_of, cli, provider, renames):
    labels = labels_of(origin, "mine")
    labels.take_column("bad", {"1": "fail", "0": "pass"})
    rows, draft = rows_of(labels), labels.draft
    labels.give(rows[0], "one", "fail")
    for index, name in renames:
        rename(draft, index, name)
    good, bad = draft.spec.output_fields["label"]["choices"]
    labels.give(rows[1], "one", good)
    labels.give(rows[1], "two", bad)
    labels.give(rows[3], "two", bad)
    origin.rows.edit(labels.dataset.id, rows[4].id, {"answer": "edited to be row 5"})
    draft.change(lambda now: properties.write(now, Property("", "gate", "min_accuracy"), "0.8"))
    draft.save()
    share(origin, "rows")
    provider.answer = lambda call: {"reasoning": "r", "label": bad if number_in(call) % 6 == 0 else good}
    cli("run", "mine", "--workspace", origin.folder, "--api-base", provider.url)
    in_app = report_data(origin, origin.jobs.recent_runs()[0], labels.labelling())
    assert (in_app["n"], in_app["stale"], in_app["disputed"], in_app["accuracy"]["value"]) == (28, 1, 1, 21 / 28)

    clone = clone_of(origin)
    outcome = cli("evaluate", "mine", "--workspace", clone.folder, "--api-base", provider.url, "--json")
    assert (outcome.status, outcome.json["fields"]["label"]) == (1, json.loads(json.dumps(in_app)))
    assert "Accuracy is 0.75, below 0.8" in outcome.err
    assert values_of(labels_of(clone, "mine")) == values_of(labels)
    assert (Draft(clone, "mine").unsaved, git(clone.folder, "status", "--porcelain")) == (False, "")

    cli("labels", "export", "rows", "--workspace", clone.folder, "--out", "labels.csv")
    flags = ["--model", "server/judge", "--api-base", provider.url, "--expect", "label=your_label", "--json"]
    again = cli("evaluate", clone.files.path("mine"), "labels.csv", *flags).json["fields"]["label"]
    assert (again["n"], again["accuracy"]["value"]) == (28, in_app["accuracy"]["value"])  # a file has no groups


def test_two_peoples_labels_merge_with_no_conflict_and_so_do_one_persons_branches(origin, clone_of):
    share(origin, "rows")
    labels_of(origin, "mine").give(rows_of(labels_of(origin, "mine"))[9], "both", "pass")
    clone = clone_of(origin)
    for workspace, by, value, position in ((origin, "one", "pass", 1), (clone, "two", "fail", 2)):
        rows = rows_of(labels := labels_of(workspace, "mine"))
        labels.give(rows[0], by, value)
        labels.give(rows[position], "both", value)
        labels.take_column("bad", {"1": "fail", "0": "pass"})
    pull(origin, clone)
    labels = labels_of(origin, "mine")
    assert (values_of(labels)[:3], labels.labelling().raters()["both"]) == (["disputed", "pass", "fail"], 3)
    labels.settle(rows_of(labels)[0], "one", "pass")
    pull(clone, origin)
    assert values_of(labels_of(clone, "mine")) == values_of(labels)


@pytest.mark.parametrize("renames", [[(0, "good")], [(0, "x"), (1, "pass"), (0, "fail")]], ids=["one", "swap"])
def test_a_pulled_rename_takes_everyones_labels_along(origin, clone_of, renames):
    share(origin, "rows")
    labels_of(origin, "mine").take_column("bad", {"1": "fail", "0": "pass"})
    labels = labels_of(clone := clone_of(origin), "mine")
    labels.give(rows_of(labels)[2], "two", "pass")
    draft = Draft(origin, "mine")
    for index, name in renames:
        rename(draft, index, name)
    draft.save()
    pull(clone, origin)
    labels = labels_of(clone, "mine")
    assert (values_of(labels)[:3], labels.draft.unsaved) == (
        [draft.spec.output_fields["label"]["choices"][0]] * 3,
        False,
    )


def test_private_rows_stay_out_of_git_and_the_labels_find_them_in_the_same_file(
    origin, clone_of, cli, provider, tmp_path
):
    labels_of(origin, "mine").take_column("bad", {"1": "fail", "0": "pass"})
    clone = clone_of(origin)
    assert not any(b"answer of row" in path.read_bytes() for path in clone.folder.rglob("*.*") if path.is_file())
    outcome = cli("evaluate", "mine", "--workspace", clone.folder, "--api-base", provider.url)
    assert (outcome.status, "rows add" in outcome.err, Draft(clone, "mine").dataset) == (2, True, None)
    (tmp_path / "rows.jsonl").write_text(json_lines(ROWS))
    cli("rows", "add", "rows.jsonl", "--workspace", clone.folder)
    theirs, ours = (labels_of(workspace, "mine") for workspace in (origin, clone))
    assert [(row.key, row.held_out) for row in rows_of(ours)] == [(row.key, row.held_out) for row in rows_of(theirs)]
    assert (values_of(ours), git(clone.folder, "status", "--porcelain")) == (values_of(theirs), "")


def test_a_pulled_change_to_the_rows_keeps_local_edits(origin, clone_of):
    def change(workspace, edits, removed, added):
        dataset = require_dataset(workspace, "rows")
        for key, cells in edits.items():
            workspace.rows.edit(dataset.id, workspace.rows.with_key(dataset.id, key).id, cells)
        workspace.rows.remove(dataset.id, [workspace.rows.with_key(dataset.id, key).id for key in removed])
        workspace.rows.add(dataset.id, {"id": added, "answer": added}, 99)

    share(origin, "rows")
    clone, before = clone_of(origin), answers(origin)
    change(origin, {"1": {"answer": "theirs"}, "2": {"answer": "theirs"}, "5": {"answer": "theirs"}}, ["3", "4"], "a")
    change(clone, {"1": {"bad": "mine"}, "2": {"answer": "mine"}, "4": {"answer": "mine"}}, ["5"], "b")
    assert git(clone.folder, "status", "--porcelain") == ""
    share(origin, "rows")
    pull(clone, origin)
    expected = {key: text for key, text in before.items() if key not in ("3", "5")}
    assert answers(clone) == expected | {"1": "theirs", "2": "mine", "4": "mine", "a": "a", "b": "b"}
    dataset = require_dataset(clone, "rows")
    assert (clone.rows.at(dataset.id, 1).data["bad"], clone.rows.unshared_count(dataset.id)) == ("mine", 5)
    share(clone, "rows")
    pull(origin, clone)
    assert (answers(origin), origin.rows.unshared_count(origin.dataset_id("rows"))) == (answers(clone), 0)


def test_a_faulty_shared_file_is_named_with_its_line_and_changes_nothing(origin):
    path, before = share(origin, "rows"), answers(origin)
    path.write_text(whole := path.read_text().replace("answer of row 1", "changed") + '{"key": "x"}\n')
    with pytest.raises(WorkbenchError, match=r"datasets/rows\.jsonl: Line 31"):
        share(origin, "rows")
    assert ({row.key: row.data["answer"] for row in origin.rows.all(origin.dataset_id("rows"))}, path.read_text()) == (
        before,
        whole,
    )


def test_a_projects_own_file_in_datasets_is_neither_read_nor_replaced(origin, cli):
    (path := origin.shared_path("rows")).parent.mkdir()
    path.write_text(json_lines(ROWS))
    assert "rows: 30 rows" in cli("rows", "list", "--workspace", origin.folder).out
    assert (cli("rows", "share", "rows", "--workspace", origin.folder).status, path.read_text()) == (
        2,
        json_lines(ROWS),
    )


@pytest.mark.parametrize("has_starter_files", [False, True])
def test_opening_the_starters_leaves_git_clean(workspace, has_starter_files):
    if has_starter_files:
        workspace.files.write("faithfulness", (starters.STARTER_FOLDER / "faithfulness.json").read_text("utf-8"))
    commit(workspace.folder)
    starters.set_up(workspace)
    drafts = [Draft(workspace, name) for name in workspace.spec_names()]
    assert {(bool(draft.dataset), draft.unsaved) for draft in drafts} == {(True, False)}
    assert set(values_of(labels_of(workspace, "faithfulness"))) == {"yes", "no"}
    assert git(workspace.folder, "status", "--porcelain") == ""


def test_a_label_on_a_starters_sample_reaches_a_clone_with_no_shared_rows(tmp_path, clone_of):
    with Workspace(tmp_path / "origin") as origin:
        starters.add_starter(origin, "faithfulness", "copy")
        labels = labels_of(origin, "copy")
        labels.give(rows_of(labels)[0], "one", "no")
        assert values_of(labels_of(clone_of(origin), "copy")) == values_of(labels)
        assert values_of(labels)[0] == "no"


@pytest.mark.parametrize("columns", [{}, {"key": "id"}, {"key": "id", "group": "topic"}], ids=str)
@pytest.mark.parametrize("is_labelled_first", [False, True])
def test_private_labels_find_their_rows_in_a_later_file(tmp_path, clone_of, columns, is_labelled_first):
    later = [row | {"source": "chat"} for row in ROWS[::-1]]
    with Workspace(tmp_path / "origin") as origin:
        spec_on(origin, "mine", SIMPLE, store_rows(origin, ROWS))
        if is_labelled_first:
            labels_of(origin, "mine").take_column("bad", {"1": "fail", "0": "pass"})
        store_rows(origin, later, **columns)
        labels_of(origin, "mine").take_column("bad", {"1": "fail", "0": "pass"})
        store_rows(clone := clone_of(origin), later)
        theirs, ours = (labels_of(workspace, "mine") for workspace in (origin, clone))
        assert [(r.key, r.held_out) for r in rows_of(ours)] == [(r.key, r.held_out) for r in rows_of(theirs)]
        assert values_of(ours) == [("pass", "fail")[row["bad"]] for row in later]


def test_choices_swapped_in_a_clone_without_the_rows_take_the_labels_along(origin, clone_of):
    labels_of(origin, "mine").take_column("bad", {"1": "fail", "0": "pass"})
    labels_of(origin, "mine").give(rows_of(labels_of(origin, "mine"))[0], "one", "pass")
    draft = Draft(clone := clone_of(origin), "mine")
    for index, name in [(0, "x"), (1, "pass"), (0, "fail")]:
        rename(draft, index, name)
    draft.save()
    pull(origin, clone)
    assert values_of(labels_of(origin, "mine"))[:3] == ["fail", "fail", "pass"]


@pytest.mark.parametrize("is_typed", [True, False])
def test_a_pull_keeps_a_row_that_was_added_under_the_same_key(origin, clone_of, is_typed):
    share(origin, "rows")
    clone = clone_of(origin)
    for workspace, answer in ((origin, "theirs"), (clone, "mine")):
        row = {"id": "new", "answer": answer}
        workspace.rows.add(workspace.dataset_id("rows"), row, 99) if is_typed else store_rows(workspace, [*ROWS, row])
    share(origin, "rows")
    pull(clone, origin)
    found = sorted(row.data["answer"] for row in rows_in(clone) if row.data["id"] == "new")
    assert found == (["mine", "theirs"] if is_typed else ["mine"])


def test_a_shared_file_whose_first_line_is_damaged_is_reported_in_a_clone(origin, cli, tmp_path):
    (tmp_path / "datasets").mkdir()
    (tmp_path / "datasets" / "rows.jsonl").write_text(share(origin, "rows").read_text().replace("}}", "}", 1))
    outcome = cli("rows", "list")
    assert (outcome.status, "datasets/rows.jsonl: Line 1" in outcome.err) == (2, True)


def test_what_two_people_say_that_words_mean_merges(origin, clone_of):
    share(origin, "rows")
    clone = clone_of(origin)
    for workspace, words in ((origin, ["a", "ok", "b"]), (clone, ["c", "d", "e", "ok"])):
        for word in words:
            labels_of(workspace, "mine").translate(word, "pass")
    pull(origin, clone)
    assert labels_of(origin, "mine").vocabulary().said == dict.fromkeys([*"abcde", "ok"], "pass")


def test_settling_after_an_update_keeps_what_the_person_said_first(origin):
    labels = labels_of(origin, "mine")
    labels.give(rows_of(labels)[0], "one", "pass")
    labels.give(rows_of(labels)[0], "two", "fail")
    store_rows(origin, [row | {"source": "chat"} for row in ROWS])
    labels = labels_of(origin, "mine")
    assert labels.settle(rows_of(labels)[0], "two", "pass").after.before == "fail"


def test_a_word_that_two_clones_gave_opposite_meanings_is_named_with_the_way_to_keep_both(origin, clone_of):
    share(origin, "rows")
    clone = clone_of(origin)
    labels_of(origin, "mine").translate("ok", "pass")
    labels_of(clone, "mine").translate("ok", "fail")
    pull(origin, clone)
    with pytest.raises(WorkbenchError, match=r'words.toml, lines 2 and \d: "ok" has two meanings.*a new name'):
        labels_of(origin, "mine").vocabulary()


@pytest.mark.parametrize("is_rebase", [False, True])
@pytest.mark.parametrize(("onto", "taken"), [("main", "branch"), ("branch", "main")])
def test_the_newest_label_and_the_newest_note_win_whichever_way_branches_are_joined(origin, is_rebase, onto, taken):
    labels = labels_of(origin, "mine")
    first, second, third = rows_of(labels)[:3]
    labels.give(second, "one", "pass")
    commit(origin.folder)
    git(origin.folder, "checkout", "-q", "-b", "branch")
    labels.give(first, "one", "pass")
    labels.give(third, "one", "fail")
    commit(origin.folder)
    git(origin.folder, "checkout", "-q", "main")
    labels.give(first, "one", "fail")
    labels.give(second, "one", "fail")
    labels.put_note(third, "one", "only a note")
    commit(origin.folder)
    git(origin.folder, "checkout", "-q", "branch")
    labels.put_note(second, "one", "noted last")
    commit(origin.folder)
    git(origin.folder, "checkout", "-q", onto)
    git(origin.folder, *(["rebase"] if is_rebase else ["merge", "--no-edit"]), taken)
    assert values_of(labels)[:3] == ["fail"] * 3
    assert [labels.note(row) for row in (second, third)] == ["noted last", "only a note"]


def test_the_label_files_hold_no_digest_of_a_cell_that_no_judge_reads(origin, cli):
    store_rows(origin, [row | {"salary": 52_000} for row in ROWS])
    rows = rows_of(labels := labels_of(origin, "mine"))
    labels.give(rows[0], "one", "pass")
    labels.put_note(rows[0], "one", "why")
    labels.undo(rows[0], labels.settle(rows[0], "one", "fail"))
    labels.take_column("bad", {"1": "fail", "0": "pass"})
    (origin.folder / "sheet.csv").write_text("id,salary,gold\n2,52000,pass\n")
    for label_set in ("mine/label", "unused"):
        flags = ["--set", label_set, "--column", "gold", "--by", "two", "--workspace", origin.folder]
        assert cli("labels", "import", "rows", origin.folder / "sheet.csv", *flags).status == 0
    written = "".join(path.read_text() for path in origin.folder.glob("labels/*/*/*"))
    assert (cell_digest(52_000) in written, cell_digest(ROWS[0]["answer"]) in written) == (False, True)


def test_a_cell_that_a_judge_comes_to_read_makes_a_label_stale_here_and_in_a_clone(origin, clone_of):
    rows = rows_of(labels := labels_of(origin, "mine"))
    for row in rows[:2]:
        labels.give(row, "one", "pass")
    origin.labels.path(labels.dataset, labels.label_set, "one").touch()  # as a pull does
    origin.rows.edit(labels.dataset.id, rows[0].id, {"topic": "edited"})
    share(origin, "rows")
    assert values_of(labels)[:2] == ["pass", "pass"]
    message = Property(labels.draft.document.keys_in("prompt_template")[-1], "content")
    labels.draft.change(lambda now: properties.write(now, message, "{{ topic }} {{ answer }}"))
    labels.draft.save()
    assert values_of(labels)[:2] == values_of(labels_of(clone_of(origin), "mine"))[:2] == ["stale", "pass"]


@pytest.mark.parametrize("key", ["id", ""])
@pytest.mark.parametrize("redacted", [{"answer": "[removed]"}, {"answer": None}, {"id": "x"}], ids=str)
@pytest.mark.parametrize("is_cloned_first", [False, True])
def test_shared_edits_and_typed_rows_survive_anyones_update(tmp_path, clone_of, key, redacted, is_cloned_first):
    with Workspace(tmp_path / "origin") as origin:
        dataset = store_rows(origin, ROWS[:4], key=key)
        share(origin, "rows")
        clone = clone_of(origin) if is_cloned_first else None
        store_rows(origin, [row | {"source": "chat"} for row in ROWS[:4]])
        origin.rows.edit(dataset.id, rows_in(origin)[1].id, redacted)
        origin.rows.add(dataset.id, {"id": 5, "answer": "typed"}, 99)
        share(origin, "rows")
        pull(clone, origin) if clone else (clone := clone_of(origin))
        for count, (one, other) in enumerate([(clone, origin), (origin, clone)] * 2, 5):
            rows = [row | {"source": "chat", "week": count if key else 1} for row in ROWS[:count]]
            store_rows(one, rows)
            share(one, "rows")
            pull(other, one)
            expected = [rows[0], rows[1] | redacted, *rows[2:], {"id": 5, "answer": "typed"}]
            assert [row.data for row in rows_in(one)] == [row.data for row in rows_in(other)] == expected
            assert other.rows.unshared_count(other.dataset_id("rows")) == 0


def test_a_pulled_redaction_stands_over_what_an_update_here_brought(origin, clone_of):
    share(origin, "rows")
    store_rows(clone := clone_of(origin), [row | {"answer": "a later wording"} for row in ROWS])
    origin.rows.edit(origin.dataset_id("rows"), rows_in(origin)[0].id, {"answer": "[removed]"})
    share(origin, "rows")
    pull(clone, origin)
    store_rows(clone, [row | {"answer": "the last wording"} for row in ROWS])
    assert list(answers(clone).values())[:2] == ["[removed]", "the last wording"]


def test_a_cell_that_came_from_a_colleagues_file_is_no_edit(origin, clone_of):
    share(origin, "rows")
    clone = clone_of(origin)
    store_rows(origin, [row | {"answer": "second"} for row in ROWS])
    share(origin, "rows")
    pull(clone, origin)
    store_rows(clone, [row | {"answer": "third"} for row in ROWS])
    assert set(answers(clone).values()) == {"third"}


def test_a_new_row_is_not_taken_for_a_redacted_one_that_it_resembles(tmp_path, clone_of):
    with Workspace(tmp_path / "origin") as origin:
        dataset = store_rows(origin, [{"topic": "billing", "answer": "a secret"}])
        origin.rows.edit(dataset.id, rows_in(origin)[0].id, {"answer": "[removed]"})
        share(origin, "rows")
        store_rows(clone := clone_of(origin), later := [{"topic": "billing", "answer": "another"}])
    assert [row.data for row in rows_in(clone)] == later


def test_a_clone_that_reads_and_changes_another_cell_finds_the_label_stale(origin, clone_of):
    labels_of(origin, "mine").give(rows_in(origin)[0], "one", "pass")
    share(origin, "rows")
    draft = Draft(clone := clone_of(origin), "mine")
    message = Property(draft.document.keys_in("prompt_template")[-1], "content")
    draft.change(lambda now: properties.write(now, message, "{{ topic }} {{ answer }}"))
    store_rows(clone, [row | {"topic": "other"} for row in ROWS])
    assert values_of(labels_of(clone, "mine"))[0] == "stale"
    assert git(clone.folder, "status", "--porcelain", "labels/rows/mine+label") == ""  # the spec is not saved
