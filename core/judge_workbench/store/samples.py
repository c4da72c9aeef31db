"""Adds the starters' sample rows and labels. Every installation has them, so they need no file in the workspace."""

from pathlib import Path

from ..records.dataset import Dataset, Layout
from ..records.label import MODEL_LABELLED, Label
from ..rows.keys import cell_digests
from ..rows.new_rows import new_rows
from ..rows.source import Source
from ..rows.table import Table, read_table
from ..spec.spec_files import STARTER_FOLDER, samples_name, starter_names
from .datasets import Datasets
from .labels import BUILT_IN, LabelIndex, RaterFile

EXPECTED = "expected_"


def starter_of(dataset_name: str) -> str | None:
    return next((starter for starter in starter_names() if samples_name(starter) == dataset_name), None)


def sample_rows(starter: str) -> Path:
    return STARTER_FOLDER / "samples" / f"{starter}.jsonl"


def is_as_installed(datasets: Datasets, dataset: Dataset) -> bool:
    """Tell whether a dataset is a starter's unedited samples, which every installation has."""
    starter = starter_of(dataset.name)
    return starter is not None and datasets.from_file(_samples_of(starter).fingerprint) == dataset


def _samples_of(starter: str) -> Table:
    return read_table(Source.from_path(sample_rows(starter), encoding="utf-8"))


def add_samples(datasets: Datasets, index: LabelIndex, dataset_id: int, starter: str, *, with_rows: bool) -> None:
    table = _samples_of(starter)
    rows = list(new_rows(table, split_by=[name for name in table.columns if not name.startswith(EXPECTED)]))
    if with_rows:
        datasets.fill(dataset_id, Layout(table.columns, table.paths, fingerprint=table.fingerprint), rows)
    for column in [column for column in table.columns if column.startswith(EXPECTED)]:
        set_id = index.set_id(dataset_id, f"{starter}/{column.removeprefix(EXPECTED)}")
        labels = [Label(row.key, MODEL_LABELLED, row.data[column], saw=cell_digests(row.data)) for row in rows]
        index.replace(set_id, [RaterFile(MODEL_LABELLED, labels, BUILT_IN)])
