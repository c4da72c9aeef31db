"""The judges that come with the product, each with sample rows and their expected values."""

from pathlib import Path

from core.formats.json_spec import spec_from_json
from core.rows.source import Source
from core.rows.table import read_table
from core.spec.model import CustomJudgeSpec, Message, OutputField
from core.store.datasets import Dataset
from core.store.specs import WHOLE_WORKSPACE
from core.workspace.draft import Draft
from core.workspace.spec_files import STARTER_FOLDER, read_spec_file, starter_names
from core.workspace.workspace import Workspace

FIRST_STARTER = "faithfulness"
MODEL_LABELLED = "model-labelled"
_EXPECTED = "expected_"

BLANK = CustomJudgeSpec(
    prompt_template=[Message(role="user", content="")],
    output_fields={
        "reasoning": OutputField(type="string"),
        "label": OutputField(type="string", choices=["pass", "fail"]),
    },
)


def starter_spec(starter: str) -> CustomJudgeSpec:
    return spec_from_json(read_spec_file(STARTER_FOLDER / f"{starter}.json"))


def sample_rows(starter: str) -> Path:
    return STARTER_FOLDER / "samples" / f"{starter}.jsonl"


def add_starter(workspace: Workspace, starter: str, name: str) -> None:
    workspace.create_spec(name, starter_spec(starter))
    workspace.use_dataset(name, _samples(workspace, starter, name).id)


def set_up(workspace: Workspace) -> None:
    """Once for each workspace: the starters, if it has no specs, and sample rows for the starters it has."""
    with workspace.lock("set-up"):
        if workspace.records.preference(WHOLE_WORKSPACE, "set_up"):
            return
        present = workspace.files.names()
        for starter in starter_names():
            if not present:
                add_starter(workspace, starter, starter)
            elif starter in present and not workspace.dataset_for(starter):
                workspace.use_dataset(starter, _samples(workspace, starter, starter).id)
        workspace.records.prefer(WHOLE_WORKSPACE, "set_up", True)


def _samples(workspace: Workspace, starter: str, spec_name: str) -> Dataset:
    dataset = workspace.table_stored_once(read_table(Source.from_path(sample_rows(starter))), f"{starter} samples")
    rows = list(workspace.datasets.rows(dataset.id))
    setup = Draft(workspace, spec_name).document.setup
    for column in [column for column in dataset.columns if column.startswith(_EXPECTED)]:
        labels = [(row.id, row.data[column], "") for row in rows]
        workspace.labels.put(setup.label_set(column.removeprefix(_EXPECTED)), labels, MODEL_LABELLED)
    return dataset
