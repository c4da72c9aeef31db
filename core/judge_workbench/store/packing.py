"""Replaces the strings that a JSON text shares with another by references. Stored results depend on this format.

A message is mostly its row's cells, and a parsed reply is mostly the reply. Without those, what is left is the same for
most rows, and is stored once.
"""

_MARK = "\x01"  # which JSON text never holds, nor the next two
_BACKSLASH, _QUOTE = "\x02", "\x03"
_SHORTEST, _MOST_REPLACED, _MOST_READ = 8, 32, 5_000


def _strings_in(source: str) -> list[str]:
    """List the longer strings in a JSON text as they are spelled there, with their escapes."""
    if "\\" in source:
        masked = source.replace("\\\\", _BACKSLASH).replace('\\"', _QUOTE).split('"', 2 * _MOST_READ)[1::2]
        strings = [string.replace(_QUOTE, '\\"').replace(_BACKSLASH, "\\\\") for string in masked]
    else:
        strings = source.split('"', 2 * _MOST_READ)[1::2]
    return [string for string in strings if len(string) >= _SHORTEST and _MARK not in string]


def _escaped_again(string: str) -> str:
    """Escape a string a second time, as it is in a list that a template has printed."""
    return string.replace("\\", "\\\\").replace('"', '\\"')


def packed(texts: list[str], source: str) -> list[str]:
    strings = sorted(enumerate(_strings_in(source)), key=lambda numbered: -len(numbered[1]))
    for number, string in strings[:_MOST_REPLACED]:
        texts = [text.replace(string, f"{_MARK}{number}{_MARK}") for text in texts]
        if "\\" in string:
            texts = [text.replace(_escaped_again(string), f"{_MARK}{~number}{_MARK}") for text in texts]
    return texts


def unpacked(texts: list[str], source: str) -> list[str]:
    strings = _strings_in(source)

    def whole(text: str) -> str:
        parts = text.split(_MARK)
        parts[1::2] = (strings[n] if n >= 0 else _escaped_again(strings[~n]) for n in map(int, parts[1::2]))
        return "".join(parts)

    return [whole(text) for text in texts]
