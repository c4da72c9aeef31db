"""The draft's problems: their count, their list with its fixes, and their underlines."""

import functools
import hashlib
from typing import Any

import streamlit as st

from core.draft.document import Document
from core.draft.problems import DraftProblem
from core.draft.properties import Property, read
from core.jsontext import counted
from core.template.tags import Span
from core.trust.labelling import label_problems
from core.workspace.review import review
from core.workspace.starters import BLANK
from workbench.app import display
from workbench.app.edit import places
from workbench.app.trust.meanings import MEANINGS
from workbench.app.visit import Visit

_MOST_SHOWN = 20
_MOST_UNDERLINES = 200


def look_again(visit: Visit) -> None:
    """Once for each drawing of the page. Labels are slow to count, and typing in a message can't change them."""
    draft, dataset = visit.open_draft, visit.dataset
    visit.memory["label problems"] = label_problems(visit.workspace, draft, dataset) if draft and dataset else []
    visit.memory.pop("problems", None)


def found(visit: Visit) -> list[DraftProblem]:
    draft = visit.draft
    if visit.memory.get("problems", (None,))[0] != (draft.id, draft.revision):
        visit.memory["problems"] = (draft.id, draft.revision), review(visit.workspace, draft, visit.dataset)
    return [*visit.memory["problems"][1], *visit.memory.get("label problems", [])]


def count_badge(visit: Visit) -> display.Badge:
    problems = found(visit)
    if not problems:
        return display.Badge("no problems", "good")
    return display.Badge(counted(len(problems), "problem"), _tone(visit, problems[0]))


def _tone(visit: Visit, problem: DraftProblem) -> display.Tone:
    return "note" if visit.draft.spec == BLANK else problem.severity  # no fault yet


def underlines(visit: Visit, at: Property) -> dict[str, Any]:
    text = read(visit.draft.document, at)
    lines = [(line.span, problem) for problem in found(visit) for line in problem.underlines if line.at == at]
    return {
        "underlines": [
            _in_browser(text, span)._asdict() | {"severity": problem.severity, "reason": problem.reason}
            for span, problem in lines[:_MOST_UNDERLINES]
        ]
    }


def _in_browser(text: str, span: Span) -> Span:
    """It counts UTF-16 units, and knows only one kind of line break."""
    return Span._make(len(text[:end].replace("\r\n", "\n").encode("utf-16-le", "surrogatepass")) // 2 for end in span)


def draw(visit: Visit) -> None:
    problems = list({_identity(problem): problem for problem in found(visit)}.values())
    with st.container(key="problems", gap="xxsmall"):
        for problem in problems[:_MOST_SHOWN]:
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
                display.notice(problem.reason, _tone(visit, problem), problem.title and f"{problem.title}:")
                _buttons(visit, problem)
        if len(problems) > _MOST_SHOWN:
            display.hint(f"And {len(problems) - _MOST_SHOWN:,} more.")


def _identity(problem: DraftProblem) -> str:
    return hashlib.sha256(ascii((problem.title, problem.reason)).encode()).hexdigest()[:12]


def _buttons(visit: Visit, problem: DraftProblem) -> None:
    for number, fix in enumerate(problem.fixes):
        change = functools.partial(visit.draft.change, functools.partial(_fixed, visit, _identity(problem), number))
        visit.button(display.label(fix.label), change, key=f"fix-{_identity(problem)}-{number}")
    if problem in visit.memory.get("label problems", []):
        visit.button("Match them", lambda: visit.show(MEANINGS), key=f"match-{_identity(problem)}")
    elif problem.at:
        go = functools.partial(_go_to, visit, _identity(problem))
        visit.button(
            "Go to it", go, key=f"icon-go-{_identity(problem)}", icon=":material/my_location:", type="tertiary"
        )


def _as_it_is_now(visit: Visit, identity: str) -> DraftProblem | None:
    """Text may have been typed since the problem was listed."""
    return next((problem for problem in found(visit) if _identity(problem) == identity), None)


def _fixed(visit: Visit, identity: str, number: int, document: Document) -> Document:
    problem = _as_it_is_now(visit, identity)
    return problem.fixes[number].edit(document) if problem and number < len(problem.fixes) else document


def _go_to(visit: Visit, identity: str) -> None:
    if (problem := _as_it_is_now(visit, identity)) and (at := problem.at):
        span = next((line.span for line in problem.underlines if line.at == at), None)
        places.go_to(visit, at, span and _in_browser(read(visit.draft.document, at), span))
