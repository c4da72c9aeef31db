"""Sets each of a run's verdicts beside its label, and accounts for every row that has no such pair."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from core.jsontext import listed
from core.store.runs import Run
from core.trust.examples import example_rows
from core.trust.labelling import Labelling
from core.workspace.vocabulary import label_text
from core.workspace.workspace import Workspace


class Pair(NamedTuple):
    position: int
    row_id: int
    held_out: bool
    label: Any
    verdict: Any  # None where the judge failed


@dataclass
class Matched:
    pairs: list[Pair] = field(default_factory=list)
    failed_pairs: list[Pair] = field(default_factory=list)
    unlabelled_verdicts: list[Any] = field(default_factory=list)
    apart: Counter[str] = field(default_factory=Counter)
    unknown: Counter[str] = field(default_factory=Counter)

    def counts(self) -> dict[str, int]:
        return {name: self.apart[name] for name in _REASONS}

    def left_out(self) -> str:
        shown = [name for name in _REASONS if self.apart[name] or name in ("failed", "unlabelled")]
        text = ", ".join(f"{self.apart[name]:,} {_REASONS[name]}" for name in shown)
        return f"Counted apart: {text}" + (f" ({listed(self.unknown)})." if self.unknown else ".")


_REASONS = {
    "failed": "failed",
    "unlabelled": "unlabelled",
    "not_run": "not run",
    "stale": "edited since the label or the run",
    "examples": "used as worked examples",
    "unknown_label": "with a label that the field doesn't have",
}


def match(workspace: Workspace, run: Run, labelling: Labelling) -> Matched:
    then = labelling.as_in(run)
    name, meaning = then.field, then.values()
    examples = example_rows(workspace, run.plan, run.dataset_id)
    matched = Matched()
    for verdict in workspace.results.verdicts(run.id):
        label, given = labelling.labels.get(verdict.row_id), verdict.outputs.get(name)
        expected = meaning[label_text(label.value)] if label else None
        is_current = label is not None and not label.stale and label.content_id == verdict.content_id
        pair = Pair(verdict.position, verdict.row_id, bool(verdict.held_out), expected, given)
        if verdict.status == "pending":
            matched.apart["not_run"] += 1
        elif verdict.row_id in examples:
            matched.apart["examples"] += 1
        elif given is None:
            matched.apart["failed"] += 1
            matched.failed_pairs += [pair] * (is_current and expected is not None)
        elif label is None:
            matched.apart["unlabelled"] += 1
            matched.unlabelled_verdicts.append(given)
        elif not is_current:
            matched.apart["stale"] += 1
        elif expected is None:
            matched.apart["unknown_label"] += 1
            matched.unknown[label_text(label.value)] += 1
        else:
            matched.pairs.append(pair)
    return matched
