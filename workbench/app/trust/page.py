"""Lays out the Trust page."""

import functools

import streamlit as st

from core.spec.model import verdict_fields
from workbench.app import display
from workbench.app.trust import agreement, comparison, labels, mending, probes
from workbench.app.trust.subject import Subject
from workbench.app.visit import Visit

_TABS = {
    "Agreement": agreement.draw,
    "Label": labels.draw,
    "Compare": comparison.draw,
    "Probes": probes.draw,
    "Improve": mending.draw,
}


def draw(visit: Visit) -> None:
    dataset, fields = visit.dataset, verdict_fields(visit.draft.spec)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        display.title("Trust", visit.spec_name)
        titles = {name: f"Output: {name}" for name in fields}
        default = Subject.likeliest_field(visit, fields)
        link = visit.remembered("field", default or next(iter(fields), None), fields)
        field = fields and visit.form.select("Output", link, titles, lets_go=True, label_hidden=True, width=240)
    if not fields:
        display.notice("Only an output with choices, a boolean or a number can be measured. Add one on the Edit page.")
    elif not dataset or not dataset.count:
        display.notice("There are no rows to measure the judge on. Add some on the Rows page.")
    else:
        subject = Subject(visit, dataset, str(field))
        visit.tabs("trust tab", {title: functools.partial(_tab, title, subject) for title in _TABS})


def _tab(title: str, subject: Subject, _: Visit) -> None:
    _TABS[title](subject)
