"""Write an LLM judge as data, and run it.

The names in `__all__` are the public API, and keep working from release to release. Everything in the packages below
is internal.
"""

from .errors import WorkbenchError
from .judge.custom_judge import CustomJudge
from .judge.loading import load
from .judge.reply.score import Score, ScoreStatus
from .spec.model import CustomJudgeSpec, InputFieldSpec, Message, OutputField, OutputFieldTransform

__all__ = [
    "CustomJudge",
    "CustomJudgeSpec",
    "InputFieldSpec",
    "Message",
    "OutputField",
    "OutputFieldTransform",
    "Score",
    "ScoreStatus",
    "WorkbenchError",
    "load",
]
