"""The dialog for a new spec: blank, from a starter, imported, or drafted by a model."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from core.draft.document import Document
from core.draft.properties import Property
from core.formats.diff import spec_changes
from core.formats.importing import import_specs
from core.formats.json_spec import decode
from core.spec.check import find_problems
from core.spec.model import CustomJudgeSpec, messages_of
from core.trust.drafting import draft_spec
from core.workspace import starters
from core.workspace.spec_files import starter_names
from workbench.app import display, jobs
from workbench.app.edit import places
from workbench.app.visit import Dialog, Visit


def _create_button(visit: Visit, suggested: str, create: Callable[[str], None], *, is_blank: bool = False) -> None:
    """A blank spec is typed straight through, from its name into its message."""
    link, fallback = visit.remembered("new name", ""), visit.workspace.free_spec_name(suggested)

    def confirm() -> None:
        name = link.read().strip() or fallback
        create(name)
        link.write("")
        visit.open_spec(name)
        visit.go_to("Edit")

    with st.container(horizontal=True, vertical_alignment="bottom"):
        visit.form.text("Name", link, placeholder=fallback, on_enter=confirm, autofocus=is_blank, leads_to_box=is_blank)
        visit.button("Create", confirm, type="primary", key="to-box-create" if is_blank else None)


def _blank(visit: Visit) -> None:
    display.hint("An empty message, and a reply with reasoning and a pass or fail label.")

    def create(name: str) -> None:
        visit.workspace.create_spec(name, starters.BLANK)
        visit.open_spec(name)
        places.go_to(visit, Property(visit.draft.document.keys_in("prompt_template")[0], "content"), None)

    _create_button(visit, "my-judge", create, is_blank=True)


def _starter(visit: Visit) -> None:
    starter = visit.choose("Starter", "starter", {name: name for name in starter_names()})
    opening = messages_of(starters.starter_spec(starter))[0]["content"].partition("\n")[0]
    display.hint(f"{opening}\nIt comes with sample rows, whose expected values are model-labelled.")
    _create_button(visit, starter, lambda name: starters.add_starter(visit.workspace, starter, name))


def _import(visit: Visit) -> None:
    display.hint("JSON, a Python file or a notebook. Python is read, never run.")
    file = st.file_uploader("File", type=["json", "py", "ipynb", "txt"], max_upload_size=2)
    pasted = "" if file else visit.form.text("Or paste it", visit.remembered("pasted spec", ""), live=True, lines=5)
    if not file and not pasted.strip():
        return
    imported = import_specs(decode(file.getvalue()), file.name) if file else import_specs(pasted)
    for note in imported.notes:
        display.notice(note)
    for name, reason in imported.refused.items():
        display.notice(reason, "warning", name)
    names = {name: name for name in imported.judges}
    chosen = visit.choose("Judge", "imported judge", names) if len(names) > 1 else next(iter(names))
    _create_button(visit, "imported", lambda name: visit.workspace.create_spec(name, imported.judges[chosen]))


def _describe(visit: Visit) -> None:
    dataset, goal, job = visit.dataset, visit.remembered("goal", ""), visit.remembered("drafting")
    if not dataset:
        display.hint("A model drafts the spec from a sentence and a dataset's columns. Choose a dataset first.")
        return
    visit.form.text("What should it judge?", goal, placeholder="Whether the answer sticks to the documents")
    display.hint(f"One call to the sidebar's model. It sees the column names of {dataset.name}, and no row.")

    def start() -> None:
        asker, sentence = visit.asker(), goal.read()
        jobs.start(job, [asker], lambda: draft_spec(sentence, dataset.sources, asker))

    visit.button("Draft it", start, disabled=jobs.is_busy(job))
    if drafted := jobs.outcome(visit, job):
        spec, sources = drafted

        def create(name: str) -> None:
            setup = replace(visit.workspace.new_setup(name), columns={dataset.id: dict(sources)})
            visit.workspace.create_spec(name, spec, Document(setup=setup))
            visit.workspace.use_dataset(name, dataset.id)
            job.write(None)

        _create_button(visit, "drafted", create)
        visit.button("Discard", lambda: job.write(None))
        display.changes(spec_changes(CustomJudgeSpec(prompt_template=[], output_fields={}), spec))
        for problem in find_problems(spec):
            display.notice(problem.reason, problem.severity, problem.place)


def _draw(visit: Visit) -> None:
    visit.tabs("new tab", {"Blank": _blank, "Starter": _starter, "Import": _import, "Describe it": _describe})


def open_dialog(visit: Visit) -> None:
    visit.remembered("new tab").write("Blank")
    visit.show(NEW_SPEC)


NEW_SPEC = Dialog("New spec", _draw, "medium")
