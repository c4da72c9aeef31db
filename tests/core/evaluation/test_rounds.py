import csv
import io
import json

import pytest

from judge_workbench.drafts import edits
from judge_workbench.evaluation.result_table import ResultTable
from judge_workbench.evaluation.rounds import agrees, mark_rows, next_round
from judge_workbench.evaluation.run_table import run_figures, version_names
from judge_workbench.jobs.creating import create_round, find_or_create
from judge_workbench.jobs.results import Distribution, sorted_by
from judge_workbench.labels.recent_verdicts import RecentVerdicts, recent_verdicts
from judge_workbench.models.request import ModelSettings
from judge_workbench.records.job import Plan
from tests.support.provider import Status
from tests.support.specs import FAIL, PASS, RATING, SIMPLE, chat, number_in, numbered_rows, spec_of
from tests.support.workspace import (
    edit_spec,
    judge_named,
    labels_of,
    queue_of,
    run_on,
    run_to_the_end,
    spec_on,
    split,
    store_rows,
)


@pytest.fixture
def labels(workspace):
    """Rows 1 to 4 fail, and row 4 is a test row. A row's id is its number."""
    rows = [row | {"gold": "fail" if n <= 4 else "pass"} for n, row in enumerate(numbered_rows(20), 1)]
    spec_on(workspace, "mine", SIMPLE, split(workspace, store_rows(workspace, rows), [4]))
    (labels := labels_of(workspace, "mine")).take_column("gold")
    return labels


@pytest.fixture
def judge(workspace, provider, labels):
    """A run, or a round of some rows, with a new prompt that fails these rows."""

    def judge(failing, rows=None, **choices):
        spec = spec_of(chat(f"Prompt {len(provider.calls)}"))
        edit_spec(labels.draft, lambda _: spec)
        provider.answer = failing if callable(failing) else lambda call: FAIL if number_in(call) in failing else PASS
        if rows is None:
            return run_to_the_end(workspace, run_on(workspace, provider, labels.dataset, spec=spec, **choices))
        plan = Plan(spec, ModelSettings("server/judge", provider.url), {"answer": "answer"}, row_ids=rows)
        return run_to_the_end(workspace, create_round(workspace, judge_named(workspace, "mine"), labels.dataset, plan))

    return judge


def marked(labels):
    return mark_rows(recent_verdicts(labels.workspace, labels.draft, labels.dataset.id, None, labels.labelling()))


def lists(labels):
    rows = marked(labels)
    return rows.wrong, rows.marked("fixed"), rows.marked("broken")


def test_rounds_add_up_against_the_last_full_run_and_a_new_run_against_the_one_before(labels, judge):
    judge({1})
    assert lists(labels) == ([2, 3], [], [])
    judge({2, 5}, [2, 3, 5])
    assert lists(labels) == ([3, 5], [2], [5])
    judge({3}, [3, 5])
    assert lists(labels) == ([], [2, 3], [])
    judge({2, 3})
    assert lists(labels) == ([1], [2, 3], [1])
    judge({1}, [1])
    assert lists(labels) == ([], [1], [])


def test_an_outage_breaks_no_row_but_an_unreadable_reply_does(labels, judge):
    judge({1, 2, 3})
    judge(lambda call: Status(400) if number_in(call) == 5 else "no verdict", [5, 6])
    assert lists(labels) == ([6], [], [6])


def test_marks_follow_a_renamed_choice_a_new_label_and_an_edited_row(labels, judge, workspace):
    judge({1})
    labels.draft.change(lambda now: edits.rename(now, now.key_at("output_fields", "label", "choices", 0), "good"))
    assert lists(labels)[0] == [2, 3]
    labels.settle(workspace.rows.get(2), "one", "good")
    workspace.rows.edit(labels.dataset.id, 3, {"answer": "another text"})
    labels.give(workspace.rows.get(3), "one", "fail")
    assert (lists(labels)[0], marked(labels).marks[3]) == ([], None)


def test_the_right_rows_take_turns_until_rounds_have_covered_them_all(labels, judge):
    judge(set())
    covered = set()
    for _ in range(6):
        rows = next_round(RecentVerdicts(labels.workspace, [], None), marked(labels), [])
        assert (rows.wrong, len(rows.others)) == ([1, 2, 3], 3)
        covered |= set(rows.others)
        judge(set(), rows.row_ids)
    assert covered == set(range(5, 21))


def test_a_run_gives_figures_only_if_it_has_every_labelled_row(labels, judge, workspace):
    limited = judge({1, 9}, limit=10)
    assert run_figures(workspace, limited, labels.labelling()) is None
    labels.draft.change(lambda now: edits.rename(now, now.key_at("output_fields", "reasoning"), "why"))
    workspace.rows.remove(labels.dataset.id, range(11, 21))
    assert str(run_figures(workspace, limited, labels.labelling())) == "caught 1 of 4 failures, with 1 false alarm"


def test_the_judge_is_unsure_where_its_verdicts_differ(labels, judge):
    for failing in ({7, 9, 11}, {9, 11}, {9, 11}, {11}, {11}):
        judge(failing)
    assert queue_of(labels, "unsure", "one", with_test_rows=False).row_ids == [9, 7]


def test_a_restored_prompt_takes_its_labels_back_through_a_rename(labels, judge, workspace):
    draft = labels.draft
    edit_spec(draft, lambda _: spec_of(chat("Prompt 0")))
    draft.save()
    first, second = judge({1}), judge({2})
    assert version_names(workspace, draft.id, [first, second]) == {first.id: "3", second.id: "3, edit 1"}
    draft.change(lambda now: edits.rename(now, now.key_at("output_fields", "label"), "verdict"))
    draft.restore_spec(first.plan.spec, first.part_keys)
    assert (draft.spec, labels.labelling().words().total()) == (first.plan.spec, 20)


def test_numbers_sort_as_numbers_and_empty_cells_last():
    values = list(enumerate(["10", None, 9, "b", "-1.5", " ", "A"]))
    assert (sorted_by(values, descending=False), sorted_by(values, descending=True)[-3:]) == (
        [4, 2, 0, 6, 3, 1, 5],
        [4, 1, 5],
    )


@pytest.mark.parametrize("count", [21, 101, 1_001])
def test_the_top_value_has_a_bar_of_its_own(count):
    bars = Distribution("score", RATING, dict.fromkeys(range(count), 2), 0).bars()
    assert (bars[count - 1], sum(bars.values())) == (2, 2 * count)


def test_a_runs_figures_say_how_many_labelled_rows_had_no_verdict(labels, judge, workspace):
    run = judge(lambda call: "no verdict" if number_in(call) in (1, 2) else FAIL if number_in(call) <= 4 else PASS)
    told = str(run_figures(workspace, run, labels.labelling(), "development"))
    assert told == "caught 1 of 1 failures, with 0 false alarms (2 more rows got an error)"


@pytest.mark.parametrize(("field", "value"), [({"type": "boolean"}, True), ({"type": "string"}, "pass")])
def test_verdicts_from_before_a_change_of_type_are_not_called_wrong(labels, workspace, provider, field, value):
    provider.answer = lambda call: {"label": value}
    edit_spec(labels.draft, lambda _: spec_of(outputs={"label": field}))
    assert run_to_the_end(workspace, run_on(workspace, provider, labels.dataset, spec=labels.draft.spec)).ok
    edit_spec(labels.draft, lambda _: SIMPLE)
    assert set(marked(labels).marks.values()) == {None}


def test_a_fine_score_is_right_within_a_tenth_of_its_range_and_a_rating_only_exactly():
    share = {"type": "number", "minimum": 0, "maximum": 1}
    assert [agrees(0.7, verdict, share) for verdict in (0.8, 0.81, None)] == [True, False, False]
    assert [agrees(5, 6, {**RATING, "minimum": 0, "maximum": most}) for most in (10, 100)] == [False, True]


@pytest.mark.parametrize("kind", ["csv", "jsonl"])
def test_a_download_has_the_rows_asked_for_with_their_labels(labels, judge, workspace, kind):
    ResultTable(workspace, judge({1}), labels.labelling()).write([9, 2], file := io.BytesIO(), kind)
    text = file.getvalue().decode("utf-8-sig")
    rows = csv.DictReader(io.StringIO(text)) if kind == "csv" else map(json.loads, text.splitlines())
    assert [(int(row["row"]), row["labelled_as"]) for row in rows] == [(9, "pass"), (2, "fail")]


def test_the_columns_of_a_joined_conversation_lead_the_table_of_results(workspace, provider):
    dataset = store_rows(workspace, [{"id": 1, "input": "Who?", "output": "Me."}])
    plan = Plan(SIMPLE, ModelSettings("server/judge", provider.url), {"answer": "input + output.@transcript"})
    run = find_or_create(workspace, judge_named(workspace, "mine"), dataset, plan)
    assert [name for name in ResultTable(workspace, run, None).header if name in dataset.columns] == [
        "input",
        "output",
        "id",
    ]
