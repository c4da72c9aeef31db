"""Says what a judge's agreement with its labels comes to. The failures that it catches come first."""

from typing import Any

from ..jsontext import counted, quoted
from ..spec.passing import Passing
from ..spec.setup import Picked, Side
from ..stats import agreement
from ..stats.intervals import Share, Statistic
from ..stats.pass_rate import Withheld
from ..stats.sample import Sample
from ..stats.summary import FEWEST_LABELS, STRONG, USEFUL_WIDTH, Agreement, Finding
from ..stats.text import count_of, decimal, percent, percent_range, shown, would_settle

TITLES = {
    "caught": "Failures caught",
    "false_alarms": "False alarms",
    "accuracy": "Accuracy",
    "baseline": "Always guessing the majority",
    "kappa": "Cohen's kappa",
    "mae": "Mean absolute error",
    "offset": "Offset from the labels",
    "spearman": "Spearman's correlation",
    "weighted_kappa": "Weighted kappa",
}
PICKED: dict[Picked, str] = {"random": "at random", "verdict": "by their verdicts"}
_USEFUL_LABELS = 50
_ON_CLASSES: dict[Finding, str] = {
    "guessing": ", which is no better than guessing: {guess}.",
    "may be guessing": ", where {guess}. These labels can't show yet that it beats guessing, with kappa above 0.",
    "below the majority": ". Its verdicts do follow the labels somewhat, but {guess}.",
    "often wrong": ", where {guess}. It follows the labels better than guessing would, but often disagrees.",
    "may be strong": ", where {guess}. These labels can't show yet whether it is strong, with kappa above {strong}.",
    "misses failures": ", where {guess}. It still lets many failures through.",
    "strong": ", and agrees strongly with the labels: {guess}.",
}
_ON_NUMBERS: dict[Finding, str] = {
    "guessing": ", and ranks them no better than guessing.",
    "may be guessing": ", and these labels can't show that it ranks rows better than guessing.",
    "often wrong": ", and ranks them better than guessing, though not reliably as the labels do.",
    "may be strong": ", and ranks them well. These labels can't show yet whether the correlation is above {strong}.",
    "misses failures": ". It ranks them well, but lets many failures through.",
    "offset": ". It puts them in a similar order, but on another level.",
    "strong": ", and ranks them much as the labels do.",
}
_WITHHELD: dict[Withheld, str] = {
    "too few labels": f"To correct that for its errors, label at least {FEWEST_LABELS} rows, passing and failing ones.",
    "no better than chance": (
        "The true rate is withheld: on the labelled rows, the judge is not clearly better than chance."
    ),
    "out of range": (
        "The true rate is withheld: the errors measured on the labelled rows can't explain that rate. "
        "The two sets of rows probably differ in kind."
    ),
}


def summary(found: Agreement, side: Side = "all") -> str:
    if not found.n:
        return "No row has both a label and a verdict, so there is nothing to compare."
    if found.finding == "too few labels":
        return f"Too few labels to tell: only {counted(found.n, 'row')} can be compared. {label_more(found, side)}"
    return " ".join(filter(None, [mistakes(found), _overall(found), _offset(found), _what_would_settle(found, side)]))


def label_more(found: Agreement, side: Side, wanted: int | None = None) -> str:
    """Ask for more labels, but never for more than there are rows. By default, ask for enough to be useful."""
    wanted, rows = wanted or max(_USEFUL_LABELS - found.n, FEWEST_LABELS), "row" if side == "all" else f"{side} row"
    if wanted <= found.unlabelled:
        return f"Label about {counted(wanted, f'more {rows}')}."
    return (
        f"Label the {counted(found.unlabelled, f'other {rows}')}."
        if found.unlabelled
        else "Add more rows, and label them."
    )


def mistakes(found: Agreement) -> str:
    """Describe the judge's mistakes. With no passing value, the class that it finds least stands in for failures."""
    if found.cells.is_weighted and found.caught and found.false_alarms:
        return (
            f"With the labels weighed by how they were picked, the judge catches {percent_range(found.caught)} of the "
            f"failures, and fails {percent_range(found.false_alarms)} of the passing rows."
        )
    if caught := found.caught:
        opening = f"The judge catches {caught.count:,} of {counted(caught.n, 'failure')}, or {percent_range(caught)}"
        return f"{opening}, with {_false_alarms(found.false_alarms)}." if found.false_alarms else f"{opening}."
    if found.false_alarms:
        return f"No row is labelled as failing. The judge raises {_false_alarms(found.false_alarms)}."
    recalls = {value: figures.recall for value, figures in found.classes.items() if figures.recall}
    if len(recalls) < 2:
        return ""
    value, recall = min(recalls.items(), key=lambda entry: (entry[1].value, entry[1].n))
    if recall.is_weighted:
        return f"The judge finds {percent_range(recall)} of the rows labelled {quoted(value)}."
    return f"The judge finds {count_of(recall)} rows labelled {quoted(value)}, or {percent_range(recall)}."


def _false_alarms(alarms: Share) -> str:
    return f"{counted(alarms.count, 'false alarm')} on {counted(alarms.n, 'passing row')}, or {percent_range(alarms)}"


def _overall(found: Agreement) -> str:
    majority, judge = agreement.majority(found.cells), "It" if mistakes(found) else "The judge"
    if found.finding == "one class":
        return (
            f"Every label is {quoted(majority)}, so with only one class a good judge can't be told from one that "
            "always says so. Label some rows of another kind."
        )
    if error := found.figures.get("mae"):
        opening = f"{judge} is off by {decimal(error.value)} on average over {found.n:,} labelled rows"
        return opening + _ON_NUMBERS[found.finding].format(strong=STRONG)
    baseline = found.figures["baseline"]
    assert found.accuracy and baseline
    guess = f"always saying {quoted(majority)} would score {percent(baseline.value)}"
    opening = f"{judge} is {percent(found.accuracy.value)} accurate on {found.n:,} labelled rows"
    return opening + _ON_CLASSES[found.finding].format(guess=guess, strong=STRONG)


def _offset(found: Agreement) -> str:
    if not (offset := found.clear_offset):
        return ""
    side = "high" if offset.value > 0 else "low"
    return f"It has an offset: its scores are {decimal(abs(offset.value))} too {side} on average."


def _what_would_settle(found: Agreement, side: Side) -> str:
    if found.finding in ("may be guessing", "may be strong"):
        return would_settle(found.more_to_settle, labels_on(side), found.unlabelled)
    is_poor = found.finding in ("guessing", "below the majority")
    if not is_poor and (more := found.more_to_know_caught) and more <= found.unlabelled:
        within = f"to within {50 * USEFUL_WIDTH:.0f} points"
        return f"About {more:,} more {labels_on(side)} would give the share caught {within}."
    return ""


def labels_on(side: Side) -> str:
    return "labels" if side == "all" else f"{side} labels"


def name_in(found: Agreement, figure: str) -> str:
    """Return the name that a gate's figure has for this kind of output. A scale's kappa is weighted."""
    return "weighted_kappa" if figure == "kappa" and found.scale else figure


def figure_lines(found: Agreement) -> dict[str, str]:
    """Return each figure by its title, in the order to read them in."""
    shares = {"caught": found.caught, "false_alarms": found.false_alarms} if found.passes else {}
    titles = TITLES | ({"accuracy": "Accuracy, as exact matches"} if found.scale else {})
    return {titles[name]: shown(figure) for name, figure in (shares | found.figures).items()}


def brief(found: Agreement) -> str:
    """Give the main figures in a line, to set beside those of other rows."""
    if found.n < FEWEST_LABELS:
        return "too few labels to tell"
    shares = {"caught": found.caught, "false alarms": found.false_alarms}
    parts = [f"{title} {_counted_share(share)}" for title, share in shares.items() if share]
    if found.scale:
        parts += [f"off by {shown(found.figures['mae'])}", f"rank correlation {shown(found.figures['spearman'])}"]
    elif found.accuracy:
        parts += [f"accuracy {percent_range(found.accuracy)}", f"kappa {shown(found.kappa)}"]
    return "; ".join(parts)


def _counted_share(share: Share) -> str:
    return percent_range(share) if share.is_weighted else f"{count_of(share)}, or {percent_range(share)}"


def without_a_verdict(labelled: int, failing: int) -> str:
    """Say how many labelled rows have no verdict, since they may be just those that the judge would get wrong."""
    if not labelled:
        return ""
    among = f", among them {counted(failing, 'failure')}" if failing else ""
    return f"These figures leave out {counted(labelled, 'labelled row')} with an error{among}."


def about_groups(rows: Sample[Any], overlooked: str | None) -> str:
    if overlooked:
        return (
            f"Many rows share their {quoted(overlooked)}, but the intervals take them for independent, and may be too "
            "narrow. Make it the dataset's group column (--group)."
        )
    if (groups := rows.group_count) == rows.n:
        return ""
    return f"The {rows.n:,} rows are in {counted(groups, 'group')}, and the intervals allow for that."


def about_passing(passing: Passing | None, *, is_set: bool) -> str:
    if passing is None:
        return "No value is set as passing (--pass), so the failures caught and the false alarms can't be counted."
    return f"A pass is {passing}" + ("." if is_set else ", going by the output's own words (--pass).")


def pass_rate(passing: Passing, raw: Share | None, corrected: Statistic | Withheld) -> str:
    if raw is None:
        return "There are no unlabelled rows whose pass rate to estimate."
    opening = f"The judge gives {passing} to {percent(raw.value)} of {counted(raw.n, 'unlabelled row')}."
    if isinstance(corrected, Statistic):
        return f"{opening} Corrected for its errors, the rate is {percent_range(corrected)}."
    return f"{opening} {_WITHHELD[corrected]}"
