import pytest

from judge_workbench import load
from judge_workbench.drafts import starters
from judge_workbench.drafts.draft import Draft
from judge_workbench.evaluation import readiness
from judge_workbench.formats.exporting import EXPORT_FORMS
from judge_workbench.saved_models.model_choice import ModelChoice, chosen_model, record_model
from tests.support.specs import SIMPLE, numbered_rows
from tests.support.workspace import card_of_run, labels_of, run_on, run_to_the_end, spec_on, store_rows


def labelled(workspace, count):
    return store_rows(
        workspace, [row | {"gold": ["pass", "fail"][n % 2]} for n, row in enumerate(numbered_rows(count))]
    )


@pytest.fixture
def draft(workspace):
    draft = spec_on(workspace, "mine", SIMPLE, labelled(workspace, 60))
    labels_of(workspace, "mine").take_column("gold")
    return draft


def test_rows_that_came_after_the_run_are_owned_up_to(workspace, draft, provider):
    run = run_to_the_end(workspace, run_on(workspace, provider, draft.dataset))
    labelled(workspace, 100)
    labels_of(workspace, "mine").take_column("gold")
    measured = readiness.measurement_of(workspace, draft, ModelChoice("server", "judge", provider.url))
    assert measured.sentence.endswith("The dataset has gained 40 rows since.")
    card = card_of_run(workspace, draft, run)
    assert "40 labelled but not in the run" in card


def test_save_records_the_model_that_a_key_in_the_environment_chose(workspace, draft, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "unused")
    model = chosen_model(workspace, "judge")
    assert readiness.needs_saving(workspace, draft, model)
    record_model(workspace, draft)
    draft.save()
    assert not readiness.needs_saving(workspace, draft, model)
    assert load(workspace.files.path("mine")).model == model.full_name


@pytest.mark.parametrize(("port", "is_asked_for"), [(11434, False), (9, True)])
def test_an_export_asks_for_an_address_that_is_not_the_usual_one(workspace, draft, port, is_asked_for):
    judge = readiness.exported_judge(workspace, draft, ModelChoice("ollama_chat", "m", f"http://127.0.0.1:{port}"))
    texts = [EXPORT_FORMS[form].write(judge) for form in ("library", "pytest", "ci")]
    assert [("JUDGE_URL" in text, "127.0.0.1" in text) for text in texts] == [(is_asked_for, False)] * 3


def test_the_standalone_script_gets_a_column_that_the_app_found_by_itself(workspace):
    draft = spec_on(workspace, "mine", SIMPLE, store_rows(workspace, [{"Answer": "a"}]))
    script = EXPORT_FORMS["standalone"].write(readiness.exported_judge(workspace, draft, ModelChoice()))
    assert 'COLUMNS = {"answer": "Answer"}' in script


def test_a_clone_lacks_private_rows_but_has_a_starters_samples(workspace, draft):
    starters.add_starter(workspace, "faithfulness", "faithfulness")
    assert readiness.lacking_in_a_clone(workspace, Draft(workspace, "faithfulness")) is None
    assert "until you share them" in readiness.lacking_in_a_clone(workspace, draft)


def test_a_command_says_that_it_passes_over_unsaved_changes(draft, cli, provider):
    command = ["run", "mine", "--model", "server/m", "--api-base", provider.url, "--dry-run"]
    assert "unsaved" not in cli(*command).err
    draft.change(lambda now: now.with_setup({"gates": {"min_kappa": 0.5}}))
    assert "mine has unsaved changes in the app" in cli(*command).err
