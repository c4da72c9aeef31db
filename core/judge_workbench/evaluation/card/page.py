"""Fills in `card.html`. The template escapes every value, and its policy lets the page load and run nothing."""

import functools
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import jinja2

from ...flag_names import without_flags
from ...jsontext import counted, printable
from ...judge.prompt import Prompt
from ...probes import sentences as probe_sentences
from ...probes.job import probes_of
from ...probes.reports import ProbeReport, outcomes_of, probe_reports
from ...records.job import Job
from ...records.label import MODEL_LABELLED
from ...spec.model import asked_fields, messages_of
from ...spec.values import key_text
from ...stats.agreement import Cell
from ...stats.summary import FEWEST_LABELS
from ...stats.text import shown
from ...workspace import Workspace
from ..bars import bars_html
from ..output_report import OutputReport
from ..report import Report
from ..tuning import TestLooks
from . import facts
from .mistakes import MistakesOfAKind, mistakes_of


class _Probes(NamedTuple):
    overall: str
    rows: int
    date: str
    reports: Mapping[str, ProbeReport]


class _Output(NamedTuple):
    report: OutputReport
    looks: TestLooks
    raters: Mapping[str, int]
    model_labelled: int
    probes: _Probes | None
    mistakes: list[MistakesOfAKind]


def judge_card(report: Report) -> str:
    """Write a report as a card. That makes no call, and counts as a look at the rows in its figures."""
    workspace, run, prompt = report.workspace, report.run, Prompt(report.run.plan.spec)
    spec = run.plan.spec
    page = template_at(Path(__file__).with_name("card.html")).render(
        name=run.spec_name,
        run=run,
        date=facts.date_of(run.created),
        fingerprint=facts.fingerprint(spec),
        outputs=[_output(report, field) for field in report.outputs],
        conclusion=report.conclusion,
        has_gates=report.judge.setup.has_gates,
        missed_gates=report.missed_gates,
        warnings=report.gate_warnings or list(filter(None, [report.unmeasured])),
        judge=facts.about_the_judge(workspace, run),
        data=facts.about_the_data(workspace, run),
        messages=messages_of(spec),
        prompt=prompt,
        asked={name: facts.field_text(spec, name, field) for name, field in asked_fields(spec).items()},
        derived={
            name: facts.field_text(spec, name, field)
            for name, field in spec.output_fields.items()
            if "transform" in field
        },
        product_version=version("judge-workbench"),
    )
    return printable(page)


def _output(whole: Report, field: str) -> _Output:
    workspace, report = whole.workspace, whole.outputs[field]
    return _Output(
        report,
        whole.look_at(field),
        {facts.rater_title(rater): count for rater, count in report.labelling.raters().most_common()},
        report.labelling.raters()[MODEL_LABELLED],
        _latest_probes(workspace, report.run, str(report.labelling.field_in(report.run))),
        mistakes_of(workspace, report),
    )


def _latest_probes(workspace: Workspace, run: Job, field: str) -> _Probes | None:
    """Return the latest probes of the very judge that was measured. Another prompt or model has other weaknesses."""
    for job in workspace.jobs.with_prompt("probe", run.dataset_id, run.plan):
        if job.finished and job.plan.is_same_judge(run.plan) and probes_of(workspace, job).field == field:
            reports = probe_reports(workspace, job)
            rows = sum(1 for _ in workspace.results.rows(job.id))
            return _Probes(probe_sentences.overall(outcomes_of(reports)), rows, facts.date_of(job.created), reports)
    return None


@functools.cache
def template_at(path: Path) -> jinja2.Template:
    """Load a page's template, which may include the card's style sheet and its rule against scripts."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([path.parent, Path(__file__).parent]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"shown": shown, "text": key_text, "counted": counted, "plain": without_flags}
    environment.globals |= {
        "Cell": Cell,
        "bars": bars_html,
        "FEWEST_LABELS": FEWEST_LABELS,
    }
    return environment.get_template(path.name)
