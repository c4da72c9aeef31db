"""Makes a spec of a prompt that has no reply fields of its own."""

from collections.abc import Mapping
from typing import Any

from ..spec.json_spec import spec_from_document
from ..spec.model import CustomJudgeSpec, messages_of, variables_of
from ..template.placeholders import in_double_braces
from .imported import Imported

REASONING = {"type": "string"}
PASS_OR_FAIL = {"type": "string", "choices": ["pass", "fail"]}
_PLAIN_NOTE = (
    'A plain prompt has no reply fields, so the model is asked for "reasoning" and a "label" of pass or fail. '
    "If the prompt asks for anything else, change the outputs in the editor."
)


def from_prompt(prompt: Any) -> Imported:
    """Import a prompt's text, or its list of messages, as it stands."""
    spec = spec_with(prompt, {"reasoning": REASONING, "label": PASS_OR_FAIL})
    return Imported({"judge": spec}, notes=[_PLAIN_NOTE], is_converted=True)


def spec_with(prompt: Any, outputs: Mapping[str, Any], asked: Mapping[str, Any] | None = None) -> CustomJudgeSpec:
    """Make a spec whose variables are all required, so that no row is judged with a part of it missing."""
    messages = [{"role": "user", "content": prompt}] if isinstance(prompt, str) else prompt
    document = {"prompt_template": messages, "output_fields": outputs, "llm_response_fields": asked}
    spec = spec_from_document(document)
    if any(in_double_braces(message["content"]) for message in messages_of(spec)):  # its variables aren't known yet
        return spec
    return spec_from_document(document | {"inputs": {name: {"required": True} for name in variables_of(spec)} or None})
