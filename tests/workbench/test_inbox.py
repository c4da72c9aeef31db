"""The server's end of a tab's changes, when storing them goes wrong."""

import pytest

from judge_workbench.drafts.draft import Draft
from judge_workbench.drafts.properties import Property
from judge_workbench.drafts.spec_list import create_spec
from tests.support.specs import FAITHFULNESS
from workbench.app.controls.inbox import Change, Inbox, Outbox, Target
from workbench.app.draft_bindings import draft_binding


@pytest.fixture
def draft(workspace):
    create_spec(workspace, "mine", FAITHFULNESS)
    return Draft(workspace, "mine")


@pytest.fixture
def reports():
    return []


@pytest.fixture
def inbox(workspace, reports):
    return Inbox(workspace, lambda _: None, reports.append)


def target(draft, at):
    binding = draft_binding(draft, *at)
    return Target(binding.read, binding.write)


def first_message(draft):
    return target(draft, Property(draft.document.keys_in("prompt_template")[0], "content"))


def send(inbox, *changes):
    numbered = [Change(sender="tab", number=number, **change) for number, change in enumerate(changes, 1)]
    inbox.receive(Outbox(sender="tab", changes=numbered), page_is_known=True)
    return inbox.applied["tab"]


def test_a_change_that_a_full_disk_cannot_take_is_not_confirmed_and_is_stored_later(workspace, draft, inbox, reports):
    inbox.targets["message"] = first_message(draft)
    change = {"address": "message", "value": "long " * 20_000}
    workspace._db.all("PRAGMA max_page_count = 1")  # as many as there are now
    assert (send(inbox, change), draft.unsaved) == (0, False)
    assert "disk is full" in reports[0]
    workspace._db.all("PRAGMA max_page_count = 100000")
    assert (send(inbox, change), inbox.targets["message"].read()) == (1, change["value"])


def test_a_change_that_breaks_gives_its_text_back_and_holds_up_no_other(draft, inbox, reports):
    inbox.targets |= {"broken": Target(write=lambda _: 1 / 0), "message": first_message(draft)}
    changes = {"address": "broken", "value": "my words", "base": ""}, {"address": "message", "value": "Next."}
    assert (send(inbox, *changes), inbox.targets["message"].read()) == (2, "Next.")
    assert reports[0].endswith("my words")


def test_emptying_a_line_of_a_map_that_has_gone_is_refused(draft, inbox):
    key = draft.document.key_at("output_fields", "label")
    inbox.targets |= {
        "reads": target(draft, Property(key, "reads")),
        "line": target(draft, Property(key, "maps to", "faithful")),
    }
    assert send(inbox, {"address": "reads", "value": ""}, {"address": "line", "value": ""}) == 2
    assert inbox.state_of("line")["error"] == "This output has no map any more."


def test_a_refused_pick_leaves_the_one_before_it(draft, inbox):
    inbox.targets["reads"] = target(draft, Property(draft.document.key_at("output_fields", "label"), "reads"))
    send(inbox, {"address": "reads", "value": ""}, {"address": "reads", "value": "no such field"})
    assert "transform" not in draft.spec.output_fields["label"]
