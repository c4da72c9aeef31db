import contextlib
import types

import pytest

from judge_workbench.drafts.document import Document
from judge_workbench.drafts.spec_list import create_spec
from judge_workbench.drafts.starters import set_up
from judge_workbench.workspace import Workspace
from tests.support.app import CHROMIUM, App, Screen, chromium
from tests.support.environment import isolate
from tests.support.provider import Provider, wait_until
from tests.support.workspace import split, store_rows


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium on the PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def shared_app(tmp_path_factory):
    """One server for most tests. Its workspace is a link, which each test points at its own folder."""
    folder = tmp_path_factory.mktemp("shared") / "workspace"
    folder.mkdir()
    with Provider() as unused, contextlib.ExitStack() as stack:
        with pytest.MonkeyPatch.context() as patch:
            isolate(patch, tmp_path_factory)
            patch.setenv("OLLAMA_API_BASE", unused.root)
            running = stack.enter_context(App(folder))
        folder.rename(folder.with_name("started in"))
        yield running


@pytest.fixture
def app(request, tmp_path, provider, browser):
    if request.node.get_closest_marker("own_app"):
        with App(tmp_path) as running:
            yield running
        return
    shared = request.getfixturevalue("shared_app")
    with Workspace(tmp_path) as workspace:
        set_up(workspace)  # as a start does
        shared.folder.symlink_to(tmp_path)
        yield types.SimpleNamespace(url=shared.url, folder=tmp_path)
        shared.folder.unlink()
        for job in workspace.running_jobs() * 2:  # the second request drops the calls in flight
            workspace.jobs.request_stop(job.id)
        wait_until(lambda: not workspace.running_jobs())


@pytest.fixture
def open_screen(browser):
    screens = []

    def open_at(url):
        screens.append(Screen(browser, url))
        return screens[-1]

    yield open_at
    crashes = [text for screen in screens for text in screen.page.get_by_test_id("stException").all_inner_texts()]
    crashes += [text for screen in screens for text in screen.page.get_by_text("BidiComponent Error").all_inner_texts()]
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
