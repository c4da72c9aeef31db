"""Takes a setup's file into a draft, merges two people's changes to it, and writes it."""

from typing import Any

from ..files.toml_file import TomlFile
from ..spec.model import verdict_fields
from ..spec.setup import OF_THE_DATASET, Setup
from ..spec.spec_files import setup_in
from ..workspace import Workspace
from .document import NO_DATASET, Document

_UNSET: Any = ...


def setup_to_save(workspace: Workspace, document: Document) -> Setup:
    return document.setup_to_save(workspace.datasets.name_of(document.dataset_id))


def says(workspace: Workspace, file: TomlFile, name: str, wanted: Setup) -> bool:
    """Tell whether a file comes to that setup, with what it leaves to the defaults."""
    in_file = setup_in(file, name)
    dataset = in_file.dataset and workspace.datasets.name_of(workspace.datasets.id_of(in_file.dataset))
    defaults = {
        output: {"labels": f"{name}/{output}"} for output in wanted.outputs if not in_file.output(output).labels
    }
    return in_file.changed({"dataset": dataset or in_file.dataset, "outputs": defaults}) == wanted


def write_setup(workspace: Workspace, name: str, setup: Setup) -> str:
    """Write the setup, unless its file says that already, and return the file's text."""
    if says(workspace, file := workspace.files.setup_file(name), name, setup):
        return file.text
    workspace.files.write_setup(name, text := file.with_table(setup.to_table()) or "\n")
    return text


def with_file(workspace: Workspace, document: Document, name: str, file: TomlFile) -> Document:
    """Give the document the file's setup. What a file can't hold, such as other datasets' columns, stays."""
    setup, tables = setup_in(file, name), document.setup_tables
    common, dataset_id = setup.to_table(), workspace.dataset_id(setup.dataset) if setup.dataset else None
    own = tables["datasets"].setdefault(str(dataset_id or NO_DATASET), {})
    examples = own.get("examples", {}) | setup.examples
    own |= {key: common.pop(key, None) for key in OF_THE_DATASET} | {"examples": examples}
    outputs = {output: {"labels": one.labels} for output, one in document.common_setup.outputs.items()}
    for output in {*verdict_fields(document.spec), *setup.outputs}:
        label_set = setup.output(output).labels or f"{name}/{output}"
        is_as_it_was = label_set == document.label_set(output)
        labels = document.common_setup.output(output).labels if is_as_it_was else label_set
        outputs[output] = setup.output(output).to_table() | {"labels": labels}
    common |= {"dataset": None, "outputs": outputs}
    return document.with_setup_tables(tables | {"common": common, "dataset_id": dataset_id})


def with_words_of(document: Document, setup: Setup) -> Document:
    for output in document.spec.output_fields:
        document = document.with_words(output, setup.output(output).words)
    return document


def merged_setup(base: Document, winner: Document, other: Document) -> tuple[Document, bool]:
    """Give `base` each side's changes to its setup, value by value."""
    clashes = []

    def merge(was: Any, won: Any, lost: Any) -> Any:
        if any(isinstance(value, dict) for value in (was, won, lost)):
            was, won, lost = (value if isinstance(value, dict) else {} for value in (was, won, lost))
            values = {key: merge(*(table.get(key, _UNSET) for table in (was, won, lost))) for key in lost | won}
            return {key: value for key, value in values.items() if value is not _UNSET}
        clashes.append(was != won != lost != was)
        return lost if won == was else won

    tables = merge(base.setup_tables, winner.setup_tables, other.setup_tables)
    return (base.with_setup_tables(tables), any(clashes))
