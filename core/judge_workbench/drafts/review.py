"""Gathers all that is wrong with a draft, its file and its columns."""

from collections.abc import Sequence

from ..records.dataset import Dataset
from ..rows.empty_sources import EmptySource
from ..workspace import Workspace
from .draft import Draft
from .problems import DraftProblem, column_problems, draft_problems, json_problem

_SEVERITIES = ("error", "warning", "note")


def review(
    workspace: Workspace, draft: Draft, dataset: Dataset | None, empty: Sequence[EmptySource] = ()
) -> list[DraftProblem]:
    """List a draft's problems, the gravest first."""
    if error := draft.text_error:
        return [json_problem(draft.text, error)]
    problems = draft_problems(draft.document)
    if dataset:
        problems += column_problems(draft.document, draft.mapping(dataset), dataset.id, empty)
    if not draft.unsaved and (error := workspace.file_error(draft.name)):
        reason = f"{error} Save does that, so check first that its accents are shown rightly."
        problems.append(DraftProblem("warning", "The file", reason))
    if error := draft.setup_error:
        problems.append(DraftProblem("warning", "The setup", error))
    return sorted(problems, key=lambda problem: _SEVERITIES.index(problem.severity))
