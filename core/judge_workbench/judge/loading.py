"""Loads a saved spec with its setup, as a judge that a program can call."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypedDict, Unpack

from ..errors import WorkbenchError
from ..files.plain_files import read_toml
from ..jsontext import listed
from ..spec.json_spec import spec_from_json
from ..spec.judge import Judge
from ..spec.model import CustomJudgeSpec
from ..spec.setup import Setup
from ..spec.spec_files import read_spec_file
from .custom_judge import CustomJudge


class Overrides(TypedDict, total=False):
    model: str
    temperature: float | None
    max_tokens: int | None
    reasoning_effort: str | None
    columns: Mapping[str, str | None]
    cache: str | os.PathLike[str] | None
    api_base: str | None
    credential: str | None
    timeout: float
    requests_per_minute: float | None
    score_name_prefix: str | None


def load(path: str | os.PathLike[str], **overrides: Unpack[Overrides]) -> CustomJudge:
    """Load the judge in `NAME.json`, with the model, its settings and the columns that `NAME.toml` beside it gives.

    Each keyword is one of `CustomJudge`'s, and overrides the setup. `columns` overrides it variable by variable.
    """
    if unknown := overrides.keys() - Overrides.__annotations__.keys():
        raise TypeError(f"load() takes no {listed(sorted(unknown))}. It takes {listed(Overrides.__annotations__)}.")
    spec = _spec_in(file := Path(path).expanduser())
    toml = read_toml(file.parent, setup_file := file.with_suffix(".toml"))
    setup = Setup.from_table(toml.table(), toml)
    if mismatch := Judge(spec, setup, file.stem, toml).mismatch():
        raise mismatch
    options: dict[str, Any] = {
        "model": setup.model.name,
        **setup.model.options,
        **overrides,
        "columns": {**setup.sources, **(overrides.get("columns") or {})},
    }
    if not options["model"]:
        state = "names no model" if setup_file.exists() else "is not there to name the model"
        raise WorkbenchError(f"{setup_file} {state}. Choose one in the app and press Save, or give model= here.")
    return CustomJudge(prompt_spec=spec, **options)


def _spec_in(file: Path) -> CustomJudgeSpec:
    if file.suffix.lower() != ".json":
        raise WorkbenchError(f"Give the path of a spec's JSON file, such as saved_specs/{file.stem}.json.")
    try:
        return spec_from_json(read_spec_file(file))
    except OSError as error:
        raise WorkbenchError(f"{file.absolute()} can't be read: {error.strerror}.") from None
    except WorkbenchError as error:
        raise WorkbenchError(f"{file}: {error}") from None
