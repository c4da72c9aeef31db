"""All that is wrong with a draft, its file and its columns."""

from core.draft.problems import DraftProblem, column_problems, draft_problems, json_problem
from core.store.datasets import Dataset
from core.workspace.draft import Draft
from core.workspace.workspace import Workspace

_SEVERITIES = ("error", "warning", "note")


def review(workspace: Workspace, draft: Draft, dataset: Dataset | None) -> list[DraftProblem]:
    """The gravest first."""
    if error := draft.text_error:
        return [json_problem(draft.text, error)]
    problems = draft_problems(draft.document)
    if dataset:
        problems += column_problems(draft.document, draft.mapping(dataset), dataset.id)
    if not draft.unsaved and (error := workspace.file_error(draft.name)):
        reason = f"{error} Save does that, so check first that its accents are shown rightly."
        problems.append(DraftProblem("warning", "The file", reason))
    return sorted(problems, key=lambda problem: _SEVERITIES.index(problem.severity))
