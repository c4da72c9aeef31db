import pytest

from judge_workbench import WorkbenchError
from judge_workbench.drafts.draft import Draft
from judge_workbench.drafts.spec_list import create_spec
from judge_workbench.saved_models.model_choice import change_model, chosen_model
from judge_workbench.saved_models.model_list import (
    NEW,
    add_new_model,
    begin_new_model,
    choose_model,
    listed_models,
    remove_model,
    titles_of,
)
from tests.support.specs import SIMPLE

ONE, TWO = "http://127.0.0.1:1/v1", "http://127.0.0.1:2/v1"  # never called


@pytest.fixture
def draft(workspace):
    create_spec(workspace, "mine", SIMPLE)
    return Draft(workspace, "mine")


def add(workspace, draft, name, address):
    begin_new_model(workspace)
    for part, value in (("route", "server"), ("name", name), ("address", address)):
        change_model(workspace, NEW, None, part, value)
    add_new_model(workspace, draft)


def judge_of(workspace, draft):
    return chosen_model(workspace, "judge", draft)


def test_each_model_keeps_its_own_address_and_limits_for_every_spec(workspace, draft):
    add(workspace, draft, "first", ONE)
    change_model(workspace, "judge", draft, "concurrency", 2)
    create_spec(workspace, "other", SIMPLE)
    add(workspace, other := Draft(workspace, "other"), "second", TWO)
    change_model(workspace, "judge", other, "ask_above", 3)
    judges = [judge_of(workspace, one) for one in (draft, other)]
    assert [(one.address, one.concurrency, one.ask_above) for one in judges] == [(ONE, 2, 3), (TWO, None, 3)]
    choose_model(workspace, "judge", other, listed_models(workspace, other)[0])
    assert judge_of(workspace, other) == judges[0]


def test_a_model_is_listed_once_changed_in_place_told_from_its_namesake_and_removed(workspace, draft):
    for _ in range(2):
        add(workspace, draft, "judge", ONE)
    change_model(workspace, "judge", draft, "max_tokens", 9)
    add(workspace, draft, "judge", ONE)
    with pytest.raises(WorkbenchError, match="one name has one address"):
        add(workspace, draft, "judge", TWO)
    change_model(workspace, "judge", draft, "address", TWO)
    assert titles_of(listed_models(workspace, draft)) == ["server/judge, max tokens 9", "server/judge"]
    remove_model(workspace, draft)
    assert [(one.address, one.max_tokens) for one in listed_models(workspace, draft)] == [(TWO, 9)]
    choose_model(workspace, "judge", draft, listed_models(workspace, draft)[0])
    remove_model(workspace, draft)
    assert (listed_models(workspace, draft), draft.document.setup.model.to_table()) == ([], {})


def test_a_model_that_lacks_its_name_or_address_is_refused(workspace, draft):
    with pytest.raises(WorkbenchError, match="address"):
        add(workspace, draft, "judge", "")
    add(workspace, draft, "judge", ONE)
    with pytest.raises(WorkbenchError, match="name"):
        change_model(workspace, "judge", draft, "name", "")
    assert titles_of(listed_models(workspace, draft)) == ["server/judge"]
