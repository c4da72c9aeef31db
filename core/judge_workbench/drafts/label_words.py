"""Keeps the setup's `words` right while choices change, since no rename rewrites a label.

Before an output's choices or its label set change, the draft notes which choice each word in its labels means, by key.
The words of the next state follow from those keys. A step that is returned to keeps its own reading of the words that
it has noted, and takes that of any newer word from the step that is left.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from ..spec.values import Value
from ..spec.vocabulary import Vocabulary
from .document import Document


def noted(document: Document, coming: Document, names_in: Callable[[str], Iterable[str]]) -> Document:
    """Note what the words mean for each output that is about to change. `names_in` gives a label set's words."""
    for output in document.keys_in("output_fields"):
        if _choices(document, output) and _reading(document, output) != _reading(coming, output):
            document = _noting(document, output, names_in(document.label_set(document.name_of(output))))
    return document


def after_edit(edited: Document, before: Document) -> Document:
    """Carry the words along an edit of `before`, which has been noted."""
    edited = replace(edited, word_keys=before.word_keys) if edited.word_keys != before.word_keys else edited
    for output in edited.keys_in("output_fields"):
        if output in edited.word_keys and _reading(edited, output) != _reading(before, output):
            is_other_set = output in before.keys and _label_set(edited, output) != _label_set(before, output)
            edited = _with_words(
                edited, output, _keys(edited, output), None if is_other_set else _words(edited, output)
            )
    return edited


def on_return(stored: Document, left: Document) -> Document:
    """Carry the words to a stored step or version from the state that is left, which has been noted."""
    for output in stored.keys_in("output_fields"):
        in_left, own_set = left.word_keys.get(output, {}), _label_set(stored, output)
        if other_sets := {name: keys for name, keys in in_left.items() if name != own_set}:
            by_set = {**stored.word_keys.get(output, {}), **other_sets}
            stored = replace(stored, word_keys={**stored.word_keys, output: by_set})
        if _reading(stored, output) == _reading(left, output):
            stored = _with_keys(stored, output, _keys(left, output))
            stored = _with_words(stored, output, {}, _words(left, output))
            continue
        own = _keys(_noting(stored, output, ()), output)
        known = {*_keys(stored, output), *_words(stored, output)}
        newer = {word: keys for word, keys in in_left.get(own_set, {}).items() if word not in known}
        stored = _with_words(_with_keys(stored, output, {**newer, **own}), output, newer, _words(stored, output))
    return stored


def _label_set(document: Document, output: str) -> str:
    return document.label_set(document.name_of(output))


def _choices(document: Document, output: str) -> dict[str, str]:
    """Return the name of each of an output's choices, by its key."""
    keys = document.keys_in("output_fields", document.name_of(output), "choices")
    return {key: document.name_of(key) for key in keys}


def _reading(document: Document, output: str) -> object:
    """Return all that the meaning of a word depends on, besides the words."""
    return output in document.keys and (_label_set(document, output), _choices(document, output))


def _words(document: Document, output: str) -> Mapping[str, Value]:
    return document.common_setup.output(document.name_of(output)).words


def _vocabulary(document: Document, output: str) -> Vocabulary:
    return Vocabulary(document.spec.output_fields[document.name_of(output)], words=_words(document, output))


def _keys(document: Document, output: str) -> Mapping[str, list[str]]:
    return document.word_keys.get(output, {}).get(_label_set(document, output), {})


def _with_keys(document: Document, output: str, keys: Mapping[str, list[str]]) -> Document:
    if keys == _keys(document, output):
        return document
    by_set = {**document.word_keys.get(output, {}), _label_set(document, output): keys}
    return replace(document, word_keys={**document.word_keys, output: by_set})


def _noting(document: Document, output: str, names: Iterable[str]) -> Document:
    """Note these words, and those known already. A removed choice's word keeps its key, in case the choice returns."""
    choices, vocabulary, earlier = _choices(document, output), _vocabulary(document, output), _keys(document, output)
    key_of: dict[Value | None, str] = {name: key for key, name in reversed(choices.items())}
    found = {}
    for word in sorted({*names, *earlier, *vocabulary.words}):
        removed, key = (
            [one for one in earlier.get(word, []) if one not in choices],
            key_of.get(vocabulary.meaning_of_name(word)),
        )
        found[word] = [*removed, key] if key else removed
    return _with_keys(document, output, {word: keys for word, keys in found.items() if keys})


def _with_words(
    document: Document, output: str, keys: Mapping[str, list[str]], others: Mapping[str, Value] | None
) -> Document:
    """Let each word in `keys` mean its choice. Without `others`, a word whose choice has gone means nothing."""
    choices = _choices(document, output)
    words: dict[str, Value] = dict.fromkeys(keys, "") if others is None else dict(others)
    if meant := {word: choices[key] for word, some in keys.items() for key in reversed(some) if key in choices}:
        words = dict(_vocabulary(document, output).with_words(words | meant).words)
    return document.with_words(document.name_of(output), words)
