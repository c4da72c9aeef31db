"""Parses the command line. It imports nothing of weight, so that `--help` is quick."""

import argparse
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

_FILE = "a CSV, TSV, JSON, JSON Lines, Excel or Parquet file"
_SPEC = "a saved spec's name, or a JSON, Python or notebook file (FILE:NAME picks one of several judges)"
_WORKSPACE = "the folder with saved_specs (default: this one)"


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)  # a new flag must not break a script's abbreviation

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\nSee `{self.prog} --help`.\n")


def positive_number(text: str) -> float:
    if (value := number(text)) <= 0:
        raise argparse.ArgumentTypeError("it must be above 0")
    return value


def whole_number(text: str) -> int:
    if not 1 <= int(text) <= 10**9:
        raise argparse.ArgumentTypeError("must be from 1 to 1,000,000,000")
    return int(text)


def number(text: str) -> float:
    if not math.isfinite(float(text)):
        raise ValueError(text)
    return float(text)


def temperature(text: str) -> float | str:
    return text if text == "none" else number(text)


def _assignment(text: str) -> tuple[str, str]:
    name, sign, value = text.partition("=")
    if not (name and sign and value):
        raise argparse.ArgumentTypeError(f"write it as NAME=VALUE, not {text!r}")
    return name.strip(), value.strip()


def _meaning(text: str) -> tuple[str, str]:
    """Parse WORD=VALUE. With nothing after the sign, the word is no label."""
    return (text[:-1].strip(), "") if text.find("=") == len(text) - 1 > 0 else _assignment(text)


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


def _add_meanings(parser: argparse.ArgumentParser) -> None:
    about = "what a word in the labels means; WORD= for no label"
    parser.add_argument(
        "--label", dest="words", metavar="WORD=VALUE", type=_meaning, action="append", default=[], help=about
    )


def _add_rows(parser: argparse.ArgumentParser) -> None:
    about = f"a dataset's name, or {_FILE} (default: the setup's dataset)"
    parser.add_argument("rows", metavar="ROWS", nargs="?", help=about)
    _add_row_choices(parser)


def _add_file_choices(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--sheet",
        metavar="NAME_OR_PATH",
        help="a workbook's sheet, the path to a JSON object's rows, or for a log, `lines`",
    )
    add("--encoding", metavar="NAME", help="a text file's, such as cp1251 or gbk (default: detected)")


def _add_row_choices(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--map",
        dest="columns",
        metavar="VARIABLE=COLUMN",
        type=_assignment,
        action="append",
        default=[],
        help="where names differ",
    )
    _add_file_choices(parser)
    add("--limit", metavar="N", type=whole_number, help="only the first N rows")


def _add_model(parser: argparse.ArgumentParser, *, repeats: bool) -> None:
    add = parser.add_argument_group("model").add_argument
    add("--model", metavar="M", help="any litellm name, server/NAME, or local/HUB_ID (default: the setup's)")
    add("--api-base", metavar="URL", help="the server's address")
    add("--credential", metavar="VARIABLE", help="the environment variable that holds the key")
    add("--temperature", metavar="X", type=temperature, help="default: the setup's, or 0; `none` sends none")
    add("--max-tokens", metavar="N", type=whole_number, help="the longest reply")
    add("--reasoning-effort", metavar="LEVEL", help="such as low, medium or high")
    add("--concurrency", metavar="N", type=whole_number, help="calls in flight (default 8, and 1 for Ollama)")
    add("--rpm", dest="requests_per_minute", metavar="N", type=positive_number, help="the most requests a minute")
    add("--timeout", metavar="SECONDS", type=positive_number, default=120.0, help="for each attempt (default 120)")
    add("--max-cost", metavar="DOLLARS", type=positive_number, help="stop before spending more")
    add("--price", metavar="IN,OUT", help="dollars for a million tokens, for a model with no listed price")
    add("--no-cache", dest="use_cache", action="store_false", help="ask again even where a reply is cached")
    if repeats:
        add("--repeats", metavar="N", type=whole_number, default=1, help="calls a row, reduced to a majority or median")
        add("--dry-run", action="store_true", help="show calls, tokens and cost, and call nothing")


def _add_labels(parser: argparse.ArgumentParser) -> None:
    pairs: dict[str, Any] = {"type": _assignment, "action": "append", "default": []}
    parser.add_argument("--expect", metavar="FIELD=COLUMN", help="take an output's labels from a column", **pairs)
    parser.add_argument("--labels", metavar="FIELD=SET", help="or from this set (default: the setup's)", **pairs)
    _add_meanings(parser)


def _add_versions(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("before", metavar="BEFORE", help=f"the old version's outputs: a dataset's name, or {_FILE}")
    add("after", metavar="AFTER", help="the new version's outputs")
    add("--key", metavar="COLUMN", required=True, help="the column that matches a row in one to a row in the other")
    add("--by", metavar="COLUMN", help="break the change down by this column's values")
    add("--group", metavar="COLUMN", help="rows that share its value are not independent (default: the dataset's)")
    add("--strict", action="store_true", help="exit 1 if the new version lacks a row of the old")
    _add_row_choices(parser)
    _add_model(parser, repeats=True)


def _subcommand(commands: Any, name: str, about: str) -> argparse.ArgumentParser:
    sub: argparse.ArgumentParser = commands.add_parser(name, help=about, description=about)
    sub.add_argument("--workspace", metavar="DIR", type=Path, default=argparse.SUPPRESS, help=_WORKSPACE)
    return sub


def _add_report(commands: Any) -> None:
    report = _subcommand(commands, "report", "say how often rows pass several judges, and where they fail")
    add = report.add_argument
    add("rows", metavar="ROWS", help=f"a dataset's name, or {_FILE}")
    add("spec", metavar="SPEC", nargs="+", help=_SPEC)
    add("--by", metavar="COLUMN", help="break the rates down by this column's values or dates")
    add("--per", choices=["day", "week", "month"], help="how to group its dates (default: by their span)")
    add(
        "--min-pass", metavar="X", type=number, help="exit 1 if an output's rate, corrected if it can be, is below this"
    )
    add("--json", action="store_true", help="print the report as JSON")
    add("--out", metavar="FILE", type=Path, action="append", default=[], help="write an .html page, or a .csv table")
    _add_row_choices(report)
    _add_model(report, repeats=True)


def _add_dataset_commands(commands: Any) -> None:
    def group(name: str, about: str) -> Any:
        return _subcommand(commands, name, about).add_subparsers(dest="action", metavar="ACTION", required=True)

    def action(actions: Any, name: str, about: str, *, of_dataset: bool = True) -> argparse.ArgumentParser:
        sub = _subcommand(actions, name, about)
        if of_dataset:
            sub.add_argument("dataset", metavar="DATASET", help="its name")
        return sub

    rows, labels = group("rows", "add, list and share datasets"), group("labels", "export and import labels")
    add = action(rows, "add", "store files as a new dataset, or update one by key", of_dataset=False)
    action(rows, "list", "list the datasets", of_dataset=False)
    action(rows, "share", "write a dataset's rows to datasets/, for git")
    export = action(labels, "export", "print the rows with their labels, or write a sheet for a person")
    merge = action(labels, "import", "merge a sheet of labels by key, as one person's")
    add.add_argument("files", metavar="FILE_OR_FOLDER", type=Path, nargs="+", help=f"{_FILE}, or a folder of such")
    merge.add_argument("file", metavar="FILE", type=Path, help=_FILE)
    for sub in (add, merge):
        _add_file_choices(sub)
        sub.add_argument("--dry-run", action="store_true", help="show what would change, and change nothing")
    add.add_argument("--name", help="the dataset's (default: the first file's or folder's)")
    add.add_argument("--append", action="store_true", help="add the new rows, and change or remove no other")
    add.add_argument("--skip-deleted", action="store_true", help="in an update, keep deleted rows out")
    add.add_argument("--key", metavar="COLUMN", help="the column that tells rows apart")
    add.add_argument("--group", metavar="COLUMN", help="rows that share its value fall on one side of the split")
    add.add_argument(
        "--old-labels", choices=["keep", "set-aside"], help="what to do with those of a deleted dataset of that name"
    )
    export.add_argument("--blank", action="store_true", help="leave the labels out")
    export.add_argument("--out", metavar="FILE", type=Path, help="write a .jsonl file, or a .csv or .xlsx sheet")
    export.add_argument("--set", metavar="SET", help="only this set's labels and choices")
    merge.add_argument("--set", metavar="SET", help="the label set (default: each one that the sheet names)")
    merge.add_argument("--column", default="your_label", help="the column that holds the labels (default: your_label)")
    merge.add_argument("--note", metavar="COLUMN", help="the column that holds the notes (for your_label: your_note)")
    merge.add_argument("--by", metavar="WHO", help="whose labels they are (default: yours)")
    _add_meanings(merge)


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = build_parser()
    arguments, rest = parser.parse_known_args(argv)
    # Before Python 3.12.7, argparse gives up on an optional ROWS at the first flag.
    words = [word for word in rest if word != "--"]
    if getattr(arguments, "rows", "") is None and len(words) == 1 and (words != rest or not words[0].startswith("-")):
        arguments.rows = words[0]
    elif arguments.command == "compare" and words and not any(word.startswith("-") for word in words):
        named = [*arguments.spec, arguments.before, arguments.after, *words]  # which a flag stood among
        arguments.spec, arguments.before, arguments.after = named[:-2], named[-2], named[-1]
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return arguments


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="judge-workbench", description="Write, try and measure an LLM judge. Alone, it opens the app."
    )
    parser.add_argument("--version", action="store_true", help="show the version")
    parser.add_argument("--workspace", metavar="DIR", type=Path, default=Path(), help=_WORKSPACE)
    parser.add_argument("--port", metavar="N", type=whole_number, help="default: 8501, or the next that is free")
    parser.add_argument("--no-browser", action="store_true", help="don't open a browser")
    parser.add_argument("--host", metavar="ADDRESS", default="127.0.0.1", help="listen beyond loopback, with no login")
    parser.add_argument("--allow-host", metavar="NAME", action="append", default=[], help="accept this Host header too")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, about: str, specs: str | None = None) -> argparse.ArgumentParser:
        sub = _subcommand(commands, name, about)
        sub.add_argument("spec", metavar="SPEC", nargs=specs, help=_SPEC)
        return sub

    check = command("check", "list a spec's problems", specs="+")
    check.add_argument("--strict", action="store_true", help="exit 1 for warnings too")

    _add_rows(command("render", "print each row's messages, as JSON Lines"))

    export = command("export", "print code that uses the judge, or its spec in another form")
    forms = ["library", "pytest", "ci", "python", "fiddler-json", "json", "standalone"]
    export.add_argument("--to", required=True, choices=forms, help="`python` is for Fiddler's SDK")
    export.add_argument("--model", metavar="M", help="the model that the export names (default: the setup's)")
    export.add_argument("--pass", dest="passing", metavar="VALUE", help="the value that the exported test expects")

    run = command("run", "judge the rows; the same command again resumes")
    evaluate = command("evaluate", "measure the judge against labels")
    probe = command("probe", "look for biases; needs no labels")
    improve = command("improve", "search for better instructions")
    for sub in (run, evaluate, probe, improve):
        _add_rows(sub)
        _add_model(sub, repeats=sub in (run, evaluate))
    compare = command(
        "compare", "judge two versions of an app's outputs; exit 1 if it got clearly worse, or a row fails", specs="+"
    )
    _add_versions(compare)
    for sub in (evaluate, probe, improve, compare):
        sub.add_argument("--json", action="store_true", help="print the report as JSON")
    for sub in (evaluate, probe, compare):
        sub.add_argument(
            "--pass", dest="passing", metavar="VALUE", help='the passing value; for a number, the least, or "at most X"'
        )
    run.add_argument("--out", metavar="FILE", type=Path, help="write a .jsonl, .csv or .xlsx file")

    _add_labels(evaluate)
    evaluate.add_argument("--on", choices=["all", "development", "test"], help="the rows for the figures and the gates")
    evaluate.add_argument("--report", metavar="FILE.html", type=Path, help="write a judge card, which holds some rows")
    evaluate.add_argument("--min-kappa", metavar="X", type=number, help="exit 1 below this")
    evaluate.add_argument("--min-accuracy", metavar="X", type=number, help="exit 1 below this share, such as 0.9")
    evaluate.add_argument("--min-caught", metavar="X", type=number, help="exit 1 if it catches fewer of the failures")
    evaluate.add_argument("--max-false-alarms", metavar="X", type=number, help="exit 1 if it fails more passing rows")
    evaluate.add_argument(
        "--picked", choices=["random", "verdict"], help="how the rows were picked, where their labels don't record it"
    )

    probe.add_argument("--field", required=True, help="the output that holds the verdict")
    probe.add_argument("--variable", help="the variable being judged")
    probe.add_argument("--swap", metavar="A,B", type=_words, default=[], help="a pairwise judge's two candidates")
    probe.add_argument("--flip", metavar="X,Y", type=_words, default=[], help="the verdicts for A and for B")
    probe.add_argument("--only", metavar="PROBES", type=_words, default=[], help="such as swap,padding")
    probe.add_argument("--strict", action="store_true", help="exit 1 if a probe finds a weakness, or none is measured")
    probe.add_argument("--dry-run", action="store_true", help="show calls, tokens and cost, and call nothing")

    _add_labels(improve)
    improve.add_argument("--dry-run", action="store_true", help="say what these labels can show, and call nothing")
    improve.add_argument("--rewriter", metavar="M", help="the model that rewrites (default: --model)")
    improve.add_argument(
        "--rewriter-api-base", metavar="URL", help="its address (default: --api-base, on the same route)"
    )
    improve.add_argument("--rewriter-price", metavar="IN,OUT", help="its price, as for --price")
    improve.add_argument(
        "--budget", metavar="CALLS", type=whole_number, default=500, help="for all calls (default 500)"
    )
    improve.add_argument("--out", metavar="FILE", type=Path, help="write the suggested spec here, if it is better")
    _add_report(commands)
    runs = command("runs", "list a saved spec's runs with their figures, or compare two")
    runs.add_argument(
        "--compare", metavar=("A", "B"), nargs=2, type=whole_number, help="the runs' numbers, earlier first"
    )
    runs.add_argument("--json", action="store_true", help="print them as JSON")
    _add_dataset_commands(commands)

    prune = _subcommand(commands, "prune", "free the space that no kept result needs")
    prune.add_argument(
        "--keep", metavar="N", type=whole_number, help="keep only the newest N runs of a spec on a dataset"
    )
    prune.add_argument("--clear-cache", action="store_true", help="later runs then call the model again")
    return parser
