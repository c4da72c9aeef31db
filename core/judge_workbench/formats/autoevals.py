"""Imports a classifier of autoevals: a Mustache prompt, and a score for each choice."""

import re
from typing import Any

from ..errors import WorkbenchError
from ..jsontext import listed, quoted, to_json
from ..spec.values import as_number
from ..template.placeholders import as_jinja, in_double_braces
from ..template.rewrite import as_template_text
from .imported import Imported
from .prompts import REASONING, spec_with

_CARRIED_OVER = ("prompt", "choice_scores", "use_cot")
_SECTION = re.compile(r"\{\{ *[#^>!&][^{}]{0,80}\}\}")
_NOTE = (
    "Converted from autoevals. Its own closing instruction and tool call are not carried over: the model is asked for "
    "the choice as JSON, so verdicts may differ."
)


def from_autoevals(document: dict[str, Any]) -> Imported:
    prompt, given = document.get("prompt"), document["choice_scores"]
    if not isinstance(prompt, str) or not isinstance(given, dict) or not given:
        raise WorkbenchError("An autoevals file has a prompt, and choice_scores with a number for each choice.")
    scores = {choice: score for choice, text in given.items() if (score := as_number(text)) is not None}
    if unscored := [choice for choice in given if choice not in scores]:
        raise WorkbenchError(f"choice_scores: the score of {listed(unscored)} is not a number.")
    prompt = re.sub(r"\{\{ *__choices *\}\}", lambda _: as_template_text(to_json(list(scores))), prompt)
    reasoning = {} if str(document.get("use_cot")).lower() in ("false", "no", "off") else {"reasoning": REASONING}
    output = {
        "type": "number",
        "minimum": min(0, *scores.values()),
        "maximum": max(1, *scores.values()),
        "transform": {"source_field": "choice", "value_map": scores},
    }
    asked = reasoning | {"choice": {"type": "string", "choices": list(scores)}}
    spec = spec_with(as_jinja(prompt, in_double_braces(prompt)), reasoning | {"score": output}, asked)
    notes = [_NOTE]
    if left := [
        f"{key} ({value[:60]})" if isinstance(value, str) else key
        for key, value in document.items()
        if key not in _CARRIED_OVER
    ]:
        notes.append(f"Not carried over: {', '.join(left[:12])}.")
    if section := _SECTION.search(prompt):
        notes.append(f"Mustache's {quoted(section[0])} is not converted. Rewrite it in Jinja.")
    return Imported({"judge": spec}, notes=notes, is_converted=True)
