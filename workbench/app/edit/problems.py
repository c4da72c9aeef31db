"""The spec's problems, each with its one-click fix."""

import functools

import streamlit as st

from core.spec.check import find_problems
from core.spec.problem import Problem
from core.workspace.starters import BLANK
from workbench.app import display
from workbench.app.edit import preview
from workbench.app.visit import Visit

_MOST_SHOWN = 20
_PARTS = {"inputs": "Input", "llm_response_fields": "Reply field", "output_fields": "Output"}


def draw(visit: Visit) -> None:
    in_preview = preview.shown_error(visit) or ""
    problems = [p for p in find_problems(visit.draft.spec) if p.fix or p.reason not in in_preview]
    if not problems or visit.draft.text_error:
        return
    with st.container(key="problems", gap="xxsmall"):
        for index, problem in enumerate(problems[:_MOST_SHOWN]):
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
                unwritten = visit.draft.spec == BLANK  # no fault yet
                display.notice(problem.reason, "note" if unwritten else problem.severity, _place(problem))
                if problem.fix:
                    mend = functools.partial(_mend, visit, problem)
                    visit.button(display.label(problem.fix.label), mend, key=f"fix-{index}")
        if len(problems) > _MOST_SHOWN:
            display.hint(f"And {len(problems) - _MOST_SHOWN:,} more.")


def _place(problem: Problem) -> str:
    match problem.path:
        case ("prompt_template", int(index), *_):
            return f"Message {index + 1}:"
        case (str(part), name, *_) if part in _PARTS:
            return f"{_PARTS[part]} {name}:"
    return ""


def _mend(visit: Visit, shown: Problem) -> None:
    """The fix is worked out again, as text may have been typed since it was offered."""
    for problem in find_problems(visit.draft.spec):
        if problem.fix and str(problem) == str(shown):
            visit.draft.apply(problem.fix.edit)
            return
