"""Reads and edits small TOML files that people may write. Errors name the line, and a change keeps the comments."""

import contextlib
import re
import tomllib
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..errors import WorkbenchError
from ..jsontext import printable

MAX_TOML_BYTES = 100_000
KeyPath = tuple[str, ...]
TomlTable = Mapping[str, Any]
_Leaves = Mapping[KeyPath, Any]  # each value that is not a table, by the keys that lead to it
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
_COMMENT = re.compile(r"""^(?:[^#"'\n]|"[^"\n]*"|'[^'\n]*')*(#[^\r\n]*)""", re.MULTILINE)
_MOST_LINES_TRIED = 50


class TomlFile(NamedTuple):
    name: str
    text: str

    def table(self) -> dict[str, Any]:
        try:
            return without_blanks(tomllib.loads(self.text))
        except RecursionError:
            raise WorkbenchError(f"{self.name} is nested too deeply.") from None
        except ValueError as error:
            place = _PLACE.search(str(error))
            line = place[1] if place and place[1] else len(self.text.splitlines())
            reason = "git has left a conflict here" if "<<<<<<< " in self.text else _PLACE.sub("", str(error))
            raise WorkbenchError(f"{self.name}, line {line}: this is not valid TOML ({reason}).") from None

    def fault(self, path: KeyPath, reason: str) -> WorkbenchError:
        if not self.name:
            return WorkbenchError(reason)
        line = self._line_of(path)
        return WorkbenchError(f"{self.name}{f', line {line}' if line else ''}: {reason}")

    def _line_of(self, path: KeyPath) -> int | None:
        """Find the first line after which the key is there, since no TOML library keeps positions."""
        lines = self.text.split("\n")
        for number in [number for number, line in enumerate(lines, 1) if path[-1] in line][:_MOST_LINES_TRIED]:
            try:
                table: Any = tomllib.loads("\n".join(lines[:number]) + "\n")
                for key in path:
                    table = table[key]
            except (ValueError, KeyError, TypeError):
                continue
            return number
        return None

    def with_table(self, table: TomlTable) -> str:
        """Return the text changed to hold exactly this table. What is the same already keeps its spelling."""
        present, wanted = _flat(self.table()), _flat(table)
        wanted = {tuple(map(printable, path)): printable(v) if isinstance(v, str) else v for path, v in wanted.items()}
        with contextlib.suppress(ValueError, LookupError):
            if _flat((edited := self._replace(text=_edited(self.text, present, wanted))).table()) == wanted:
                return edited.text
        # tomlkit misplaces entries among dotted keys and scattered tables. Such a file is laid out anew.
        return _edited("".join(f"{comment}\n" for comment in _COMMENT.findall(self.text)), {}, wanted)


NO_FILE = TomlFile("", "")


def _edited(text: str, present: _Leaves, wanted: _Leaves) -> str:
    import tomlkit

    document = tomlkit.parse(text)
    for path, value in wanted.items():
        if path not in present or not _is_same_value(present[path], value):
            parent: Any = document
            for key in path[:-1]:
                parent = parent.setdefault(key, {})
            parent[path[-1]] = value
    for path in present.keys() - wanted.keys():
        tables: list[Any] = [document]
        for key in path[:-1]:
            tables.append(tables[-1][key])
        for table, key in reversed(list(zip(tables, path, strict=True))):
            del table[key]
            if table:
                break
    return tomlkit.dumps(document)


def _is_same_value(first: Any, second: Any) -> bool:
    return bool(first == second) and isinstance(first, bool) == isinstance(second, bool)


def _flat(table: Mapping[str, Any], prefix: KeyPath = ()) -> dict[KeyPath, Any]:
    entries = {}
    for key, value in table.items():
        entries.update(_flat(value, (*prefix, key)) if isinstance(value, dict) else {(*prefix, key): value})
    return entries


def without_blanks(table: TomlTable) -> dict[str, Any]:
    """Leave out None and empty tables, neither of which says anything."""
    values = {key: without_blanks(value) if isinstance(value, dict) else value for key, value in table.items()}
    return {key: value for key, value in values.items() if value is not None and value != {}}
