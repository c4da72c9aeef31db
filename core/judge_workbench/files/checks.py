"""Lets the pydantic models of our files say in plain words what a value must be."""

import contextlib
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

import pydantic

from ..jsontext import printable


def must_be(wanted: str, holds: Callable[[Any], object] = lambda _: True) -> pydantic.WrapValidator:
    """Annotate a field so that any fault in it, or a value for which `holds` is false, is reported as `wanted`."""

    def check(value: Any, validate: pydantic.ValidatorFunctionWrapHandler) -> Any:
        with contextlib.suppress(pydantic.ValidationError):
            if holds(valid := validate(value)):
                return valid
        raise ValueError(wanted)

    return pydantic.WrapValidator(check)


class FieldFault(NamedTuple):
    path: tuple[str, ...]
    value: Any
    kind: str  # pydantic's name for it, such as "missing"
    wanted: str  # as the field's `must_be` has it


def first_fault(error: pydantic.ValidationError) -> FieldFault:
    fault = error.errors()[0]
    return FieldFault(
        tuple(map(str, fault["loc"])), fault["input"], fault["type"], str(fault.get("ctx", {}).get("error", ""))
    )


def _key_as_text(key: Any) -> Any:
    return printable(str(key)) if isinstance(key, str | int) else key


RowKey = Annotated[str, pydantic.BeforeValidator(_key_as_text), must_be("text")]  # a number typed by hand will do
