"""Tracks a renamed part's old word in prose, where only the person knows whether it means that part."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..spec import edits
from ..spec.edits import SpecPath
from ..spec.example_json import entries_in
from ..spec.keys import is_choice, is_message
from ..spec.model import asked_group, messages_of
from ..template.rewrite import as_template_text, replace_spans
from ..template.tags import Span, find_in_prose
from .document import Document, OldWord

# The words that may stand beside a name. Beside any other, as in "faithful to" or "the label", it is plain English.
_LEADS_A_NOUN = re.compile(r"\b(an?|the|this|that|its|your|their|each|every|all|any)\s+$", re.IGNORECASE)
_NEXT_WORD = re.compile(r" +([^\W\d_]+)( +\w+)?")
_NAMES_A_PART = {"field", "key", "choice", "option", "value", "label", "verdict"}
_FOLLOWS_A_NAME = {
    *("or", "and", "if", "when", "whenever", "where", "unless", "only", "otherwise", "else", "instead"),
    *("means", "is", "for", "as", "in", "must", "should", "because", "even", "but"),
}


class Mention(NamedTuple):
    path: SpecPath  # of the text that it is in
    span: Span


def noted(before: Document, after: Document) -> Document:
    """Note where the former names of the parts that have just been renamed still stand."""
    read_by_model = ("inputs", asked_group(after.spec))
    places = [*after.keys_in("prompt_template"), *after.keys_in(asked_group(after.spec))]
    found = [
        OldWord(before.name_of(key), key, place)
        for key, path in after.keys.items()
        if path[0] in read_by_model and key in before.keys and before.name_of(key) != after.name_of(key)
        for place in places
    ]
    return settled(replace(after, old_words=tuple(dict.fromkeys([*after.old_words, *found]))))


def settled(document: Document) -> Document:
    """Return the document without the old words that no longer stand anywhere."""
    standing = tuple(old for old in document.old_words if mentions(document, old))
    return document if standing == document.old_words else replace(document, old_words=standing)


def mentions(document: Document, old: OldWord) -> list[Mention]:
    if old.part not in document.keys or old.place not in document.keys or old.word == document.name_of(old.part):
        return []
    pattern, place = _pattern(document, old), document.keys[old.place]
    found, siblings = [], _siblings(document, old)
    for path, text in _texts(document, place):
        matches = find_in_prose(pattern, text) if is_message(place) else pattern.finditer(text)
        names = _names_in_example(document, place, text)
        spans = [Span(*match.span(1)) for match in matches if match[1] and _is_a_name(match, siblings)]
        found += [Mention(path, s) for s in spans if not any(name.start <= s.start < name.end for name in names)]
    return found


def _texts(document: Document, place: SpecPath) -> Iterator[tuple[SpecPath, str]]:
    if is_message(place):
        paths = [edits.content_path(document.spec, int(place[1]))]
    else:
        paths = [(*place, "title"), (*place, "description")]
    return ((path, edits.part_at(document.spec, path) or "") for path in paths)


def _names_in_example(document: Document, place: SpecPath, text: str) -> list[Span]:
    """Return the spans of a worked example's keys and choices, which are no prose: they follow a rename anyway."""
    if not is_message(place) or messages_of(document.spec)[int(place[1])]["role"] != "assistant":
        return []
    group, spans = asked_group(document.spec), []
    for entry in entries_in(text):
        spans.append(entry.field_span)
        if entry.value_span and document.keys_in(group, entry.field, "choices"):
            spans.append(entry.value_span)
    return spans


def _pattern(document: Document, old: OldWord) -> re.Pattern[str]:
    """Compile a pattern whose first group is the old word. A match without it is a longer name, to pass over."""
    word, path = re.escape(old.word), document.keys[old.part]
    if not old.word.strip():
        return re.compile("(?!)()")
    if path[0] == "inputs":  # the model never sees a variable's name, unless the text is marked with it
        return re.compile(rf"(?:</?|[`{{])({word})(?=[>`}}])")
    longer = [_spellings(name) for name in _siblings(document, old) if old.word in name and name != old.word]
    return re.compile(rf"(?<!\w)(?:{''.join(f'{name}|' for name in longer)}({_spellings(old.word)}))(?!\w)")


def _siblings(document: Document, old: OldWord) -> list[str]:
    path = document.keys[old.part]
    return [document.name_of(key) for key in document.keys_in(*map(str, path[:-1]))] if is_choice(path) else []


def _is_a_name(match: re.Match[str], siblings: list[str]) -> bool:
    """Tell a name from the same word in a sentence, by its spelling or else by its neighbours."""
    word, (start, end) = match[1], match.span(1)
    if not word.replace(" ", "").isalpha() or word[1:] != word[1:].lower():
        return True
    following = _NEXT_WORD.match(match.string, end)
    if following and (following[1] in _NAMES_A_PART or (following[2] or "").strip() in siblings):
        return True
    is_a_noun = _LEADS_A_NOUN.search(match.string, max(start - 10, 0), start)
    return not is_a_noun and (not following or following[1].lower() in _FOLLOWS_A_NAME)


def _spellings(word: str) -> str:
    """Return a pattern for a word as is, capitalised or in capitals, but not lowered: `A` is not "a"."""
    forms = dict.fromkeys([word, word[:1].upper() + word[1:], word.upper()])
    return "|".join(map(re.escape, forms))


def replaced(document: Document, old: OldWord) -> Document:
    """Replace an old word with the new name. Names that have changed hands go at once, or they would be confused."""
    here, chain = [other for other in document.old_words if other.place == old.place], [old]
    for link in chain:  # grows as it is walked
        names = {document.name_of(link.part), link.word}
        chain += [o for o in here if o not in chain and names & {o.word, document.name_of(o.part)}]
    changes: dict[SpecPath, dict[Span, str]] = {}
    for link in chain:
        name = document.name_of(link.part)
        for path, span in mentions(document, link):
            changes.setdefault(path, {}).setdefault(span, as_template_text(name) if is_message(path) else name)
    steps = [
        edits.put(path, replace_spans(edits.part_at(document.spec, path), sorted(spans.items())))
        for path, spans in changes.items()
    ]
    messages = {key: document.keys[key] for key in document.keys_in("prompt_template")}
    return kept(document.edited(edits.chain(*steps), messages), *chain)


def kept(document: Document, *words: OldWord) -> Document:
    return replace(document, old_words=tuple(old for old in document.old_words if old not in words))
