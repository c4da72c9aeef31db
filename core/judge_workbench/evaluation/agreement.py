"""Measures an output's verdicts against its labels, and gives the figures as JSON has them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ..labels.labelling import Labelling
from ..records.job import Job
from ..spec.model import OutputField
from ..spec.passing import Passing
from ..spec.setup import Picked
from ..spec.values import as_number, is_numeric, key_text, possible_values
from ..stats.agreement import Cells
from ..stats.sample import Sample
from ..stats.summary import Agreement, Scale
from ..stats.text import figure_data
from . import agreement_sentences as sentences
from .pairs import LabelledRun, Pairing
from .weighing import readings_of


def measure(cells: Cells, output: OutputField, passing: Passing | None = None, unlabelled: int = 0) -> Agreement:
    passes = passing.passes if passing else None
    if (span := span_of(output, (value for cell in cells.rows for value in cell))) is None:
        return Agreement(cells, possible_values(output) or [], None, passes, unlabelled)
    has_steps = output["type"] == "integer" or bool("transform" in output and output["transform"]["value_map"])
    return Agreement(cells, (), Scale(span, has_steps), passes, unlabelled)


class Reading(NamedTuple):
    """A reading measures the labelled rows on one assumption about how they were picked."""

    picked: Picked
    rows: Sample[Pairing]
    agreement: Agreement


def measure_rows(matched: LabelledRun, run: Job, labelling: Labelling) -> list[Reading]:
    """Measure a run's rows. Where it is in doubt how they were picked there are two readings, with the worse first."""
    output, passing = labelling.output_in(run), labelling.passing_in(run)

    def merit(reading: Reading) -> float:
        figure = reading.agreement.caught or reading.agreement.skill
        return figure.value if figure else 0

    readings = [
        Reading(picked, rows, measure(rows.mapped(lambda row: row.cell), output, passing, matched.apart["unlabelled"]))
        for picked, rows in readings_of(matched.sample(), output, passing, labelling.picked).items()
    ]
    return sorted(readings, key=merit) if len(readings) > 1 else readings


def span_of(output: OutputField, seen: Iterable[Any]) -> float | None:
    """Return the range of a numeric output. Where it has no bound, the values that were seen stand in."""
    if not is_numeric(output):
        return None
    bounds = (as_number(output.get(bound)) for bound in ("minimum", "maximum"))
    values = [float(value) for value in (*bounds, *seen) if value is not None]
    return max(values, default=0) - min(values, default=0) or 1.0


def agreement_data(found: Agreement) -> dict[str, Any]:
    caught, alarms = found.caught, found.false_alarms
    more = found.more_to_settle.more if found.more_to_settle else found.more_to_know_caught
    return {
        "n": found.n,
        "groups": found.cells.group_count,
        "weighted": found.cells.is_weighted,
        "summary": sentences.summary(found),
        "caught": figure_data(caught),
        "false_alarms": figure_data(alarms),
        "counts": found.passes
        and {
            "failing": caught.n if caught else 0,
            "caught": caught.count if caught else 0,
            "passing": alarms.n if alarms else 0,
            "false_alarms": alarms.count if alarms else 0,
        },
        **{name: figure_data(figure) for name, figure in found.figures.items()},
        "more_labels": more and min(more, found.unlabelled),
        "classes": {
            key_text(value): {
                "labelled": recall.n if recall else 0,
                "judged": precision.n if precision else 0,
                "precision": figure_data(precision),
                "recall": figure_data(recall),
            }
            for value, (precision, recall) in found.classes.items()
        },
        "confusion": [{**cell._asdict(), "count": count} for cell, count in found.confusion.items()],
    }
