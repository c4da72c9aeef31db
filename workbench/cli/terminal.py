"""Prints for the commands, so that no row's or model's text can steer the terminal."""

import re
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from judge_workbench.jsontext import safe_to_print, to_json

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def plain(text: str) -> str:
    """Replace every control character but tab and newline."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


def print_json(value: Any, indent: int | None = None) -> None:
    print(safe_to_print(to_json(value, indent)))


def say(message: str) -> None:
    print(plain(message), file=sys.stderr)


def aligned(lines: Sequence[Sequence[str]]) -> Iterator[str]:
    cells = [[" ".join(cell.split())[:40] for cell in line] for line in lines]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for line in cells:
        yield "  " + "  ".join(map(str.ljust, line, widths)).rstrip()
