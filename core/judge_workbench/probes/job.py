"""Runs probes as a job: stores their plan, estimates their calls, and makes them."""

import itertools
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from ..jobs.creating import find_or_create
from ..jobs.estimate import Estimate, estimate_calls, row_count
from ..jobs.runner import Call, CannotContinue, Runner
from ..models.request import ModelAccess
from ..records.dataset import Dataset
from ..records.job import Job, Plan, Task
from ..records.result import ORIGINAL
from ..rows.mapping import ColumnMapping
from ..spec.judge import Judge
from ..spec.passing import read_passing
from ..workspace import Workspace
from . import variations
from .plan import CALLS_AGAIN, FEWEST_PLANTED, REPEATS, Answers, ProbeAnswer, ProbeCall, ProbePlan


def create_probe_job(workspace: Workspace, judge: Judge, dataset: Dataset, plan: Plan, probes: ProbePlan) -> Job:
    return find_or_create(workspace, judge, dataset, plan, _task(probes, row_count(dataset, plan)))


def with_rows_that_can_move(workspace: Workspace, dataset: Dataset, plan: Plan, probes: ProbePlan) -> Plan:
    """Fill up to a quarter of a limited plan with rows that the judge's last run failed, as only those can turn."""
    if not plan.limit or plan.limit >= dataset.count or not probes.passing or "planted" not in probes.names:
        return plan
    runs = workspace.jobs.with_prompt("run", dataset.id, plan)
    if not (run := next((run for run in runs if run.is_full_run and run.plan.is_same_judge(plan)), None)):
        return plan
    verdicts = workspace.results.verdicts_by_position(run.id, ORIGINAL).items()
    failing = [at for at, said in verdicts if probes.field in said and not probes.passes(said[probes.field])]
    stored = workspace.results.at(run.id, sorted(failing)[: plan.limit // 4])
    first = itertools.islice(workspace.rows.all(dataset.id), plan.limit)
    rows = {row.id: row.position for row in (*workspace.rows.with_ids([one.row_id for one in stored]), *first)}
    return replace(plan, row_ids=sorted(list(rows)[: plan.limit], key=rows.__getitem__))


def _task(probes: ProbePlan, rows: int) -> Task:
    options = {**vars(probes), "flip": list(probes.flip.items()), "passing": probes.passing and probes.passing.stored}
    del options["spec"]
    calls = {"repeat": rows * REPEATS, "empty": rows * len(variations.EMPTY_ANSWERS) + _most_calls_again(probes)}
    calls["planted"] = max(rows, FEWEST_PLANTED) * (1 + REPEATS)
    return Task("probe", options=options, most_calls=rows + sum(calls.get(name, rows) for name in probes.names))


def _most_calls_again(probes: ProbePlan) -> int:
    return CALLS_AGAIN if "empty" in probes.names and probes.passing else 0


def probes_of(workspace: Workspace, job: Job) -> ProbePlan:
    options, spec = workspace.jobs.options(job.id), job.plan.spec
    swap, passing = tuple(options["swap"]) if options["swap"] else None, options["passing"]
    passing = None if passing is None else read_passing(passing, spec.output_fields[options["field"]])
    return ProbePlan(
        spec, options["field"], options["variable"], passing, swap, dict(options["flip"]), options["names"]
    )


def estimate_probes(
    workspace: Workspace, dataset: Dataset, plan: Plan, probes: ProbePlan, access: ModelAccess
) -> Estimate:
    """Estimate the most that the probes can take. They may take less, as rows that can't move are not sent."""
    stored = workspace.rows.with_ids(plan.row_ids) if plan.row_ids else workspace.rows.all(dataset.id)
    mapping = ColumnMapping(plan.sources)
    rows = {row.position: mapping.inputs(row.data) for row in itertools.islice(stored, plan.limit)}
    calls = [(inputs, 0) for inputs in rows.values()]
    calls += [
        (call.inputs, call.repeat) for name in probes.names if name != "planted" for call in probes.calls(name, rows)
    ]
    trials = probes.planted_trials(probes.calls("planted", rows), rows) if "planted" in probes.names else []
    calls += [(call.inputs, call.repeat) for trial in trials for call in (trial.planted, *trial.neutral)]
    again = itertools.islice(itertools.cycle(probes.calls("empty", rows)), _most_calls_again(probes))
    calls += [(call.inputs, 1) for call in again]
    return estimate_calls(workspace, plan, access, calls, len(calls))


def make_calls(runner: Runner) -> None:
    workspace, job = runner.workspace, runner.job
    probes, rows = probes_of(workspace, job), {row.position: row for row in workspace.results.rows(job.id)}
    mapping, answers = ColumnMapping(job.plan.sources), defaultdict[str, dict[int, ProbeAnswer]](dict)

    def ask(calls: list[ProbeCall]) -> None:
        asked = [Call(rows[call.row], call.variant, call.inputs, [call.repeat]) for call in calls]
        for call, result in zip(calls, runner.judge(probes.spec, asked), strict=True):
            answers[call.variant][call.row] = probes.answer_in(result)

    ask([ProbeCall(position, ORIGINAL, mapping.inputs(row.data)) for position, row in rows.items()])
    if (first := list(answers[ORIGINAL].values())) and all(answer.verdict is None for answer in first):
        raise CannotContinue(f"The judge fails on every row as it is. {first[0].failure}")
    ask_all(probes, answers, ask)


def ask_all(probes: ProbePlan, answers: Answers, ask: Callable[[list[ProbeCall]], None]) -> None:
    """Ask every probe's calls. `answers` starts with those to the unchanged rows, and `ask` adds to it."""
    for name in probes.names:
        ask(probes.calls_after(name, answers))
        if further := probes.further_calls(name, answers):
            ask(further)
