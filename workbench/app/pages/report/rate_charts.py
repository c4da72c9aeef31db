"""Draws a report's pass rates as charts, in which a click chooses the failing rows to list."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from judge_workbench.jsontext import digest, printable, to_json
from judge_workbench.reports import finding_sentences as sentences
from judge_workbench.reports.findings import Findings
from judge_workbench.reports.measures import ALL, Measure, Rate
from judge_workbench.stats.text import percent
from workbench.app import display
from workbench.app.charts import COLOUR, GREY, RED, chart_of
from workbench.app.controls.form import Binding
from workbench.app.session import Session
from workbench.app.state import CacheKey

_LINE_HEIGHT, _MOST_HEIGHT = 28, 200
_MOST_TICKS = 6
_AMBER = "#f59e0b"
_PICK = "pick"
_AFTER_THE_NUMBER = "slice(datum.label, indexof(datum.label, ' ') + 1)"  # which keeps two alike labels apart
Point = dict[str, Any]


def rates(session: Session, findings: Findings, measure: Binding[str], chosen_slice: Binding[str | None]) -> None:
    def choose(place: int) -> None:
        measure.write(findings.measures[place].key)
        chosen_slice.write(None)

    points = []
    for place, one in enumerate(findings.measures):
        mark = "⚠" if one.output and one.output.trust.reason else ""
        points.append(_point(place, one.title, one.rate, mark, is_chosen=measure.read() in (one.key, ALL)))
    _draw(session, "rates", points, _bars, choose, (measure.read(), chosen_slice.read()))


def breakdown(session: Session, findings: Findings, measure: Measure, chosen: Binding[str | None]) -> None:
    slicing = findings.slicing
    assert slicing
    names, points = list(measure.by), []
    for place, (name, rate) in enumerate(measure.by.items()):
        mark = {"lower": "▼", "higher": "▲", None: ""}[rate.differs]
        point = _point(
            place, slicing.title_of(name), rate, mark, is_chosen=chosen.read() in (None, name), is_a_slice=True
        )
        if not slicing.period or (name and rate.pass_rate):
            points.append(point | {"day": name})
    display.heading(f"{measure.title}, by {slicing.title}")
    is_long = not slicing.period and len(points) * _LINE_HEIGHT > _MOST_HEIGHT
    with st.container(height=_MOST_HEIGHT if is_long else "content", border=False):
        shape = _line if slicing.period else _bars
        _draw(session, "slices", points, shape, lambda place: chosen.write(names[place]), (measure.key, chosen.read()))


def _point(place: int, title: str, rate: Rate, mark: str, *, is_chosen: bool, is_a_slice: bool = False) -> Point:
    found, true_rate = rate.pass_rate, rate.true_rate
    told = percent(found.value) if found else "no verdicts"
    told += f" of {rate.n:,}" if found and (is_a_slice or rate.counts["missing"]) else ""
    told += f" (about {percent(true_rate.value)} true)" if true_rate and not is_a_slice else ""
    return {
        "place": place,
        "title": f"{place} {printable(title[:100])}",
        "told": f"{place} {told} {mark}".strip(),
        "It passes": f"{sentences.judged(rate)}, of {rate.n:,}",
        "Corrected": sentences.corrected(rate) or "not known",
        **{f"true_{end}": true_rate and getattr(true_rate, end) for end in ("value", "low", "high")},
        "colour": RED if rate.differs == "lower" else COLOUR,
        "opacity": 1 if is_chosen else 0.4,
        **{end: getattr(found, end) if found else 0 for end in ("value", "low", "high")},
    }


def _draw(
    session: Session,
    name: str,
    points: list[Point],
    shape: Callable[[list[Point]], Any],
    choose: Callable[[int], object],
    chosen: object,
) -> None:
    """Draw a chart. Its key changes with the choice, so that it never holds a selection that has been left."""
    spec = session.cache.value(CacheKey(("chart", name)), (points, shape), lambda: shape(points).to_dict())
    key = f"chart-{name}-{digest(to_json([chosen, [point['title'] for point in points]]), 12)}"

    def clicked() -> None:
        for picked in st.session_state[key]["selection"][_PICK][:1]:
            choose(int(picked["place"]))

    st.vega_lite_chart(spec, key=key, on_select=lambda: session.act(clicked), width="stretch", alt="Pass rates")


def _target(mark: Any) -> Any:
    import altair as alt

    pick = alt.selection_point(name=_PICK, fields=["place"], toggle=False)
    return mark.encode(tooltip=["It passes:N", "Corrected:N"], detail="place:O").add_params(pick)


def _bars(points: list[Point]) -> Any:
    """Draw each rate as a bar with its interval, and the corrected rate as a diamond."""
    import altair as alt

    def named(field: str, side: Any) -> Any:
        axis = alt.Axis(orient=side, labelExpr=_AFTER_THE_NUMBER, labelLimit=280, labelFontSize=13, grid=False)
        return alt.Y(f"{field}:N", sort=[point[field] for point in points], title=None, axis=axis)

    def along(field: str) -> Any:
        return alt.X(f"{field}:Q", scale=alt.Scale(domain=[0, 1]), axis=None)

    chart = chart_of(points)
    titled, look = chart.encode(named("title", "left")), _look()
    marks = (
        titled.mark_bar(size=16, cornerRadius=3).encode(along("value"), **look)
        + titled.mark_rule(color=GREY, strokeWidth=2).encode(along("low"), alt.X2("high:Q"))
        + titled.mark_rule(color=_AMBER, strokeWidth=2, yOffset=7).encode(along("true_low"), alt.X2("true_high:Q"))
        + titled.mark_point(shape="diamond", filled=True, size=90, color=_AMBER, opacity=1, yOffset=7).encode(
            along("true_value")
        )
    )
    track = chart.transform_calculate(whole="1").mark_bar(size=22, color=GREY, opacity=0.12, cursor="pointer")
    layers = alt.layer(marks, _target(track.encode(along("whole"), named("told", "right"))))
    return layers.resolve_scale(y="independent").properties(height=_LINE_HEIGHT * len(points) + 8)


def _line(points: list[Point]) -> Any:
    import altair as alt

    ticks = [point["day"] for point in points[:: -(-len(points) // _MOST_TICKS) or 1]]
    days = alt.Axis(values=ticks, labelExpr="utcFormat(datum.value, '%-d %b %y')")
    chart = chart_of(points).encode(alt.X("day:T", title=None, scale=alt.Scale(type="utc", padding=12), axis=days))
    rate = alt.Y("value:Q", title=None, scale=alt.Scale(domain=[0, 1]), axis=alt.Axis(format="%", tickCount=3))
    return (
        chart.mark_area(color=COLOUR, opacity=0.15).encode(alt.Y("low:Q"), alt.Y2("high:Q"))
        + chart.mark_line(color=COLOUR).encode(rate)
        + chart.mark_circle(size=70).encode(rate, **_look())
        + _target(chart.mark_circle(size=500, opacity=0.001, cursor="pointer").encode(rate))
    ).properties(height=_MOST_HEIGHT - 40)


def _look() -> dict[str, Any]:
    import altair as alt

    return {"color": alt.Color("colour:N", scale=None), "opacity": alt.Opacity("opacity:Q", scale=None)}
