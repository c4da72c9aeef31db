"""Replaces the flag that a message names in brackets with the app's or the library's name for that setting."""

import re
from collections.abc import Mapping

_FLAG = re.compile(r" \((--[a-z-]+)(?: [A-Z=]+)?\)")
IN_THE_APP = {
    "--api-base": "Address, under Settings",
    "--by": "Break down by",
    "--encoding": "Encoding",
    "--key": "Match rows by",
    "--model": "Model name, under Settings",
    "--max-cost": "Spending cap, under Settings",
    "--max-tokens": "Token limit, under Settings",
    "--group": "Rows, Manage, Split",
    "--on": "Gated rows",
    "--pass": "Passing value",
    "--per": "Period",
    "--picked": "Rows were picked",
    "--price": "Price, under Settings",
    "--reasoning-effort": "Reasoning effort, under Settings",
    "--timeout": "Timeout, under Settings",
    "--label": "What the words mean",
    "--sheet": "Sheet",
}
IN_PYTHON = {
    "--api-base": "api_base",
    "--model": "model",
    "--max-tokens": "max_tokens",
    "--reasoning-effort": "reasoning_effort",
    "--timeout": "timeout",
    "--by": "by",
    "--per": "per",
    "--min-pass": "min_pass",
    "--encoding": "encoding",
    "--max-cost": "max_cost",
    "--price": "price",
    "--sheet": "sheet",
}


FLAGS_IN_PYTHON = {  # as the messages of `evaluate` spell them out
    "--expect FIELD=COLUMN": "expect={FIELD: COLUMN}",
    "--labels FIELD=SET": "labels={FIELD: SET}",
    "--label WORD=VALUE": "words={WORD: VALUE}",
    "--map VARIABLE=COLUMN": "columns={VARIABLE: COLUMN}",
    "--pass:": "passing:",
    "Give --model": "Give model=",
    "Give ROWS": "Give rows=",
}


def naming(message: str, names: Mapping[str, str]) -> str:
    return _FLAG.sub(lambda found: f" ({names.get(found[1], found[1])})", message)


def without_flags(message: str) -> str:
    """Remove the bracketed flags from a message, for a reader who has no settings to change."""
    return _FLAG.sub("", message)
