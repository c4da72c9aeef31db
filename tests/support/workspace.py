"""Short ways to fill a workspace and to read it back."""

import json
import subprocess
from dataclasses import replace

from judge_workbench import starting
from judge_workbench.datasets.importing import RowImport, import_rows
from judge_workbench.drafts.draft import Draft, identified
from judge_workbench.drafts.spec_list import create_spec
from judge_workbench.evaluation.card.page import judge_card
from judge_workbench.evaluation.report import evaluate_run
from judge_workbench.jobs.creating import find_or_create
from judge_workbench.labels.output_labels import OutputLabels
from judge_workbench.labels.questions import Questionnaire
from judge_workbench.labels.queue import QueuedRows, rows_in_queue
from judge_workbench.models.request import Limits, ModelAccess, ModelSettings
from judge_workbench.records.job import Plan
from judge_workbench.rows.source import Source
from judge_workbench.rows.table import read_table
from judge_workbench.spec.judge import Judge
from tests.support.specs import SIMPLE, numbered_rows


def json_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def table_of(rows):
    return read_table(Source.from_bytes("rows.jsonl", json_lines(rows).encode()))


def store_rows(workspace, rows, name="rows", **columns):
    return import_rows(workspace, RowImport(table_of(rows), name, **columns)).dataset


def split(workspace, dataset, held_out=()):
    """Makes test rows of just those at these positions."""
    records = [record._replace(held_out=record.position in held_out) for record in workspace.rows.records(dataset.id)]
    workspace.rows.put_records(dataset.id, records, dataset.count)
    return workspace.datasets.require(dataset.id)


def spec_on(workspace, name, spec, dataset):
    """A saved spec whose setup names that dataset."""
    create_spec(workspace, name, spec)
    draft = Draft(workspace, name)
    draft.use_dataset(dataset.id)
    draft.save()
    return draft


def judge_named(workspace, name, spec=None):
    """Under the identity that the workspace has for that name, if any."""
    return identified(workspace, Judge(spec or Draft(workspace, name).spec, name=name))


def card_of_run(workspace, draft, run):
    return judge_card(evaluate_run(workspace, draft.judge, run))


def run_on(workspace, provider, dataset, name="mine", spec=SIMPLE, **choices):
    """Made, and not yet started."""
    plan = Plan(spec, ModelSettings("server/judge", provider.url), {"answer": "answer"}, **choices)
    return find_or_create(workspace, judge_named(workspace, name, spec), dataset, plan)


def stored_run(workspace, provider, count):
    return run_on(workspace, provider, store_rows(workspace, numbered_rows(count)))


def run_to_the_end(workspace, job, **limits):
    starting.start(workspace, job, ModelAccess(job.plan.settings, Limits(**limits))).result()
    return workspace.jobs.get(job.id)


def labels_of(workspace, name, output="label", dataset=None):
    draft = Draft(workspace, name)
    return OutputLabels(workspace, draft, dataset or draft.dataset, output)


def report_data(workspace, run, labelling):
    """As the Results page has it."""
    return evaluate_run(workspace, labelling.judge, run).to_dict()["fields"][labelling.field]


def rows_of(labels):
    return list(labels.workspace.rows.all(labels.dataset.id))


def undated(label):
    """All of a label but its line's times, which an undo renews. The time that others know it by is kept."""
    return replace(label, at=label.mark, noted="", restores="", format=2)


def values_of(labels):
    """What each row's labels come to: a value, or else why they have none."""
    readings = map(labels.reading, rows_of(labels))
    return [reading.status if reading.value is None else reading.value for reading in readings]


def git(folder, *arguments):
    identity = ["-c", "user.name=tester", "-c", "user.email=tester@example.invalid", "-c", "commit.gpgsign=false"]
    done = subprocess.run(["git", *identity, *map(str, arguments)], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def commit(folder):
    if not (folder / ".git").exists():
        git(folder, "init", "-q", "-b", "main")
    git(folder, "add", "-A")
    git(folder, "commit", "-q", "--allow-empty", "-m", "Work")


def edit_spec(draft, edit, typing_in=None):
    draft.change(lambda document: document.edited(edit), typing_in)


def meanings_in(labelling):
    return {word: labelling.vocabulary.meaning(word) for word in labelling.words()}


def queue_of(labels, queue, by, *, with_test_rows):
    """One question's rows, and the draw of each."""
    asked = Questionnaire(labels.workspace, labels.dataset, [labels])
    row_ids, draws = rows_in_queue(asked, queue, by, with_test_rows=with_test_rows)
    return QueuedRows(row_ids, draws[0] if draws else {})
