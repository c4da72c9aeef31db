"""Lists what can override a setup for one command, or for one call in Python. A keyword stands for its flag."""

import math
from collections.abc import Mapping
from typing import Annotated, Any

import pydantic
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from ..errors import WorkbenchError
from ..files.checks import first_fault, must_be
from ..jsontext import listed, quoted
from ..spec.setup import NO_TEMPERATURE, Count, Least, Most, Picked, Side, Temperature
from ..spec.values import Value

_Positive = Annotated[float, must_be("a number above 0", lambda number: 0 < number < math.inf)]


class RunOptions(TypedDict, total=False):
    columns: Mapping[str, str]
    sheet: str
    encoding: str
    limit: Count
    model: str
    api_base: str
    credential: str
    temperature: Temperature | None
    max_tokens: Count
    reasoning_effort: str
    concurrency: Count
    requests_per_minute: _Positive
    timeout: _Positive
    max_cost: _Positive
    price: str
    use_cache: bool
    repeats: Count


class Options(RunOptions, total=False):
    expect: Mapping[str, str]
    labels: Mapping[str, str]
    words: Mapping[Any, Value]
    passing: Value
    on: Side
    picked: Picked
    min_caught: Least
    max_false_alarms: Most
    min_accuracy: Least
    min_kappa: Least


def checked_options(given: Mapping[str, Any], function: str = "evaluate") -> Options:
    """Check the keywords of a call. One that is None is left to the setup, but for the temperature, as in `load`."""
    values = {name: value for name, value in given.items() if value is not None}
    if given.get("temperature", 0) is None:
        values["temperature"] = NO_TEMPERATURE
    known = (Options if function == "evaluate" else RunOptions).__annotations__
    if unknown := [name for name in values if name not in known]:
        raise TypeError(f"{function}() takes no {quoted(unknown[0])}. It takes {listed(known, 99)}.")
    try:
        return pydantic.TypeAdapter(Options).validate_python(values)
    except pydantic.ValidationError as error:
        fault = first_fault(error)
        reason = f"it must be {fault.wanted}" if fault.wanted else error.errors()[0]["msg"]
        raise WorkbenchError(
            f"{fault.path[0]} is {quoted(given[fault.path[0]])}, but {reason[0].lower()}{reason[1:]}."
        ) from None
