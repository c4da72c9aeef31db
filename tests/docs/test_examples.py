"""The manual's examples, links and reference."""

import re

import pytest

import judge_workbench
from tests.docs import flags
from tests.support.docs import BLOCK, PROJECT, run_examples

PAGES = sorted((PROJECT / "docs").glob("*.md"))
# The guide's examples follow its steps in the app, so a browser test runs them.
WITH_EXAMPLES = [p for p in PAGES if re.search(r"```(sh|python)\b", p.read_text("utf-8")) and p.stem != "guide"]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.stem)
def test_examples_run_and_print_what_the_page_shows(page, cli, provider, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", provider.url)
    run_examples(page, cli, tmp_path)


def anchors_in(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)$", BLOCK.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [PROJECT / "README.md", PROJECT / "CHANGELOG.md", *PAGES], ids=lambda page: page.stem)
def test_links_lead_to_a_file_and_to_one_of_its_headings(page):
    broken = []
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors_in(target)):
            broken.append(f"{file}#{anchor}")
    assert broken == []


def test_the_reference_of_flags_is_current():
    assert flags.PAGE.read_text("utf-8") == flags.page_as_it_should_be(), "Run `make docs`."


def test_every_public_name_is_documented():
    page = (PROJECT / "docs" / "library.md").read_text("utf-8")
    assert [name for name in judge_workbench.__all__ if f"`{name}`" not in page] == []
