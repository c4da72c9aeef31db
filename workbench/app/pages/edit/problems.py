"""Shows the draft's problems: their count, their list with its fixes, and their underlines."""

import functools
import hashlib
from typing import Any

import streamlit as st

from judge_workbench.drafts.document import Document
from judge_workbench.drafts.problems import DraftProblem
from judge_workbench.drafts.properties import Property, read
from judge_workbench.drafts.review import review
from judge_workbench.drafts.starters import BLANK
from judge_workbench.jsontext import counted
from judge_workbench.labels.output_labels import LABEL_FILES, label_problems
from judge_workbench.template.tags import Span
from workbench.app import display
from workbench.app.pages.edit import places
from workbench.app.pages.label.meanings import MEANINGS
from workbench.app.session import Session
from workbench.app.state import CacheKey

_OF_THE_DRAFT = CacheKey[list[DraftProblem]]("problems")
_OF_LABELS = CacheKey[list[DraftProblem]]("label problems")
_MOST_SHOWN = 20
_MOST_UNDERLINES = 200


def look_again(session: Session) -> None:
    """Refresh the problems, once for each drawing: labels are slow to count, and typing a message can't alter them."""
    draft, dataset = session.open_draft, session.dataset
    session.cache.put(_OF_LABELS, label_problems(session.workspace, draft, dataset) if draft and dataset else [])
    session.cache.forget(_OF_THE_DRAFT)


def found(session: Session) -> list[DraftProblem]:
    draft = session.draft
    problems = session.cache.value(
        _OF_THE_DRAFT,
        (draft.id, draft.revision),
        lambda: review(session.workspace, draft, session.dataset, session.empty_sources()),
    )
    return [*problems, *(session.cache.get(_OF_LABELS) or [])]


def count_badge(session: Session) -> display.Badge:
    problems = found(session)
    if not problems:
        return display.Badge("no problems", "good")
    return display.Badge(counted(len(problems), "problem"), _tone(session, problems[0]))


def _tone(session: Session, problem: DraftProblem) -> display.Tone:
    return "note" if session.draft.spec == BLANK else problem.severity  # no fault yet


def underlines(session: Session, at: Property) -> dict[str, Any]:
    text = read(session.draft.document, at)
    lines = [(line.span, problem) for problem in found(session) for line in problem.underlines if line.at == at]
    return {
        "underlines": [
            _in_browser(text, span)._asdict() | {"severity": problem.severity, "reason": problem.reason}
            for span, problem in lines[:_MOST_UNDERLINES]
        ]
    }


def _in_browser(text: str, span: Span) -> Span:
    """Convert a span for the browser, which counts UTF-16 units and knows only one kind of line break."""
    return Span._make(len(text[:end].replace("\r\n", "\n").encode("utf-16-le", "surrogatepass")) // 2 for end in span)


def draw(session: Session) -> None:
    problems = list({_identity(problem): problem for problem in found(session)}.values())
    with st.container(key="problems", gap="xxsmall"):
        for problem in problems[:_MOST_SHOWN]:
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
                display.notice(problem.reason, _tone(session, problem), problem.title and f"{problem.title}:")
                _buttons(session, problem)
        if len(problems) > _MOST_SHOWN:
            display.hint(f"And {len(problems) - _MOST_SHOWN:,} more.")


def _identity(problem: DraftProblem) -> str:
    return hashlib.sha256(ascii((problem.title, problem.reason)).encode()).hexdigest()[:12]


def _buttons(session: Session, problem: DraftProblem) -> None:
    for number, fix in enumerate(problem.fixes):
        change = functools.partial(session.draft.change, functools.partial(_fixed, session, _identity(problem), number))
        session.button(display.label(fix.label), change, key=f"fix-{_identity(problem)}-{number}")
    if problem in (session.cache.get(_OF_LABELS) or []) and problem.title != LABEL_FILES:
        session.button("Match them", lambda: session.show(MEANINGS), key=f"match-{_identity(problem)}")
    elif problem.at:
        go = functools.partial(_go_to, session, _identity(problem))
        session.button(
            "Go to it", go, key=f"icon-go-{_identity(problem)}", icon=":material/my_location:", type="tertiary"
        )


def _as_it_is_now(session: Session, identity: str) -> DraftProblem | None:
    """Find a problem again, since text may have been typed since it was listed."""
    return next((problem for problem in found(session) if _identity(problem) == identity), None)


def _fixed(session: Session, identity: str, number: int, document: Document) -> Document:
    problem = _as_it_is_now(session, identity)
    return problem.fixes[number].edit(document) if problem and number < len(problem.fixes) else document


def _go_to(session: Session, identity: str) -> None:
    if (problem := _as_it_is_now(session, identity)) and (at := problem.at):
        span = next((line.span for line in problem.underlines if line.at == at), None)
        places.go_to(session, at, span and _in_browser(read(session.draft.document, at), span))
