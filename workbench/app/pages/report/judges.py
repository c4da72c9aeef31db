"""Lets the person choose a report's judges, and starts their jobs as one batch."""

import itertools
from collections.abc import Callable, Mapping, Sequence

import streamlit as st

from judge_workbench.drafts.draft import Draft
from judge_workbench.drafts.spec_list import id_of_spec
from judge_workbench.jobs import engine
from judge_workbench.models.caller import require_usable
from judge_workbench.models.own_addresses import require_own_destination
from judge_workbench.models.request import ModelAccess
from judge_workbench.records.dataset import Dataset
from judge_workbench.reports.of_drafts import column_choice, columns_to_choose, likely_judges, without_a_pass
from judge_workbench.reports.request import naming_the_judge
from workbench.app import display
from workbench.app.pages.report import choices
from workbench.app.selected_output import pick_passing
from workbench.app.session import Session

_WIDGET = "report-judges"
Access = Mapping[str, ModelAccess]  # by each judge's name


def pick(session: Session, dataset: Dataset | None) -> list[Draft]:
    workspace, chosen = session.workspace, choices.remembered(session, "judges")
    names, wanted = workspace.spec_names(), chosen.read()
    wanted = likely_judges(workspace, dataset, session.spec_name) if wanted is None else wanted
    st.session_state[_WIDGET] = picked = [name for name in wanted if name in names]
    st.multiselect(
        "Judges",
        names,
        key=_WIDGET,
        on_change=lambda: session.act(lambda: chosen.write(st.session_state[_WIDGET])),
        placeholder="Choose judges",
        label_visibility="collapsed",
    )
    drafts = list(filter(None, (session.draft_with_id(id_of_spec(workspace, name)) for name in picked)))
    for draft in drafts:
        draft.follow_file()
    return drafts


def ask_what_passes(session: Session, drafts: Sequence[Draft]) -> None:
    for draft in drafts:
        for field in without_a_pass(draft):
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                display.notice(
                    f"{field} has no pass rate until you say which of its values passes.", "warning", draft.name
                )
                pick_passing(session, field, label_hidden=True, of=draft)


def ask_for_columns(session: Session, drafts: Sequence[Draft], datasets: Sequence[Dataset]) -> None:
    """Offer a column for each variable that these rows lack."""
    with st.container(horizontal=True, gap="xsmall", key="report-columns"):
        for draft, dataset in itertools.product(drafts, datasets):
            titles, of_rows = {source: source for source in dataset.sources}, f" in {dataset.name}" * bool(datasets[1:])
            for variable in columns_to_choose(draft, dataset):
                binding = choices.of_the_machine(session, column_choice(draft, dataset, variable))
                label = f"{draft.name} reads {variable}{of_rows} from"
                session.form.select(label, binding, titles, placeholder="Choose a column", width=240)


def access_of(session: Session, drafts: Sequence[Draft]) -> Access:
    return {draft.name: session.access_of(draft) for draft in drafts}


def start(session: Session, drafts: Sequence[Draft], steps_with: Callable[[Access], Sequence[engine.Step]]) -> None:
    """Start the jobs, unless another tab has. A missing key must not leave an empty run behind."""
    session.form.require_valid()
    for name, one in (access := access_of(session, drafts)).items():
        with naming_the_judge(name):
            require_own_destination(session.workspace.folder, one.settings)
            require_usable(one)
    choices.remembered(session, "judges").write(list(access))
    steps = steps_with(access)
    if steps and not any(session.workspace.is_running(step.job.id) for step in steps):
        engine.start_steps(session.workspace, steps, access)
