"""The product in new environments, outside the checkout. `make test-install` runs these."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.app import CHROMIUM, App, Screen, chromium
from tests.support.docs import write_files

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")
PROJECT = Path(__file__).parents[2]
NEWEST_PYTHON = os.environ.get("INSTALL_PYTHON", sys.executable)
PARTS = [
    "rows",
    "datasets",
    "workspace",
    "drafts",
    "evaluation",
    "probes",
    "improve",
    "reports",
    "models/test_contract.py",
    "judge/test_prompt.py",
]


def run(*command, cwd=None, **variables):
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]
    return done.stdout


def install(folder, *requirements, python=sys.executable):
    run(python, "-m", "venv", folder / "env")
    run(folder / "env/bin/pip", "install", "--no-compile", "mypy", "pytest", *requirements)
    return folder / "env/bin"


OWN_TEST = """
from core import OWN
from core.models import ALSO_OWN


def test_the_projects_core_is_its_own() -> None:
    assert OWN and ALSO_OWN
"""


def assert_a_project_with_its_own_core_can_use_it(programs, folder, provider):
    """The project runs the manual's pytest recipe beside a package of its own that is called `core`."""
    (folder / "core").mkdir(parents=True)
    write_files(PROJECT / "docs" / "library.md", folder)
    (folder / "core" / "__init__.py").write_text("OWN = True")
    (folder / "core" / "models.py").write_text("ALSO_OWN = True")
    (folder / "test_own.py").write_text(OWN_TEST)
    (folder / "wrong.py").write_text("import judge_workbench\njudge_workbench.load('a', modle='m').model + 1")
    (folder / "rows.csv").write_text("reply\nThanks\n")
    variables = {"OPENAI_BASE_URL": provider.url}
    assert "3 passed" in run(programs / "pytest", cwd=folder, **variables)
    run(programs / "mypy", "--strict", "test_replies.py", "test_own.py", cwd=folder)
    typed = subprocess.run([programs / "mypy", "wrong.py"], cwd=folder, capture_output=True, text=True).stdout
    assert ('argument "modle"' in typed, '"str" and "int"' in typed) == (True, True)
    run(programs / "judge-workbench", "run", "polite", "rows.csv", cwd=folder, PYTHONPATH=str(folder), **variables)


def assert_it_works(programs, folder, provider):
    assert_a_project_with_its_own_core_can_use_it(programs, folder.with_name("with a core"), provider)
    for package in ("core", "workbench"):
        (folder / package).mkdir(parents=True)
        (folder / package / "__init__.py").write_text("raise RuntimeError('the person\\'s own package')")
    (folder / "rows.csv").write_text("query,docs,answer\nq,d,a\n")
    command = programs / "judge-workbench"
    assert run(command, "--version").startswith("judge-workbench 0.")
    flags = ["--model", "openai/judge", "--api-base", provider.url]
    assert json.loads(run(command, "run", "faithfulness", "rows.csv", *flags, cwd=folder))["outputs"]["label"] == "yes"
    assert "def score(" in run(command, "export", "faithfulness", "--to", "standalone", cwd=folder)
    with App(folder, [command]) as app, chromium() as browser:
        screen = Screen(browser, app.url)
        expect(screen.preview).to_contain_text("Who signs off")
        expect(screen.button("Save")).to_have_css("background-color", "rgb(79, 70, 229)")
        screen.fill("Message 2", "{{ answer | upper }}")
        expect(screen.preview).to_contain_text("YOUR MANAGER")
        screen.use_server(provider)
        screen.run()
        screen.figure("Accuracy", "50%")
        assert "All labelled rows: 16" in screen.download("Judge card")
        assert screen.page.get_by_test_id("stException").count() == 0
        starters = screen.field("Spec", screen.sidebar).locator("option:enabled").filter(has_not_text="(none)")
        expect(starters).to_have_count(9)


def test_from_a_wheel_with_every_dependency_at_its_lower_bound(tmp_path, provider):
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, PROJECT)
    (wheel,) = tmp_path.glob("*.whl")
    lowest = [requirement.replace(">=", "==") for requirement in project["dependencies"]]
    programs = install(tmp_path, f"{wheel}[test]", *lowest)
    assert_it_works(programs, tmp_path / "project", provider)
    parts = [f"tests/core/{part}" for part in PARTS]
    run(programs / "pytest", "-q", "-p", "no:cacheprovider", *parts, cwd=PROJECT)


def test_from_a_git_url(tmp_path, provider):
    programs = install(tmp_path, f"git+{PROJECT.as_uri()}", python=NEWEST_PYTHON)
    assert_it_works(programs, tmp_path / "project", provider)
