"""Writes the reference of commands and flags, which ends `docs/command-line.md`."""

import argparse
from collections import defaultdict

from tests.support.docs import PROJECT
from workbench.cli.arguments import build_parser

PAGE = PROJECT / "docs" / "command-line.md"
APP = "the app"


def commands_of(parser, name=APP):
    """Yields each command that can be run, with its parser."""
    groups = [action for action in parser._actions if isinstance(action, argparse._SubParsersAction)]
    if name == APP or not groups:
        yield name, parser
    for group in groups:
        for word, sub in group.choices.items():
            yield from commands_of(sub, word if name == APP else f"{name} {word}")


def spelled(action):
    value = action.metavar or ("/".join(action.choices) if action.choices else action.dest.upper())
    value = "" if action.nargs == 0 else " ".join(value) if isinstance(value, tuple) else value
    value = {"?": f"[{value}]", "+": f"{value}..."}.get(action.nargs, value)
    return " ".join([*action.option_strings, value]).strip()


def reference():
    commands, takers = dict(commands_of(build_parser())), defaultdict(list)
    lines = ["## Commands", "", "| `judge-workbench` | What it does |", "|---|---|"]
    for name, parser in commands.items():
        needed = [spelled(one) for one in parser._actions if one.required or not one.option_strings]
        if name != APP:
            lines.append(f"| `{' '.join([name, *needed])}` | {parser.description} |")
        for action in parser._actions:
            if action.option_strings and action.dest != "help":
                takers[f"| `{spelled(action)}` | {action.help} |"].append(name)
    tables = defaultdict(list)
    for line, names in takers.items():
        tables["every command" if len(names) == len(commands) else ", ".join(names)].append(line)
    lines += ["", "With no command, it opens the app.", "", "## Flags", "", "| Flag | What it does |", "|---|---|"]
    for names in sorted(tables, key=lambda names: (names != "every command", -names.count(","))):
        lines += [f"| | **For {names}** |", *tables[names]]
    return "\n".join(lines) + "\n"


def page_as_it_should_be():
    written, mark, _ = PAGE.read_text("utf-8").partition("-->\n")
    return f"{written}{mark}\n{reference()}"


if __name__ == "__main__":
    PAGE.write_text(page_as_it_should_be(), "utf-8")
