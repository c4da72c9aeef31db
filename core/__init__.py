"""Write an LLM judge as data, and run it.

The names in `__all__` are the public API, and keep working from release to release. Everything in the
packages below is internal.
"""

from core.errors import WorkbenchError
from core.judge.custom_judge import CustomJudge
from core.reply.score import Score, ScoreStatus
from core.spec.model import CustomJudgeSpec, InputFieldSpec, Message, OutputField, OutputFieldTransform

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
]
