"""Adds the judges that come with the product, each with sample rows and their expected values."""

from ..spec.json_spec import spec_from_json
from ..spec.model import CustomJudgeSpec, Message, OutputField
from ..spec.spec_files import STARTER_FOLDER, read_spec_file, samples_name, starter_names
from ..store.samples import add_samples
from ..workspace import Workspace
from .document import Document
from .spec_list import create_spec

FIRST_STARTER = "faithfulness"

BLANK = CustomJudgeSpec(
    prompt_template=[Message(role="user", content="")],
    output_fields={
        "reasoning": OutputField(type="string"),
        "label": OutputField(type="string", choices=["pass", "fail"]),
    },
)


def starter_spec(starter: str) -> CustomJudgeSpec:
    return spec_from_json(read_spec_file(STARTER_FOLDER / f"{starter}.json"))


def add_starter(workspace: Workspace, starter: str, name: str, *, is_offered: bool = False) -> None:
    """Create a spec from a starter. Every copy of a starter shares its samples and their labels."""
    with workspace.transaction():
        dataset_id = workspace.dataset_id(samples_name(starter))
        if not workspace.datasets.get(dataset_id) and not workspace.shared_path(samples_name(starter)).exists():
            add_samples(workspace.datasets, workspace.labels.index, dataset_id, starter, with_rows=True)
        like = Document(label_prefix=starter, dataset_id=dataset_id)
        create_spec(workspace, name, starter_spec(starter), like, is_offered=is_offered)


def set_up(workspace: Workspace) -> None:
    """Offer the starters to a workspace that has no specs at its first start. No file is written."""
    with workspace.transaction():
        if not workspace.machine.is_set_up():
            for starter in [] if workspace.spec_names() else starter_names():
                add_starter(workspace, starter, starter, is_offered=True)
            workspace.machine.mark_set_up()
