"""Write an LLM judge as data, and run it.

The names in `__all__` are the public API, and keep working from release to release. Everything in the packages below
is internal.
"""

import importlib
from typing import TYPE_CHECKING

from .errors import WorkbenchError
from .judge.custom_judge import CustomJudge
from .judge.loading import load
from .judge.reply.score import Score, ScoreStatus
from .spec.model import CustomJudgeSpec, InputFieldSpec, Message, OutputField, OutputFieldTransform

if TYPE_CHECKING:
    from .evaluation.evaluating import evaluate
    from .evaluation.report import Report
    from .reports.findings import Findings
    from .reports.reporting import report

__all__ = [
    "CustomJudge",
    "CustomJudgeSpec",
    "Findings",
    "InputFieldSpec",
    "Message",
    "OutputField",
    "OutputFieldTransform",
    "Report",
    "Score",
    "ScoreStatus",
    "WorkbenchError",
    "evaluate",
    "load",
    "report",
]

_LATE = {
    "Findings": ".reports.findings",
    "Report": ".evaluation.report",
    "evaluate": ".evaluation.evaluating",
    "report": ".reports.reporting",
}

if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        """Import these names on first use, since they load pandas and scipy, which `load` can skip."""
        if name not in _LATE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(_LATE[name], __name__), name)
