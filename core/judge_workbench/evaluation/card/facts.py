"""Gathers what a card says of the judge, its data and its raters, each as a title and a text."""

import time
from pathlib import PurePath

from ...jobs.estimate import money
from ...jsontext import counted, digest, listed, quoted
from ...models.refusals import options_among
from ...records.job import Job
from ...records.label import column_of, is_column, is_person
from ...records.result import ResultFilter
from ...spec.json_spec import spec_to_json
from ...spec.model import CustomJudgeSpec, OutputField, source_of
from ...spec.values import is_numeric, key_text, possible_values, range_text
from ...workspace import Workspace
from ..comparison import cost_and_latency
from ..run_table import version_names

_MOST_FAILURES = 200  # that are read for their kinds


def fingerprint(spec: CustomJudgeSpec) -> str:
    """Return a digest of the spec, which is the same in every clone, as a version's number is not."""
    return digest(spec_to_json(spec), 12)


def date_of(timestamp: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(timestamp))


def about_the_judge(workspace: Workspace, run: Job) -> dict[str, str]:
    """Describe the judge, but never its address, nor the folder of a model that its server names by its file."""
    settings, (cost, seconds) = run.plan.settings, cost_and_latency(workspace, run)
    parameters = [
        f"{name.replace('_', ' ')} {key_text(value)}"
        + (" (refused, so not used)" if name in options_among(run.refused_options) else "")
        for name, value in settings.parameters.items()
    ]
    number = version_names(workspace, run.spec_id, [run]).get(run.id, "") if run.spec_id else ""
    facts = {
        "Version": fingerprint(run.plan.spec) + (f" (version {number} in its history)" if number.isdecimal() else ""),
        "Model": settings.model,
        "Served by": ", ".join(PurePath(name).name if name.startswith("/") else name for name in run.served_by),
        "Settings": ", ".join(parameters) or "the model's own",
        "Repeats": f"{run.plan.repeats} calls a row, reduced to a majority or median" if run.plan.repeats > 1 else "",
        "Cost": "" if cost is None else f"{money(cost)} for 1,000 rows",
        "Latency": "" if seconds is None else f"{seconds:.2f} s, as the median of its calls",
    }
    return {title: text for title, text in facts.items() if text}


def about_the_data(workspace: Workspace, run: Job) -> dict[str, str]:
    dataset = workspace.datasets.require(run.dataset_id)
    test = workspace.rows.test_count(dataset.id)
    sources = (
        f"{name} from {quoted(source)}" if source else f"{name} empty" for name, source in run.plan.sources.items()
    )
    facts = {
        "Dataset": dataset.name,
        "Rows": f"{dataset.count:,}: {dataset.count - test:,} for development, and {test:,} held out as test rows",
        "Judged": f"{counted(run.ok, 'row')} got a verdict" + _about_failures(workspace, run),
        "Grouped by": dataset.group_column or "",
        "The judge reads": "; ".join(sources),
    }
    return {title: text for title, text in facts.items() if text}


def _about_failures(workspace: Workspace, run: Job) -> str:
    """Describe a run's failures by kind alone, since a provider's own message may hold a private address."""
    first = workspace.results.at(run.id, workspace.results.positions(run.id, ResultFilter("failed"))[:_MOST_FAILURES])
    kinds = dict.fromkeys(error.kind.replace("_", " ") for stored in first if (error := stored.result.error))
    return f", and {run.failed:,} got an error ({', '.join(kinds)})" if kinds else ""


def rater_title(rater: str) -> str:
    if is_column(rater):
        return f"The rows' column {quoted(column_of(rater))}. Who filled it in is not recorded."
    return rater if is_person(rater) else "A model (model-labelled)"


def field_text(spec: CustomJudgeSpec, name: str, field: OutputField) -> str:
    if is_numeric(field):
        kind = f"{'A whole number' if field['type'] == 'integer' else 'A number'} {range_text(field)}".strip()
    else:
        kind = f"One of {listed(values, len(values))}" if (values := possible_values(field)) else "Free text"
    sentences = [f"{kind}.", field.get("description", "")]
    if "transform" in field:
        entries = ", ".join(
            f"{quoted(key)} gives {quoted(value)}" for key, value in field["transform"]["value_map"].items()
        )
        sentences.append(f"It is read from {source_of(spec, name)}" + (f": {entries}." if entries else "."))
    return " ".join(filter(None, sentences))
