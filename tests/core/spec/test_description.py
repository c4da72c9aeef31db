"""The description of the reply, once it has been written into the prompt."""

import pytest

from judge_workbench.drafts import edits as draft_edits
from judge_workbench.drafts.document import Document
from judge_workbench.drafts.starters import starter_spec
from judge_workbench.judge.prompt import Prompt
from judge_workbench.records.job import prompt_digest
from judge_workbench.spec import edits
from judge_workbench.spec.check import find_problems
from judge_workbench.spec.description import with_description
from judge_workbench.spec.model import inputs_of
from judge_workbench.spec.spec_files import starter_names
from tests.support.specs import LABEL, SIMPLE, spec_of

AWKWARD = spec_of("{{ answer -}}\n", {"label": LABEL | {"description": "Not {{ this }},\r\nnor {% that %}."}})


@pytest.mark.parametrize("spec", [AWKWARD, *map(starter_spec, starter_names())], ids=["awkward", *starter_names()])
def test_the_model_is_sent_the_same_text_so_it_is_the_same_prompt(spec):
    written, row = with_description(spec), dict.fromkeys(inputs_of(spec), "x")
    assert (written != spec, Prompt(written).guidance, find_problems(written)) == (True, "", [])
    assert (Prompt(written).messages(row), prompt_digest(written)) == (Prompt(spec).messages(row), prompt_digest(spec))


@pytest.mark.parametrize(
    "edit",
    [
        lambda now: draft_edits.rename(now, now.key_at("output_fields", "label", "choices", 0), "good"),
        lambda now: draft_edits.remove(now, now.key_at("output_fields", "label")),
        lambda now: draft_edits.add_field(now, "output_fields", "key"),
        lambda now: now.edited(edits.put(("output_fields", "label", "description"), "Why")),
    ],
)
def test_it_follows_an_edit_of_the_fields(edit):
    plain, written = (edit(Document().with_spec(spec)) for spec in (SIMPLE, with_description(SIMPLE)))
    assert (written.spec, written.old_words) == (with_description(plain.spec), ())


def test_it_is_a_problem_once_a_file_has_changed_the_fields():
    remove = edits.put(("output_fields", "label"), None)
    (problem,) = find_problems(outdated := remove(with_description(SIMPLE)))
    assert problem.fix.edit(outdated) == with_description(remove(SIMPLE))


def test_it_is_a_problem_once_its_first_line_is_reworded():
    content = with_description(SIMPLE).prompt_template[0]["content"].replace("and nothing else", "only")
    (problem,) = find_problems(edits.put(("prompt_template", 0, "content"), content)(SIMPLE))
    assert "sent both" in problem.reason
