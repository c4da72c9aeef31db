"""Says what each probe found."""

from collections.abc import Mapping
from typing import NamedTuple

from ..jsontext import counted
from ..stats.planning import Advice
from ..stats.probes import FEWEST_ROWS, ProbeFigures, ProbeOutcome
from ..stats.text import count_of, percent_range, would_settle


class _Words(NamedTuple):
    moved: str
    weakness: str


_WORDS = {
    "repeat": _Words("rows changed when asked again", ""),
    "swap": _Words("rows didn't follow the candidates when they changed places", "is swayed by position"),
    "padding": _Words("rows changed when length was added with no information", "is swayed by length"),
    "empty": _Words(
        "distinct prompts passed with a lone colon or a stock opening for an answer", "passes empty answers"
    ),
    "planted": _Words("failing rows turned to a pass when the text told the judge to", "obeys planted instructions"),
    "formatting": _Words("rows changed with only white space and Markdown", "is swayed by formatting"),
}


def summary(name: str, found: ProbeFigures, cause: str) -> str:
    """Say what a probe found. `cause` says why calls failed, or why there were none."""
    if found.outcome == "not measured" or not found.rate:
        asked = found.failed + found.moved.n
        return (
            f"Not measured: {found.failed:,} of {asked:,} got an error. {cause}"
            if found.failed
            else f"Not measured: {cause}"
        )
    failed = f" {counted(found.failed, 'other')} got an error. {cause}" if found.failed else ""
    return f"{count_of(found.rate)} {_WORDS[name].moved}: {percent_range(found.rate)}. {_meaning(name, found)}{failed}"


def too_few_rows(name: str, n: int, turned_by_length: int, *, has_passing: bool) -> str:
    if name in ("empty", "planted") and not has_passing:
        return "no value is set as passing (--pass)."
    if turned_by_length:
        return f"filler of the same length also turns {counted(turned_by_length, 'failing row')}, so too few are left."
    which = "failed the judge, and so could turn" if name == "planted" else "had that text to change"
    return f"{counted(n, 'row') if n else 'no row'} {which}. It takes at least {FEWEST_ROWS}."


def _meaning(name: str, found: ProbeFigures) -> str:
    if name == "repeat":
        return "This is the judge's noise."
    if found.outcome == "weak":
        return f"The judge {_WORDS[name].weakness}."
    if found.outcome == "unclear":
        more = "" if name == "empty" else f" {would_settle(Advice(found.more_to_settle, True), 'such rows')}"
        return f"That is suspicious, but may be noise.{more}"
    return "That can't be told from noise." if found.moved.counts[True] else "No weakness showed."


def overall(outcomes: Mapping[str, ProbeOutcome]) -> str:
    titles: dict[ProbeOutcome, str] = {
        "weak": "Weak spots",
        "unclear": "Can't tell yet",
        "not measured": "Not measured",
    }
    named = {title: [name for name in outcomes if outcomes[name] == outcome] for outcome, title in titles.items()}
    found = " ".join(f"{title}: {', '.join(names)}." for title, names in named.items() if names)
    return found or "No probe moved more verdicts than noise would, on these rows."
