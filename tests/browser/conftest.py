import pytest

from core.rows.mapping import nested_paths
from tests.support.app import CHROMIUM, App, Screen, chromium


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
    """The app, opened on a spec called `mine` with these rows."""

    def open_on(spec, rows):
        workspace.create_spec("mine", spec)
        dataset = workspace.datasets.create("my rows", list(rows[0]), rows, nested_paths(rows[0]))
        workspace.use_dataset("mine", dataset.id)
        return open_screen(f"{app.url}/?spec=mine")

    return open_on
