"""Lays out an output's main figures as bars, each with its interval and its gate, for the Results page and the card."""

from typing import Literal, NamedTuple

from ..spec.setup import Side
from ..stats.intervals import Share, Statistic
from ..stats.text import decimal, decimal_range, percent, percent_range
from .agreement_sentences import TITLES, name_in
from .gates import GATES, usual_limits
from .output_report import OutputReport

_ON_NO_SCALE = ("mae", "offset")  # these don't run from 0 to 1
_BAR = (
    '<span class="scale" aria-hidden="true"><span class="range" style="left: {:.1%}; right: {:.1%}"></span>'
    '<span class="point" style="left: {:.1%}"></span>{}</span>'
)
_GATE = '<span class="gate" style="left: {:.1%}"></span>'
_LINE = '<tr class="{}"><th scope="row">{}</th><td class="bar">{}</td><td>{}</td><td class="limit">{}</td></tr>'


class Bar(NamedTuple):
    name: str  # as in JSON
    figure: Statistic | None
    limit: float | None = None
    sign: int = 1  # -1 where the figure must stay below the limit
    standing: Literal["", "met", "unsure", "missed"] = ""

    def html(self) -> str:
        figure, limit, is_share = self.figure, self.limit, self.name in ("caught", "false_alarms", "accuracy")
        bar, gate = "", ""
        if figure and self.name not in _ON_NO_SCALE:
            low, value, high = (max(0, end) for end in (figure.low, figure.value, figure.high))
            bar = _BAR.format(low, 1 - high, value, "" if limit is None else _GATE.format(max(0, limit)))
        if limit is not None:
            gate = f"{'needs' if self.sign > 0 else 'allows'} {percent(limit) if is_share else decimal(limit)}"
        text = (percent_range if isinstance(figure, Share) else decimal_range)(figure) if figure else "not measured"
        return _LINE.format(self.standing, TITLES[self.name], bar, text, gate)


def bars_of(report: OutputReport, side: Side) -> list[Bar]:
    """Return the main figures of those rows. With two readings, a figure that can be gated is the worse of them."""
    readings, found = [reading.agreement for reading in report.readings[side]], report.sides[side]
    setup = report.labelling.judge.setup
    limits = {} if side != report.lead else setup.gates_of(report.field) if setup.has_gates else usual_limits(found)
    bars = []
    for key, gate in GATES.items():
        figures, limit = [figure for one in readings if (figure := gate.figure(one))], limits.get(key)
        if limit is not None or (figures and not (found.scale and gate.name == "accuracy")):
            worse = min(figures, key=lambda figure: gate.sign * figure.value, default=None)
            bar = Bar(name_in(found, gate.name), worse, limit, gate.sign)
            if limit is not None and all(gate.is_met(one, limit) for one in readings):
                bar = bar._replace(standing="met")
            elif limit is not None:
                bar = bar._replace(standing="missed" if worse and not gate.is_reached(worse, limit) else "unsure")
            bars.append(bar)
    return bars + [Bar(name, found.figures[name]) for name in ("spearman", *_ON_NO_SCALE) if found.scale]


def bars_html(report: OutputReport, side: Side) -> str:
    """Return the bars as a table. It holds only our own words and numbers, so nothing in it needs escaping."""
    return '<table class="jw-bars">' + "".join(bar.html() for bar in bars_of(report, side)) + "</table>"
