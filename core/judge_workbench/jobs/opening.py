"""Opens the judge and the rows that a command or `evaluate` names, and fits the two together. It needs no database."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ..errors import WorkbenchError
from ..formats.finding import Say, find_spec, judge_at, read_judges
from ..jsontext import listed, quoted
from ..rows.folders import files_named
from ..rows.mapping import columns_for_other_rows, find_column, mapping_of, require_column, required_columns
from ..rows.source import Source
from ..rows.table import Table, read_table
from ..spec.judge import Judge
from ..spec.model import CustomJudgeSpec, inputs_of, variables_of
from ..spec.prompt_checks import prompt_problems
from ..spec.setup import OF_THE_DATASET
from .options import Options


def open_judge(argument: str, workspace: Path, say: Say, *, has_own_rows: bool) -> Judge:
    """Read a judge. With rows of its own, a name in the setup that the spec lacks is passed over."""
    path, picked = find_spec(argument, workspace)
    judge = judge_at(path, (imported := read_judges(path, say)).choose(picked), workspace)
    if imported.is_converted:
        _require_variables(judge.spec, path)
    if mismatch := judge.mismatch():
        if not has_own_rows:
            raise mismatch
        say(f"Passed over: {mismatch}")
    return judge.without_mismatches()


def _require_variables(spec: CustomJudgeSpec, path: Path) -> None:
    """Refuse a converted prompt that would be sent without its row, since the editor has not shown that to anyone."""
    if faults := [problem.reason for problem in prompt_problems(spec) if problem.spans or not variables_of(spec)]:
        raise WorkbenchError(f"{path.name}: {' '.join(faults)} Change the file, or import it in the app.")


def rows_file(rows: str | None) -> Path | None:
    """Return the file that `rows` names, or None if it names a dataset or is left to the setup."""
    path = Path(rows) if rows else None
    return path if path and path.exists() and not path.is_dir() else None


def dataset_name(rows: str | None, judge: Judge) -> str:
    if not (name := rows or judge.setup.dataset):
        raise WorkbenchError(f"Give ROWS, or name a dataset in the setup: saved_specs/{judge.name}.toml.")
    return name


def columns_wanted(judge: Judge, options: Options) -> list[str]:
    """List the columns and paths that a judge may read in a file."""
    return [*inputs_of(judge.spec), *judge.setup.columns.values(), *options.get("columns", {}).values()]


def read_rows(paths: Sequence[Path], options: Options, say: Say, wanted: Collection[str] = ()) -> Table:
    """Read files and folders as one table."""
    files, skipped = files_named(paths)
    if skipped:
        say(f"Not read: {listed(skipped)}.")
    sources = [Source.from_path(file, options.get("sheet"), options.get("encoding")) for file in files]
    table = read_table(*(replace(source, wanted=wanted) for source in sources))
    for note in table.notes:
        say(note if files[1:] else f"{sources[0].name}: {note}")
    return table


def on_rows(judge: Judge, dataset: str | None, sources: Sequence[str], given: Mapping[str, str], say: Say) -> Judge:
    """Return the judge with its columns in that dataset, or with no dataset, in a file.

    What the setup says of its own dataset holds only there. Other rows take those of its columns that they have.
    """
    setup, chosen = judge.setup, dict[str, str | None]()
    is_its_own = dataset is not None and dataset.casefold() == (setup.dataset or "").casefold()
    for name, source in (setup.sources if is_its_own else columns_for_other_rows(setup.sources, sources)).items():
        if name in given:
            continue
        try:
            chosen[name] = source and require_column(source, sources)
        except WorkbenchError as error:
            raise judge.setup_file.fault(("columns", name), str(error)) from None
        if not is_its_own and find_column(name, sources) not in (None, chosen[name]):
            say(f"{name} reads the column {quoted(source)}, as {judge.setup_file.name} says. --map overrides that.")
    columns = {name: source or "" for name, source in (chosen | required_columns(judge.spec, sources, given)).items()}
    judge = judge.changed(dict.fromkeys(["columns"] if is_its_own else OF_THE_DATASET)).changed({"columns": columns})
    (mapping := mapping_of(judge, sources)).require_complete(judge.spec, "Use --map VARIABLE=COLUMN.")
    if optional := [name for name, source in mapping.sources.items() if source is None]:
        say(f"No column for the optional {listed(optional)}, which will be empty.")
    return judge
