"""A first spec from a sentence and a dataset's column names. The model supplies the words; code builds the spec."""

from collections.abc import Sequence

from core.errors import WorkbenchError
from core.jsontext import listed, quoted
from core.rows.mapping import find_column
from core.spec.check import require_runnable
from core.spec.choices import parse_choices
from core.spec.model import CustomJudgeSpec, InputFieldSpec, Message, OutputField
from core.template.rewrite import literal, variable_name
from core.trust.job import Asker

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


def draft_spec(goal: str, columns: Sequence[str], asker: Asker) -> tuple[CustomJudgeSpec, dict[str, str]]:
    """The checked spec, and each variable's column. Only the columns' names are sent, never a row."""
    if not goal.strip() or not columns:
        raise WorkbenchError("Say in a sentence what to judge, and choose a dataset first.")
    (result,) = asker.score(_DRAFTER, [{"goal": goal, "columns": list(columns)}])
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
            Message(role="system", content=literal(str(result.outputs["instructions"]))),
            Message(role="user", content="\n\n".join(f"<{name}>\n{{{{ {name} }}}}\n</{name}>" for name in sources)),
        ],
        inputs={name: InputFieldSpec(required=True) for name in sources},
        output_fields={
            "reasoning": OutputField(type="string", description="Apply the rubric in a few sentences."),
            "label": OutputField(type="string", choices=choices),
        },
    )
    require_runnable(spec)
    return spec, sources
