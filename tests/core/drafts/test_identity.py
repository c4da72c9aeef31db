"""Columns, labels and prose follow a part by its key, and never by a guess."""

import contextlib
import functools
import io
import json
import random
from dataclasses import replace

import pytest

from judge_workbench import WorkbenchError
from judge_workbench.drafts import edits, properties
from judge_workbench.drafts.document import Document
from judge_workbench.drafts.draft import Draft
from judge_workbench.drafts.properties import Property
from judge_workbench.drafts.review import review
from judge_workbench.drafts.spec_list import create_spec, id_of_spec, rename_spec
from judge_workbench.drafts.starters import add_starter
from judge_workbench.jobs.creating import find_or_create
from judge_workbench.labels.exporting import read_as, write_records
from judge_workbench.labels.output_labels import label_problems
from judge_workbench.models.request import ModelSettings
from judge_workbench.records.job import Plan
from judge_workbench.spec.json_spec import spec_to_json
from judge_workbench.spec.keys import new_key
from judge_workbench.spec.model import verdict_fields
from judge_workbench.spec.passing import Passing
from tests.support.specs import SIMPLE, chat, spec_of
from tests.support.workspace import judge_named, labels_of, meanings_in, store_rows, values_of

LABEL = ("output_fields", "label")
PASS, FAIL = (*LABEL, "choices", 0), (*LABEL, "choices", 1)


def rename(draft, path, name):
    draft.change(lambda now: edits.rename(now, now.key_at(*path), name))


def write(draft, path, name, text):
    draft.change(lambda now: properties.write(now, Property(now.key_at(*path) or "", name), text))


def starter(workspace, name):
    add_starter(workspace, name, name)
    return Draft(workspace, name), Draft(workspace, name).dataset


@pytest.fixture
def dataset(workspace):
    rows = [{"answer": "a", "gold": "pass"}, {"answer": "b", "gold": "fail"}]
    return store_rows(workspace, rows)


@pytest.fixture
def draft(workspace, dataset):
    create_spec(workspace, "mine", SIMPLE, Document(label_prefix="mine", dataset_id=dataset.id))
    draft = Draft(workspace, "mine")
    labels_of(workspace, "mine").take_column("gold")
    return draft


@pytest.fixture
def labels(workspace, draft, dataset):
    """What the two rows' labels mean now."""

    def read(output="label", name=None):
        values = values_of(labels_of(workspace, name or draft.name, output, dataset))
        return [None if value == "unknown_label" else value for value in values if value != "unlabelled"]

    return read


@pytest.fixture
def give(workspace, draft, dataset):
    def to_row(position, value):
        row = workspace.rows.at(dataset.id, position)
        labels_of(workspace, draft.name).give(row, "tester", value)

    return to_row


def test_variables_that_change_hands_keep_their_columns_through_undo(workspace):
    draft, dataset = starter(workspace, "correctness")
    start, columns = draft.document, draft.mapping(dataset).sources
    rename(draft, ("inputs", "answer"), "candidate")
    rename(draft, ("inputs", "reference"), "answer")
    assert [draft.mapping(dataset).sources[name] for name in ("candidate", "answer")] == ["answer", "reference"]
    draft.undo()
    draft.undo()
    assert (draft.document, draft.mapping(dataset).sources, draft.unsaved) == (start, columns, False)


@pytest.mark.parametrize("way", ["restore", "take the file"])
def test_going_back_to_the_saved_spec_takes_the_columns_back_too(workspace, way):
    draft, dataset = starter(workspace, "correctness")
    columns = draft.mapping(dataset).sources
    rename(draft, ("inputs", "answer"), "candidate")
    rename(draft, ("inputs", "reference"), "answer")
    draft.restore(
        workspace.versions.of(id_of_spec(workspace, "correctness"))[0]
    ) if way == "restore" else draft.take_file()
    assert (draft.mapping(dataset).sources, draft.unsaved) == (columns, False)


def test_a_column_and_a_label_set_are_undone_and_saved_like_any_change(draft, dataset, workspace):
    draft.change(
        lambda now: properties.write(now, Property(now.keys_in("inputs")[0], "column", str(dataset.id)), "gold")
    )
    write(draft, LABEL, "label set", "team")
    assert (draft.mapping(dataset).sources, draft.unsaved) == ({"answer": "gold"}, True)
    draft.save()
    draft.undo()
    draft.undo()
    assert (draft.mapping(dataset).sources, draft.document.label_set("label")) == (
        {"answer": "answer"},
        "mine/label",
    )
    draft.restore(
        next(version for version in workspace.versions.of(id_of_spec(workspace, "mine")) if version.note == "saved")
    )
    assert (draft.mapping(dataset).sources, draft.document.label_set("label")) == ({"answer": "gold"}, "team")


def test_a_column_outlasts_a_variable_that_is_being_retyped(draft, dataset):
    rename(draft, ("inputs", "answer"), "reply")
    for text in ("{{ rep", "{{ rep }}", "{{ reply }}"):
        write(draft, ("prompt_template", 1), "content", text)
    assert draft.mapping(dataset).sources == {"reply": "answer"}


def test_renaming_there_and_back_leaves_nothing_to_save(draft):
    for path, there in ((("inputs", "answer"), "x"), (LABEL, "y")):
        rename(draft, path, there)
        rename(draft, (path[0], there), path[1])
    rename(draft, PASS, "z")
    rename(draft, PASS, "pass")
    assert not draft.unsaved


def test_labels_follow_renamed_choices_even_through_a_swap_and_its_undo(draft, labels, workspace, dataset):
    swap(draft)
    assert labels() == ["fail", "pass"]
    write_records(workspace, dataset, [read_as(labels_of(workspace, "mine"))], file := io.BytesIO())
    assert [json.loads(line)["labels"][0]["value"] for line in file.getvalue().splitlines()] == ["fail", "pass"]
    labels_of(workspace, "mine", dataset=dataset).take_column("gold")  # in today's words
    assert labels() == ["pass", "fail"]
    for _ in range(3):
        draft.undo()
    assert labels() == ["fail", "pass"]


@pytest.mark.parametrize("way", ["in the list", "in the JSON", "in the file"])
def test_choices_that_are_replaced_take_no_labels_until_the_person_says(draft, labels, workspace, dataset, way):
    text = spec_to_json(SIMPLE).replace('"pass"', '"unsafe"').replace('"fail"', '"safe"')
    if way == "in the list":
        write(draft, LABEL, "new choices", "unsafe, safe")
        for _ in range(2):
            draft.change(lambda now: edits.remove(now, now.key_at(*PASS)))
    elif way == "in the JSON":
        write(draft, (), "json", text)
    else:
        workspace.files.write("mine", text)
        draft.follow_file()
    assert (draft.text, labels()) == (text, [None, None])
    assert "2 labels" in label_problems(workspace, draft, dataset)[0].reason
    for word, value in (("pass", "safe"), ("fail", "unsafe")):
        labels_of(workspace, "mine").translate(word, value)
    draft.refresh()
    assert (labels(), label_problems(workspace, draft, dataset)) == (["safe", "unsafe"], [])
    while draft.can_undo:
        draft.undo()
    assert labels() == ["pass", "fail"]


def test_a_new_choice_with_a_renamed_ones_old_name_has_none_of_its_labels(draft, labels, give):
    rename(draft, PASS, "good")
    write(draft, LABEL, "new choices", "pass")
    assert labels() == ["good", "fail"]
    give(2, "pass")
    assert labels() == ["good", "pass"]


def test_a_rename_before_there_are_labels_leaves_no_trace(workspace, dataset, labels):
    create_spec(workspace, "fresh", SIMPLE)
    fresh = Draft(workspace, "fresh")
    rename(fresh, PASS, "unsafe")
    rename(fresh, FAIL, "safe")
    labels_of(workspace, "fresh", dataset=dataset).take_column("gold")
    assert labels(name="fresh") == [None, None]
    rename(fresh, PASS, "fail")
    rename(fresh, FAIL, "pass")
    assert labels(name="fresh") == ["pass", "fail"]


def test_another_spec_reads_the_word_that_the_person_gave(draft, workspace, labels, give):
    rename(draft, PASS, "unsafe")
    give(2, "unsafe")
    for name, spec in (("as before", SIMPLE), ("as now", draft.spec)):
        create_spec(workspace, name, spec)
        write(Draft(workspace, name), LABEL, "label set", "mine/label")
    assert [labels(name=name) for name in ("as before", "as now")] == [["pass", None], [None, "unsafe"]]


def test_undoing_a_removal_takes_back_the_labels_that_were_matched_to_another_choice(draft, workspace, dataset, labels):
    draft.change(lambda now: edits.remove(now, now.key_at(*PASS)))
    labels_of(workspace, "mine").translate("pass", "fail")
    assert labels() == ["fail", "fail"]
    draft.undo()
    assert labels() == ["pass", "fail"]


def test_labels_outlast_a_choice_that_is_being_retyped_in_the_json(draft, labels):
    rename(draft, PASS, "good")
    text = draft.text
    write(draft, (), "json", text.replace('"good"', '"goo"'))
    write(draft, (), "json", text)
    assert labels() == ["good", "fail"]


@pytest.mark.parametrize("seed", range(12))
def test_a_label_means_the_choice_that_it_was_given_for_through_any_edits(
    draft, workspace, dataset, labels, give, seed
):
    dice, given = random.Random(seed), {1: draft.document.key_at(*PASS), 2: draft.document.key_at(*FAIL)}
    for _ in range(80):
        keys, word = draft.document.keys_in(*LABEL, "choices"), dice.choice(["pass", "fail", "good", "yes", "1"])
        key, action = dice.choice(keys), dice.choice(["rename", "rename", "add", "remove", "undo", "redo", "give"])
        with contextlib.suppress(WorkbenchError):
            if action == "rename":
                rename(draft, draft.document.keys[key], word)
            elif action == "add":
                write(draft, LABEL, "new choices", word)
            elif action == "remove" and len(keys) > 1 and key not in given.values():
                draft.change(functools.partial(edits.remove, key=key))
            elif action == "give":
                given[row := dice.choice([1, 2])] = key
                give(row, draft.document.name_of(key))
            elif action in ("undo", "redo"):
                getattr(draft, action)()
        for key, meaning in zip(given.values(), labels(), strict=True):
            if key in draft.document.keys:
                assert meaning == draft.document.name_of(key)
            elif meaning is not None:  # a choice of the same name has taken its place
                return


def test_a_run_is_read_in_the_names_that_it_was_made_with(draft, workspace, dataset, give):
    def found(output):
        return labels_of(workspace, "mine", output).labelling()

    first = a_run(workspace, draft, dataset)
    rename(draft, PASS, "good")
    rename(draft, FAIL, "pass")
    second = a_run(workspace, draft, dataset)
    give(1, "pass")
    give(2, "good")
    rename(draft, LABEL, "verdict")
    rename(draft, ("output_fields", "reasoning"), "label")
    then = [found("verdict").as_in(run) for run in (first, second)]
    assert [(one.field, *in_order(workspace, one, dataset)) for one in then] == [
        ("label", "fail", "pass"),
        ("label", "pass", "good"),
    ]
    assert found("verdict").as_now(first, "pass") == "good"
    assert found("label").field_in(first) is None  # it was the reasoning then, which has no verdicts
    draft.change(lambda now: edits.remove(now, now.key_at(*LABEL)))
    draft.change(lambda now: edits.add_field(now, "output_fields", new_key()))
    rename(draft, ("output_fields", "field"), "label")
    assert found("label").field_in(first) is None


def in_order(workspace, labelling, dataset):
    states = workspace.labels.index.states(labelling.set_id)
    return [labelling.reading(states[row.key]).value for row in workspace.rows.all(dataset.id)]


def a_run(workspace, draft, dataset):
    return find_or_create(
        workspace,
        judge_named(workspace, "mine"),
        dataset,
        Plan(draft.spec, ModelSettings("openai/any"), {"answer": "answer"}),
    )


def swap(draft):
    for path, name in ((PASS, "for now"), (FAIL, "pass"), (PASS, "fail")):
        rename(draft, path, name)


def test_the_labels_of_a_removed_choice_go_to_no_other_that_has_taken_its_word(draft, workspace, dataset, labels):
    rename(draft, PASS, "great")
    rename(draft, FAIL, "pass")
    draft.change(lambda now: edits.remove(now, now.key_at(*PASS)))
    assert labels() == [None, "pass"]
    found = labels_of(workspace, "mine", "label").labelling()
    assert meanings_in(found.as_in(a_run(workspace, draft, dataset))) == {"pass": None, "fail": "pass"}


@pytest.mark.parametrize("word", ['"label"', '"pass"'])
def test_a_part_that_is_retyped_in_the_json_is_still_the_one_in_its_runs(draft, workspace, dataset, give, word):
    run, text = a_run(workspace, draft, dataset), draft.text
    write(draft, (), "json", text.replace(word, '"x"'))
    write(draft, (), "json", text)
    swap(draft)
    give(2, "fail")
    rename(draft, LABEL, "verdict")
    found = labels_of(workspace, "mine", "verdict").labelling()
    assert in_order(workspace, found.as_in(run), dataset) == ["pass", "pass"]

    def passing_in_the_run(value):
        return replace(found, judge=found.judge.changed({"outputs": {"verdict": {"pass": value}}})).passing_in(run)

    assert [passing_in_the_run(value) for value in ("fail", 5)] == [Passing("pass"), None]


def test_a_file_with_the_same_rename_as_the_draft_keeps_the_labels(draft, workspace, labels):
    rename(draft, LABEL, "verdict")
    workspace.files.write("mine", draft.text.replace("Judge it.", "Pulled."))
    draft.take_file()
    assert labels("verdict") == ["pass", "fail"]


def test_a_swap_reaches_no_other_output_that_shares_the_set(draft, labels):
    write(draft, ("output_fields", "reasoning"), "new choices", "pass, fail")
    write(draft, ("output_fields", "reasoning"), "label set", "mine/label")
    swap(draft)
    assert (labels(), labels("reasoning")) == (["fail", "pass"], ["pass", "fail"])


def test_a_sets_words_come_back_with_it_and_reach_no_other_set(draft, workspace, labels):
    swap(draft)
    write(draft, LABEL, "label set", "other")
    labels_of(workspace, "mine").take_column("gold")
    assert (labels(), draft.document.setup.output("label").words) == (["pass", "fail"], {})
    rename(draft, PASS, "good")
    write(draft, LABEL, "label set", "mine/label")
    assert labels() == ["good", "pass"]


def test_a_swap_that_leaves_the_text_as_it_was_is_saved(draft, workspace, labels):
    swap(draft)
    draft.change(lambda now: edits.move(now, now.key_at(*PASS), 1))
    assert (draft.spec, draft.unsaved) == (SIMPLE, True)
    draft.save()
    workspace.files.write("mine", draft.text.replace("Judge it.", "Pulled."))
    draft.follow_file()
    assert labels() == ["fail", "pass"]


def test_a_new_label_means_what_it_says_in_any_letter_case_or_type(draft, workspace, dataset, labels, give):
    give(1, "Pass")
    swap(draft)
    give(2, "Pass")
    assert labels() == ["fail", "pass"]
    write(draft, LABEL, "type", "integer")
    give(1, 5)
    labels_of(workspace, "mine").translate("5", 4)
    give(2, 5)
    assert labels() == [4, 5]


def test_a_version_that_was_only_a_file_can_be_restored_after_renames(draft, workspace, dataset):
    write(draft, ("prompt_template", 0), "content", "Say pass or fail.")
    rename(draft, PASS, "good")
    workspace.versions.add(draft.id, draft.text.replace("Say pass or fail.", "Say."), "as found in the file")
    rename(draft, FAIL, "bad")
    draft.restore(workspace.versions.of(id_of_spec(workspace, "mine"))[0])
    assert review(workspace, draft, dataset) == []


def test_a_file_that_goes_back_to_a_version_takes_its_columns_and_labels_back(workspace):
    draft, dataset = starter(workspace, "correctness")
    output = verdict_fields(draft.spec)[0]
    setup = workspace.files.setup_path("correctness")
    text, sources, label_set = draft.text, draft.mapping(dataset).sources, draft.document.label_set(output)
    rename(draft, ("inputs", "answer"), "candidate")
    rename(draft, ("inputs", "reference"), "answer")
    rename(draft, ("output_fields", output), "renamed")
    draft.save()
    workspace.files.write("correctness", text)
    draft.follow_file()
    assert (draft.mapping(dataset).sources, draft.document.label_set(output)) == (sources, label_set)
    assert draft.unsaved  # the setup's file still has the later names
    setup.unlink()
    draft.follow_file()
    assert (draft.mapping(dataset).sources, draft.unsaved, review(workspace, draft, dataset)) == (sources, False, [])


def test_two_variables_that_have_come_to_read_one_column_are_a_problem_with_a_fix(workspace):
    draft, dataset = starter(workspace, "correctness")
    text, sources = draft.text, draft.mapping(dataset).sources
    rename(draft, ("inputs", "answer"), "candidate")
    rename(draft, ("inputs", "reference"), "answer")
    write(draft, (), "json", text)
    (problem,) = [problem for problem in review(workspace, draft, dataset) if problem.severity == "warning"]
    draft.change(problem.fixes[0].edit)
    assert draft.mapping(dataset).sources == sources


@pytest.mark.parametrize("way", ["in the form", "in the JSON"])
def test_a_new_output_with_a_renamed_ones_old_name_has_no_labels(draft, labels, way):
    rename(draft, LABEL, "verdict")
    if way == "in the form":
        draft.change(lambda now: edits.add_field(now, "output_fields", new_key()))
        rename(draft, ("output_fields", "field"), "label")
    else:
        write(draft, (), "json", draft.text.replace('"reasoning"', '"label"'))
    assert (labels("verdict"), labels("label")) == (["pass", "fail"], [])


def test_labels_follow_a_copy_and_a_renamed_spec_but_not_a_new_one_of_the_old_name(draft, labels, workspace):
    draft.duplicate("copy")
    rename_spec(workspace, "mine", "renamed")
    create_spec(workspace, "mine", SIMPLE)
    rename(Draft(workspace, "copy"), PASS, "good")
    assert [labels(name=name) for name in ("renamed", "copy", "mine")] == [["pass", "fail"], ["good", "fail"], []]


def test_the_example_follows_a_rename_and_the_rubric_gets_a_problem_with_a_fix(workspace):
    draft, dataset = starter(workspace, "answer-relevance")
    rubric = draft.spec.prompt_template[0]["content"]
    rename(draft, ("output_fields", "relevance"), "fit")
    rename(draft, ("output_fields", "fit", "choices", 1), "partial")
    assert json.loads(draft.spec.prompt_template[2]["content"])["fit"] == "partial"
    (problem,) = review(workspace, draft, dataset)
    assert (problem.title, [rubric[slice(*line.span)] for line in problem.underlines]) == (
        "Message 1",
        ["partly_relevant"],
    )
    draft.change(problem.fixes[0].edit)
    assert draft.spec.prompt_template[0]["content"] == rubric.replace("partly_relevant", "partial")
    assert review(workspace, draft, dataset) == []


@pytest.mark.parametrize(
    ("renames", "before", "after"),
    [
        ([(PASS, "good")], "Pass, pass or PASS; bypass {{ pass }}", "good, good or good; bypass {{ pass }}"),
        ([(PASS, "x"), (PASS, "good")], "pass", "good"),
        ([(PASS, "x"), (FAIL, "pass"), (PASS, "fail")], "pass is not fail", "fail is not pass"),
        ([(FAIL, "no pass"), (PASS, "good")], "no pass, or pass", "no pass, or good"),
        ([(PASS, "good")], '{% raw %}{"a": "pass"}{% endraw %}', '{% raw %}{"a": "good"}{% endraw %}'),
        ([(PASS, "good")], "{{ 'Say pass' if answer == 'pass' }}", "{{ 'Say good' if answer == 'pass' }}"),
        ([(PASS, "good")], "pass: a pass mark. Pass if so", "good: a pass mark. good if so"),
        ([(PASS, "good")], "Nicht pass sagen: pass oder fail", "Nicht pass sagen: good oder fail"),
        ([(LABEL, "verdict")], "Give a label in the label field", "Give a label in the verdict field"),
        ([(LABEL, "verdict")], 'Reply {"label": …}', 'Reply {"verdict": …}'),
        ([(("inputs", "answer"), "reply")], "the answer in <answer>", "the answer in <reply>"),
    ],
)
def test_one_fix_replaces_the_old_word_where_it_stands_in_prose(workspace, renames, before, after):
    create_spec(workspace, "prose", spec_of(chat(before)))
    draft = Draft(workspace, "prose")
    for path, name in renames:
        rename(draft, path, name)
    draft.change(review(workspace, draft, None)[0].fixes[0].edit)
    assert (draft.spec.prompt_template[0]["content"], review(workspace, draft, None)) == (after, [])


@pytest.mark.parametrize(
    ("path", "underlined"),
    [
        (("is_faithful",), []),
        (("is_faithful", "choices", 0), ["faithful:"]),
        (("is_faithful", "choices", 1), ["not_faithful:"]),
    ],
)
def test_plain_english_is_no_old_name(workspace, path, underlined):
    draft, dataset = starter(workspace, "faithfulness")
    rename(draft, ("llm_response_fields", *path), "other")
    rubric = draft.spec.prompt_template[0]["content"]
    spans = [line.span for problem in review(workspace, draft, dataset) for line in problem.underlines]
    assert [rubric[start : end + 1] for start, end in spans] == underlined


def test_an_old_word_can_be_kept_or_typed_away(workspace):
    create_spec(workspace, "prose", spec_of(chat("Let it pass.", "pass {{ answer }}")))
    draft = Draft(workspace, "prose")
    rename(draft, PASS, "good")
    draft.change(review(workspace, draft, None)[0].fixes[1].edit)
    write(draft, ("prompt_template", 1), "content", "{{ answer }}")
    assert (draft.spec.prompt_template, review(workspace, draft, None)) == (chat("Let it pass."), [])


def test_going_through_the_types_and_back_loses_no_choice_and_is_no_change(draft, labels):
    start, at = draft.document, Property(draft.document.key_at(*LABEL), "type")
    for kind in ("integer", "boolean", "string"):
        draft.choose(functools.partial(properties.write, at=at, text=kind), at)
        assert draft.spec.output_fields["label"]["type"] == kind
    assert (draft.document, draft.can_undo, labels()) == (start, False, ["pass", "fail"])


def test_a_checkout_takes_back_a_saved_swap_with_the_labels_given_since(draft, workspace, labels, give):
    texts = draft.file_texts
    swap(draft)
    draft.save()
    give(1, "pass")
    workspace.files.write("mine", texts[0])
    workspace.files.write_setup("mine", texts[1])
    draft.follow_file()
    assert (draft.spec, labels()) == (SIMPLE, ["fail", "fail"])


def test_a_restored_choice_takes_its_labels_back_from_one_that_took_its_name(draft, workspace, labels):
    draft.change(lambda now: edits.remove(now, now.key_at(*FAIL)))
    rename(draft, PASS, "fail")
    draft.restore(workspace.versions.of(draft.id)[0])
    assert labels() == ["pass", "fail"]


def test_a_set_that_was_left_by_undo_follows_a_later_swap(draft, workspace, labels):
    write(draft, LABEL, "label set", "other")
    labels_of(workspace, "mine").take_column("gold")
    draft.undo()
    swap(draft)
    write(draft, LABEL, "label set", "other")
    assert labels() == ["fail", "pass"]


def test_a_colleagues_swap_is_a_swap_for_earlier_runs_and_for_undo(draft, workspace, dataset, labels):
    run = a_run(workspace, draft, dataset)
    swapped = spec_of(
        chat("Judge it."), {"reasoning": {"type": "string"}, "label": {"type": "string", "choices": ["fail", "pass"]}}
    )
    workspace.files.write("mine", spec_to_json(swapped))
    workspace.files.write_setup("mine", draft.file_texts[1] + 'words = { pass = "fail", fail = "pass" }\n')
    draft.follow_file()
    in_run = labels_of(workspace, "mine").labelling().as_in(run)
    assert (labels(), in_order(workspace, in_run, dataset), draft.unsaved) == (
        ["fail", "pass"],
        ["pass", "fail"],
        False,
    )
    draft.undo()
    assert (draft.spec, labels()) == (SIMPLE, ["pass", "fail"])


def test_a_label_that_arrives_after_a_swap_means_the_choice_that_it_was_given_for(workspace, dataset, labels):
    create_spec(workspace, "late", SIMPLE, Document(label_prefix="late", dataset_id=dataset.id))
    late, (first, second) = labels_of(workspace, "late"), workspace.rows.all(dataset.id)
    late.give(first, "tester", "pass")
    swap(late.draft)
    workspace.labels.path(dataset, "late/label", "colleague").write_text(
        json.dumps({"key": second.key, "value": "fail"})
    )
    assert labels(name="late") == ["fail", "pass"]
