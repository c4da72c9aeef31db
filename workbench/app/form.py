"""Widgets that mirror something stored.

The store is the truth, and a value is never pushed into a widget, which would lose keystrokes. When the
stored value changes under a widget (undo, a move, another spec), the widget is replaced by a new one, and
anything still typed into the old one is not applied: it might land on a neighbour.
"""

import itertools
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import streamlit as st

from core.errors import WorkbenchError
from core.jsontext import printable
from workbench.app import display

_GONE = object()


class Link(NamedTuple):
    slot: Hashable
    read: Callable[[], Any]
    write: Callable[[Any], None]

    def current(self) -> Any:
        try:
            return self.read()
        except (LookupError, TypeError):  # the part has been removed, or has changed shape
            return _GONE


@dataclass
class _Binding:
    key: str
    link: Link
    shape: object  # a select's options
    stored: Any
    shown: Any
    error: str | None = None


class Form:
    def __init__(self) -> None:
        self._bindings: dict[Hashable, _Binding] = {}
        self._serial = itertools.count()
        self.page_is_whole = False  # false while the page is being drawn, or was cut short by a newer rerun

    def sync(self) -> None:
        """Stores whatever has changed in the browser. A newer rerun can't interrupt `to_dict`, unlike `[]`."""
        values = st.session_state.to_dict()
        changed = [b for b in self._bindings.values() if b.key in values and values[b.key] != b.shown]
        for binding in changed:
            binding.shown, binding.error = values[binding.key], None
            if binding.link.current() != binding.stored:
                continue
            try:
                binding.link.write(binding.shown)
            except WorkbenchError as error:
                binding.error = str(error)
            binding.stored = binding.link.current()

    def _changed(self, binding: _Binding, redraws: Sequence[str]) -> None:
        self.sync()
        if redraws and self.page_is_whole and not binding.error:
            st.rerun(list(redraws))

    def _bind(self, link: Link, kind: str, shape: object = None) -> _Binding:
        stored, binding = link.read(), self._bindings.get(link.slot)
        if binding is None or (binding.stored, binding.shape) != (stored, (kind, shape)):
            shown = printable(stored) if kind in ("text", "live") else stored
            key = f"{kind}-{next(self._serial)}"
            binding = self._bindings[link.slot] = _Binding(key, link, (kind, shape), stored, shown)
        binding.link = link
        return binding

    def _draw(
        self, widget: Callable[..., Any], binding: _Binding, label: str, redraws: Sequence[str] = (), **options: Any
    ) -> Any:
        """`redraws` names the only fragments that a change affects, which spares drawing the whole page."""
        redraws = () if binding.error else redraws
        widget(label, key=binding.key, on_change=self._changed, args=(binding, redraws), **options)
        if binding.error:
            display.notice(binding.error, "error")
        return binding.stored

    def text(self, label: str, link: Link, **options: Any) -> str:
        binding = self._bind(link, "text")
        return str(self._draw(st.text_input, binding, label, value=binding.shown, **options))

    def area(self, label: str, link: Link, *, live: bool = True, **options: Any) -> str:
        """`live_typing.js` finds a live one by its key."""
        binding = self._bind(link, "live" if live else "text")
        return str(self._draw(st.text_area, binding, label, value=binding.shown, **options))

    def number(self, label: str, link: Link, *, optional: bool = False, **options: Any) -> Any:
        binding = self._bind(link, "number", (options.get("min_value"), options.get("max_value")))
        if optional and binding.key not in st.session_state:  # only one that starts from None can be emptied
            st.session_state[binding.key] = binding.shown
        return self._draw(st.number_input, binding, label, value=None if optional else binding.shown, **options)

    def check(self, label: str, link: Link, **options: Any) -> bool:
        binding = self._bind(link, "check")
        return bool(self._draw(st.checkbox, binding, label, value=binding.shown, **options))

    def select(self, label: str, link: Link, titles: Mapping[Any, str], **options: Any) -> Any:
        """The chosen option, or None while the stored value is not among them."""
        binding = self._bind(link, "select", list(titles.items()))
        values = list(titles)
        index = values.index(binding.stored) if binding.stored in values else None
        chosen = self._draw(
            st.selectbox,
            binding,
            label,
            options=values,
            index=index,
            format_func=lambda value: printable(titles.get(value, str(value))),
            **options,
        )
        binding.shown = st.session_state[binding.key]
        return None if index is None else chosen
