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
_RESPELLED = re.compile(r"_x[0-9A-Fa-f]{4}_|[\s\x00-\x1f\"'\u2018-\u201f]")
_DASHES = dict.fromkeys(range(0x2010, 0x2016), "-")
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
        return text.isalpha() and text.casefold() not in ("true", "false")
    if own.startswith(("=", "+", "-", "@")) and text.startswith("#"):  # it was taken for a formula
        return True
    ours, theirs = _plain(own), _plain(text.removesuffix(CUT_MARK))
    if text.endswith(CUT_MARK):
        ours = ours[: len(theirs)]
    return ours == theirs or _has_lost_letters(ours, theirs) or _is_retyped(own, text)


def _plain(text: str) -> str:
    """Leave out white space, quotation marks, and what Excel has to spell out."""
    return _RESPELLED.sub("", unicodedata.normalize("NFKC", text).translate(_DASHES)).lower()


def _has_lost_letters(own: str, text: str) -> bool:
    """Tell whether an encoding put "?" or a plainer letter for those that it lacks. Windows puts two for an emoji."""
    doubled = re.sub("[\U00010000-\U0010ffff]", "\ufffd\ufffd", own)
    return len(_LOST.findall(text)) > own.count("?") and any(
        len(spelled) == len(text) and all(a == b or not a.isascii() for a, b in zip(spelled, text, strict=True))
        for spelled in (own, doubled)
    )


def _is_retyped(own: str, text: str) -> bool:
    """Tell whether a spreadsheet took the text for a date or an amount, and wrote its digits in another way."""
    if len(own) > _LONGEST_DATE or not re.search(r"\d", own) or not re.search(r"\d", text) or len(text) > _LONGEST_DATE:
        return False
    if not any(map(str.isalpha, own + text)) and _digits(own) == _digits(text):
        return True
    ours, theirs = ({int(number) % 100 for number in re.findall(r"\d+", one)[:3]} for one in (own, text))
    return bool(_DATE.fullmatch(own) and _DATE.fullmatch(text)) and (ours <= theirs or theirs <= ours)


def _digits(text: str) -> str:
    return re.sub(r"\D", "", re.sub(r"[.,]0+(?!\d)|(?<=[.,]\d)0(?!\d)", "", text)).lstrip("0")
