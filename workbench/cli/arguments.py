"""The command line's grammar. It imports nothing of weight, so that `--help` is quick."""

import argparse
import math
from pathlib import Path
from typing import Any, NoReturn


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)  # a new flag must not break a script's abbreviation

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\nSee `{self.prog} --help`.\n")


def whole_number(text: str) -> int:
    if not 1 <= int(text) <= 10**9:
        raise argparse.ArgumentTypeError("must be from 1 to 1,000,000,000")
    return int(text)


def number(text: str) -> float:
    if not math.isfinite(float(text)):
        raise ValueError(text)
    return float(text)


def temperature(text: str) -> float | None:
    return None if text == "none" else number(text)


def _assignment(text: str) -> tuple[str, str]:
    name, sign, value = text.partition("=")
    if not (name and sign and value):
        raise argparse.ArgumentTypeError(f"write it as NAME=VALUE, not {text!r}")
    return name.strip(), value.strip()


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


def _add_rows(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("rows", metavar="ROWS", type=Path, help="a CSV, TSV, JSON, JSON Lines, Excel or Parquet file")
    add("--map", metavar="VARIABLE=COLUMN", type=_assignment, action="append", default=[], help="where names differ")
    add("--sheet", metavar="NAME", help="a workbook's sheet, or the key of a JSON object's list of rows")
    add("--limit", metavar="N", type=whole_number, help="only the first N rows")


def _add_model(parser: argparse.ArgumentParser, *, repeats: bool) -> None:
    add = parser.add_argument_group("model").add_argument
    add("--model", metavar="M", required=True, help="openai/gpt-4o or any litellm name, server/NAME, or local/HUB_ID")
    add("--api-base", metavar="URL", help="the server's address")
    add("--credential", metavar="VARIABLE", help="the environment variable that holds the key")
    add("--temperature", metavar="X", type=temperature, default=0.0, help="default 0; `none` leaves it to the model")
    add("--max-tokens", metavar="N", type=whole_number, help="the longest reply")
    add("--reasoning-effort", metavar="LEVEL", help="such as low, medium or high")
    add("--concurrency", metavar="N", type=whole_number, default=8, help="calls in flight (default 8)")
    add("--rpm", metavar="N", type=number, help="the most requests a minute")
    add("--timeout", metavar="SECONDS", type=number, default=120.0, help="for each attempt (default 120)")
    add("--max-cost", metavar="DOLLARS", type=number, help="stop before spending more")
    add("--no-cache", action="store_true", help="ask again even where a reply is cached")
    if repeats:
        add("--repeats", metavar="N", type=whole_number, default=1, help="calls a row, reduced to a majority or median")
        add("--dry-run", action="store_true", help="show calls, tokens and cost, and call nothing")


def _add_labels(parser: argparse.ArgumentParser) -> None:
    pairs: dict[str, Any] = {"type": _assignment, "action": "append"}
    parser.add_argument("--expect", metavar="FIELD=COLUMN", required=True, help="an output's labels", **pairs)
    parser.add_argument("--label", metavar="WORD=VALUE", default=[], help="what a word in the column means", **pairs)


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="judge-workbench", description="Write, try and measure an LLM judge. Alone, it opens the app."
    )
    where = "the folder with saved_specs (default: this one)"
    parser.add_argument("--version", action="store_true", help="show the version")
    parser.add_argument("--workspace", metavar="DIR", type=Path, default=Path(), help=where)
    parser.add_argument("--port", metavar="N", type=whole_number, help="default: 8501, or the next that is free")
    parser.add_argument("--no-browser", action="store_true", help="don't open a browser")
    parser.add_argument("--host", metavar="ADDRESS", default="127.0.0.1", help="listen beyond loopback, with no login")
    parser.add_argument("--allow-host", metavar="NAME", action="append", default=[], help="accept this Host header too")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, about: str, specs: str | None = None) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=about, description=about)
        what = "a saved spec's name, or a JSON, Python or notebook file (FILE:NAME picks one of several judges)"
        sub.add_argument("spec", metavar="SPEC", nargs=specs, help=what)
        sub.add_argument("--workspace", metavar="DIR", type=Path, default=argparse.SUPPRESS, help=where)
        return sub

    check = command("check", "list a spec's problems", specs="+")
    check.add_argument("--strict", action="store_true", help="exit 1 for warnings too")

    _add_rows(command("render", "print each row's messages, as JSON Lines"))

    export = command("export", "print the spec in another form")
    export.add_argument("--to", required=True, choices=["json", "python", "fiddler-json", "standalone"])

    run = command("run", "judge the rows; the same command again resumes")
    evaluate = command("evaluate", "measure the judge against labels")
    probe = command("probe", "look for biases; needs no labels")
    improve = command("improve", "search for better instructions")
    for sub in (run, evaluate, probe, improve):
        _add_rows(sub)
        _add_model(sub, repeats=sub in (run, evaluate))
    for sub in (evaluate, probe, improve):
        sub.add_argument("--json", action="store_true", help="print the report as JSON")
    for sub in (evaluate, probe):
        sub.add_argument("--pass", dest="passing", metavar="VALUE", help="the passing value; for a number, the least")
    run.add_argument("--out", metavar="FILE", type=Path, help="write a .jsonl, .csv or .xlsx file")

    _add_labels(evaluate)
    evaluate.add_argument("--min-kappa", metavar="X", type=number, help="exit 1 below this")
    evaluate.add_argument("--min-accuracy", metavar="X", type=number, help="exit 1 below this share, such as 0.9")

    probe.add_argument("--field", required=True, help="the output that holds the verdict")
    probe.add_argument("--variable", help="the variable being judged")
    probe.add_argument("--swap", metavar="A,B", type=_words, default=[], help="a pairwise judge's two candidates")
    probe.add_argument("--flip", metavar="X,Y", type=_words, default=[], help="the verdicts for A and for B")
    probe.add_argument("--only", metavar="PROBES", type=_words, default=[], help="such as swap,padding")
    probe.add_argument("--strict", action="store_true", help="exit 1 if a probe finds a weakness")
    probe.add_argument("--dry-run", action="store_true", help="show calls, tokens and cost, and call nothing")

    _add_labels(improve)
    improve.add_argument("--rewriter", metavar="M", help="the model that rewrites (default: --model)")
    improve.add_argument(
        "--rewriter-api-base", metavar="URL", help="its address (default: --api-base, on the same route)"
    )
    improve.add_argument(
        "--budget", metavar="CALLS", type=whole_number, default=500, help="for all calls (default 500)"
    )
    improve.add_argument("--out", metavar="FILE", type=Path, help="write the suggested spec here, if it is better")
    return parser
