"""Draws a run's agreement with the labels: a sentence, the picture and the main figures, and further down the rest."""

import functools
from collections.abc import Sequence

import streamlit as st

from judge_workbench.evaluation import agreement_sentences as sentences
from judge_workbench.evaluation.gates import GATES
from judge_workbench.evaluation.output_report import OutputReport
from judge_workbench.evaluation.people import RaterAgreement, between_people
from judge_workbench.evaluation.report import Report, evaluate_run, labellings_in_run
from judge_workbench.evaluation.row_filter import RowFilter
from judge_workbench.evaluation.run_table import is_partial
from judge_workbench.evaluation.tuning import record_look
from judge_workbench.jsontext import counted, listed, quoted
from judge_workbench.labels.labelling import stamp_of_labels
from judge_workbench.records.job import Job
from judge_workbench.records.label import MODEL_LABELLED
from judge_workbench.spec.setup import Side
from judge_workbench.spec.values import Value, is_numeric, key_text
from judge_workbench.stats.agreement import Cell
from judge_workbench.stats.summary import FEWEST_LABELS, Agreement, Standing
from judge_workbench.stats.text import shown
from workbench.app import card_button, charts, chrome, display, held_out
from workbench.app.draft_bindings import draft_binding
from workbench.app.pages.label.deck import show_disagreements
from workbench.app.pages.results import sides
from workbench.app.pages.results.table import ROW_FILTER
from workbench.app.selected_output import SelectedOutput, pick_passing
from workbench.app.start_run import run_button
from workbench.app.state import CacheKey

_TONES: dict[Standing, display.Tone] = {"unknown": "note", "poor": "error", "fair": "warning", "strong": "good"}
_MOST_CLASSES = 10


def report_of(selected: SelectedOutput, run: Job) -> Report | None:
    """Return the report on the run, if the output in view has labels."""
    workspace, judge, on = selected.session.workspace, selected.labelling.judge, sides.chosen(selected.session).read()
    if not selected.labelling.states:
        return None
    labellings = [selected.labelling]
    with chrome.errors_in_place():  # another output's damaged labels must not hide this one's figures
        labellings = labellings_in_run(workspace, judge, run)
    given = run.stamp, selected.dataset.revision, [stamp_of_labels(workspace, one) for one in labellings], on
    work = functools.partial(evaluate_run, workspace, judge, run, on, labellings)
    return selected.session.cache.value(CacheKey("report"), given, work)


def draw_no_labels(selected: SelectedOutput) -> None:
    others = selected.session.workspace.labels.sets(selected.dataset)
    choice = f" These rows have labels in {listed(others)}, which you can choose there." if others else ""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        display.hint(f"Label some rows, and the judge's agreement with you shows here.{choice}")
        selected.session.button("Add labels", lambda: selected.session.go_to("Label"))


def draw_headline(selected: SelectedOutput, whole: Report) -> bool:
    """Draw the sentence and the main figures, and tell whether there were any figures."""
    session, run, report = selected.session, whole.run, whole.outputs[selected.field]
    found = report.leading
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if is_partial(session.workspace, run, selected.labelling):
            display.notice("This run left out some labelled rows, so it gives no figure.")
            run_button(session, f"Run all {selected.dataset.count:,}", is_primary=False)
            return False
        display.notice(" ".join([report.headline, *_caveats(selected, run)]), _TONES[report.standing])
        if found.n < FEWEST_LABELS or report.matched.unknown_words:
            session.button("Add labels", lambda: session.go_to("Label"))
    if report.overall.n < FEWEST_LABELS:
        return False
    _choices(selected, whole)
    if found.n < FEWEST_LABELS:
        return False
    picture, figures = st.columns(2, gap="medium", vertical_alignment="center")
    with picture:
        _picture(selected, run, found, report.lead)
    with figures, st.container(key="main-figures"):
        lines = sentences.figure_lines(found)
        lines.pop(sentences.TITLES["baseline"], None)
        display.table([f"{sides.TITLES[report.lead]}: {found.n:,}", "Value (95% interval)"], lines.items())
    return True


def _choices(selected: SelectedOutput, whole: Report) -> None:
    """Draw the controls for the rows and the passing value that the figures are for."""
    session, run, report = selected.session, whole.run, whole.outputs[selected.field]
    if held_out.binding(session, selected.dataset, "Results").read():
        record_look(session.workspace, run, selected.labelling.set_id, ["test verdicts"])
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        sides.pick(session, report.lead)
        pick_passing(selected.session, selected.field, label_hidden=True)
        looks = whole.look_at(selected.field)
        display.hint(
            " ".join(filter(None, [_about_passing(selected, report), _about_examples(report), looks.sentence]))
        )
        card_button.draw(session, run, report.asked_for)


def _about_passing(selected: SelectedOutput, report: OutputReport) -> str:
    """Return a hint about the passing value. A list shows its value, but a number doesn't show its direction."""
    if not is_numeric(selected.output):
        return "" if report.passing else "Choose the value that passes, to see the failures caught."
    if not report.passing:
        return 'Give the score that passes, such as 4 or "at most 2", to see the failures caught.'
    return report.about_passing + ("" if report.passing.is_upper_bound else ' If low is good, write "at most".')


def _about_examples(report: OutputReport) -> str:
    count = report.matched.on(report.lead).apart["examples"]
    return f"Left out: {counted(count, 'worked example')}." if count else ""


def _caveats(selected: SelectedOutput, run: Job) -> list[str]:
    caveats = []
    if made := selected.labelling.raters()[MODEL_LABELLED]:
        caveats.append(f"{made:,} of the labels are model-labelled.")
    if run.spec_id == selected.session.draft.id and run.plan.spec != selected.session.draft.spec:
        caveats.append("The spec has been edited since this run.")
    if renamed := [
        f"{quoted(then)} is now {quoted(now)}" for then, now in selected.labelling.names(run) if then != now
    ]:
        caveats.append(f"Choices have the run's names here: {', '.join(renamed)}.")
    return caveats


def draw_details(selected: SelectedOutput, whole: Report) -> None:
    run, report = whole.run, whole.outputs[selected.field]
    if not run.finished or is_partial(selected.session.workspace, run, selected.labelling):
        draw_people(selected)
        return
    if report.overall.n >= FEWEST_LABELS:
        _more_figures(report)
    display.hint(f"{report.matched.on(report.lead).left_out()} {display.in_the_app(report.about_groups)}")
    draw_people(selected, [*report.people, *report.judge_and_each])
    display.heading("The true pass rate")
    if report.overall.n < FEWEST_LABELS:  # otherwise it is beside the figures
        pick_passing(selected.session, selected.field)
    display.line(report.pass_rate.sentence if report.pass_rate else "Choose the value that counts as a pass.")
    _gates(selected, whole)


def _more_figures(report: OutputReport) -> None:
    found = report.leading
    display.heading("More figures")
    display.line("\n".join(report.other_sides()))
    if found.classes and found.n >= FEWEST_LABELS:
        picture, classes = st.columns(2, gap="medium")
        with picture:
            shares = {"The judge": found.accuracy, "Always guessing": found.figures["baseline"]}
            charts.shares({name: share for name, share in shares.items() if share}, ["The judge"])
        with classes:
            lines = ((key_text(value), *map(shown, figures)) for value, figures in found.classes.items())
            display.table(["Class", "Precision", "Recall"], lines)


def draw_people(selected: SelectedOutput, pairs: Sequence[RaterAgreement] | None = None) -> None:
    if not (pairs := between_people(selected.session.workspace, selected.labelling) if pairs is None else pairs):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        display.heading("Agreement between people")
        if disputed := selected.labelling.status_counts(selected.dataset.count)["disputed"]:
            selected.session.button(f"Settle {counted(disputed, 'disagreement')}", lambda: show_disagreements(selected))
    lines = ((pair.title, shown(pair.agreement.accuracy), shown(pair.agreement.kappa)) for pair in pairs)
    display.table(["Between", "The same label", "Kappa"], lines)
    display.hint("By what each said before any settling. A judge can't be shown to do better than people agree.")


def _gates(selected: SelectedOutput, report: Report) -> None:
    session, draft = selected.session, selected.session.draft
    display.heading("Gates")
    with st.container(horizontal=True, gap="xsmall"):
        for name, gate in GATES.items():
            session.form.text(gate.title, draft_binding(draft, "", "gate", name), placeholder="none", width=170)
        rows = draft_binding(draft, "", "gate", "on")
        session.form.select("Gated rows", rows._replace(read=lambda: rows.read() or "all"), sides.TITLES, width=180)
    if not report.judge.setup.gates.minimums:
        display.hint("Shares such as 0.9. Once they are saved, the evaluate command fails below them, as in CI.")
        return
    display.notice(
        "\n".join(report.missed_gates) or "This run meets every gate.", "error" if report.missed_gates else "good"
    )
    if report.gate_warnings:
        display.notice("\n".join(report.gate_warnings), "warning")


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
