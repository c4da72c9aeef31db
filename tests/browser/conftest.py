import pytest

from judge_workbench.drafts.document import Document
from judge_workbench.drafts.spec_list import create_spec
from tests.support.app import CHROMIUM, App, Screen, chromium
from tests.support.workspace import split, store_rows


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium on the PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture
def app(tmp_path, provider, browser):
    with App(tmp_path) as running:
        yield running


@pytest.fixture
def open_screen(browser):
    screens = []

    def open_at(url):
        screens.append(Screen(browser, url))
        return screens[-1]

    yield open_at
    crashes = [text for screen in screens for text in screen.page.get_by_test_id("stException").all_inner_texts()]
    for screen in screens:
        screen.page.close()
    assert crashes + [error for screen in screens for error in screen.errors] == []


@pytest.fixture
def screen_with(workspace, app, open_screen):
    """The app, opened on a spec called `mine` with these rows. Only those at `held_out` are test rows."""

    def open_on(spec, rows, held_out=()):
        dataset = split(workspace, store_rows(workspace, rows, "my rows"), held_out)
        create_spec(workspace, "mine", spec, Document(label_prefix="mine", dataset_id=dataset.id))
        return open_screen(f"{app.url}/?spec=mine")

    return open_on
