"""From notes to failure modes to judges, and several questions in one reading."""

import json
from collections import Counter

import pytest

from judge_workbench import starting
from judge_workbench.drafts.draft import Draft
from judge_workbench.drafts.properties import Property, write
from judge_workbench.errors import WorkbenchError
from judge_workbench.improve.first_judge import create_drafting_job, make_judge, sources_to_read
from judge_workbench.improve.proposed_groups import accept, create_proposal_job, proposed_groups
from judge_workbench.labels.failure_modes import create_failure_mode, failure_modes
from judge_workbench.labels.grouping import group_of, groups_on
from judge_workbench.labels.notes import noted_rows
from judge_workbench.labels.questions import Questionnaire, questions_on
from judge_workbench.labels.queue import rows_in_queue
from judge_workbench.models.request import ModelAccess, ModelSettings
from judge_workbench.spec.check import find_problems
from judge_workbench.workspace import Workspace
from tests.support.specs import SIMPLE, numbered_rows
from tests.support.workspace import commit, git, labels_of, spec_on, split, store_rows, values_of

ROWS = [
    {
        "id": f"t{n}",
        "messages": [{"role": "user", "content": "Sunday?"}, {"role": "assistant", "content": f"Reply {n}"}],
    }
    for n in range(1, 8)
]
NOTES = {1: "Offers a {{ closed }} day", 2: "A secret of a test row: closed", 3: "Rude"}


@pytest.fixture
def reading(workspace):
    """Three noted rows, of which the second is a test row; three fine ones; and one that is unread."""
    dataset = split(workspace, store_rows(workspace, ROWS, "traces", key="id"), held_out=[2, 5])
    asked = Questionnaire(workspace, dataset, [])
    for row in workspace.rows.page(dataset.id, 1, 6):
        asked.put_note(row, "one", NOTES.get(row.position, ""))
        asked.mark_fine(row, "two" if row.position == 6 else "one")
    return asked


def row_at(asked, position):
    return asked.workspace.rows.at(asked.dataset.id, position)


def grouped(asked, name, *positions):
    mode = create_failure_mode(asked.workspace, asked.dataset, name, "It books a day on which we are closed.")
    group_of(asked.workspace, asked.dataset, mode.label_set).add([row_at(asked, at) for at in positions], "one")
    return group_of(asked.workspace, asked.dataset, mode.label_set)


def finish(workspace, job):
    starting.start(workspace, job, ModelAccess(job.plan.settings)).result()
    return workspace.jobs.get(job.id)


def test_a_judge_has_its_modes_rows_as_failures_the_fine_ones_as_passes_and_no_test_rows_note(workspace, reading):
    name = make_judge(workspace, reading.dataset, grouped(reading, "Closed days!", 1, 2).mode.label_set, {})
    draft, labels = Draft(workspace, name), labels_of(workspace, name)
    assert values_of(labels) == ["fail", "fail", "unlabelled", "pass", "pass", "pass", "unlabelled"]
    assert (name, labels.labelling().raters(), labels.note(row_at(reading, 1))) == (
        "closed-days",
        {"one": 4, "two": 1},
        NOTES[1],
    )
    assert ("we are closed" in draft.text, "Offers a" in draft.text, "secret" in draft.text) == (True, True, False)
    assert (draft.mapping(reading.dataset).sources, find_problems(draft.spec)) == (
        {"transcript": "messages.@transcript"},
        [],
    )
    assert (draft.unsaved, draft.judge.setup.tuned) == (False, True)
    assert make_judge(workspace, reading.dataset, "closed-days", {}) == name


def test_a_prompt_names_its_failure_whatever_the_model_drafted(workspace, reading):
    name = make_judge(workspace, reading.dataset, grouped(reading, "Closed days", 1).mode.label_set, {}, "Sure!")
    text = Draft(workspace, name).spec.prompt_template[0]["content"]
    assert "The failure: Closed days\nIt books a day on which we are closed.\n\nSure!" in text


def test_rows_with_the_note_of_a_grouped_row_are_offered(workspace, reading):
    for position, note in {4: " rude. ", 5: "RUDE", 6: "Rude to a child"}.items():
        reading.put_note(row_at(reading, position), "one", note)
    group, noted = grouped(reading, "Rude", 3, 5), noted_rows(workspace, reading.dataset)
    offered = {row.position: group.alike_outside(row, noted) for row in noted}
    assert offered == {1: [], 2: [], 3: [row_at(reading, 4).id], 4: [], 5: [row_at(reading, 4).id], 6: []}


def test_a_row_that_changed_after_it_was_read_has_a_stale_label(workspace, reading):
    for position in (1, 4):
        workspace.rows.edit(reading.dataset.id, row_at(reading, position).id, {"messages": ROWS[6]["messages"]})
    name = make_judge(workspace, reading.dataset, grouped(reading, "Closed", 1).mode.label_set, {})
    assert values_of(labels_of(workspace, name))[:5:3] == ["stale", "stale"]


def test_a_row_that_anyone_has_noted_or_that_has_failed_another_question_is_no_pass(workspace, reading):
    reading.put_note(row_at(reading, 4), "two", "Too long")
    spec_on(workspace, "mine", SIMPLE, reading.dataset)
    labels_of(workspace, "mine").give(row_at(reading, 5), "one", "fail")
    name = make_judge(workspace, reading.dataset, grouped(reading, "Closed", 1).mode.label_set, {})
    assert values_of(labels_of(workspace, name))[3:6] == ["unlabelled", "unlabelled", "pass"]


def test_a_reworded_note_is_listed_once_and_is_its_labels_reason(workspace, reading):
    name = make_judge(workspace, reading.dataset, grouped(reading, "Closed", 1).mode.label_set, {})
    reading.put_note(row_at(reading, 1), "one", "Sunday")
    assert (
        noted_rows(workspace, reading.dataset)[0].notes
        == [labels_of(workspace, name).note(row_at(reading, 1))]
        == ["Sunday"]
    )


def test_grouping_goes_on_after_the_judge_has_renamed_its_choices(workspace, reading):
    draft = Draft(workspace, make_judge(workspace, reading.dataset, grouped(reading, "Closed", 1).mode.label_set, {}))
    draft.change(lambda now: write(now, Property(now.keys_in("output_fields", "label", "choices")[1], "name"), "bad"))
    group = grouped(reading, "closed", 3)
    assert values_of(group.question)[:3] == ["bad", "unlabelled", "bad"]
    group.remove(row_at(reading, 1), "one")
    assert group_of(workspace, reading.dataset, "closed").row_ids == {row_at(reading, 3).id}
    with pytest.raises(WorkbenchError, match="uses its labels"):
        group.delete()


def test_deleting_a_mode_keeps_its_notes_and_a_new_one_of_that_name_starts_empty(workspace, reading):
    grouped(reading, "Notes", 1).delete()
    assert (failure_modes(workspace, reading.dataset), len(noted_rows(workspace, reading.dataset))) == ([], 3)
    assert grouped(reading, "Notes").row_ids == set()


def test_notes_and_modes_travel_through_git_and_hold_no_text_of_a_row(workspace, reading, tmp_path, tmp_path_factory):
    grouped(reading, "Closed days", 1, 2)
    commit(tmp_path)
    git(tmp_path, "clone", "-q", ".", clone := tmp_path_factory.mktemp("clone") / "work")
    assert "Reply" not in git(tmp_path, "show")
    with Workspace(clone) as theirs:
        dataset = store_rows(theirs, ROWS, "traces")
        assert [row.text for row in noted_rows(theirs, dataset)] == list(NOTES.values())
        (group,) = groups_on(theirs, dataset)
        assert Counter(values_of(labels_of(theirs, make_judge(theirs, dataset, group.mode.label_set, {})))) == {
            "fail": 2,
            "pass": 3,
            "unlabelled": 2,
        }


@pytest.mark.parametrize(
    ("row", "sources"),
    [
        (
            {
                "trace_id": "a1",
                "User Question": "When?",
                "answer": "Now.",
                "url": "x",
                "userFeedback": "Bad",
                "faithful": "no",
                "meta": {"failure_reason": "Too late"},
                "human_feedback": "Bad",
                "ok": "fail",
            },
            {"user_question": "User Question", "answer": "answer"},
        ),
        (
            {
                "input": ROWS[0]["messages"][:1],
                "output": "A reply of some length.",
                "docs": ["We are closed on Sundays."],
                "ok": "fail",
                "channel": "sms",
            },
            {"transcript": "input + output.@transcript", "docs": "docs"},
        ),
    ],
)
def test_a_first_judge_reads_the_text_and_no_id_or_label(workspace, row, sources):
    spec_on(workspace, "mine", SIMPLE, dataset := store_rows(workspace, [row]))
    labels_of(workspace, "mine").take_column("ok")
    assert sources_to_read(workspace, dataset) == sources


def test_a_model_drafts_the_prompt_from_development_notes_and_the_job_makes_the_judge(workspace, reading, provider):
    provider.answer = lambda _: {"instructions": "Look for {{ Sundays }}."}
    group = grouped(reading, "Closed", 1, 2)
    finish(workspace, create_drafting_job(group, ModelSettings("server/m", provider.url), {"name": "server/m"}))
    (call,), judge = provider.calls, Draft(workspace, "closed").judge
    assert (NOTES[1] in call.text, "secret" in call.text, "Reply" in call.last.partition("\n\nReply with")[0]) == (
        True,
        False,
        False,
    )
    assert (list(judge.spec.inputs), "Sundays" in json.dumps(judge.spec.prompt_template), judge.setup.model.name) == (
        ["transcript"],
        True,
        "server/m",
    )


def test_an_unusable_draft_makes_no_judge_and_says_why(workspace, reading, provider):
    provider.answer = lambda _: "Sorry"
    job = finish(
        workspace, create_drafting_job(grouped(reading, "Closed", 1), ModelSettings("server/m", provider.url), {})
    )
    assert ("no usable draft" in job.message, workspace.spec_names()) == (True, [])


def test_proposed_groups_count_only_once_accepted_and_are_worded_without_the_test_rows(workspace, reading, provider):
    def answer(call):
        if "failure_modes" in call.schema["properties"]:
            return {"failure_modes": "1. **Closed days**: It books a closed day.\n\n- 24-hour reply - It never asks."}
        return {"failure_mode": "Closed days" if "closed" in call.last.partition("</note>")[0] else "none of these"}

    provider.answer, dataset, noted = answer, reading.dataset, noted_rows(workspace, reading.dataset)
    job = finish(workspace, create_proposal_job(workspace, dataset, ModelSettings("server/m", provider.url), noted, []))
    (proposed,) = proposed_groups(workspace, job, noted, [])
    assert (proposed[:2], "secret" in provider.calls[0].text) == (("Closed days", "It books a closed day."), False)
    assert ("24-hour reply: It never asks." in provider.calls[1].text, groups_on(workspace, dataset)) == (True, [])
    accept(workspace, job, proposed, "one")
    groups = groups_on(workspace, dataset)
    assert (groups[0].row_ids, proposed_groups(workspace, job, noted, [])) == (
        {row_at(reading, at).id for at in (1, 2)},
        [],
    )


def test_a_row_is_queued_once_and_each_question_records_a_draw_of_its_own_waiting_rows(workspace):
    dataset = split(workspace, store_rows(workspace, numbered_rows(10)))
    for name in ("a", "b"):
        spec_on(workspace, name, SIMPLE, dataset)
    Draft(workspace, "a").duplicate("copy")
    first, second = questions_on(workspace, dataset)
    for question, positions in ((first, (1, 2, 3)), (second, (3, 4))):
        for position in positions:
            question.give(workspace.rows.at(dataset.id, position), "one", "pass")
    asked = Questionnaire(workspace, dataset, [first, second])
    row_ids, draws = rows_in_queue(asked, "random", "one", with_test_rows=False)
    assert (len(row_ids), len(set(row_ids)), asked.rows_done()) == (9, 9, 1)
    assert [{drawn.draw.among for drawn in one.values()} for one in draws] == [{(("other", 7),)}, {(("other", 8),)}]
    in_order = rows_in_queue(asked, "unlabelled", "one", with_test_rows=False).row_ids
    assert [row.position for row in workspace.rows.with_ids(in_order)] == [1, 2, *range(4, 11)]


def test_a_judge_cannot_pass_while_rows_with_another_failure_lack_its_label(cli, workspace, provider):
    kinds = ["closed", "rude", "fine", "fine"] * 60
    dataset = store_rows(workspace, [{"answer": f"Reply {n} is {kind}."} for n, kind in enumerate(kinds)])
    asked, rows = Questionnaire(workspace, dataset, []), list(workspace.rows.all(dataset.id))
    for row, kind in zip(rows, kinds, strict=True):
        asked.mark_fine(row, "one") if kind == "fine" else asked.put_note(row, "one", kind)
    make_judge(workspace, dataset, grouped(asked, "Closed", *range(1, 241, 4)).mode.label_set, {})
    provider.answer = lambda call: {
        "reasoning": "r",
        "quote": "",
        "label": "pass" if "is fine" in call.last else "fail",
    }
    flags = ["--model", "server/m", "--api-base", provider.url, "--min-caught", "0.7", "--json"]
    done = cli("evaluate", "closed", *flags)
    assert (done.status, "with another failure have no label" in done.json["verdict"]) == (1, True)
    for row in rows[1::4]:
        labels_of(workspace, "closed").give(row, "one", "pass")
    assert cli("evaluate", "closed", *flags).json["fields"]["label"]["false_alarms"]["value"] == pytest.approx(1 / 3)


def test_rows_that_come_first_for_a_reason_record_no_draw(workspace, reading):
    make_judge(workspace, reading.dataset, grouped(reading, "Closed", 1, 2).mode.label_set, {})
    spec_on(workspace, "mine", SIMPLE, reading.dataset)
    workspace.rows.edit(reading.dataset.id, row_at(reading, 1).id, {"messages": ROWS[6]["messages"]})
    asked = Questionnaire(workspace, reading.dataset, questions_on(workspace, reading.dataset))
    row_ids, (_, draws) = rows_in_queue(asked, "random", "one", with_test_rows=True)
    assert (row_ids[:2], draws.keys()) == ([row_at(reading, at).id for at in (1, 3)], set(row_ids[2:]))


def test_a_note_that_explains_one_failure_is_not_the_reason_for_another(workspace, reading):
    grouped(reading, "Rude", 3)
    question = labels_of(
        workspace, make_judge(workspace, reading.dataset, grouped(reading, "Closed").mode.label_set, {})
    )
    for position in (1, 3):
        question.give(row_at(reading, position), "one", "fail")
        Questionnaire(workspace, reading.dataset, [question]).follow_answer(question, row_at(reading, position), "one")
    assert [question.note(row_at(reading, position)) for position in (1, 3)] == [NOTES[1], ""]


def test_grouping_overrules_nobody(workspace, reading):
    question = labels_of(
        workspace, make_judge(workspace, reading.dataset, grouped(reading, "Closed").mode.label_set, {})
    )
    assert (grouped(reading, "Closed", 6).row_ids, values_of(question)[5]) == ({row_at(reading, 6).id}, "disputed")


def test_notes_that_the_model_could_not_sort_are_counted_as_errors(workspace, reading, provider):
    provider.answer = lambda call: {"failure_modes": "Rude"} if "failure_modes" in call.schema["properties"] else "?"
    noted, settings = noted_rows(workspace, reading.dataset), ModelSettings("server/m", provider.url)
    job = finish(workspace, create_proposal_job(workspace, reading.dataset, settings, noted, []))
    assert workspace.jobs.outcome(job.id)["remark"].startswith("3 notes got an error.")
