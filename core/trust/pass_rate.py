"""The true pass rate among unlabelled rows: the judge's raw rate, corrected for its measured errors."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.jsontext import counted, quoted
from core.spec.model import OutputField
from core.spec.values import Value, is_numeric, key_text, possible_values
from core.trust import intervals
from core.trust.agreement import FEWEST_LABELS
from core.trust.intervals import Statistic, percent
from core.trust.pairs import Pair

_PASSING_WORDS = ("pass", "yes", "true", "correct", "faithful", "relevant", "good", "safe", "compliant", "supported")


@dataclass(frozen=True)
class PassRate:
    passing: Value
    n: int
    raw: Statistic | None
    corrected: Statistic | None
    sentence: str


def likely_passing(output: OutputField) -> Value | None:
    """A first suggestion; reports always say which value they took as passing."""
    if is_numeric(output):
        return output.get("maximum")
    return next((v for v in possible_values(output) or [] if key_text(v).lower() in _PASSING_WORDS), None)


def passes(value: Any, passing: Value) -> bool:
    """For numbers, `passing` is a threshold."""
    return bool(value == passing if isinstance(passing, str | bool) else value >= passing)


def passing_text(passing: Value) -> str:
    return quoted(passing) if isinstance(passing, str | bool) else f"at least {key_text(passing)}"


def true_pass_rate(pairs: Sequence[Pair], unlabelled: Sequence[Any], passing: Value) -> PassRate:
    """Rogan and Gladen's correction. Its interval draws sensitivity, specificity and the raw rate together."""
    n, hits = len(unlabelled), sum(passes(verdict, passing) for verdict in unlabelled)
    raw = intervals.proportion(hits, n)
    if raw is None:
        return PassRate(passing, 0, None, None, "There are no unlabelled rows whose pass rate to estimate.")
    opening = f"The judge gives {passing_text(passing)} to {percent(raw.value)} of {counted(n, 'unlabelled row')}."
    cells = Counter((passes(pair.label, passing), passes(pair.verdict, passing)) for pair in pairs)
    good, bad = cells[True, True] + cells[True, False], cells[False, True] + cells[False, False]
    if len(pairs) < FEWEST_LABELS or not good or not bad:
        advice = f"To correct that for its errors, label at least {FEWEST_LABELS} rows, passing and failing ones."
        return PassRate(passing, n, raw, None, f"{opening} {advice}")
    draw = intervals.generator().beta
    caught, mistaken, rate = (
        draw(count + 0.5, total - count + 0.5, intervals.DRAWS)
        for count, total in ((cells[True, True], good), (cells[False, True], bad), (hits, n))
    )
    separation = cells[True, True] / good - cells[False, True] / bad
    if separation <= 0 or np.quantile(caught - mistaken, 0.025) <= 0:
        withheld = "The true rate is withheld: on the labelled rows, the judge is not clearly better than chance."
        return PassRate(passing, n, raw, None, f"{opening} {withheld}")
    value = np.clip((raw.value - cells[False, True] / bad) / separation, 0, 1)
    corrected = intervals.from_draws(value, np.clip((rate - mistaken) / (caught - mistaken), 0, 1))
    if corrected.low == corrected.high:
        withheld = "The true rate is withheld: the errors measured on the labelled rows can't explain that rate."
        return PassRate(passing, n, raw, None, f"{opening} {withheld} The two sets of rows probably differ in kind.")
    return PassRate(
        passing, n, raw, corrected, f"{opening} Corrected for its errors, the rate is {corrected.percent()}."
    )
