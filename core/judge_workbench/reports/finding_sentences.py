"""Says in words what several judges find."""

from collections.abc import Iterator, Sequence

from ..jobs.estimate import Estimate
from ..jsontext import counted, listed, quoted
from ..stats.text import percent, percent_range
from .measures import Measure, Rate
from .request import PlannedRun, ReportedJudge, ReportRequest
from .slicing import Slicing

METHOD = (
    "Each range is a 95% interval. A corrected rate allows for the mistakes that the judge makes on its own labelled "
    "rows, and takes it to err alike on these. A row with an error is left out of an output's rate, and never passes "
    "them all. A difference is clear only after allowing for how many were looked at."
)
_MOST_DIFFERENCES = 5
_NOT_CORRECTED = {
    "too few labels": "it has too few labels",
    "no better than chance": "it is not clearly better than chance on its labelled rows",
    "out of range": "its measured mistakes can't explain that rate, so these rows differ from its labelled ones",
}


def work(request: ReportRequest, estimate: Estimate) -> str:
    """Say what is left to do, and what it will take."""
    rows = counted(min(request.dataset.count, request.limit or request.dataset.count), "row")
    if not (runs := request.runs_to_make()):
        return f"The {rows} {'has' if request.dataset.count == 1 else 'have'} been judged already."
    own = dict.fromkeys(run.rows.dataset.name for run in runs if run.rows.dataset.id != request.dataset.id)
    measuring = f", with the labelled rows of {listed(own)}" if own else ""
    return f"{rows} and {counted(len(request.judges), 'judge')}{measuring}: {estimate}."


def why_to_run(runs: Sequence[PlannedRun]) -> str:
    if unjudged := dict.fromkeys(run.judge.name for run in runs if not run.newest):
        return f"{', '.join(unjudged)} {'has' if len(unjudged) == 1 else 'have'} rows to judge. You see the cost first."
    if changed := dict.fromkeys(run.rows.dataset.name for run in runs if not run.is_current):
        return f"The rows of {listed(changed)} have changed. Those that were judged before cost nothing."
    return "Some rows got an error. Only those are asked again."


def verdict(measures: Sequence[Measure], rows: int) -> str:
    """Give the share that passes, which is the last of the measures, and the output that fails most."""
    *outputs, whole = measures
    if not (found := whole.rate.pass_rate):
        waiting = [measure.title for measure in outputs or [whole] if measure.rate.counts["missing"]]
        return f"The rows are still to be judged by {', '.join(waiting)}." if waiting else "Every row got an error."
    which = "every judge" if outputs else whole.title
    sentences = [f"{percent(found.value)} of {counted(found.n, 'row')} pass {which}."]
    if (taken := whole.rate.counts.total()) < rows:
        sentences.append(f"That looks at only the first {taken:,} of {rows:,}.")
    if failing := [measure for measure in outputs if measure.rate.counts["fail"]]:
        sentences.append(f"They fail {min(failing, key=_likeliest).title} most often.")
    if doubted := [measure.title for measure in outputs or [whole] if measure.is_doubted]:
        sentences.append(f"But your labels leave {' and '.join(doubted)} in doubt.")
    if missing := whole.rate.counts["missing"]:
        sentences.append(f"{missing:,} more {'is' if missing == 1 else 'are'} still to be judged.")
    if errors := sum(measure.rate.counts["error"] for measure in outputs or [whole]):
        sentences.append(f"There {'was' if errors == 1 else 'were'} {counted(errors, 'error')}.")
    return " ".join(sentences)


def _likeliest(measure: Measure) -> float:
    figure = measure.rate.true_rate or measure.rate.pass_rate
    return figure.value if figure else 0


def judged(found: Rate) -> str:
    """Give a rate, and count the rows that it leaves out."""
    errors, missing = found.counts.total() - found.n - found.counts["missing"], found.counts["missing"]
    left = [counted(errors, "error") * bool(errors), f"{missing:,} not judged" * bool(missing)]
    return ", ".join(filter(None, [percent_range(found.pass_rate) if found.pass_rate else "no verdicts", *left]))


def corrected(found: Rate) -> str:
    return percent_range(found.true_rate) if found.true_rate else ""


def rate(found: Rate) -> str:
    return judged(found) + (f"; corrected, {corrected(found)}" if found.true_rate else "")


def in_a_slice(found: Rate) -> str:
    marks = {"lower": " ▼", "higher": " ▲", None: ""}
    return percent(found.pass_rate.value) + marks[found.differs] if found.pass_rate else "none"


def doubt(measure: Measure) -> str:
    """Say what is wrong with an output's judge, and why its rate is not corrected, or else nothing."""
    assert measure.output
    trust, withheld = measure.output.trust, measure.rate.corrected
    verb = "" if trust.standing == "misses its gates" else "is "
    parts = [f"{measure.title} {verb}{trust.standing}. {trust.reason}"] if trust.reason else []
    if trust.measured and measure.rate.n and isinstance(withheld, str):
        whose = "Its rate" if parts else f"The rate of {measure.title}"
        parts.append(f"{whose} is not corrected: {_NOT_CORRECTED[withheld]}.")
    return " ".join(parts)


def left_out(judges: Sequence[ReportedJudge]) -> list[str]:
    return [
        f"{one.name}: nothing here covers {listed(one.left_out)}, for which no value is set as passing."
        for one in judges
        if one.left_out
    ]


def differences(measures: Sequence[Measure], slicing: Slicing) -> list[str]:
    """Give a sentence for each slice that stands out, with the lower ones first."""
    found = []
    for direction, often in (("lower", "less"), ("higher", "more")):
        for name in measures[0].by:
            rates = [(one, one.by[name].pass_rate) for one in measures if one.by[name].differs == direction]
            told = [
                f"{one.title if one.output else 'all together'} ({percent(share.value)})"
                for one, share in rates
                if share
            ]
            if told:
                title = slicing.title_of(name) if slicing.period else quoted(slicing.title_of(name), 60)
                title = f"the {title}" if slicing.period == "week" and name else title
                found.append(f"On {' and '.join(told)}, {title} passes clearly {often} often than the rest.")
    if not any(measure.rate.n for measure in measures):
        return []
    if len(found) > _MOST_DIFFERENCES:
        return [*found[: _MOST_DIFFERENCES - 1], f"{len(found) - _MOST_DIFFERENCES + 1} more differ clearly."]
    return found or [f"No {slicing.period or slicing.column} differs clearly from the rest."]


def missed_gates(measure: Measure, rows: int, least: float) -> Iterator[str]:
    """Yield why an output misses the least pass rate. A row with no verdict counts as one that fails."""
    assert measure.output
    found, lacking = measure.rate, rows - measure.rate.n
    if (value := round(_likeliest(measure) * found.n / rows, 12)) < least:
        which = "corrected pass rate" if found.true_rate else "pass rate"
        counting = f", with {counted(lacking, 'row')} that got no verdict counted as failing" if lacking else ""
        yield f"{measure.title}: The {which} is {value:.4g}{counting}, below {least:g}."
    elif lacking:
        yield f"{measure.title}: {counted(lacking, 'row')} got no verdict. A gate is met only when every row has one."
    if flaw := measure.output.trust.flaw or _unexplained(measure):
        yield f"{measure.title}: The true pass rate can't be known: {flaw}."


def _unexplained(measure: Measure) -> str:
    """Say so if the judge passes fewer rows than it would if every one were bad."""
    measured, found = measure.output and measure.output.trust.measured, measure.rate
    caught = measured.leading.caught if measured and found.corrected == "out of range" else None
    is_low = caught and found.pass_rate and found.pass_rate.value < 1 - caught.value
    return "the judge passes fewer of these rows than of those labelled as failing" if is_low else ""
