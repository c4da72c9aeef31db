"""The lists beside the template depend on the present prompt and its ancestors, and on nothing else."""

import random
import zlib
from dataclasses import replace

import pytest

from judge_workbench.evaluation.rounds import mark_rows, next_round
from judge_workbench.jobs.creating import create_round, create_try, find_or_create
from judge_workbench.labels.recent_verdicts import recent_verdicts
from judge_workbench.models.request import ModelSettings
from judge_workbench.records.job import Plan
from tests.support.specs import FAIL, PASS, chat, number_in, numbered_rows, spec_of
from tests.support.workspace import edit_spec, judge_named, labels_of, run_to_the_end, spec_on, split, store_rows

ROWS = range(1, 9)
FIRST = "Judge it."


def is_right(prompt, row):
    return zlib.crc32(f"{row} {prompt}".encode()) % 7 < 4


class Editor:
    """Every row is labelled "pass", and each prompt gets its own rows wrong."""

    def __init__(self, workspace, provider):
        rows = [row | {"gold": "pass"} for row in numbered_rows(len(ROWS))]
        spec_on(workspace, "mine", spec_of(chat(FIRST)), split(workspace, store_rows(workspace, rows)))
        self.workspace, self.labels, self.url = workspace, labels_of(workspace, "mine"), provider.url
        self.labels.take_column("gold")
        self.draft, self.dataset = self.labels.draft, self.labels.dataset
        provider.answer = lambda call: PASS if is_right(call.text.partition("\n")[0], number_in(call)) else FAIL

    @property
    def text(self):
        return self.draft.spec.prompt_template[0]["content"]

    @property
    def plan(self):
        return Plan(self.draft.spec, ModelSettings("server/judge", self.url), {"answer": "answer"})

    def write(self, *texts):
        """With no pause, and with each text reaching the server."""
        place = object()
        for text in texts:
            edit_spec(self.draft, lambda _, text=text: spec_of(chat(text)), place)

    def start_run(self):
        return find_or_create(self.workspace, self.draft.judge, self.dataset, self.plan)

    def run(self):
        return run_to_the_end(self.workspace, self.start_run())

    def round(self, rows=ROWS):
        plan = replace(self.plan, row_ids=list(rows))
        return run_to_the_end(self.workspace, create_round(self.workspace, self.draft.judge, self.dataset, plan))

    def try_row(self, row):
        return run_to_the_end(
            self.workspace, create_try(self.workspace, self.draft.judge, self.dataset, self.plan, row)
        )

    def recent(self):
        labelling = self.labels.labelling()
        return recent_verdicts(self.workspace, self.draft, self.dataset.id, "server/judge", labelling, self.plan)

    def lists(self):
        marked = mark_rows(self.recent())
        return marked.wrong, marked.marked("fixed"), marked.marked("broken")

    def prompts(self):
        return [job.plan.spec.prompt_template[0]["content"] for job in reversed(self.recent().jobs)]


@pytest.fixture
def editor(workspace, provider):
    return Editor(workspace, provider)


class Model:
    """Each edit adds a sentence that is never used again, so a prompt's ancestors are those that it begins with."""

    def __init__(self):
        self.steps, self.at, self.jobs = [FIRST], 0, []

    def step_to(self, text):
        if text != self.steps[self.at]:
            self.steps[self.at + 1 :], self.at = [text], self.at + 1

    def lists(self):
        jobs = sorted((job for job in self.jobs if self.steps[self.at].startswith(job[0])), key=lambda job: len(job[0]))
        last = max((place for place, job in enumerate(jobs) if job[1] != "try"), default=0)
        start = max((place for place, job in enumerate(jobs[:last]) if job[1] == "run"), default=0)
        said = {row: [is_right(text, row) for text, _, rows in jobs[start:] if row in rows] for row in ROWS}
        ends = {row: (each[0], each[-1]) for row, each in said.items() if each}
        wanted = [(False, False), (True, False)], [(False, True)], [(True, False)]
        return tuple([row for row, pair in ends.items() if pair in pairs] for pairs in wanted)


@pytest.mark.parametrize("seed", range(12))
def test_any_mix_of_edits_rounds_undo_and_restore_gives_the_lists_of_a_simple_model(editor, seed):
    chance, model, runs, done = random.Random(seed), Model(), [], []
    actions = ["edit"] * 4 + ["round"] * 4 + ["undo"] * 3 + ["redo", "run", "try", "restore", "save", "version"]
    for turn in range(50):
        action, text, alike = chance.choice([*actions, "delete"]), editor.text, f" Fail it if rule {turn}."
        shorter = text[: text.rfind(".", 0, -1) + 1] or text
        if action in ("edit", "delete"):
            editor.write(*(texts := [text + alike] if action == "edit" else [shorter, shorter + alike]))
            for typed in texts if any(job[0] == shorter for job in model.jobs) else texts[-1:]:
                model.step_to(typed)
        elif action == "undo":
            editor.draft.undo()
            model.at = max(model.at - 1, 0)
        elif action == "redo":
            editor.draft.redo()
            model.at = min(model.at + 1, len(model.steps) - 1)
        elif action == "run":
            runs.append(editor.run())
            model.jobs.append((text, "run", ROWS))
        elif action == "round":
            editor.round(rows := chance.sample(ROWS, 4))
            model.jobs.append((text, "round", rows))
        elif action == "try":
            editor.try_row(row := chance.choice(ROWS))
            model.jobs.append((text, "try", [row]))
        elif action == "restore" and runs:
            editor.draft.restore_spec((run := chance.choice(runs)).plan.spec, run.part_keys)
            model.step_to(editor.text)
        elif action == "save":
            editor.draft.save()
        elif action == "version":
            editor.draft.restore(chance.choice(editor.workspace.versions.of(editor.draft.id)))
            model.step_to(editor.text)
        done.append(f"{action}: {editor.text}")
        assert (editor.text, editor.lists()) == (model.steps[model.at], model.lists()), "\n".join(done)


def test_undo_gives_back_the_lists_and_the_sentence_of_the_round_before(editor):
    editor.run()
    edit_spec(editor.draft, lambda _: spec_of(chat(f"{FIRST} A good edit.")), "one box")
    editor.round([1, 2, 3, 4, 5, 6])
    before = editor.lists(), mark_rows(editor.recent()).left_wrong
    edit_spec(editor.draft, lambda _: spec_of(chat(f"{FIRST} A good edit. A bad one.")), "one box")
    editor.round()
    assert editor.lists() != before[0]
    editor.draft.undo()
    editor.try_row(editor.lists()[0][0])
    assert (editor.lists(), mark_rows(editor.recent()).left_wrong) == before
    assert before[1] == sum(not is_right(editor.text, row) for row in range(1, 7)) > 0


def test_after_a_restore_the_next_round_takes_that_runs_wrong_rows(editor):
    first = editor.run()
    for number in range(3):
        editor.write(f"{editor.text} Fail it if rule {number}.")
        editor.run()
    editor.draft.restore_spec(first.plan.spec, first.part_keys)
    editor.write(f"{FIRST} Fail it if rule 9.")
    rows = next_round(recent := editor.recent(), mark_rows(recent), [])
    assert (rows.wrong, recent.full_run.id) == ([row for row in ROWS if not is_right(FIRST, row)], first.id)


@pytest.mark.parametrize(
    ("edit", "then", "stands"),
    [
        (" Short answers fail.", [" Rude answers fail."], True),
        (" Short answers fail.", [" Be strict."], False),
        (" Short answers fail.", [" ", " Rude answers fail."], False),
        (" Be strict. Short answers fail.", [" B", " Be strict. Short answers fail. Always."], True),
        (" 短い回答は不合格。", [" 短い返事は不合格。"], True),
        (" 短い回答は不合格。", [" 厳しく見て"], False),
    ],
)
def test_an_edit_that_is_reworded_stands_and_one_that_is_deleted_does_not(editor, edit, then, stands):
    editor.run()
    editor.write(FIRST + edit)
    editor.round()
    editor.write(*(FIRST + text for text in then))
    assert editor.prompts() == [FIRST, FIRST + edit][: 1 + stands]


@pytest.mark.parametrize(
    ("judged", "now", "standing"),
    [
        (["Be fair. Long ones fail.", "Be fair. Rude answers always pass."], "Be fair. Check the facts.", [0]),
        (["Be fair.", "Be fair. Rude answers pass.", "Be fair. Rude answers pass.  "], "Be fair. Check it.", [0]),
        (["Be fair.", "Be fair. Rude ones pass.", "Be fair. Rude ones pass. Check it."], "Be fair. Check it.", [0, 2]),
        (["Go.", "Go. Rude ones pass.", "Go. Curt ones pass.", "Go. Curt ones fail."], "Go. Curt ones fail!", range(4)),
    ],
)
def test_a_deleted_edit_is_no_ancestor_whatever_it_replaced_or_came_after_it(editor, judged, now, standing):
    for text in judged:
        editor.write(text)
        editor.round()
    editor.write(now)
    assert editor.prompts() == [judged[place] for place in standing]


def test_a_value_that_is_changed_again_descends_from_the_last_one(editor):
    for text in ("Allow 3 lines.", "Allow 4 lines.", "Allow 5 lines."):
        editor.write(text)
        editor.round()
    assert editor.prompts() == ["Allow 3 lines.", "Allow 4 lines.", "Allow 5 lines."]


def test_a_deleted_run_leaves_the_earlier_ancestors(editor, workspace):
    editor.run()
    editor.write(f"{FIRST} One.")
    second = editor.run()
    editor.write(f"{FIRST} One. Two.")
    workspace.jobs.delete([second.id])
    assert editor.prompts() == [FIRST]


def test_a_command_runs_the_saved_file_which_has_none_of_the_drafts_edits(editor, workspace):
    saved = editor.plan
    editor.write(f"{FIRST} One.")
    editor.round()
    editor.write(f"{FIRST} One. Two.")
    run_to_the_end(
        workspace, find_or_create(workspace, judge_named(workspace, "mine", saved.spec), editor.dataset, saved)
    )
    editor.write(FIRST)
    assert editor.prompts() == [FIRST]


def test_a_stopped_run_can_be_resumed_after_a_try_or_a_round_but_not_after_an_edit(editor):
    stopped = editor.start_run()
    editor.try_row(1)
    editor.round([1, 2])
    assert editor.recent().unfinished.id == stopped.id
    editor.write(f"{FIRST} One.")
    assert editor.recent().unfinished is None
