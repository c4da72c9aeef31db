"""Between a draft's setup and its file."""

import contextlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from ..files.toml_file import Entries, KeyPath, same_value
from ..spec.model import inputs_of, verdict_fields
from ..spec.passing import read_passing
from ..spec.setup import SetupFile
from ..spec.spec_files import SpecFiles, setup_in
from ..spec.values import InvalidValue
from ..store.datasets import Datasets
from .document import Document
from .setup import NO_DATASET, Setup

Words = Mapping[str, Mapping[str, Any]]  # by output: what each word in its labels means to this spec


def label_set_in(setup: SetupFile, spec_name: str, output: str) -> str:
    return str(setup.of_outputs("labels").get(output, Setup(spec_name).label_set(output)))


class Setups:
    def __init__(self, files: SpecFiles, datasets: Datasets, dataset_id: Callable[[str], int]) -> None:
        self._files, self._datasets, self._dataset_id = files, datasets, dataset_id

    def read(self, name: str) -> SetupFile:
        return setup_in(self._files.setup_file(name), name)

    def entries(self, document: Document, words: Words) -> dict[KeyPath, Any]:
        """What the file is to hold. The columns are those of the setup's dataset."""
        setup, spec = document.setup, document.spec
        entries: dict[KeyPath, Any] = {("dataset",): self._datasets.name_of(setup.dataset)}
        entries |= {("model", part): value for part, value in setup.model.items()}
        chosen = setup.columns.get(setup.dataset or NO_DATASET, {})
        entries |= {("columns", name): chosen[name] or "" for name in inputs_of(spec) if name in chosen}
        for output in verdict_fields(spec):
            entries["outputs", output, "labels"] = setup.label_set(output)
            with contextlib.suppress(KeyError, InvalidValue):  # such as a choice that has been removed
                read_passing(setup.passing[output], spec.output_fields[output])
                entries["outputs", output, "pass"] = setup.passing[output]
            entries |= {("outputs", output, "words", word): value for word, value in words.get(output, {}).items()}
        entries |= {("gates", gate): least for gate, least in setup.gates.items()}
        entries |= {("examples", name): key for name, key in setup.example_rows(setup.dataset, spec).items()}
        return {path: value for path, value in entries.items() if value is not None}

    def says(self, file: SetupFile, name: str, entries: Entries) -> bool:
        """Whether the file comes to these entries, with what it leaves to the defaults."""
        said = {path: label_set_in(file, name, path[1]) for path in entries if path[2:] == ("labels",)}
        said |= file.entries
        if file.dataset:
            said["dataset",] = self._datasets.name_of(self._datasets.id_of(file.dataset)) or ""
        return said.keys() == entries.keys() and all(same_value(said[path], entries[path]) for path in said)

    def write(self, name: str, entries: Entries) -> str:
        """Only if the file says something else. Returns its text."""
        file = self.read(name)
        if self.says(file, name, entries):
            return file.file.text
        self._files.write_setup(name, text := file.file.with_entries(entries) or "\n")
        return text

    def taken(self, file: SetupFile, name: str, document: Document) -> Setup:
        """The document's setup as the file has it. What the file can't hold, such as other datasets' columns, stays."""
        setup = document.setup
        dataset_id = self._dataset_id(file.dataset) if file.dataset else None
        columns = setup.columns | {dataset_id or NO_DATASET: file.columns}
        for output in {*verdict_fields(document.spec), *file.of_outputs("labels")}:
            if (label_set := label_set_in(file, name, output)) != setup.label_set(output):
                setup = setup.with_label_set(output, label_set)
        if examples := file.table("examples"):
            setup = setup.with_examples(dataset_id or NO_DATASET, examples)
        return replace(
            setup,
            dataset=dataset_id,
            columns={dataset: sources for dataset, sources in columns.items() if sources},
            model=file.table("model"),
            passing=file.of_outputs("pass"),
            gates=file.table("gates"),
        )
