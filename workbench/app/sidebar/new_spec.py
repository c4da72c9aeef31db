"""Draws the dialog for a new spec: blank, from a starter, imported, or drafted by a model."""

import functools
import textwrap
from collections.abc import Callable

import streamlit as st

from judge_workbench.drafts import starters
from judge_workbench.drafts.properties import Property
from judge_workbench.drafts.spec_list import create_spec, has_labels_left, new_document
from judge_workbench.formats.diff import spec_changes
from judge_workbench.formats.importing import import_specs
from judge_workbench.improve.drafting import create_draft_job, drafted_spec
from judge_workbench.jsontext import quoted
from judge_workbench.models.caller import require_usable
from judge_workbench.spec.check import find_problems
from judge_workbench.spec.json_spec import decode
from judge_workbench.spec.judge import Judge
from judge_workbench.spec.model import CustomJudgeSpec, messages_of
from judge_workbench.spec.spec_files import starter_names
from workbench.app import display, jobs
from workbench.app.pages.edit import places
from workbench.app.session import Dialog, Session
from workbench.app.state import StateKey

_TAB = StateKey("new tab", "Blank")
_ASKED_ABOUT = StateKey("name with old labels", "")


def _create_button(
    session: Session, suggested: str, create: Callable[[str], None], *, is_blank: bool = False, asks: bool = True
) -> None:
    """Draw the name box and Create. A blank spec is typed straight through, from its name into its message."""
    binding, fallback = session.state(StateKey("new name", "")), session.workspace.free_spec_name(suggested)
    asked_about = session.state(_ASKED_ABOUT)

    def confirm(*, counts_old_labels: bool | None = None) -> None:
        name = binding.read().strip() or fallback
        if (
            asks
            and has_labels_left(session.workspace, name)
            and (counts_old_labels is None or name != asked_about.read())
        ):
            asked_about.write(name)
            return
        lone = None if session.open_draft else session.dataset
        create(name)
        binding.write("")
        asked_about.write("")
        session.open_spec(name)
        if lone and not session.draft.document.dataset_id:
            session.draft.use_dataset(lone.id)
        if counts_old_labels:
            session.draft.take_labels_under(name)
        session.go_to("Edit")

    with st.container(horizontal=True, vertical_alignment="bottom"):
        session.form.text(
            "Name", binding, placeholder=fallback, on_enter=confirm, autofocus=is_blank, leads_to_box=is_blank
        )
        session.button("Create", confirm, type="primary", key="to-box-create" if is_blank else None)
    if asks and (name := asked_about.read()) == (binding.read().strip() or fallback):
        display.notice(
            f"An earlier spec called {quoted(name)} has left labels. Should they count for this one?", "warning"
        )
        with st.container(horizontal=True):
            session.button("Start with no labels", lambda: confirm(counts_old_labels=False))
            session.button("Count those labels", lambda: confirm(counts_old_labels=True))


def _blank(session: Session) -> None:
    display.hint("An empty message, and a reply with reasoning and a pass or fail label.")

    def create(name: str) -> None:
        create_spec(session.workspace, name, starters.BLANK)
        session.open_spec(name)
        places.go_to(session, Property(session.draft.document.keys_in("prompt_template")[0], "content"), None)

    _create_button(session, "my-judge", create, is_blank=True)


def _starter(session: Session) -> None:
    starter = session.choose("Starter", "starter", {name: name for name in starter_names()})
    opening = messages_of(starters.starter_spec(starter))[0]["content"].partition("\n")[0]
    display.hint(f"{opening}\nIt comes with sample rows, whose expected values are model-labelled.")
    _create_button(session, starter, lambda name: starters.add_starter(session.workspace, starter, name), asks=False)


def _import(session: Session) -> None:
    display.hint(
        "A plain prompt, a JSON spec, a Python file or a notebook, an autoevals YAML file or a promptfoo config. "
        "Python is read, never run."
    )
    file = st.file_uploader("File", max_upload_size=2)
    pasted = (
        "" if file else session.form.text("Or paste it", session.state(StateKey("pasted spec", "")), live=True, lines=5)
    )
    if not file and not pasted.strip():
        return
    imported = import_specs(decode(file.getvalue()), file.name) if file else import_specs(pasted)
    if imported.notes:
        display.notice("\n".join(imported.notes))
    for name, reason in imported.refused.items():
        display.notice(reason, "warning", name)
    names = {name: name for name in imported.judges}
    chosen = session.choose("Judge", "imported judge", names) if len(names) > 1 else next(iter(names))
    if len(names) > 1:
        display.hint(
            textwrap.shorten(" ".join(m["content"][:1_000] for m in messages_of(imported.judges[chosen])), 400)
        )
    suggested = chosen if len(names) > 1 and chosen.isascii() else "imported"
    _create_button(session, suggested[:60], lambda name: create_spec(session.workspace, name, imported.judges[chosen]))


def _describe(session: Session) -> None:
    workspace, dataset, goal = session.workspace, session.dataset, session.state(StateKey("goal", ""))
    if not dataset:
        display.hint("A model drafts the spec from a sentence and a dataset's columns. Choose a dataset first.")
        return
    session.form.text("What should it judge?", goal, placeholder="Whether the answer sticks to the documents")
    display.hint(f"One call to the sidebar's model. It sees the column names of {dataset.name}, and no row.")

    judge = session.draft.judge if session.open_draft else Judge(starters.BLANK, name=dataset.name)

    def start() -> None:
        require_usable(access := session.access().uncapped())
        jobs.start(session, create_draft_job(workspace, judge, dataset, access.settings, goal.read()))

    job = workspace.jobs.latest("draft", judge.id, dataset.id)
    session.button("Draft it", start, disabled=jobs.is_busy(session, job))
    if job and jobs.draw_state(session, job).finished:
        (spec, sources), dismiss = drafted_spec(workspace, job), functools.partial(workspace.jobs.dismiss, job.id)

        def create(name: str) -> None:
            like = new_document(session.workspace, name).with_dataset(dataset.id)
            create_spec(session.workspace, name, spec, like.with_setup_on(dataset.id, {"columns": sources}))
            dismiss()

        _create_button(session, "drafted", create)
        session.button("Discard", dismiss)
        display.changes(spec_changes(CustomJudgeSpec(prompt_template=[], output_fields={}), spec))
        for problem in find_problems(spec):
            display.notice(problem.reason, problem.severity, problem.place)


def _draw(session: Session) -> None:
    session.tabs(_TAB, {"Blank": _blank, "Starter": _starter, "Import": _import, "Describe it": _describe})


def open_dialog(session: Session) -> None:
    session.state(_TAB).write("Blank")
    session.state(_ASKED_ABOUT).write("")
    session.show(NEW_SPEC)


NEW_SPEC = Dialog("New spec", _draw, "medium")
