import pytest
from playwright.sync_api import expect

from judge_workbench.formats.importing import import_specs
from judge_workbench.spec.json_spec import spec_from_json
from tests.support.specs import FAITHFULNESS, PASS, SIMPLE, in_order

ROWS = "Question;docs;answer\nWho signs?;The manager signs.;The manager.\nWhen?;On Monday.;On Friday.\nWhy?;Unknown.;\n"


def build_faithfulness(screen):
    screen.click("New")
    screen.field("Name", screen.dialog).press_sequentially("built\n")
    expect(screen.page.get_by_role("heading", name="built")).to_be_visible()
    screen.settle()
    screen.choose("Role 1", "system")
    screen.field("Message 1").press_sequentially("Judge faithfulness.")
    expect(screen.preview).to_contain_text("Judge faithfulness.")  # with no click, and the focus still in the box
    expect(screen.field("Message 1")).to_be_focused()
    screen.click("Add message")
    screen.fill("Message 2", FAITHFULNESS.prompt_template[1]["content"])
    screen.tab("Inputs")
    screen.click("Require query, docs, answer")
    screen.tab("Outputs")
    screen.click("Remove field")
    screen.fill("Choice 1", "yes")
    screen.fill("Choice 2", "no")
    screen.click("Map its values")
    screen.tab("Model reply")
    screen.fill("Name", "is_faithful")
    screen.fill("Choice 1", "faithful")
    screen.fill("Choice 2", "not_faithful")
    screen.click("Save")


@pytest.mark.journey
@pytest.mark.own_app
def test_from_a_blank_spec_to_results_and_exports_that_outlive_a_restart(app, open_screen, provider):
    provider.answer = lambda call: {"is_faithful": "not_faithful" if "Friday" in call.last else "faithful"}
    screen = open_screen(app.url)
    expect(screen.preview.locator("mark").first).to_have_text("Who signs off on travel expenses?")
    screen.sees("No model yet", screen.sidebar)
    build_faithfulness(screen)

    screen.go("Rows")
    screen.click("New dataset")
    screen.page.locator("input[type=file]").set_input_files(
        {"name": "mine.csv", "mimeType": "text/csv", "buffer": ROWS.encode()}
    )
    screen.sees("Read 3 rows and 3 columns")
    screen.click("Store the rows")
    screen.sees('No column for "query"')
    screen.choose("Column for query", "Question")
    screen.use_server(provider, "openai/gpt-6-luna", "Any litellm model")
    screen.fill("Key", "sk-pasted-for-this-visit", screen.sidebar)
    screen.go("Edit")
    screen.click("Try this row")
    screen.tab("Raw reply")
    screen.sees('{"is_faithful": "faithful"}')
    screen.run()
    screen.sees("label: 1 of 2 scored yes, 1 no, 1 error")
    assert [call.headers["authorization"] for call in provider.calls] == ["Bearer sk-pasted-for-this-visit"] * 2
    screen.click("Download")
    assert screen.download("CSV").splitlines()[2].startswith("2,When?,On Monday.,On Friday.,no,ok")

    screen.go("Export")
    screen.tab("Fiddler")
    assert in_order(import_specs(screen.download("Download"), "x.py").choose(None)) == in_order(FAITHFULNESS)
    screen.tab("Files")
    assert in_order(spec_from_json(screen.download("Download"))) == in_order(FAITHFULNESS)

    app.kill()
    assert not any(b"sk-pasted" in file.read_bytes() for file in app.folder.rglob("*") if file.is_file())
    app.start()
    screen = open_screen(app.url)
    expect(screen.preview).to_contain_text("Question: Who signs?")
    screen.go("Results")
    screen.sees("3 rows: 2 scored, 1 error")
    screen.tick("test row")
    screen.choose("Show", "label: no")
    screen.click("Open in the editor")
    expect(screen.preview).to_contain_text("Answer: On Friday.")


def test_text_from_rows_specs_and_models_stays_text(screen_with, provider):
    hostile = f"![x]({provider.root}/md.png) <img src={provider.root}/html.png> **bold**"
    provider.answer = lambda call: {**PASS, "reasoning": hostile}
    outputs = {**SIMPLE.output_fields, "label": {"type": "string", "choices": ["pass", hostile]}}
    screen = screen_with(SIMPLE.model_copy(update={"output_fields": outputs}), [{"answer": hostile, hostile: "x"}])
    expect(screen.preview.locator("mark")).to_have_text(hostile)
    screen.use_server(provider)
    screen.run()
    screen.sees(hostile)
    screen.label_in_order()
    expect(screen.page.locator(".jw-choices")).to_contain_text("**bold**")
    assert screen.page.locator("[data-testid=stMain] :is(img, strong, a[href*=png])").count() == 0
    assert provider.other_requests == []
