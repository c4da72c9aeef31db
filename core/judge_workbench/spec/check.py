"""Finds all of a spec's problems at once. Errors stop a run, never a save."""

from collections.abc import Iterator

import pydantic

from ..errors import WorkbenchError
from ..jsontext import quoted
from . import edits
from .description import description_problems
from .example_checks import example_problems
from .field_checks import field_problems
from .model import FIELD_GROUPS, MAX_FIELDS, CustomJudgeSpec, fields_of, to_document
from .problem import Fix, Problem, nearest
from .prompt_checks import prompt_problems

_OTHER_NAMES = {"enum": "choices", "options": "choices", "min": "minimum", "max": "maximum", "desc": "description"}


def find_problems(spec: CustomJudgeSpec) -> list[Problem]:
    """Return the spec's problems: errors first, then warnings, then notes."""
    if too_many := too_many_fields(spec):
        return [Problem("error", (), too_many)]
    problems = [
        *prompt_problems(spec),
        *field_problems(spec),
        *example_problems(spec),
        *description_problems(spec),
        *_unknown_keys(spec),
    ]
    return sorted(problems, key=lambda problem: ("error", "warning", "note").index(problem.severity))


def too_many_fields(spec: CustomJudgeSpec) -> str | None:
    count = max(sum(len(fields_of(spec, group)) for group in FIELD_GROUPS), len(spec.inputs or {}))
    return f"The spec has {count:,} fields; the limit is {MAX_FIELDS}." if count > MAX_FIELDS else None


def require_runnable(spec: CustomJudgeSpec) -> None:
    if errors := [str(problem) for problem in find_problems(spec) if problem.severity == "error"]:
        raise WorkbenchError("The spec can't run. " + "\n".join(errors))


def _unknown_keys(spec: CustomJudgeSpec) -> Iterator[Problem]:
    for path, holder, known in edits.key_holders(to_document(spec)):
        for key in [key for key in holder if key not in known]:
            at = (*path, key)
            reason = f"{quoted(key)} is not part of the format. It has no effect, and Fiddler's SDK drops it silently."
            fix = Fix("Remove it", edits.put(at, None))
            meant = _OTHER_NAMES.get(key) or nearest(key, known)
            if meant and meant in known and meant not in holder:
                reason += f" Did you mean {quoted(meant)}?"
                if _applies(rename := edits.rename_key(at, meant), spec):
                    fix = Fix(f"Change to {meant}", rename)
            yield Problem("warning", at, reason, fix)


def _applies(edit: edits.Edit, spec: CustomJudgeSpec) -> bool:
    try:
        edit(spec)
    except pydantic.ValidationError:
        return False
    return True
