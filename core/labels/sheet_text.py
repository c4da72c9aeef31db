"""Tells a cell that a spreadsheet has respelled from one that holds other text."""

import math
import re
import unicodedata
from typing import Any

from ..jsontext import as_text
from ..rows.export import CUT_MARK
from ..rows.keys import is_same_cell
from ..spec.values import as_number

_DATE = re.compile(r"(\d{1,4}|[^\W\d]{3,4})[-/.: ]+\d[\dTZAPM:/.+ -]*|\d{1,2}[-/. ]+[^\W\d]{3,4}[-/. \d]*")
_LONGEST_DATE = 40
_WRITTEN_OUT_BELOW = 10**11  # Excel saves a larger number as 1.23457E+11
_LOST = re.compile("[?\ufffd]")  # what stands for a character that an encoding lacks


def could_be(cell: Any, text: str) -> bool:
    """Tell whether a spreadsheet could have made that text of the cell, by its quoting, cutting, types or encoding."""
    own = as_text(cell).strip()
    if is_same_cell(cell, text):
        return True
    if (number := as_number(own)) is not None and (other := as_number(text)) is not None:
        is_exact = isinstance(number, int) and abs(number) < _WRITTEN_OUT_BELOW
        return number == other if is_exact else math.isclose(number, other, rel_tol=1e-5)
    if own.casefold() in ("true", "false"):  # Excel translates these
        return text.casefold() not in ("true", "false")
    if _is_retyped(own, text):
        return True
    ours, theirs = _letters(own), _letters(text.removesuffix(CUT_MARK))
    if len(_LOST.findall(text)) > len(_LOST.findall(own)):
        ours, theirs = (re.sub(r"[^a-z0-9]", "", whole.casefold()) for whole in (own, text.removesuffix(CUT_MARK)))
    return ours.startswith(theirs) if text.endswith(CUT_MARK) else ours == theirs


def _is_retyped(own: str, text: str) -> bool:
    """A spreadsheet takes some text for a formula, a date or an amount, and writes that in its own way."""
    if own.startswith(("=", "+", "-", "@")) and text.startswith("#"):
        return True
    if len(own) > _LONGEST_DATE or not re.search(r"\d", own) or not re.search(r"\d", text):
        return False
    return all(_DATE.fullmatch(one) or not any(map(str.isalpha, one.replace("E+", ""))) for one in (own, text))


def _letters(text: str) -> str:
    plain = unicodedata.normalize("NFKD", re.sub(r"_x[0-9A-Fa-f]{4}_", "", text)).casefold()
    return re.sub(r"[\W_]", "", plain)
