"""The manual's examples and links."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import judge_workbench
from judge_workbench.spec.spec_files import STARTER_FOLDER
from tests.support.docs import PROJECT, run_examples
from tests.support.specs import FAIL, PASS
from tests.support.workspace import commit, git

PAGES = sorted((PROJECT / "docs").glob("*.md"))


@pytest.mark.parametrize(
    "page", [p for p in PAGES if re.search(r"```(sh|python)\n", p.read_text("utf-8"))], ids=lambda p: p.stem
)
def test_examples_run(page, cli, provider, tmp_path, monkeypatch):
    if "import dask" in page.read_text("utf-8"):
        pytest.importorskip("dask.dataframe", reason="needs the extra `dask`")
    monkeypatch.setenv("OPENAI_BASE_URL", provider.url)
    shutil.copytree(STARTER_FOLDER / "samples", tmp_path / "samples")
    run_examples(page, cli, tmp_path)


def test_the_teams_ci_example_passes_a_good_judge_and_stops_a_bad_one_in_a_clone(cli, provider, tmp_path):
    run_examples(PROJECT / "docs" / "team.md", cli, tmp_path)
    with (tmp_path / "support.csv").open("a") as rows, (tmp_path / "filled-in.csv").open("a") as labels:
        for key in range(5, 31):
            rows.write(f"{key},{key},{'No problem' if key % 2 else 'Gladly'} {key}\n")
            labels.write(f"{key};{'fail' if key % 2 else 'pass'};\n")
    cli("rows", "add", "support.csv")
    cli("labels", "import", "support", "filled-in.csv", "--set", "polite", "--column", "your_label", "--by", "tester")
    cli("rows", "share", "support")
    commit(tmp_path)
    for judge, status in (
        (lambda call: FAIL if re.search("manual|problem", call.last) else PASS, 0),
        (lambda _: PASS, 1),
    ):
        provider.answer, clone = judge, tmp_path / f"clone-{status}"
        git(tmp_path, "clone", "-q", ".", clone)
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        done = subprocess.run(
            ["sh", tmp_path / "ci.sh"], cwd=clone, env=os.environ | {"PATH": path, "JUDGE_URL": provider.url}
        )
        report = json.loads((clone / "report.json").read_text())["fields"]["label"]
        assert (done.returncode, report["n"], report["caught"]["value"]) == (status, 30, 1 - status)


def test_the_example_setup_is_one_that_its_starter_can_have(cli, tmp_path):
    run_examples(PROJECT / "docs" / "setup.md", cli, tmp_path)
    shutil.copy(STARTER_FOLDER / "faithfulness.json", tmp_path / "saved_specs")
    assert cli("check", "faithfulness").status == 0
    assert "support" in cli("render", "faithfulness").err


@pytest.mark.parametrize("page", [PROJECT / "README.md", *PAGES], ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_public_name_is_documented():
    page = (PROJECT / "docs" / "library.md").read_text("utf-8")
    assert [name for name in judge_workbench.__all__ if f"`{name}`" not in page] == []
