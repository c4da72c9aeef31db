"""Finds what a reply quotes, and whether the row really says it."""

import itertools
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from ..jsontext import as_text
from ..nested import opened
from ..spec.model import CustomJudgeSpec, OutputField, asked_fields, is_free_text, messages_of
from ..template.tags import Span
from .result import Result

_MOST_IN_A_FIELD = 50
_LEAST_WORDS = 3  # of a quotation in a reason that is missed. Shorter ones are mostly terms, or scare quotes
_ASKS_FOR_A_REASON = re.compile(r"reason|expla|rationale|justif|analys|critique|thought", re.IGNORECASE)
_ASKS_FOR_A_QUOTATION = re.compile(r"(?<![a-z])quot(e|ation)|excerpt|verbatim|word.for.word|exact words", re.IGNORECASE)
_NOTHING_TO_QUOTE = re.compile(
    r"\W*+($|(n/?a|none|null|nothing|empty)\b *([^\w ]|$)|no (\w+ ){0,2}(quot|claim|sentence|evidence))", re.IGNORECASE
)
_SPEAKER = re.compile(r"^\W*+(user|assistant|system|tool): ", re.IGNORECASE | re.MULTILINE)
_MARKS = ('""', "''", "``", "“”", "‘’", "„“", "«»", "「」", "『』")
_IN_QUOTATION_MARKS = re.compile(
    "|".join(
        rf"(?<![A-Za-z0-9]){left}((?:[^{left}{right}]|(?<=\w)['’](?=\w)){{1,2000}}+){right}(?![A-Za-z0-9])"
        for left, right in map(tuple, _MARKS)
    )
)
_GAP = re.compile(r"\[?(?:\.{3}|…)\]?|\[sic\]|(\[[^\[\]]{1,30}\])")  # the group stands in for words of the row
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u9fff\uac00-\ud7af"  # as in Thai and Chinese
# An escape is matched so that it can be left out. Where words aren't spaced, each character counts as one.
_WORD = re.compile(
    rf"\\[nrt]|([{_UNSPACED}]|(?<= )[<>≤≥](?= )|(?<![\w-])-\d++(?:[.,]\d+)*+|\d++(?:[.,]\d+)++|[^\W_{_UNSPACED}]+)"
)


class Quotation(NamedTuple):
    field: str
    span: Span  # in the field's text
    passages: list[str]  # the words of each unbroken part; none if the row lacks any part


def holds_a_quotation(name: str, field: OutputField) -> bool:
    """Tell whether a field asks for nothing but a quotation: it speaks of one before it speaks of any reason."""
    about = f"{name} {field.get('title', '')} {field.get('description', '')}"
    asking = _ASKS_FOR_A_QUOTATION.search(about)
    return is_free_text(field) and bool(asking and not _ASKS_FOR_A_REASON.search(about, 0, asking.start()))


class QuotationFinder:
    """A finder compares words alone, since models change the case, spacing and punctuation of what they copy."""

    def __init__(self, spec: CustomJudgeSpec) -> None:
        asked = asked_fields(spec)
        free = {name: holds_a_quotation(name, field) for name, field in asked.items() if is_free_text(field)}
        self._is_quotation = dict(sorted(free.items(), key=lambda entry: not entry[1]))
        choices = [choice for field in asked.values() for choice in field.get("choices", [])]
        self._names = {_words(name) for name in (*asked, *choices)}
        descriptions = [field.get("description", "") for field in asked.values()]
        self._instructions = _words(" ".join([*(message["content"] for message in messages_of(spec)), *descriptions]))

    def in_result(self, result: Result) -> list[Quotation]:
        """List a result's quotations, first those that have a field of their own."""
        fields, row = result.typical_reading().fields, _RowText(result)
        return [one for name in self._is_quotation for one in self._in_field(name, as_text(fields.get(name)), row)]

    def _in_field(self, name: str, text: str, row: "_RowText") -> Iterator[Quotation]:
        marked = itertools.islice(_IN_QUOTATION_MARKS.finditer(text), _MOST_IN_A_FIELD)
        spans = [Span(*match.span(match.lastindex or 0)) for match in marked if _words(match[0])]
        if self._is_quotation[name]:
            if _NOTHING_TO_QUOTE.match(text) and (len(text.split()) < _LEAST_WORDS or not row.passages(text)):
                return
            if (passages := row.passages(text)) or not spans:
                yield Quotation(name, Span(0, len(text)), passages)
                return
        for span in spans:
            said = text[span.start : span.end]
            if self._is_quotation[name]:
                yield Quotation(name, span, row.passages(said))
            elif _words(said) not in self._names and ((passages := row.passages(said)) or self._is_missed(said)):
                yield Quotation(name, span, passages)

    def _is_missed(self, said: str) -> bool:
        """Tell whether text that is not in the row claims to be. A reason may also quote the instructions."""
        words = _words(said)
        count = len(words.split()) - len(re.findall(f"[{_UNSPACED}]", words)) / 4
        is_a_claim = count >= _LEAST_WORDS or (" " in words and any(map(str.isdigit, words)))
        return is_a_claim and not _holds(self._instructions, words)


class _RowText:
    def __init__(self, result: Result) -> None:
        self._inputs, self._words = result.inputs, ""

    def passages(self, quotation: str) -> list[str]:
        """Return the words of a quotation that is in the row, whole or in the parts between its gaps."""
        if not self._words:  # most replies quote nothing, and a row may be long
            texts = (as_text(form) for value in self._inputs.values() for form in (value, opened(value)))
            self._words = " | ".join(map(_words, dict.fromkeys(texts)))
        for whole in map(_words, (quotation, re.sub(r"[\[\]]", "", quotation))):  # as in "bark[ed]"
            if whole and _holds(self._words, whole):
                return [whole]
        lines = [self._parts_in_order(line) for line in _SPEAKER.sub("", quotation).splitlines() if _words(line)]
        return [passage for line in lines for passage in line] if all(lines) else []

    def _parts_in_order(self, line: str) -> list[str]:
        pieces, row, passages, end = _GAP.split(line), f" {self._words} ", list[str](), 0
        for stand_in, part in zip([None, *pieces[1::2]], map(_words, pieces[::2]), strict=True):
            if not part:
                continue
            if (start := row.find(f" {part} ", end + bool(stand_in and passages))) < 0:
                return []
            passages.append(part)
            end = start + len(part) + 1
        return passages


def _words(text: str) -> str:
    return " ".join(filter(None, _WORD.findall(unicodedata.normalize("NFC", text)))).lower()


def _holds(words: str, passage: str) -> bool:
    return f" {passage} " in f" {words} "
