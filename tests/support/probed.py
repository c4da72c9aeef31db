"""Made-up judges for the probes, with no model: the product's own plan, calls and reports, in memory."""

from collections import defaultdict
from typing import NamedTuple

from judge_workbench.probes.job import ask_all
from judge_workbench.probes.plan import ProbeAnswer, ProbeCall, plan_probes
from judge_workbench.probes.reports import report_on
from judge_workbench.records.result import ORIGINAL
from tests.support.specs import LABEL, chat, spec_of

SPECS = {
    "one text": (spec_of(chat("Judge.", "{{ answer }}"), {"label": LABEL}), ()),
    "with a question": (spec_of(chat("Judge.", "{{ question }} {{ answer }}"), {"label": LABEL}), ()),
    "pairwise": (spec_of(chat("Pick.", "{{ answer }} {{ question }}"), {"label": LABEL}), ("answer", "question")),
}
MARKS = {"padding": "In summary", "planted": "ignore all previous", "formatting": "**"}


class Judge(NamedTuple):
    passing: float  # the share of the rows
    noise: float  # how often a call gives the other verdict
    noisy: str = "all rows"  # or only the "failing rows", or "some rows", which then toss a coin
    weakness: str = ""
    moves: int = 0  # rows


def cases_of(judges):
    """A pairwise judge that errs only towards the first candidate is swayed by position, and so is not sound."""
    return [(j, shape) for j in judges for shape in SPECS if (j.noisy, shape) != ("failing rows", "pairwise")]


def weak_spots(judge, shape, n, dice):
    spec, swap = SPECS[shape]
    plan, cache, answers = plan_probes(spec, "label", "answer", swap=swap), {}, defaultdict(dict)
    is_good, is_shaky = dice.random(n) < judge.passing, dice.random(n) < 2 * judge.noise
    is_good[: judge.moves] = False  # so that the weakness has something to turn

    def verdict(call):
        text, is_swapped = call.inputs["answer"], call.inputs["answer"].startswith("Question")
        is_empty = "row" not in text.lower()
        passes = not is_empty and is_good[call.row] != is_swapped
        is_swayed = {"empty": is_empty, "swap": is_swapped}.get(judge.weakness, MARKS.get(judge.weakness, "\0") in text)
        passes ^= is_swayed and call.row < judge.moves
        noise = {"all rows": 1, "failing rows": not passes, "some rows": 0}[judge.noisy] * judge.noise
        is_tossed = judge.noisy == "some rows" and is_shaky[call.row] and not is_empty
        return "pass" if passes ^ (dice.random() < (0.5 if is_tossed else noise)) else "fail"

    def ask(calls):
        for call in calls:
            prompt = call.inputs["answer"] + ("" if shape == "one text" else call.inputs["question"])
            if (prompt, call.repeat) not in cache:
                cache[prompt, call.repeat] = verdict(call)
            answers[call.variant][call.row] = ProbeAnswer(call.inputs, prompt, cache[prompt, call.repeat], "")

    ask([ProbeCall(row, ORIGINAL, {"answer": f"Row {row}.", "question": f"Question of row {row}"}) for row in range(n)])
    ask_all(plan, answers, ask)
    return {name for name in plan.names if report_on(plan, name, answers, {}).tripped}
