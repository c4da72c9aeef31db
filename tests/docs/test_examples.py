"""Runs each page's examples in order. A block with a file name after its language is written to that file."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import core
from core.workspace.spec_files import STARTER_FOLDER

PROJECT = Path(__file__).parents[2]
PAGES = sorted((PROJECT / "docs").glob("*.md"))
BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if re.search("```(sh|python)", p.read_text("utf-8"))], ids=lambda p: p.stem
)
def test_examples_run(page, cli, provider, tmp_path, monkeypatch):
    if "import dask" in page.read_text("utf-8"):
        pytest.importorskip("dask.dataframe", reason="needs the extra `dask`")
    monkeypatch.setenv("OPENAI_BASE_URL", provider.url)
    shutil.copytree(STARTER_FOLDER / "samples", tmp_path / "samples")
    namespace = {}
    for language, name, text in BLOCK.findall(page.read_text("utf-8")):
        if name:
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text, "utf-8")
        elif language == "python":
            exec(text, namespace)
        elif language == "sh":
            for program, *arguments in map(shlex.split, text.splitlines()):
                outcome = cli(*arguments)
                assert (program, outcome.status) == ("judge-workbench", 0), outcome.err


@pytest.mark.parametrize("page", [PROJECT / "README.md", *PAGES], ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_public_name_is_documented():
    page = (PROJECT / "docs" / "library.md").read_text("utf-8")
    assert [name for name in core.__all__ if f"`{name}`" not in page] == []
