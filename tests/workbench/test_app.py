"""The app without a browser."""

import json
import tempfile
import threading
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from hypothesis import given, settings
from streamlit.testing.v1 import AppTest

from judge_workbench.drafts.starters import starter_spec
from judge_workbench.jobs import engine
from judge_workbench.models.request import ModelAccess
from judge_workbench.spec.json_spec import spec_to_json
from judge_workbench.workspace import Workspace
from tests.support.app import App
from tests.support.specs import PASS, SIMPLE, any_spec, numbered_rows
from tests.support.workspace import run_on, spec_on, store_rows
from workbench import app
from workbench.app.state import FORM_TAB, PREVIEW_TAB


def assert_untouched_after_a_save(spec):
    text = json.dumps(json.loads(spec_to_json(spec)), indent=1)  # a layout that a save would not write
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv(app.WORKSPACE_VARIABLE, folder)
        file = Path(folder, "saved_specs", "any.json")
        file.parent.mkdir()
        file.write_text(text)
        page = AppTest.from_file(Path(app.__file__).parents[1] / "streamlit_app.py", default_timeout=60).run()
        session = page.session_state.sync.session
        for tab, side in {
            "Inputs": "Schema",
            "Model reply": "Try a reply",
            "Outputs": "Row",
            "JSON": "Row",
        }.items():
            session.state(FORM_TAB).write(tab)
            session.state(PREVIEW_TAB).write(side)
            assert not page.run().exception
            assert not page.button(key="save").click().run().exception
        assert (file.read_text(), session.notice, session.draft.can_undo) == (text, None, False)


@settings(max_examples=20)
@given(any_spec)
def test_opening_any_spec_and_saving_it_untouched_changes_nothing(spec):
    assert_untouched_after_a_save(spec)


@pytest.mark.parametrize("starter", ["policy-check", "helpfulness-rubric"])
def test_opening_a_starter_and_saving_it_untouched_changes_nothing(starter):
    assert_untouched_after_a_save(starter_spec(starter))


def test_a_run_that_ends_while_the_page_is_drawn_is_shown_as_ended(workspace, provider, monkeypatch):
    released, is_running = threading.Event(), Workspace.is_running
    provider.answer = lambda _: released.wait(60) and PASS
    dataset = store_rows(workspace, numbered_rows(3))
    spec_on(workspace, "mine", SIMPLE, dataset)
    run = run_on(workspace, provider, dataset)
    ending = engine.start(workspace, run, ModelAccess(run.plan.settings))

    def ends_after_the_first_look(*arguments):
        answer = is_running(*arguments)
        released.set()
        ending.result()
        return answer

    monkeypatch.setattr(Workspace, "is_running", ends_after_the_first_look)
    monkeypatch.setenv(app.WORKSPACE_VARIABLE, str(workspace.folder))
    page = AppTest.from_file(Path(app.__file__).parents[1] / "streamlit_app.py", default_timeout=60).run()
    assert any("Label some rows, and the wrong ones" in text.proto.body for text in page.get("html"))


def test_a_foreign_host_header_is_refused(tmp_path):
    with App(tmp_path) as running:
        assert urllib.request.urlopen(running.url).status == 200
        with pytest.raises(urllib.error.HTTPError, match="400"):
            urllib.request.urlopen(urllib.request.Request(running.url, headers={"Host": "elsewhere.invalid"}))


def test_streamlits_settings_in_the_folder_are_not_obeyed(tmp_path):
    (tmp_path / ".streamlit").mkdir()
    (tmp_path / ".streamlit/config.toml").write_text('[server]\nbaseUrlPath = "moved"\n')
    with App(tmp_path) as running:
        assert urllib.request.urlopen(f"{running.url}/_stcore/health").read() == b"ok"
