"""Runs a page's examples in order.

A block with a file name after its language is written to that file. The commands of a block marked `sh fails` exit 1.
Each line of an `output` block is one that the example before it prints, and … there stands for any text.
"""

import contextlib
import io
import re
import shlex
from pathlib import Path

PROJECT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def write_files(page, folder):
    for _, name, text in BLOCK.findall(page.read_text("utf-8")):
        if "." in name:
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text, "utf-8")


def run_examples(page, cli, folder):
    write_files(page, folder)
    namespace, printed = {}, ""
    for language, name, text in BLOCK.findall(page.read_text("utf-8")):
        if language == "python" and not name:
            with contextlib.redirect_stdout(io.StringIO()) as out:
                exec(text, namespace)
            printed = out.getvalue()
        elif language == "sh":
            printed = ""
            for program, *arguments in map(shlex.split, text.splitlines()):
                outcome = cli(*arguments)
                printed += outcome.err + outcome.out
                assert (program, outcome.status) == ("judge-workbench", int(name == "fails")), printed
        elif language == "output":
            for line in text.splitlines():
                pattern = ".*".join(map(re.escape, line.split("…")))
                assert re.search(f"^{pattern}$", printed, re.MULTILINE), f"{line!r} is not in:\n{printed}"
