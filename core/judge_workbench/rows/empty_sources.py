"""Finds variables that would render as nothing in most rows, which is usually a slip in the mapping."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ..jsontext import counted, quoted
from ..nested import is_index
from ..spec.model import CustomJudgeSpec, paths_used
from .mapping import ColumnMapping, is_optional_input
from .paths import value_at

_ENOUGH_ROWS = 20  # in which nothing was empty, to look no further


class EmptySource(NamedTuple):
    variable: str
    what: str
    empty: int
    seen: int
    is_sample: bool
    is_optional: bool  # the spec says that it may be left out, and some row does have it

    def __str__(self) -> str:
        rows = counted(self.seen, "sampled row" if self.is_sample else "row")
        share = f"all {rows}" if self.empty == self.seen > 1 else f"{self.empty:,} of {rows}"
        return f"{self.what} is empty in {share}."


def is_empty(value: Any) -> bool:
    return value.strip() in ("", "[]", "{}") if isinstance(value, str) else value in (None, [], {})


def empty_sources(
    spec: CustomJudgeSpec, mapping: ColumnMapping, rows: Iterable[Mapping[str, Any]], total: int
) -> list[EmptySource]:
    """Find the variables that most rows leave empty, and the paths that all do. `rows` are a random draw of `total`."""
    used = paths_used(spec)
    read = {path.partition(".")[0] for path in used}
    sources = {name: source for name, source in mapping.sources.items() if source is not None and name in read}
    paths = [path for path in used if "." in path and path.partition(".")[0] in sources]
    empty, seen = Counter[str](), 0
    for row in rows if sources else ():
        inputs, seen = mapping.inputs(row), seen + 1
        empty.update(name for name in sources if is_empty(inputs[name]))
        empty.update(path for path in paths if empty[path] == seen - 1 and _leads_nowhere(inputs, path))
        if seen == _ENOUGH_ROWS and not any(empty[name] for name in sources) and seen not in empty.values():
            return []
    found = []
    for name, source in sources.items():
        if 2 * empty[name] > seen:
            what = quoted(name) if source == name else f"{quoted(source)}, which {quoted(name)} reads,"
            is_optional = is_optional_input(spec, name) and empty[name] < seen
            found.append(EmptySource(name, what, empty[name], seen, seen < total, is_optional))
    for path in paths:
        if empty[path] == seen > empty[name := path.partition(".")[0]]:
            found.append(EmptySource(name, f"{{{{ {path} }}}}", seen, seen, seen < total, False))
    return found


def _leads_nowhere(inputs: Mapping[str, Any], path: str) -> bool:
    parent, _, step = path.rpartition(".")
    if is_index(step) and isinstance(text := value_at(inputs, parent), str):  # a template can take a letter
        return is_empty(text)
    return is_empty(value_at(inputs, path))
