"""Draws the app's charts. Altair loads when the first is drawn."""

from collections.abc import Collection, Mapping
from typing import Any

import streamlit as st

from judge_workbench.jobs.results import Distribution
from judge_workbench.jsontext import printable
from judge_workbench.spec.values import is_numeric, key_text
from judge_workbench.stats.agreement import Cell
from judge_workbench.stats.intervals import Statistic

COLOUR, GREY, RED = "#6d6af0", "#8a90a6", "#ef4444"
_MOST_BARS = 12


def chart_of(values: list[dict[str, Any]]) -> Any:
    import altair as alt

    return alt.Chart(alt.InlineData(values=values))


def distribution(found: Distribution) -> None:
    import altair as alt

    rows = alt.X("rows:Q", title=None, axis=alt.Axis(tickMinStep=1, format="d"))
    if is_numeric(found.field) and len(found.counts) > _MOST_BARS:
        chart = chart_of([{"value": value, "rows": count} for value, count in found.bars().items()])
        chart = chart.encode(alt.X("value:Q", title=None), alt.Y("rows:Q", title=None), tooltip=["value:Q", "rows:Q"])
        height = 130
    else:
        chart = chart_of(
            [{"value": printable(key_text(value)), "rows": count} for value, count in found.counts.items()]
        )
        chart = chart.encode(rows, alt.Y("value:N", sort=None, title=None), tooltip=["value:N", "rows:Q"])
        height = 40 + 22 * len(found.counts)
    st.altair_chart(chart.mark_bar(color=COLOUR, cornerRadiusEnd=3), height=height, alt="Rows for each value")


def shares(figures: Mapping[str, Statistic], stressed: Collection[str], *, is_bad: bool = False) -> None:
    """Draw each share as a point on its 95% interval."""
    import altair as alt

    chart = chart_of([{"name": name, "stressed": name in stressed, **vars(f)} for name, f in figures.items()]).encode(
        alt.Y("name:N", sort=None, title=None, axis=alt.Axis(labelLimit=260)),
        color=alt.condition("datum.stressed", alt.value(RED if is_bad else COLOUR), alt.value(GREY)),
    )
    scale: dict[str, Any] = {
        "scale": alt.Scale(domain=[0, 1]),
        "axis": alt.Axis(format="%", tickCount=5),
        "title": None,
    }
    interval = chart.mark_rule(strokeWidth=4, opacity=0.5).encode(alt.X("low:Q", **scale), alt.X2("high:Q"))
    point = chart.mark_circle(size=130, opacity=1).encode(alt.X("value:Q", **scale))
    st.altair_chart(interval + point, height=45 + 28 * len(figures), alt="Shares with their 95% intervals")


def labels_against_verdicts(cells: Mapping[Cell, int], steps: list[Any] | None) -> None:
    import altair as alt

    chart = chart_of([{"label": label, "verdict": verdict, "rows": rows} for (label, verdict), rows in cells.items()])
    ends = [min(map(min, cells)), max(map(max, cells))]
    scale = alt.Scale(domain=ends, padding=16, nice=False)
    options: dict[str, Any] = {"scale": scale, "axis": alt.Axis(values=steps or alt.Undefined, format="~g")}
    axes = alt.X("label:Q", title="Label", **options), alt.Y("verdict:Q", title="Verdict", **options)
    perfect = chart_of([{"label": end, "verdict": end} for end in ends]).mark_line(color=GREY, strokeDash=[4, 4])
    points = chart.mark_circle(color=COLOUR).encode(
        *axes, size=alt.Size("rows:Q", legend=None), tooltip=["label:Q", "verdict:Q", "rows:Q"]
    )
    st.altair_chart(perfect.encode(*axes) + points, height=170, alt="Verdicts against labels")
