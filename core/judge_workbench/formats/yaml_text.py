"""Reads YAML 1.2, as promptfoo does. Every scalar stays text, so a choice such as `01` keeps its spelling."""

from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from ..errors import WorkbenchError

_MOST_MERGES = 10


def load_yaml(text: str) -> Any:
    try:
        return YAML(typ="base", pure=True).load(text)
    except MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise WorkbenchError(f"Line {line}: not valid YAML ({error.problem}).") from None
    except (YAMLError, RecursionError, TypeError, ValueError, OverflowError, AssertionError):
        raise WorkbenchError("This can't be read as YAML.") from None


def mapping_in(value: Any) -> dict[str, Any]:
    """Return a mapping with what it merges in by `<<`. Anything else is an empty one."""
    found: dict[str, Any] = {}
    waiting = [value]
    for _ in range(_MOST_MERGES):
        if waiting and isinstance(next_one := waiting.pop(0), dict):
            found = next_one | found
            waiting += items_in(found.pop("<<", []))
    return found


def items_in(value: Any) -> list[Any]:
    """Return a list's items, or a single value as the only one."""
    return value if isinstance(value, list) else [value] if value else []
