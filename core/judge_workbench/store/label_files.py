"""Keeps `labels/DATASET/SET/`, which has one file of labels for each rater, and what the set's words mean."""

import contextlib
import functools
import os
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pydantic

from ..errors import WorkbenchError
from ..files.checks import first_fault
from ..files.plain_files import (
    file_name,
    keep_copy,
    name_of,
    read_toml,
    record_name,
    relative_name,
    replacing,
    reported,
    stamp_of,
    write_text,
)
from ..files.toml_file import TomlFile
from ..jsontext import quoted
from ..records.dataset import Dataset
from ..records.label import MODEL_LABELLED, Label, column_of, is_column, label_from_line
from ..records.label_state import Reads, any_read
from ..records.newest_label import dated_after, newest_labels
from ..rows.dataset_columns import read_columns, write_columns
from ..rows.keys import DatasetColumns, cell_digests, changed_cells
from ..spec.values import Value, label_text
from ..spec.vocabulary import NO_LABEL, Vocabulary
from .connection import Connection
from .known_keys import KnownKeys, read_keys, write_keys
from .labels import BUILT_IN, LabelIndex, RaterFile
from .rows import Rows

_LONGEST_LINE = 4_000_000
_WORDS, _KEYS = "words.toml", "keys.jsonl"
_WORDS_FILE = pydantic.TypeAdapter(dict[str, Value], config={"strict": True})
_ENTRY = re.compile(r'\s*(?:"([^"]+)"|([\w-]+))\s*=')
_ABOUT_WORDS = '# What each word in these labels means. "" is no label.\n'
_MERGE_RULE = "# Lines that were added on two branches are all kept.\n*.jsonl merge=union\nwords.toml merge=union\n"


class LabelFiles:
    """This reads and writes the label files. Each change holds the database's write lock, to keep processes apart."""

    def __init__(self, workspace: Path, db: Connection) -> None:
        self._workspace, self._transaction, self.index = workspace, db.transaction, LabelIndex(db)
        self._rows = Rows(db)

    def folder(self, dataset_name: str) -> Path:
        return self._workspace / "labels" / file_name(dataset_name)

    def path(self, dataset: Dataset, label_set: str, by: str) -> Path:
        return self.set_folder(dataset, label_set) / f"{file_name(by)}.jsonl"

    def set_folder(self, dataset: Dataset, label_set: str) -> Path:
        return self.folder(dataset.name) / file_name(label_set)

    def sets(self, dataset: Dataset) -> list[str]:
        known = {file_name(name): name for name in self.index.set_names(dataset.id)}
        folders = {path.parent for path in self.folder(dataset.name).glob("*/*.jsonl")}
        in_files = {known.get(folder.name) or name_of(folder) for folder in folders}
        return sorted(in_files.union(self.index.built_in_sets(dataset.id, MODEL_LABELLED)))

    def indexed(self, dataset: Dataset, label_set: str) -> int:
        """Bring a set's index into step with the files and the rows, and return the set's id there."""
        set_id = self.index.set_id(dataset.id, label_set)
        if self._changed_files(dataset, label_set, set_id):
            with self._transaction():
                changed = self._changed_files(dataset, label_set, set_id).items()
                self.index.replace(set_id, (self._rater_file(dataset, set_id, by, *file) for by, file in changed))
        self.index.follow_rows(set_id)
        return set_id

    def _rater_file(self, dataset: Dataset, set_id: int, by: str, path: Path, stamp: str | None) -> RaterFile:
        in_file, known = newest_labels(self._read(path, by) if stamp else ()), self.index.of_rater(set_id, by)
        return RaterFile(
            by, (self._with_all_digests(dataset, one, known.get(key)) for key, one in in_file.items()), stamp
        )

    def _with_all_digests(self, dataset: Dataset, in_file: Label, known: Label | None) -> Label:
        """Add the cells that the file leaves out: as they were seen here, or as they are when the label arrives."""
        if known and (known.at, known.word) == (in_file.at, in_file.word) and in_file.saw.items() <= known.saw.items():
            return replace(in_file, saw=known.saw)
        is_partial = in_file.saw and not in_file.saw.keys() >= set(dataset.columns)
        row = self._rows.with_key(dataset.id, in_file.key) if is_partial else None
        if row and not changed_cells(in_file.saw, row.data):
            return replace(in_file, saw={**cell_digests(row.data, dataset.columns), **in_file.saw})
        return in_file

    def _changed_files(self, dataset: Dataset, label_set: str, set_id: int) -> dict[str, tuple[Path, str | None]]:
        known = self.index.stamps(set_id)
        paths = {by: self.path(dataset, label_set, by) for by, stamp in known.items() if stamp != BUILT_IN}
        unknown = set(self.set_folder(dataset, label_set).glob("[!.]*.jsonl")).difference(paths.values())
        paths |= {name_of(path.with_suffix("")): path for path in sorted(unknown)}
        return {by: (path, stamp) for by, path in paths.items() if (stamp := stamp_of(path)) != known.get(by)}

    def _read(self, path: Path, by: str) -> Iterator[Label]:
        name = relative_name(self._workspace, path)
        with reported(f"{name} can't be read"), path.open("rb") as file:
            for number, line in enumerate(iter(functools.partial(file.readline, _LONGEST_LINE), b""), 1):
                try:
                    if len(line) >= _LONGEST_LINE:
                        raise WorkbenchError(f"the line is over the limit of {_LONGEST_LINE // 10**6} MB")
                    if not _is_torn(line) and (text := line.decode("utf-8-sig").strip()):
                        yield label_from_line(text, by)
                except UnicodeDecodeError:
                    raise WorkbenchError(f"{name}, line {number}: this is not UTF-8 text.") from None
                except WorkbenchError as error:
                    raise WorkbenchError(f"{name}, line {number}: {error}.") from None

    def add(self, dataset: Dataset, label_set: str, labels: Sequence[Label], reads: Reads) -> list[Label]:
        """Store one rater's labels, and return them as they are stored. `reads` has the cells that the judge reads.

        They are in the file before they are in the index, so a kill between loses nothing.
        """
        if not labels:
            return []
        by = labels[0].by
        with self._transaction():
            set_id, folder = self.indexed(dataset, label_set), self.folder(dataset.name)
            on_rows = self.index.of_rows(set_id, [label.key for label in labels])
            earlier = {key: label for key, found in on_rows.items() for label in found if label.by == by}
            labels = [dated_after(label, earlier.get(label.key)) for label in labels]
            lines = "".join(f"{_for_the_file(label, reads).to_line()}\n" for label in labels).encode()
            path = self.path(dataset, label_set, by)
            with reported(f"{relative_name(self._workspace, path)} can't be written"):
                if not path.exists() and not any(folder.glob("*/*.jsonl")):
                    folder.mkdir(parents=True, exist_ok=True)
                    self.record_rows(dataset)
                record_name(folder, label_set)
                record_name(path.parent, by)
                self._append(path, lines, at_once=len(labels) > 1)
            self.index.put(set_id, by, labels, stamp_of(path) or "")
        return labels

    def publish_digests(self, dataset: Dataset, label_set: str, reads: Reads) -> None:
        """Add to the files the digests of cells that a judge has come to read, so that a clone sees a stale label."""
        with self._transaction():
            set_id = self.indexed(dataset, label_set)
            for by in [by for by, stamp in self.index.stamps(set_id).items() if stamp != BUILT_IN]:
                in_file = newest_labels(self._read(self.path(dataset, label_set, by), by))
                lacking = [
                    label
                    for key, label in self.index.of_rater(set_id, by).items()
                    if _for_the_file(label, reads).saw.keys() - in_file.get(key, label).saw.keys()
                ]
                self.add(dataset, label_set, lacking, reads)

    def _put_merge_rule(self) -> None:
        if not (rules := self._workspace / "labels" / ".gitattributes").exists():
            write_text(rules, _MERGE_RULE)

    def _append(self, path: Path, lines: bytes, *, at_once: bool) -> None:
        if path.is_symlink():  # in a stranger's repository, it may lead to any file
            raise WorkbenchError(f"{relative_name(self._workspace, path)} is a link, so no label is written to it.")
        self._put_merge_rule()
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+b") as file:
            if size := file.seek(0, os.SEEK_END):
                file.seek(size - 1)
                if file.read(1) != b"\n":
                    file.seek(0)
                    if _is_torn(last := file.read().rpartition(b"\n")[2]):
                        keep_copy(self._workspace, path)
                        file.truncate(size - len(last))
                    else:
                        lines = b"\n" + lines
            if at_once:
                file.seek(0)
                with replacing(path) as whole:
                    shutil.copyfileobj(file, whole)
                    whole.write(lines)
                    file.close()  # Windows replaces no open file
            else:
                file.write(lines)
                file.flush()
                os.fsync(file.fileno())

    def _columns_path(self, dataset_name: str) -> Path:
        return self.folder(dataset_name) / "rows.toml"

    def recorded_columns(self, dataset_name: str) -> DatasetColumns | None:
        """Return the key and group columns that private rows were labelled with, or None if none were labelled."""
        if not self.folder(dataset_name).exists():
            return None
        return read_columns(self._workspace, self._columns_path(dataset_name))

    def known_keys(self, dataset_name: str) -> KnownKeys:
        return read_keys(self._workspace, self.folder(dataset_name) / _KEYS)

    def record_rows(self, dataset: Dataset) -> None:
        """Record what gives anyone with the dataset's file the same keys and split, once the dataset has labels."""
        if (folder := self.folder(dataset.name)).exists():
            with reported("The dataset's keys can't be recorded"):
                columns = DatasetColumns(dataset.key_column, dataset.group_column)
                write_columns(self._workspace, self._columns_path(dataset.name), columns)
                write_keys(self._workspace, folder / _KEYS, self._rows, dataset)

    def stamps(self, dataset: Dataset) -> list[str | None]:
        return [stamp_of(path) for path in sorted(self.folder(dataset.name).glob("*/*"))]

    def words(self, dataset: Dataset, label_set: str) -> dict[str, Value]:
        return dict(_words_in(self._words_file(dataset, label_set)))

    def names_in(self, dataset: Dataset, label_set: str) -> set[str]:
        """Return the names that a set's words stand for. A faulty file must not stop editing, so it is passed over."""
        if label_set not in self.sets(dataset):
            return set()
        vocabulary = Vocabulary({"type": "string"})
        with contextlib.suppress(WorkbenchError):
            self.indexed(dataset, label_set)
        with contextlib.suppress(WorkbenchError):
            vocabulary = replace(vocabulary, said=self.words(dataset, label_set))
        return set(map(vocabulary.name_for, self.index.words(self.index.set_id(dataset.id, label_set)))) - {NO_LABEL}

    def _words_file(self, dataset: Dataset, label_set: str) -> TomlFile:
        """Read a set's words file. A line that a merge has repeated is blanked, so that lines keep their numbers."""
        file = read_toml(self._workspace, self.set_folder(dataset, label_set) / _WORDS)
        lines = file.text.split("\n")
        first = {line: number for number, line in reversed(list(enumerate(lines)))}
        lines = [line if first[line] == n else "" for n, line in enumerate(lines)]
        _require_one_meaning(file.name, lines)
        return file._replace(text="\n".join(lines))

    def put_words(self, dataset: Dataset, label_set: str, words: Mapping[str, Value]) -> None:
        path = self.set_folder(dataset, label_set) / _WORDS
        with self._transaction(), reported(f"{relative_name(self._workspace, path)} can't be written"):
            file = self._words_file(dataset, label_set)
            if _words_in(file) != words:
                self._put_merge_rule()
                write_text(path, file._replace(text=file.text or _ABOUT_WORDS).with_table(words))

    def move(self, dataset: Dataset, name: str) -> None:
        """Move a dataset's labels to its new name. A starter's belong to its samples' name, so they become a file."""
        old, new = self.folder(dataset.name), self.folder(name)
        if old.exists() and new.exists() and not old.samefile(new):
            raise WorkbenchError(f"There are labels for a dataset called {quoted(name)} already.")
        for label_set in self.index.built_in_sets(dataset.id, MODEL_LABELLED):
            labels = self.index.of_rater(self.index.set_id(dataset.id, label_set), MODEL_LABELLED)
            self.add(dataset, label_set, list(labels.values()), reads=dataset.columns)  # the samples are public
        with reported("The dataset's labels can't be moved"):
            if old.exists():
                old.rename(new)


def _for_the_file(label: Label, reads: Reads) -> Label:
    """Leave out each cell that no judge reads, since a short cell can be guessed from its digest."""
    public = {*(reads or ()), *([column_of(label.by)] if is_column(label.by) else [])}
    return replace(label, saw={name: seen for name, seen in label.saw.items() if any_read([name], public)})


def _is_torn(line: bytes) -> bool:
    """Tell whether a line is the start of a last one whose writer was killed, and so never reported it as stored."""
    if line.endswith(b"\n") or not line.startswith(b"{"):
        return False
    try:
        label_from_line(line.decode(), "")
    except (WorkbenchError, UnicodeDecodeError):
        return line.count(b"{") > line.count(b"}") or not line.rstrip().endswith(b"}")
    return False


def _require_one_meaning(name: str, lines: Sequence[str]) -> None:
    """Refuse a word with two meanings. TOML's own error invites deleting a line, which turns labels round."""
    first: dict[str, int] = {}
    for number, line in enumerate(lines, 1):
        if not (found := _ENTRY.match(line)):
            continue
        word = found[1] or found[2]
        if (earlier := first.setdefault(word, number)) != number:
            raise WorkbenchError(
                f"{name}, lines {earlier} and {number}: {quoted(word)} has two meanings, as after a merge. Deleting "
                "either line would change someone's labels. Give the word a new name on one line, and in the label "
                "file of the person who meant that."
            )


@functools.lru_cache(64)
def _words_in(file: TomlFile) -> Mapping[str, Any]:
    try:
        return {label_text(word): value for word, value in _WORDS_FILE.validate_python(file.table()).items()}
    except pydantic.ValidationError as error:
        wanted = 'write each as "word" = "what it means", with the word in quotes.'
        raise file.fault(first_fault(error).path[:1], wanted) from None
