"""Puts text on the page. Whatever a person or a model wrote is escaped here, so it is never read as markup."""

import html
import re
import textwrap
import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple

import streamlit as st

from judge_workbench.flag_names import IN_THE_APP, naming
from judge_workbench.formats.diff import TextChange
from judge_workbench.jsontext import as_text, printable
from judge_workbench.records.job import Job
from judge_workbench.records.result import StoredResult
from judge_workbench.rows.mapping import ColumnMapping
from judge_workbench.rows.view import judged_text

Tone = Literal["error", "warning", "note", "good"]
LONGEST_SHOWN = 500_000  # of a prompt's value or a reply. A row's cells are shown whole (`Form.cells`)
_MARKDOWN = re.compile(r"[\\`*\[\]<>#|~$&:@+-]|(?<![^\W_])_|_(?![^\W_])|(?<=\d)[.)](?= |$)")
_TAGS = {"same": "span", "removed": "del", "added": "ins"}


class Badge(NamedTuple):
    text: str
    tone: Tone | None = None

    def html(self) -> str:
        return f'<span class="jw-badge jw-{self.tone or "plain"}" role="status">{escaped(self.text)}</span>'


def shortened(value: Any) -> str:
    """Cut a value's text short as `escaped` does, for a part of the page that takes plain text."""
    text = as_text(value)
    more = len(text) - LONGEST_SHOWN
    return f"{text[:LONGEST_SHOWN]} … {more:,} more characters" if more > 0 else text


def escaped(value: Any, limit: int = LONGEST_SHOWN) -> str:
    text = as_text(value)
    rest = f'<i class="jw-dim"> … {len(text) - limit:,} more characters</i>' if len(text) > limit else ""
    return html.escape(printable(text[:limit])) + rest


def label(value: Any) -> str:
    """Escape a value for a widget's label, which is always Markdown. A word joiner stops bare links and `:codes:`."""
    text = " ".join(printable(as_text(value)).split())[:120]
    text = _MARKDOWN.sub(r"\\\g<0>", text)
    return re.sub(r"(?i)(\\[:@]|www)(?=\S)", "\\g<0>\u2060", text) or "(empty)"


def title(text: str, detail: str = "", badges: Iterable[Badge] = ()) -> None:
    extras = f'<span class="jw-dim">{escaped(detail)}</span>' if detail else ""
    extras += "".join(badge.html() for badge in badges)
    st.html(f'<div class="jw-title"><h1>{escaped(text)}</h1>{extras}</div>')


def heading(text: str) -> None:
    st.html(f'<h2 class="jw-heading">{escaped(text)}</h2>')


def line(text: str) -> None:
    st.html(f'<div class="jw-text">{escaped(text)}</div>')


def hint(text: str) -> None:
    st.html(f'<div class="jw-text jw-dim">{escaped(text)}</div>')


def in_the_app(message: str) -> str:
    return naming(message, IN_THE_APP)


def notice(text: str, tone: Tone = "note", place: str = "") -> None:
    where = f"<b>{escaped(place)}</b> " if place else ""
    role = "alert" if tone == "error" else "status"
    st.html(f'<div class="jw-notice jw-{tone}" role="{role}">{where}{escaped(in_the_app(text))}</div>')


def block(caption: str, body_html: str) -> str:
    return f'<div class="jw-block"><div class="jw-caption">{escaped(caption)}</div><div>{body_html}</div></div>'


def values_html(values: Mapping[str, Any]) -> str:
    lines = "".join(f"<dt>{escaped(name)}</dt><dd>{escaped(value)}</dd>" for name, value in values.items())
    return f'<dl class="jw-values">{lines}</dl>'


def table(header: Iterable[str], lines: Iterable[Iterable[Any]]) -> None:
    head = "".join(f"<th>{escaped(name)}</th>" for name in header)
    body = "".join("<tr>" + "".join(f"<td>{escaped(cell, 600)}</td>" for cell in cells) + "</tr>" for cells in lines)
    st.html(f'<table class="jw-table"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>')


def changes(found: list[TextChange], *, is_folded: bool = False) -> None:
    def marked(change: TextChange) -> str:
        spans = change.folded_spans() if is_folded else change.spans()
        return "".join(f"<{_TAGS[kind]}>{escaped(text)}</{_TAGS[kind]}>" for kind, text in spans if text)

    if found:
        st.html('<div class="jw-diff">' + "".join(block(change.part, marked(change)) for change in found) + "</div>")
    else:
        hint("The two specs are the same.")


def opening(run: Job, stored: StoredResult) -> str:
    """Return enough of a row's judged text to recognise it by."""
    return textwrap.shorten(judged_text(ColumnMapping(run.plan.sources), stored.row)[:500], 70, placeholder="…")


def when(timestamp: float) -> str:
    return time.strftime("%d %b %H:%M", time.localtime(timestamp))


def until(done: Callable[[], bool], draw: Callable[[], None], every: float = 0.5) -> None:
    """Redraw one part while background work goes on, and the whole page once it is done."""

    @st.fragment(run_every=every)
    def poll() -> None:
        if done():
            st.rerun()
        draw()

    # When a poll comes right behind a whole redraw, Streamlit can lose the element after it in the same container.
    with st.container():
        poll()
