import contextlib
import random
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge_workbench import WorkbenchError
from judge_workbench.drafts import edits, properties
from judge_workbench.drafts.document import Document
from judge_workbench.drafts.draft import Draft
from judge_workbench.drafts.merge import merged
from judge_workbench.drafts.properties import Property
from judge_workbench.drafts.review import review
from judge_workbench.drafts.starters import add_starter
from judge_workbench.spec.keys import is_choice, is_message, new_key, part_paths
from judge_workbench.spec.model import FIELD_GROUPS, FieldType, Role
from judge_workbench.spec.spec_files import starter_names
from tests.support.specs import any_spec

WORDS = ["answer", "reference", "question", "label", "reasoning", "pass", "fail", "yes", "x", "two words", ""]


def random_edit(dice, draft, dataset, workspace):
    """A key, if the edit is to one part, and the edit."""
    document, word = draft.document, dice.choice(WORDS)
    key, path = dice.choice(list(document.keys.items()))

    def setting(name, text, detail=""):
        return lambda now: properties.write(now, Property(key, name, detail), text)

    general = [
        lambda now: edits.add_message(now, new_key()),
        lambda now: edits.add_field(now, dice.choice(FIELD_GROUPS), new_key()),
        lambda now: now.with_json(now.spec_json.replace("pass", word)[: dice.choice([None, None, 9])]),
        *(fix.edit for problem in review(workspace, draft, dataset) for fix in problem.fixes),
    ]
    ordering = [lambda now: edits.move(now, key, dice.choice([-1, 1])), lambda now: edits.remove(now, key)]
    if document.unfinished:
        return None, lambda now: now.with_json(now.spec_json)
    if dice.random() < 0.2:
        return None, dice.choice(general)
    if is_message(path):
        text = dice.choice([f"{word} {{{{ {word} }}}}", f"{{{{ {word}"])
        return key, dice.choice([setting("content", text), setting("role", dice.choice(get_args(Role))), *ordering])
    if path[0] == "inputs":
        return key, dice.choice(
            [setting("name", word), setting("column", dice.choice(dataset.columns), str(dataset.id))]
        )
    if is_choice(path):
        return key, dice.choice([setting("name", word), setting("name", word), *ordering])
    of_fields = [setting(name, word) for name in ("name", "name", "description", "new choices", "label set")]
    return key, dice.choice([*of_fields, setting("type", dice.choice(get_args(FieldType))), *ordering])


def observed(draft, dataset):
    label_sets = {name: draft.document.label_set(name) for name in draft.spec.output_fields}
    return draft.document, draft.text, draft.mapping(dataset).sources, label_sets


@pytest.mark.parametrize("seed", range(21))
def test_undoing_every_random_edit_gives_the_start_with_its_columns_and_labels(workspace, seed):
    dice, starter = random.Random(seed), starter_names()[seed % len(starter_names())]
    add_starter(workspace, starter, "mine")
    draft, dataset = Draft(workspace, "mine"), Draft(workspace, "mine").dataset
    states = [observed(draft, dataset)]
    for _ in range(60):
        before, (key, edit) = draft.document, random_edit(dice, draft, dataset, workspace)
        with contextlib.suppress(WorkbenchError):
            draft.change(edit)
        assert list(draft.document.keys.values()) == list(part_paths(draft.spec))
        if key and not is_message(before.keys[key]) and len(draft.document.keys) >= len(before.keys):
            assert set(before.keys) <= set(draft.document.keys)  # no part gets a new key while it lives
        if draft.document.to_stored() != before.to_stored():
            states.append(observed(draft, dataset))
    assert len(states) > 25
    draft = Draft(workspace, "mine")  # as after a reload
    for state in reversed(states[:-1]):
        draft.undo()
        assert observed(draft, dataset) == state
    assert (draft.can_undo, draft.unsaved) == (False, False)
    for _ in states:
        draft.redo()
    assert observed(draft, dataset) == states[-1]


@given(any_spec)
def test_any_spec_is_stored_whole_and_keeps_its_keys_through_its_own_json(spec):
    document = Document().with_spec(spec)
    assert Document.from_stored(document.to_stored()) == document
    assert document.with_json(document.text).keys == document.keys


@pytest.mark.parametrize(
    ("base", "typed", "current", "expected"),
    [
        ("one two", "one two three", "zero one two", "zero one two three"),
        ("{{ a }} and {{ a }}", "{{ a }} and also {{ a }}", "{{ b }} and {{ b }}", "{{ b }} and also {{ b }}"),
        ("kept undone", "kept undone!", "kept", "kept!"),
        ("a b c", "a c", "a b c d", "a c d"),
        ("end", "end mine", "end theirs", "end theirs mine"),
        ("x", "x same", "x same", "x same"),
    ],
)
def test_typing_on_a_text_that_changed_meanwhile_keeps_both_changes(base, typed, current, expected):
    assert merged(base, typed, current) == expected


@given(st.text("ab \n", max_size=20), st.integers(0, 20), st.text("ab \n", max_size=20))
def test_what_was_typed_is_never_lost_in_a_merge(base, position, current):
    result = merged(base, base[:position] + "TYPED" + base[position:], current)
    assert result.count("TYPED") == 1
    assert merged(base, base, current) == current
