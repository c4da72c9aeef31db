"""Writes a module's source as one file, with the modules of `core` that it imports written out above it."""

import ast
from collections import defaultdict
from pathlib import Path


def with_its_modules(source: str, folder: Path, first: str) -> str:
    """Join the docstring, all other imports, `first`, each imported module under a heading, and the module itself.

    `folder` is where the source's relative imports start from.
    """
    imported: dict[str, set[str]] = defaultdict(set)  # the start of a line, and the names that end it
    sections: dict[Path, str] = {}

    def code_of(text: str, package: Path) -> str:
        end = 0
        for statement in ast.parse(text).body:
            if isinstance(statement, ast.Import):
                imported[f"import {statement.names[0].name}"] = set()
            elif isinstance(statement, ast.ImportFrom) and statement.level:
                start = [package, *package.parents][statement.level - 1]
                if (file := start.joinpath(*str(statement.module).split(".")).with_suffix(".py")) not in sections:
                    inner = file.read_text("utf-8")
                    sections[file] = f"# --- {_summary(inner)}\n\n{code_of(inner, file.parent)}"
            elif isinstance(statement, ast.ImportFrom):
                imported[f"from {statement.module} import "].update(alias.name for alias in statement.names)
            elif not isinstance(statement, ast.Expr):
                break
            end = statement.end_lineno or 0
        return "\n".join(text.split("\n")[end:]).strip()

    own = code_of(source, folder)
    lines = sorted((start + ", ".join(sorted(names)) for start, names in imported.items()), key=_import_order)
    head = f'"""{ast.get_docstring(ast.parse(source))}\n"""\n\n' + "\n".join(lines)
    return "\n\n\n".join([f"{head}\n\n{first}", *sections.values(), f"# --- Scoring rows.\n\n{own}"]) + "\n"


def _summary(source: str) -> str:
    return str(ast.get_docstring(ast.parse(source))).partition("\n")[0].partition(". ")[0].rstrip(".") + "."


def _import_order(line: str) -> tuple[bool, str]:
    return line.startswith("from"), line
