"""Writes findings for someone else: as one web page with no script, or as a table of the rows."""

import datetime
from importlib.metadata import version
from pathlib import Path
from typing import IO, NamedTuple

from ..errors import WorkbenchError
from ..evaluation.card.page import template_at
from ..jsontext import cut, printable
from ..rows.export import FORMATS, write_table
from ..rows.mapping import ColumnMapping
from ..rows.view import gist
from ..stats.intervals import Share
from . import finding_sentences as sentences
from .findings import Findings
from .measures import Measure, Output
from .row_verdicts import flat_table, said_of

_EXAMPLES = 3
_LONGEST_TEXT = 240


class _Example(NamedTuple):
    position: int
    inputs: dict[str, str]
    reason: str


class _Point(NamedTuple):
    x: float  # from 0 to 1
    title: str
    share: Share
    differs: str | None


def kind_of(file_name: str) -> str:
    suffix = file_name.rpartition(".")[2].lower()
    if suffix not in (*FORMATS, "html", "htm"):
        raise WorkbenchError(f"Can't tell how to write {file_name}. End its name in .html, .csv, .xlsx or .jsonl.")
    return "html" if suffix == "htm" else suffix


def write_findings(findings: Findings, file: IO[bytes], kind: str) -> None:
    request = findings.request
    if kind == "html":
        file.write(_page(findings).encode())
    else:
        write_table(*flat_table(request.workspace, request.dataset, findings.outputs, findings.outcomes), file, kind)


def _page(findings: Findings) -> str:
    is_dated = findings.slicing and findings.slicing.period
    page = template_at(Path(__file__).with_name("findings.html")).render(
        findings=findings,
        say=sentences,
        lines={measure.title: _points(findings, measure) for measure in findings.measures} if is_dated else {},
        examples={output.title: _examples(findings, output) for output in findings.outputs},
        date=datetime.date.today().isoformat(),
        product_version=version("judge-workbench"),
    )
    return printable(page)


def _points(findings: Findings, measure: Measure) -> list[_Point]:
    assert findings.slicing
    days = {name: datetime.date.fromisoformat(name).toordinal() for name in measure.by if name}
    first, span = min(days.values()), max(days.values()) - min(days.values())
    return [
        _Point((day - first) / span if span else 0.5, findings.slicing.title_of(name), share, measure.by[name].differs)
        for name, day in days.items()
        if (share := measure.by[name].pass_rate)
    ]


def _examples(findings: Findings, output: Output) -> list[_Example]:
    """Pick a few of the rows that an output fails, spread from the first to the last."""
    workspace, outcomes, hidden = findings.request.workspace, findings.outcomes, findings.hidden
    failing = [row_id for row_id in outcomes.index[outcomes[output.key] == "fail"].tolist() if row_id not in hidden]
    count = min(len(failing), _EXAMPLES)
    picked = [failing[place * (len(failing) - 1) // max(count - 1, 1)] for place in range(count)]
    said, mapping = (
        said_of(workspace, [output], outcomes, picked),
        ColumnMapping(output.judge.plan.sources).before_transcripts(),
    )
    return [
        _Example(
            row.position,
            {name: _short(gist(cell)) for name, cell in mapping.inputs(row.data).items()},
            _short(said[row.id][output.key].reason),
        )
        for row in workspace.rows.with_ids(picked)
    ]


def _short(text: str) -> str:
    return cut(" ".join(text[: 4 * _LONGEST_TEXT].split()), _LONGEST_TEXT)
