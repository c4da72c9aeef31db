"""Draws controls that mirror something stored.

A control is known by its address, which says what it stands for and never where it is on the page. So what is typed
into it can land nowhere else, whatever has moved, been renamed or restarted in the meantime.
"""

import itertools
import json
import uuid
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, NotRequired, TypedDict, TypeVar, Unpack

from judge_workbench.errors import WorkbenchError
from judge_workbench.jsontext import quoted
from judge_workbench.rows.view import cell_views
from judge_workbench.spec.values import as_number, key_text
from workbench.app.controls import component
from workbench.app.controls.inbox import Inbox, Target, address_of

T = TypeVar("T")
Details = Callable[[], Mapping[str, Any]]


class Binding(NamedTuple, Generic[T]):
    """A binding ties a control to the value that it shows and changes."""

    slot: Hashable  # what the value is, from which the control's address is made
    read: Callable[[], T]
    write: Callable[[T], object]


class ControlOptions(TypedDict):
    label_hidden: NotRequired[bool]
    placeholder: NotRequired[str]
    help: NotRequired[str]
    width: NotRequired[int]
    autofocus: NotRequired[bool]  # whenever it comes onto the page
    lets_go: NotRequired[bool]  # it gives up the focus once used, for a page with shortcuts
    leads_to_box: NotRequired[bool]  # after Enter, what is typed is for a box that is yet to come


class Form:
    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox
        self.drawn: set[str] = set()
        self._following: dict[str, Details] = {}
        self._focus: str | None = None
        self._selection: tuple[int, int] | None = None
        self._session, self._turns = uuid.uuid4().hex, itertools.count()

    def begin(self) -> None:
        self.drawn, self._following = set(), {}

    def focus(self, slot: Hashable, selection: tuple[int, int] | None = None) -> None:
        """Focus a control when it is next drawn. With no selection, all its text is selected, to be typed over."""
        self._focus, self._selection = address_of(slot), selection

    def refused(self) -> str | None:
        """Return the reason why the value in a box on the page was not stored, if any was refused."""
        return next((one.reason for address, one in self._inbox.refusals.items() if address in self.drawn), None)

    def require_valid(self) -> None:
        """Raise an error if a box holds a refused value, so that an action can't go ahead with an earlier one."""
        if reason := self.refused():
            raise WorkbenchError(reason)

    def updates(self) -> list[Mapping[str, Any]]:
        """Return the state of each control that follows quiet changes, for when the page is not drawn again."""
        return [self._state_of(address, details) for address, details in self._following.items()]

    def _state_of(self, address: str, details: Details) -> dict[str, Any]:
        order = {"session": self._session, "turn": next(self._turns)}
        focus = {"takes_focus": address == self._focus, "selection": self._selection}
        return {**focus, **order, **self._inbox.state_of(address), **details()}

    def draw(self, kind: str, slot: Hashable, target: Target, details: Details = dict, /, **data: Any) -> None:
        """Draw a control of any kind. A quiet control's `details` are worked out again after each quiet change."""
        address = address_of(slot)
        self._inbox.targets[address] = target
        self.drawn.add(address)
        if target.is_quiet and details is not dict:
            self._following[address] = details
        width = data.pop("width", "stretch")
        component.mount(kind, address, data | self._state_of(address, details), width)
        if address == self._focus:
            self._focus = None

    def text(
        self,
        label: str,
        binding: Binding[str],
        *,
        live: bool = False,
        lines: int = 0,
        on_enter: Callable[[], object] | None = None,
        **options: Unpack[ControlOptions],
    ) -> str:
        """Draw a text box, stored at each pause if `live`, or else on leaving it. `lines` allows line breaks."""
        target = Target(binding.read, binding.write, on_enter)
        behaviour = {"live": live, "merges": live, "lines": lines, "submits": on_enter is not None}
        self.draw("text", binding.slot, target, label=label, **behaviour, **options)
        return binding.read()

    def adder(
        self, label: str, slot: Hashable, add: Callable[[str], object], **options: Unpack[ControlOptions]
    ) -> None:
        """Draw a box in which Enter hands the text to `add` and empties the box at once, ready for the next."""
        self.draw("text", slot, Target(str, add), lambda: {"value": ""}, label=label, clears=True, lines=1, **options)

    def template(
        self,
        label: str,
        binding: Binding[str],
        details: Details,
        *,
        is_json: bool = False,
        **options: Unpack[ControlOptions],
    ) -> None:
        target = Target(binding.read, binding.write, is_quiet=not is_json)
        behaviour = {"live": True, "merges": True, "lines": 2, "language": "json" if is_json else "jinja"}
        self.draw("template", binding.slot, target, details, label=label, **behaviour, **options)

    def cells(self, place: str, cells: Mapping[str, Any], passages: Sequence[str] = ()) -> None:
        """Draw a row's cells, with the passages that the judge quotes marked."""
        self.draw("cells", f"cells of {place}", Target(), cells=cell_views(cells), passages=list(passages))

    def preview(self, details: Details, **data: Any) -> None:
        self.draw("preview", "preview", Target(is_quiet=True), details, **data)

    def tabs(self, binding: Binding[str], titles: list[str], counts: Mapping[str, str] | None = None) -> None:
        self.draw("tabs", binding.slot, Target(binding.read, binding.write), titles=titles, counts=counts or {})

    def key(self, label: str, binding: Binding[str], **options: Unpack[ControlOptions]) -> None:
        """Draw a box for an API key. The browser is told only whether one is held, so the page can't show it."""
        target = Target(lambda: "held" if binding.read() else "", lambda text: binding.write(text.strip()))
        self.draw("key", binding.slot, target, label=label, **options)

    def number(
        self,
        label: str,
        binding: Binding[T],
        least: float,
        most: float | None = None,
        *,
        optional: bool = False,
        **options: Unpack[ControlOptions],
    ) -> T:
        """Draw a box for a number, and return the stored one. If `least` is an int, it takes only whole numbers."""

        def write(text: str) -> None:
            number: Any = None if optional and not text.strip() else _number_in(text, label, least, most)
            binding.write(number)

        self.draw(
            "text", binding.slot, Target(lambda: key_text(binding.read()), write), label=label, numeric=True, **options
        )
        return binding.read()

    def check(self, label: str, binding: Binding[bool], **options: Unpack[ControlOptions]) -> bool:
        target = Target(lambda: key_text(binding.read()), lambda text: binding.write(text == "true"))
        self.draw("check", binding.slot, target, label=label, **options)
        return binding.read()

    def select(
        self,
        label: str,
        binding: Binding[Any],
        titles: Mapping[Any, str],
        *,
        other: str | None = None,
        **options: Unpack[ControlOptions],
    ) -> Any:
        """Draw a list and return the stored value, or None if it is not on offer. `other` offers to type one."""
        values = {_token(value): value for value in titles}

        def write(token: str) -> None:
            if token not in values and not other:
                raise WorkbenchError("That is no longer on offer.")
            binding.write(values.get(token, token))

        target = Target(lambda: _token(binding.read()), write)
        offered = [(token, titles[value]) for token, value in values.items()]
        self.draw("select", binding.slot, target, label=label, options=offered, other=other, **options)
        return values.get(target.read())


def _token(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _number_in(text: str, label: str, least: float, most: float | None) -> float:
    number, is_whole = as_number(text), isinstance(least, int)
    if number is None or (is_whole and number != int(number)) or not least <= number <= (most or number):
        limits = f"from {least:,} to {most:,}" if most else f"of at least {key_text(least)}"
        raise WorkbenchError(f"{label} takes a {'whole ' if is_whole else ''}number {limits}, not {quoted(text)}.")
    return int(number) if is_whole else float(number)
