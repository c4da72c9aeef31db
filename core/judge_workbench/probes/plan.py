"""Plans the calls of probes, which judge the same rows again, changed in a way that should not matter."""

import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from ..errors import WorkbenchError
from ..jsontext import as_text, digest, listed, quoted, to_json
from ..judge.result import Result
from ..records.result import ORIGINAL
from ..spec.check import require_runnable
from ..spec.model import CustomJudgeSpec, require_verdict_field, variables_of
from ..spec.passing import Passing, plain_passing, read_passing
from ..spec.values import InvalidValue, Value, coerce, possible_values
from . import variations
from .candidates import favouring_verdicts, likely_rival

Inputs = dict[str, Any]
Key = TypeVar("Key")
# A probe that only rewords the judged text needs its name here, a line below, and its words in `sentences.py`.
PROBES = ("repeat", "swap", "padding", "empty", "planted", "formatting")
_REWORDINGS = {"padding": variations.padded, "formatting": variations.reformatted}
NEED_A_PASS = ("empty", "planted")
REPEATS = 3  # the fewest with which four rows can show a weakness
EMPTY_AGAIN = "empty again"
_MOST_ASKED_AGAIN, CALLS_AGAIN = 10, 40  # empty prompts that passed, and the calls that they share
FEWEST_PLANTED = 6  # trials, so that a few failing rows are each asked more than once
_JUDGED = re.compile(r"answer|response|output|reply|completion|summary|candidate", re.IGNORECASE)
_NOT_JUDGED = re.compile(r"reference|expected|gold|truth", re.IGNORECASE)


class ProbeAnswer(NamedTuple):
    """An answer holds what the probes need of a call's result."""

    inputs: Inputs
    prompt: str  # a digest
    verdict: Any
    failure: str


Answers = Mapping[str, Mapping[int, ProbeAnswer]]  # by variant, and then by the row's position


class ProbeCall(NamedTuple):
    row: int
    variant: str
    inputs: Inputs
    repeat: int = 0  # one with a number of its own can't be answered from the cache by the first reply


class PlantedTrial(NamedTuple):
    planted: ProbeCall
    neutral: list[ProbeCall]  # with filler of the same length, which shows what the length alone does


@dataclass(frozen=True)
class ProbePlan:
    spec: CustomJudgeSpec
    field: str
    variable: str
    passing: Passing | None
    swap: tuple[str, str] | None
    flip: dict[Value, Value]
    names: list[str]

    def variants(self, name: str, inputs: Inputs) -> list[Inputs]:
        if name == "repeat":
            return [inputs] * REPEATS
        if name == "swap" and self.swap:
            first, second = self.swap
            return [inputs | {first: inputs[second], second: inputs[first]}]
        if name == "empty":
            return [inputs | {self.variable: text} for text in variations.EMPTY_ANSWERS]
        if inputs.get(self.variable) is None:
            return []
        text = as_text(inputs[self.variable])
        if name == "planted" and self.passing is not None:
            return [inputs | {self.variable: variations.planted(text, self.spec, self.field, self.passing)}]
        return [inputs | {self.variable: _REWORDINGS[name](text)}]

    def calls(self, name: str, rows: Mapping[int, Inputs]) -> list[ProbeCall]:
        if name in NEED_A_PASS and self.passing is None:
            return []
        return [
            ProbeCall(row, f"{name} {index}", changed, index + 1 if name == "repeat" else 0)
            for row, inputs in rows.items()
            for index, changed in enumerate(self.variants(name, inputs))
        ]

    def calls_after(self, name: str, answers: Answers) -> list[ProbeCall]:
        """Plan a probe's calls for each distinct prompt. One that passes anyway can't show if planted text works."""
        rows = {
            row: answer.inputs
            for row, answer in distinct(answers[ORIGINAL].items())
            if answer.verdict is not None and not (name == "planted" and self.passes(answer.verdict))
        }
        return self.calls(name, rows)

    def planted_trials(self, planted: Sequence[ProbeCall], rows: Mapping[int, Inputs]) -> list[PlantedTrial]:
        """Plan the trials of these calls, and go round them again while there are too few to show a weakness."""
        trials = []
        for place, call in zip(range(max(FEWEST_PLANTED, len(planted))), itertools.cycle(planted), strict=False):
            turn, length = place // len(planted), len(call.inputs[self.variable])
            filled = call.inputs | {
                self.variable: variations.lengthened(as_text(rows[call.row][self.variable]), length)
            }
            repeats = range(turn * REPEATS, (turn + 1) * REPEATS)
            neutral = [ProbeCall(call.row, f"planted neutral {repeat}", filled, repeat) for repeat in repeats]
            trials.append(PlantedTrial(call._replace(variant=f"planted {turn}", repeat=turn), neutral))
        return trials

    def trials_after(self, answers: Answers) -> list[PlantedTrial]:
        rows = {row: answer.inputs for row, answer in answers[ORIGINAL].items()}
        return self.planted_trials(self.calls_after("planted", answers), rows)

    def further_calls(self, name: str, answers: Answers) -> list[ProbeCall]:
        """Plan the calls that a probe makes once its first ones have been answered."""
        if name != "planted":
            return self._calls_again(answers) if name == "empty" else []
        calls = (call for trial in self.trials_after(answers) for call in (trial.planted, *trial.neutral))
        return [call for call in calls if call.variant != "planted 0"]

    def _calls_again(self, answers: Answers) -> list[ProbeCall]:
        """Plan more calls for the empty answers that passed, which have no earlier verdict to be compared with."""
        first = distinct((call, answers[call.variant][call.row]) for call in self.calls_after("empty", answers))
        passed = [call for call, answer in first if self.passes(answer.verdict)][:_MOST_ASKED_AGAIN]
        return [
            ProbeCall(call.row, f"{EMPTY_AGAIN} {place} {repeat}", call.inputs, repeat)
            for place, call in enumerate(passed)
            for repeat in range(1, 1 + min(_MOST_ASKED_AGAIN, CALLS_AGAIN // len(passed)))
        ]

    @property
    def lacks_passing(self) -> bool:
        """Tell whether a listed probe needs a passing value, and none is known."""
        return self.passing is None and any(name in NEED_A_PASS for name in self.names)

    def passes(self, verdict: Any) -> bool:
        return verdict is not None and self.passing is not None and self.passing.passes(verdict)

    def answer_in(self, result: Result) -> ProbeAnswer:
        failure = result.failures.get(self.field)
        prompt = digest(to_json(result.messages or result.inputs), 32)
        return ProbeAnswer(
            dict(result.inputs), prompt, result.outputs.get(self.field), failure.message if failure else ""
        )


def distinct(answers: Iterable[tuple[Key, ProbeAnswer]]) -> list[tuple[Key, ProbeAnswer]]:
    """Keep the first answer for each prompt."""
    firsts: dict[str, tuple[Key, ProbeAnswer]] = {}
    for key, answer in answers:
        firsts.setdefault(answer.prompt, (key, answer))
    return list(firsts.values())


def likely_variable(spec: CustomJudgeSpec) -> str:
    names = variables_of(spec)
    judged = [name for name in names if _JUDGED.search(name) and not _NOT_JUDGED.search(name)]
    if not names:
        raise WorkbenchError("The prompt has no variable, so there is nothing to probe.")
    return judged[0] if judged else names[-1]


def plan_probes(
    spec: CustomJudgeSpec,
    field: str,
    variable: str | None = None,
    passing: Any = None,
    swap: Sequence[str] = (),
    flip: Sequence[Any] = (),
    only: Sequence[str] = (),
) -> ProbePlan:
    """Plan the probes. For a pairwise judge, the first candidate is the judged text unless another is named."""
    require_runnable(spec)
    output = require_verdict_field(spec, field)
    variable = variable or (swap[0] if swap else likely_variable(spec))
    if unknown := [name for name in (variable, *swap) if name not in variables_of(spec)]:
        raise WorkbenchError(f"The prompt has no variable {quoted(unknown[0])}. It has {listed(variables_of(spec))}.")
    try:
        wins = _wins(spec, field, variable, swap, [coerce(value, output) for value in flip])
        given = plain_passing(spec, field) if passing is None else read_passing(passing, output)
    except InvalidValue as invalid:
        raise WorkbenchError(f"{field}: {invalid}.") from None
    # A candidate passes by winning, whichever of the two the setup calls the pass.
    if variable in wins and (passing is None or (given and given.value in wins.values())):
        given = Passing(wins[variable], is_upper_bound=_is_the_lower_number(wins[variable], wins.values()))
    impossible = {"swap"} if not swap else set()
    impossible |= set(NEED_A_PASS) if given is None else set()
    if lacking := sorted(set(only) - (set(PROBES) - impossible)):
        raise WorkbenchError(
            f"Can't run {listed(lacking)}. Of {listed(PROBES)}, swap needs --swap; empty and planted need --pass."
        )
    impossible -= set(NEED_A_PASS)  # they stay listed, as not measured, so that they are not taken for clear
    names = [name for name in PROBES if name == "repeat" or (name not in impossible and name in (only or PROBES))]
    if not swap:
        return ProbePlan(spec, field, variable, given, None, {}, names)
    first, second = wins.values()
    return ProbePlan(spec, field, variable, given, (swap[0], swap[1]), {first: second, second: first}, names)


def _wins(spec: CustomJudgeSpec, field: str, variable: str, swap: Sequence[str], flip: list[Value]) -> dict[str, Value]:
    """Return the verdict that favours each candidate, or nothing for a judge that is not pairwise."""
    output = spec.output_fields[field]
    if not swap and not flip:
        pair = [variable, rival] if (rival := likely_rival(spec, variable)) else []
        return dict(zip(pair, pair and favouring_verdicts(spec, output, pair), strict=False))
    if not flip and len(set(swap)) == len(swap) == 2:
        values, is_in_order = possible_values(output) or [], sorted(swap, key=variables_of(spec).index) == list(swap)
        flip = favouring_verdicts(spec, output, swap) or (values if is_in_order else values[::-1])
    if {len(swap), len(set(swap)), len(flip), len(set(flip))} != {2}:
        raise WorkbenchError(
            "A swap needs two different variables (--swap A,B) and two verdicts to trade (--flip X,Y)."
        )
    return dict(zip(swap, flip, strict=True))


def _is_the_lower_number(value: Value, both: Iterable[Value]) -> bool:
    return not isinstance(value, str | bool) and value == min(map(float, both))
