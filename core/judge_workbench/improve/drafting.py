"""Drafts a first spec from a sentence and a dataset's column names. The model gives the words; code builds it."""

from ..errors import WorkbenchError
from ..jobs.creating import find_or_create
from ..jobs.runner import Call, Runner
from ..jsontext import listed, quoted
from ..models.request import ModelSettings
from ..records.dataset import Dataset
from ..records.job import Job, Plan, Task
from ..records.result import NO_ROW
from ..rows.mapping import find_column
from ..spec.check import require_runnable
from ..spec.choices import parse_choices
from ..spec.judge import Judge
from ..spec.model import CustomJudgeSpec, InputFieldSpec, Message, OutputField
from ..template.rewrite import as_template_text, variable_name
from ..workspace import Workspace

_DRAFTER = CustomJudgeSpec(
    prompt_template=[
        Message(
            role="system",
            content=(
                "You design an LLM judge that grades the rows of a table on one thing. Choose the columns that it "
                "must read; never one that holds an id, or a label or rating that gives the answer away."
            ),
        ),
        Message(role="user", content="What to judge: {{ goal }}\nThe table's columns: {{ columns }}"),
    ],
    output_fields={
        "columns": OutputField(type="string", description="The columns to read, separated by commas."),
        "choices": OutputField(type="string", description="Two to five short verdicts, separated by commas."),
        "instructions": OutputField(
            type="string",
            description="The judge's rubric: its task, when each verdict applies, and how to settle borderline cases.",
        ),
    },
)


def create_draft_job(workspace: Workspace, judge: Judge, dataset: Dataset, settings: ModelSettings, goal: str) -> Job:
    """Create a job that drafts a spec. It sends the goal and the columns' names, never a row."""
    if not goal.strip() or not dataset.sources:
        raise WorkbenchError("Say in a sentence what to judge, and choose a dataset first.")
    task = Task("draft", options={"goal": goal, "columns": dataset.sources}, most_calls=1)
    return find_or_create(workspace, judge, dataset, Plan(_DRAFTER, settings, {}, row_ids=[]), task)


def make_call(runner: Runner) -> None:
    runner.judge(_DRAFTER, [Call(NO_ROW, "draft", runner.workspace.jobs.options(runner.job.id))])


def drafted_spec(workspace: Workspace, job: Job) -> tuple[CustomJudgeSpec, dict[str, str]]:
    """Return the checked spec of a finished job, with the column that each of its variables reads."""
    (stored,) = workspace.results.all(job.id)
    result, columns = stored.result, stored.result.inputs["columns"]
    if result.error:
        raise WorkbenchError(f"The model gave no usable draft. {result.error.message}")
    named, choices = (parse_choices(str(result.outputs[name]).strip()) for name in ("columns", "choices"))
    if not named or (unknown := [name for name in named if not find_column(name, columns)]):
        wanted = listed(unknown) if named else "nothing"
        raise WorkbenchError(
            f"The draft reads {wanted}, which the dataset doesn't have. Try again, or a stronger model."
        )
    if len(choices) < 2:
        raise WorkbenchError(f"The draft's verdicts are {quoted(choices)}; a judge needs two. Try a stronger model.")
    sources = {variable_name(name).lower(): str(find_column(name, columns)) for name in named}
    spec = CustomJudgeSpec(
        prompt_template=[
            Message(role="system", content=as_template_text(str(result.outputs["instructions"]))),
            Message(role="user", content="\n\n".join(f"<{name}>\n{{{{ {name} }}}}\n</{name}>" for name in sources)),
        ],
        inputs={name: InputFieldSpec(required=True) for name in sources},
        output_fields={
            "reasoning": OutputField(type="string", description="Apply the rubric in a few sentences."),
            "label": OutputField(type="string", choices=choices),
        },
    )
    require_runnable(spec)
    return (spec, sources)
