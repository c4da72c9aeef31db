"""Puts each reason for a missed gate into a few words, with the step that would mend it."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..datasets.sharing import GONE
from ..jsontext import counted, quoted
from ..records.dataset import Dataset
from ..records.job import Job, prompt_digest
from ..rows.mapping import mapping_of
from ..spec.judge import Judge
from ..spec.setup import Picked
from ..stats.intervals import Statistic
from ..stats.planning import Advice
from ..stats.summary import FEWEST_LABELS, Agreement
from ..stats.text import decimal
from . import agreement_sentences as sentences
from .conclusion import NextStep, Rank, Shortfall
from .output_report import OutputReport
from .pairs import Doubt
from .row_filter import Mistake, RowFilter
from .weighing import unlabelled_verdict

_RUN_AGAIN = NextStep("run", "Run what is missing.")
_READ_ERRORS = NextStep("read errors", "Read the errors.")
_DOUBTS: dict[Doubt, tuple[str, NextStep]] = {
    "missing": (
        "{is} not in the dataset",
        NextStep("see labels", "Add or share those rows, or withdraw their labels."),
    ),
    "not run": ("{has} no verdict in this run", _RUN_AGAIN),
    "error": ("got an error", _READ_ERRORS),
    "unknown_label": ("{has} a word of unknown meaning", NextStep("see labels", "Say what the words mean.")),
    "outdated": ("{has} a label that its column no longer has", NextStep("see labels", "Take the column again.")),
    "stale": ("{has} a stale label", NextStep("label again", "Label the edited rows again.")),
    "disputed": ("{has} disputed labels", NextStep("settle", "Settle the disagreements.")),
}
_READING: dict[Mistake, NextStep] = {
    "missed": NextStep("read missed", "Read {} that it missed."),
    "false alarms": NextStep("read false alarms", "Read {} that it failed wrongly."),
    "wrong": NextStep("read wrong", "Read {} that it got wrong."),
}


def on_the_rows(report: OutputReport) -> str:
    if report.lead == "all":
        return " with the rows that it was tuned on" if report.is_tuned else ""
    return f" on the {report.lead} rows"


def of_the_run(run: Job) -> Iterator[Shortfall]:
    if waiting := run.total - run.done:
        reason = f"the run has {counted(waiting, 'row')} to go"
        yield Shortfall(Rank.NO_FIGURE, None, reason, NextStep("resume", "Resume it."))
    if run.failed:
        detail = f"{counted(run.failed, 'row')} got no verdict. A gate is met only when every row has one."
        rank = Rank.UNMEASURED if run.ok > run.failed else Rank.NO_FIGURE
        yield Shortfall(rank, None, f"{counted(run.failed, 'row')} got an error", _READ_ERRORS, detail)


def of_the_judge(judge: Judge, run: Job, dataset: Dataset) -> Iterator[Shortfall]:
    """Yield a shortfall if the run is of an earlier state of the judge. Another spec's run stands for itself."""
    now = prompt_digest(judge.spec), mapping_of(judge, dataset.sources).sources
    if run.spec_id == judge.id and now != (run.prompt, run.plan.sources):
        step = NextStep("run", "Run it as it is now.")
        yield Shortfall(Rank.NO_FIGURE, None, "the judge has been edited since this run", step)


def of_the_rows(dataset: Dataset) -> Iterator[Shortfall]:
    if dataset.shared_stamp == GONE:
        step = NextStep("add rows", "Share the rows again, or keep them private.")
        yield Shortfall(Rank.UNMEASURED, None, "the shared file of these rows has gone", step)


def not_in_the_run(field: str) -> Shortfall:
    return Shortfall(Rank.UNMEASURED, field, "the run has no verdicts for that output", _RUN_AGAIN)


def without_labels(field: str | None) -> Shortfall:
    return Shortfall(Rank.TOO_FEW_LABELS, field, "no row has a label", NextStep("label", "Label some rows."))


def noted_for_something_else(field: str, count: int) -> Shortfall:
    reason = f"{counted(count, 'row')} with another failure {'have' if count > 1 else 'has'} no label for this one"
    step = NextStep("label again", "Label the noted rows, where a false alarm is likeliest.")
    return Shortfall(Rank.TOO_FEW_LABELS, field, reason, step)


def unmeasured(report: OutputReport, doubts: Counter[Doubt]) -> Iterator[Shortfall]:
    rank = Rank.MOSTLY_UNMEASURED if doubts.total() > report.leading.n else Rank.UNMEASURED
    for doubt, count in doubts.most_common():
        words, step = _DOUBTS[doubt]
        verbs = {"is": "is", "has": "has"} if count == 1 else {"is": "are", "has": "have"}
        reason = f"{counted(count, 'labelled row')} {words.format_map(verbs)}"
        yield Shortfall(rank, report.field, reason, step, f"{reason}. The gates count such a row as a mistake.")


def lack_of_labels(report: OutputReport, found: Agreement) -> Shortfall | None:
    rows = "row" if report.lead == "all" else f"{report.lead} row"
    if found.n < FEWEST_LABELS:
        few = f"only {counted(found.n, rows)}" if found.n else f"no {rows}"
        tuned = "the prompt was tuned, and " if report.is_tuned and report.lead == "test" else ""
        reason = f"{tuned}{few} {'have' if found.n > 1 else 'has'} both a label and a verdict"
    elif len(found.labels) == 1:
        reason = f"every labelled {rows} has the label {quoted(next(iter(found.labels)), 30)}"
    elif (verdict := _never_labelled(report)) is not None:
        reason = f"no {rows} that it judged {quoted(verdict, 30)} is labelled"
    else:
        return None
    return Shortfall(Rank.TOO_FEW_LABELS, report.field, reason, _label_more(report, found, None))


def _never_labelled(report: OutputReport) -> Any:
    output = report.labelling.output_in(report.run)
    by_verdict = (reading.rows for reading in report.readings[report.lead] if reading.picked == "verdict")
    return next((unlabelled_verdict(rows, output, report.passing) for rows in by_verdict), None)


def barely_better(report: OutputReport) -> Shortfall:
    reason = f"it is barely better than guessing{on_the_rows(report)}"
    return Shortfall(Rank.GUESSING, report.field, reason, _read(report, "wrong"))


def guessing(report: OutputReport, found: Agreement) -> Shortfall:
    if found.finding == "guessing":
        reason = f"it is no better than guessing{on_the_rows(report)}"
        return Shortfall(Rank.GUESSING, report.field, reason, _read(report, "wrong"))
    reason = f"it is not clearly better than guessing{on_the_rows(report)}"
    return Shortfall(Rank.IN_DOUBT, report.field, reason, _label_more(report, found, found.more_to_settle))


def far_from_the_labels(report: OutputReport) -> Shortfall | None:
    """Name what is wrong with a judge of numbers, where no gate has a figure for that."""
    reason = {"offset": "its scores are on another level than the labels", "often wrong": "it ranks the rows poorly"}
    if not report.leading.scale or (finding := report.leading.finding) not in reason:
        return None
    return Shortfall(Rank.BELOW_A_GATE, report.field, reason[finding], _read(report, "wrong"))


def undefined(report: OutputReport, found: Agreement, figure: str, limit: float) -> Shortfall:
    detail = f"{_subject(report, found, figure)} is undefined, so it can't be shown to reach {limit:g}."
    if figure in ("caught", "false_alarms") and not report.passing:
        step = NextStep("choose pass", "Say which value passes (--pass).")
        return Shortfall(Rank.NO_FIGURE, report.field, "no value is set as passing", step, f"{detail} {step.text}")
    if figure == "kappa" and found.scale and not found.scale.has_steps:
        step = NextStep("set gates", "Gate on another figure.")
        return Shortfall(Rank.NO_FIGURE, report.field, "a free number has no kappa", step, detail)
    reason = f"no row{on_the_rows(report)} is labelled as {'passing' if figure == 'false_alarms' else 'failing'}"
    return Shortfall(Rank.TOO_FEW_LABELS, report.field, reason, _label_more(report, found, None), detail)


def not_reached(report: OutputReport, found: Agreement, name: str, figure: Statistic, limit: float) -> Shortfall:
    side = "below" if figure.value < limit else "above"
    detail = f"{_subject(report, found, name)} is {figure.value:.4g}, {side} {limit:g}."
    mistake: Mistake = "wrong"
    if name == "caught":
        mistake, reason = "missed", f"it misses {_so_many(1 - figure.value, 1 - limit, 'failure')}"
    elif name == "false_alarms":
        mistake, reason = "false alarms", f"it fails {_so_many(figure.value, limit, 'good row')}"
    elif name == "accuracy":
        reason = f"it is wrong on {_so_many(1 - figure.value, 1 - limit, 'row')}"
    else:
        reason = "it disagrees with the labels too often"
    return Shortfall(Rank.BELOW_A_GATE, report.field, reason + on_the_rows(report), _read(report, mistake), detail)


def in_doubt(report: OutputReport, found: Agreement, name: str, figure: Statistic, advice: Advice | None) -> Shortfall:
    ends = f"{decimal(figure.low)} to {decimal(figure.high)}"
    detail = f"{_subject(report, found, name)} may be anywhere from {ends}. Too few labels to be sure of it."
    unsure = {"caught": "failures caught", "false_alarms": "false alarms"}.get(name, name)
    reason = f"there are too few labels{on_the_rows(report)} to be sure of the {unsure}"
    return Shortfall(Rank.IN_DOUBT, report.field, reason, _label_more(report, found, advice), detail)


def how_picked(report: OutputReport, picked: Picked, first: Shortfall) -> Shortfall:
    step = NextStep("say how picked", "Say how they were picked (--picked).")
    reason = f"if the labelled rows were picked {sentences.PICKED[picked]}, {first.reason}"
    return Shortfall(Rank.HOW_PICKED, report.field, reason, step)


def _subject(report: OutputReport, found: Agreement, figure: str) -> str:
    subjects = {"caught": "The share of failures caught", "false_alarms": "The share of false alarms"}
    title = subjects.get(figure) or sentences.TITLES[sentences.name_in(found, figure)]
    return title + ("" if report.lead == "all" else on_the_rows(report))


def _so_many(share: float, allowed: float, noun: str) -> str:
    """Give a share as so many in 10, or in 100 where that would round it to what is allowed, or to all."""
    if share == 1:
        return f"every {noun}"
    if round(10 * allowed, 6) < round(10 * share) < 10:
        return f"{counted(round(10 * share), noun)} in 10"
    return f"{counted(min(max(round(100 * share), math.floor(round(100 * allowed, 6)) + 1), 99), noun)} in 100"


def _read(report: OutputReport, mistake: Mistake) -> NextStep:
    """Point to the development rows with that mistake. A test row, once read, is no longer held out."""
    if rows := report.matched.on("development").count(RowFilter(mistake).keeps(report)):
        return _READING[mistake]._replace(text=_READING[mistake].text.format(counted(rows, "development row")))
    if report.matched.on("development").apart["unlabelled"]:
        return NextStep("label development rows", "Label development rows, to find such mistakes.")
    return NextStep("add rows", "Add and label new rows, to find such mistakes.")


def _label_more(report: OutputReport, found: Agreement, advice: Advice | None) -> NextStep:
    text = sentences.label_more(found, report.lead, advice.more if advice else None)
    return NextStep("label" if found.unlabelled else "add rows", text)
