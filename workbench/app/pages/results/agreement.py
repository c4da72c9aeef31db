"""Draws a run's agreement with the labels: the main figures and their picture, and further down the rest."""

import functools
from collections.abc import Sequence

import streamlit as st

from judge_workbench.evaluation.bars import bars_html
from judge_workbench.evaluation.output_report import OutputReport
from judge_workbench.evaluation.people import RaterAgreement, between_people
from judge_workbench.evaluation.report import Report
from judge_workbench.evaluation.row_filter import RowFilter
from judge_workbench.evaluation.run_table import is_partial
from judge_workbench.evaluation.tuning import record_look
from judge_workbench.jsontext import counted, listed, quoted
from judge_workbench.records.job import Job
from judge_workbench.records.label import MODEL_LABELLED
from judge_workbench.spec.setup import Side
from judge_workbench.spec.values import Value, is_numeric, key_text
from judge_workbench.stats.agreement import Cell
from judge_workbench.stats.summary import FEWEST_LABELS, Agreement
from judge_workbench.stats.text import shown
from workbench.app import card_button, charts, display, held_out
from workbench.app.pages.label.asking import show_disagreements
from workbench.app.pages.results import gates, sides
from workbench.app.pages.results.table import ROW_FILTER
from workbench.app.selected_output import SelectedOutput, pick_passing

_MOST_CLASSES = 10


def draw_no_labels(selected: SelectedOutput) -> None:
    others = selected.session.workspace.labels.sets(selected.dataset)
    choice = f" These rows have labels in {listed(others)}, which you can choose there." if others else ""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        display.hint(f"Label some rows, and the judge's agreement with you shows here.{choice}")
        selected.session.button("Add labels", lambda: selected.session.go_to("Label"))


def draw_figures(selected: SelectedOutput, whole: Report) -> bool:
    """Draw the main figures with their controls, and tell whether there were any."""
    session, run, report = selected.session, whole.run, whole.outputs[selected.field]
    if is_partial(session.workspace, run, selected.labelling) or report.overall.n < FEWEST_LABELS:
        return False
    if held_out.binding(session, selected.dataset, "Results").read():
        record_look(session.workspace, run, selected.labelling.set_id, ["test verdicts"])
    figures, picture, choices = st.container(key="figures").columns(
        [10, 5, 4], gap="small", vertical_alignment="center"
    )
    with choices, st.container(gap="xxsmall"):
        side = sides.pick(session, report.shown)
        pick_passing(session, selected.field, label_hidden=True)
        with st.container(key="report-buttons", horizontal=True, gap="xxsmall"):
            session.button("Gates", lambda: session.show(gates.GATES_DIALOG))
            card_button.draw(session, run)
    if (found := report.sides[side]).n < FEWEST_LABELS:
        figures.text(f"{report.title(side)}: too few labels to tell.")
    else:
        figures.html(bars_html(report, side))
        with picture:
            _picture(selected, run, found, side)
    looks = whole.look_at(selected.field)
    remarks = [_about_passing(selected, report), report.about_weights(side), report.about_tuning(side)]
    if text := " ".join(
        filter(None, [*remarks, *_caveats(selected, run), looks.sentence if looks.are_overused else ""])
    ):
        display.hint(text)
    return True


def _about_passing(selected: SelectedOutput, report: OutputReport) -> str:
    """Return a hint about the passing value. A list shows its value, but a number doesn't show its direction."""
    if not is_numeric(selected.output):
        return "" if report.passing else "Choose the value that passes, to see the failures caught."
    if not report.passing:
        return 'Give the score that passes, such as 4 or "at most 2", to see the failures caught.'
    return report.about_passing + ("" if report.passing.is_upper_bound else ' If low is good, write "at most".')


def _caveats(selected: SelectedOutput, run: Job) -> list[str]:
    caveats = []
    if made := selected.labelling.raters()[MODEL_LABELLED]:
        caveats.append(f"{made:,} of the labels are model-labelled.")
    if renamed := [
        f"{quoted(then)} is now {quoted(now)}" for then, now in selected.labelling.names(run) if then != now
    ]:
        caveats.append(f"Choices have the run's names here: {', '.join(renamed)}.")
    return caveats


def draw_details(selected: SelectedOutput, whole: Report) -> None:
    session, report = selected.session, whole.outputs[selected.field]
    if is_partial(session.workspace, whole.run, selected.labelling):
        draw_people(selected)
        return
    side = sides.chosen(session).read() or report.shown
    if lines := [*whole.missed_gates, *whole.gate_warnings]:
        display.heading("Gates")
        display.line(display.in_the_app("\n".join(lines)))
    display.heading("More figures")
    if report.overall.n >= FEWEST_LABELS:
        _more_figures(report, side)
    else:  # otherwise these are beside the figures
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            pick_passing(session, selected.field)
            session.button("Gates", lambda: session.show(gates.GATES_DIALOG))
    remarks = [report.matched.on(side).left_out(), report.about_groups, whole.look_at(selected.field).sentence]
    display.hint(display.in_the_app(" ".join(filter(None, remarks))))
    if report.about_picking(side) or report.labelling.picked:
        session.button("Say how the rows were picked", lambda: session.show(gates.HOW_PICKED))
    draw_people(selected, [*report.people, *report.judge_and_each])
    display.heading("The true pass rate")
    display.line(report.pass_rate.sentence if report.pass_rate else "Choose the value that counts as a pass.")


def _more_figures(report: OutputReport, side: Side) -> None:
    display.line("\n".join(filter(None, [report.about_picking(side), *report.other_sides(side)])))
    if (found := report.sides[side]).classes and found.n >= FEWEST_LABELS:
        lines = ((key_text(value), *map(shown, figures)) for value, figures in found.classes.items())
        display.table(["Class", "Precision", "Recall"], lines)
        display.hint(f"Always giving the commonest label would score {shown(found.figures['baseline'])}.")


def draw_people(selected: SelectedOutput, pairs: Sequence[RaterAgreement] | None = None) -> None:
    if not (pairs := between_people(selected.session.workspace, selected.labelling) if pairs is None else pairs):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        display.heading("Agreement between people")
        if disputed := selected.labelling.status_counts(selected.dataset.count)["disputed"]:
            selected.session.button(
                f"Settle {counted(disputed, 'disagreement')}",
                lambda: show_disagreements(selected.session, selected.labels),
            )
    lines = ((pair.title, shown(pair.agreement.accuracy), shown(pair.agreement.kappa)) for pair in pairs)
    display.table(["Between", "The same label", "Kappa"], lines)
    display.hint("By what each said before any settling. A judge can't be shown to do better than people agree.")


def _picture(selected: SelectedOutput, run: Job, agreement: Agreement, side: Side) -> None:
    values = sorted({value for cell in agreement.confusion for value in cell})
    if is_numeric(selected.labelling.output_in(run)):
        charts.labels_against_verdicts(agreement.confusion, values if len(values) <= _MOST_CLASSES else None)
    elif len(values) <= _MOST_CLASSES:
        _matrix(selected, agreement, values, side)
    else:
        cells = agreement.confusion.most_common(_MOST_CLASSES)
        display.table(["Labelled", "Judged", "Rows"], ((*cell, count) for cell, count in cells))


def _matrix(selected: SelectedOutput, agreement: Agreement, values: list[Value], side: Side) -> None:
    chosen = selected.session.state(ROW_FILTER)
    with st.container(gap="xxsmall"):
        for column, verdict in zip(st.columns(len(values) + 1, gap="xxsmall")[1:], values, strict=True):
            column.html(f'<div class="jw-dim jw-centred">judged {display.escaped(verdict, 40)}</div>')
        for line, label in enumerate(values):
            first, *columns = st.columns(len(values) + 1, gap="xxsmall", vertical_alignment="center")
            first.html(f'<div class="jw-dim">labelled {display.escaped(label, 40)}</div>')
            for place, (column, verdict) in enumerate(zip(columns, values, strict=True)):
                count = agreement.confusion[Cell(label, verdict)]
                kind = "agree" if label == verdict else "differ" if count else "none"
                with column:
                    show = functools.partial(chosen.write, RowFilter("cell", label=label, verdict=verdict, side=side))
                    selected.session.button(
                        f"{count:,}", show, key=f"{kind}-{line}-{place}", width="stretch", disabled=not count
                    )
