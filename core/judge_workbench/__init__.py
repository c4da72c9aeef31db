"""Write an LLM judge as data, and run it.

The names in `__all__` are the public API, and keep working from release to release. Everything in the packages below
is internal.
"""

from typing import TYPE_CHECKING

from .errors import WorkbenchError
from .judge.custom_judge import CustomJudge
from .judge.loading import load
from .judge.reply.score import Score, ScoreStatus
from .spec.model import CustomJudgeSpec, InputFieldSpec, Message, OutputField, OutputFieldTransform

if TYPE_CHECKING:
    from .evaluation.evaluating import evaluate
    from .evaluation.report import Report

__all__ = [
    "CustomJudge",
    "CustomJudgeSpec",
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
]

if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        """Import `Report` and `evaluate` on first use, since they load pandas and scipy, which `load` can skip."""
        if name not in ("Report", "evaluate"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from .evaluation import evaluating

        return getattr(evaluating, name)
