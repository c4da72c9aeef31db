"""The Agreement tab: a sentence, then the picture, then the figures and the rows behind them."""

import functools
from collections import Counter

import streamlit as st

from core.jsontext import counted, listed, quoted
from core.spec.values import Value, is_numeric
from core.store.runs import Run
from core.trust.agreement import FEWEST_LABELS, TITLES, Agreement
from core.trust.evaluation import Evaluation, evaluate
from core.trust.pairs import Pair
from core.workspace.starters import MODEL_LABELLED
from workbench.app import charts, display
from workbench.app.paging import page_picker
from workbench.app.results.page import run_title
from workbench.app.start_run import run_button
from workbench.app.trust.subject import Subject

_TONES: dict[str, display.Tone] = {"unknown": "note", "poor": "error", "fair": "warning", "strong": "good"}
_PAGE_ROWS = 8
_MOST_CLASSES = 10


def draw(subject: Subject) -> None:
    visit, run = subject.visit, subject.run
    if not run:
        display.notice("Run the judge on these rows, and its verdicts are set against your labels here.")
        run_button(visit, "Run")
        return
    top = st.container()
    picture, figures = st.columns(2, gap="medium")
    rows, pass_rate = st.container(), st.container()
    with pass_rate:
        display.heading("The true pass rate")
        report = evaluate(visit.workspace, run, subject.labelling, subject.pick_passing())
        display.line(report.pass_rate.sentence if report.pass_rate else "Choose the value that counts as a pass.")
    with top:
        _summary(subject, run, report)
    if report.overall.n >= FEWEST_LABELS:
        with picture:
            _picture(subject, run, report.overall)
        with figures:
            _figures(report)
    if report.overall.n:
        with rows:
            _rows(subject, run, report)


def _summary(subject: Subject, run: Run, report: Evaluation) -> None:
    visit = subject.visit
    display.notice(report.overall.sentence, _TONES[report.overall.standing])
    remarks = [report.matched.left_out()]
    if made := Counter(label.source for label in subject.labelling.labels.values())[MODEL_LABELLED]:
        remarks.append(f"{made:,} of the labels are model-labelled.")
    if not subject.labelling.labels and (others := visit.workspace.labels.sets(subject.dataset.id)):
        remarks.append(f"These rows have labels in {listed(others)}, which you can choose on the Label tab.")
    if run.plan.spec != visit.draft.spec:
        remarks.append("The spec has been edited since this run.")
    if renamed := [f"{quoted(then)} is now {quoted(now)}" for then, now in subject.labelling.names(run) if then != now]:
        remarks.append(f"Choices have the run's names here: {', '.join(renamed)}.")
    with st.container(horizontal=True, vertical_alignment="center"):
        display.hint(" ".join(remarks))
        if report.overall.n < FEWEST_LABELS or report.matched.unknown:
            visit.button("Add labels", lambda: visit.remembered("trust tab").write("Label"))
        link = visit.remembered("trusted run")._replace(read=lambda: subject.run and subject.run.id)
        titles = {run.id: run_title(run) for run in subject.runs}
        visit.form.select("Run", link, titles, label_hidden=True, width=400)


def _picture(subject: Subject, run: Run, agreement: Agreement) -> None:
    values = sorted({value for cell in agreement.confusion for value in cell})
    if is_numeric(subject.labelling.output_in(run)):
        charts.labels_against_verdicts(agreement.confusion, values if len(values) <= _MOST_CLASSES else None)
    else:
        shown = {"The judge": agreement.figures["accuracy"], "Always guessing": agreement.figures["baseline"]}
        charts.shares({name: figure for name, figure in shown.items() if figure}, ["The judge"])
    if len(values) <= _MOST_CLASSES:
        _matrix(subject, agreement, values)
    else:
        cells = agreement.confusion.most_common(_MOST_CLASSES)
        display.table(["Labelled", "Judged", "Rows"], ((*cell, count) for cell, count in cells))


def _matrix(subject: Subject, agreement: Agreement, values: list[Value]) -> None:
    chosen = subject.visit.remembered(("cell", subject.field))
    with st.container(gap="xxsmall"):
        for column, verdict in zip(st.columns(len(values) + 1, gap="xxsmall")[1:], values, strict=True):
            column.html(f'<div class="jw-dim jw-centred">judged {display.escaped(verdict, 40)}</div>')
        for line, label in enumerate(values):
            first, *columns = st.columns(len(values) + 1, gap="xxsmall", vertical_alignment="center")
            first.html(f'<div class="jw-dim">labelled {display.escaped(label, 40)}</div>')
            for place, (column, verdict) in enumerate(zip(columns, values, strict=True)):
                count = agreement.confusion[label, verdict]
                kind = "agree" if label == verdict else "differ" if count else "none"
                with column:
                    show = functools.partial(chosen.write, (label, verdict))
                    subject.visit.button(
                        f"{count:,}", show, key=f"{kind}-{line}-{place}", width="stretch", disabled=not count
                    )


def _figures(report: Evaluation) -> None:
    overall = report.overall
    lines = ((TITLES[name], overall.shown(name)) for name in overall.figures)
    display.table([f"All {overall.n:,} labelled rows", "Value (95% interval)"], lines)
    if overall.classes:
        display.table(["Class", "Precision", "Recall"], ((name, *f.shown()) for name, f in overall.classes.items()))
    display.hint("\n".join(report.split_lines()))


def _rows(subject: Subject, run: Run, report: Evaluation) -> None:
    visit = subject.visit
    chosen = visit.remembered(("cell", subject.field), None, report.overall.confusion)
    cell = chosen.read()
    wanted = [p for p in report.matched.pairs if ((p.label, p.verdict) == cell if cell else p.label != p.verdict)]
    pairs = [pair for pair in wanted if not pair.held_out]
    with st.container(horizontal=True, vertical_alignment="center"):
        display.heading(f"Labelled {quoted(cell[0])}, judged {quoted(cell[1])}" if cell else "Disagreements")
        _last_relabel(subject)
        if cell:
            visit.button("Show all disagreements", lambda: chosen.write(None), type="tertiary")
        before = page_picker(visit, ("disagreements", run.id, cell), len(pairs), _PAGE_ROWS)
    unread = f" {len(wanted) - len(pairs):,} more among the test rows stay unread." * (len(wanted) > len(pairs))
    display.hint(f"{counted(len(pairs), 'development row')}.{unread}")
    shown = pairs[before : before + _PAGE_ROWS]
    for pair, stored in zip(shown, visit.workspace.results.at(run.id, [pair.position for pair in shown]), strict=True):
        with st.container(border=True, gap="xsmall"):
            _row_actions(subject, run, pair)
            reasoning = stored.result.reasoning(run.plan.spec)
            st.html(display.values_html(stored.result.inputs | ({"Judge's reasoning": reasoning} if reasoning else {})))


def _relabel(subject: Subject, run: Run, pair: Pair) -> None:
    before = subject.labelling.labels[pair.row_id]
    subject.give(pair.row_id, subject.labelling.as_now(run, pair.verdict), before.note)
    subject.visit.remembered(("relabelled", subject.dataset.id, subject.field)).write((before, pair.verdict))


def _last_relabel(subject: Subject) -> None:
    last = subject.visit.remembered(("relabelled", subject.dataset.id, subject.field))
    if not last.read():
        return
    before, value = last.read()

    def undo() -> None:
        subject.visit.workspace.labels.put(subject.label_set, [(before.row_id, before.value, before.note)])
        last.write(None)

    display.notice(f"Row {before.position:,} is now labelled {quoted(value)}.", "good")
    subject.visit.button("Undo", undo, icon=":material/undo:")


def _row_actions(subject: Subject, run: Run, pair: Pair) -> None:
    visit = subject.visit
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        display.heading(f"Row {pair.position:,}: labelled {quoted(pair.label)}, judged {quoted(pair.verdict)}")
        if pair.label != pair.verdict:
            fix = functools.partial(_relabel, subject, run, pair)
            visit.button(f"Fix the label: {display.label(pair.verdict)}", fix, key=f"relabel-{pair.row_id}")
        show = functools.partial(visit.show_in_editor, subject.dataset.id, pair.row_id)
        visit.button("Open in the editor", show, key=f"open-{pair.row_id}")
