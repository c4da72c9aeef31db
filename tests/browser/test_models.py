"""Setting up a cloud, and what the editor says of a prompt's cost."""

from playwright.sync_api import expect

from judge_workbench.saved_models.model_choice import chosen_model
from tests.support.specs import SIMPLE, numbered_rows, spec_of


def test_a_clouds_boxes_make_its_address_and_the_efforts_are_the_models(screen_with, workspace):
    screen = screen_with(SIMPLE, numbered_rows(2))
    screen.click("Add a model")
    screen.choose("Provider", "Google Vertex AI", screen.dialog)
    screen.fill("Project", "ours", screen.dialog)
    screen.fill("Location", "europe-west4", screen.dialog)
    address = "https://europe-west4-aiplatform.googleapis.com/v1/projects/ours/locations/europe-west4"
    expect(screen.field("Address", screen.dialog)).to_have_value(address)
    screen.choose("Provider", "Amazon Bedrock", screen.dialog)
    screen.fill("Region", "eu-west-1", screen.dialog)
    screen.click("Add the model")
    assert chosen_model(workspace, "judge").address == "https://bedrock-runtime.eu-west-1.amazonaws.com"
    screen.click("Settings")
    expect(screen.field("Reasoning effort", screen.dialog)).to_contain_text("high")


def test_the_editor_says_what_moving_a_variable_would_save_until_it_is_moved(screen_with, provider):
    rubric = "Be strict, and check each claim.\n" * 200
    screen = screen_with(spec_of("{{ answer }}\n" + rubric), numbered_rows(2))
    screen.use_server(provider, "openai/gpt-6-luna", "Any litellm model")
    screen.sees("the provider's cache can save about $")
    screen.fill("Message 1", rubric + "{{ answer }}")
    expect(screen.page.get_by_text("come after a variable")).to_have_count(0)
