"""Says what changed between two specs, part by part, in words and not in JSON."""

import difflib
import itertools
import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ..errors import WorkbenchError
from ..jsontext import as_text, quoted
from ..spec.json_spec import spec_from_json
from ..spec.model import CustomJudgeSpec, to_document
from ..spec.problem import PART_TITLES

_MAX_TOKENS = 3_000  # matching is quadratic, so longer changes are shown whole
_LEAST_KEPT = 0.7
_CONTEXT, _LONGEST_LINE = 120, 700  # characters


class DiffSpan(NamedTuple):
    kind: Literal["same", "removed", "added"]
    text: str


@dataclass(frozen=True)
class TextChange:
    part: str
    before: str
    after: str

    def spans(self) -> Iterator[DiffSpan]:
        """Yield the differences line by line, and word by word inside the lines that changed."""
        for same, old, new in _aligned(self.before.splitlines(True), self.after.splitlines(True)):
            words = [(True, old, new)] if same else _aligned(*(re.findall(r"\w+|\s+|.", text) for text in (old, new)))
            for kept, removed, added in words:
                if kept:
                    yield DiffSpan("same", removed)
                else:
                    yield DiffSpan("removed", removed)
                    yield DiffSpan("added", added)

    @property
    def is_rewritten(self) -> bool:
        """Tell whether so little is left that marks in the text would be harder to read than the two texts."""
        kept = sum(len(text) for kind, text in self.spans() if kind == "same")
        return kept < _LEAST_KEPT * max(len(self.before), len(self.after))

    def folded_spans(self) -> Iterator[DiffSpan]:
        """Yield the spans, with only the ends of each long stretch that is unchanged."""
        for kind, spans in itertools.groupby((span for span in self.spans() if span.text), key=lambda span: span.kind):
            text = "".join(text for _, text in spans)
            yield DiffSpan(kind, _without_its_middle(text) if kind == "same" else text)

    def in_one_line(self) -> str:
        """Mark the change as `git diff --word-diff` does, with every long stretch shortened."""
        marks = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}
        text = "".join(marks[kind].format(_without_its_middle(text)) for kind, text in self.folded_spans())
        return quoted(text, _LONGEST_LINE)


def _without_its_middle(text: str) -> str:
    return f"{text[:_CONTEXT]} … {text[-_CONTEXT:]}" if len(text) > 2 * _CONTEXT + len(" … ") else text


def _aligned(old: list[str], new: list[str]) -> list[tuple[bool, str, str]]:
    if max(len(old), len(new)) > _MAX_TOKENS:
        same = sum(1 for _ in itertools.takewhile(bool, map(operator.eq, old, new)))
        return [
            (True, "".join(old[:same]), "".join(new[:same])),
            (False, "".join(old[same:]), "".join(new[same:])),
        ]
    blocks = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [(tag == "equal", "".join(old[a:b]), "".join(new[c:d])) for tag, a, b, c, d in blocks]


def spec_changes(before: CustomJudgeSpec, after: CustomJudgeSpec) -> list[TextChange]:
    old, new = _parts(before), _parts(after)
    changes = list(_message_changes(_messages(before), _messages(after)))
    changes += [TextChange(part, old.get(part, ""), new.get(part, "")) for part in old | new]
    for group, title in PART_TITLES.items():
        first, second = getattr(before, group) or {}, getattr(after, group) or {}
        shared_orders = [", ".join(name for name in a if name in b) for a, b in ((first, second), (second, first))]
        changes.append(TextChange(f"{title} order", *shared_orders))
    return [change for change in changes if change.before != change.after]


def text_changes(before: str, after: str) -> list[TextChange]:
    """Return the changes between two versions of a spec's file, either of which may be broken."""
    try:
        return spec_changes(spec_from_json(before), spec_from_json(after))
    except WorkbenchError:
        return [TextChange("The text", before, after)] if before != after else []


def changes_as_text(changes: list[TextChange]) -> str:
    lines = []
    for change in changes:
        diff = difflib.unified_diff(change.before.splitlines(), change.after.splitlines(), lineterm="")
        lines += [f"{change.part}:", *(line for line in list(diff)[2:] if not line.startswith("@@"))]
    return "\n".join(lines)


def _messages(spec: CustomJudgeSpec) -> list[str]:
    if isinstance(spec.prompt_template, str):
        return [spec.prompt_template]
    return [f"[{message['role']}]\n{message['content']}" for message in spec.prompt_template]


def _message_changes(old: list[str], new: list[str]) -> Iterator[TextChange]:
    """Yield the messages' changes, aligned so that inserting one doesn't show all the later ones as changed."""
    for tag, a, b, c, d in difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        for offset in range(0 if tag == "equal" else max(b - a, d - c)):
            before = old[a + offset] if a + offset < b else ""
            after = new[c + offset] if c + offset < d else ""
            yield TextChange(f"Message {(c if after else a) + offset + 1}", before, after)


def _parts(spec: CustomJudgeSpec) -> dict[str, str]:
    document = to_document(spec)
    del document["prompt_template"]
    parts = {
        f"{title} {quoted(name)}": "\n".join(_lines(properties)) or "declared"
        for group, title in PART_TITLES.items()
        for name, properties in document.pop(group, {}).items()
    }
    return parts | {"Other keys": "\n".join(_lines(document))}


def _lines(properties: dict[str, Any]) -> Iterator[str]:
    for key, value in properties.items():
        if key == "transform" and isinstance(value, dict) and "value_map" in value:
            yield f"reads: {value.get('source_field')}"
            yield from (f"  {source} → {as_text(target)}" for source, target in value["value_map"].items())
        else:
            yield f"{key}: {as_text(value)}"
