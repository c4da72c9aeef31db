"""Controls that mirror something stored.

A control is known by its address, which says what it stands for and never where it is on the page. So what is typed
into it can land nowhere else, whatever has moved, been renamed or restarted in the meantime.
"""

import itertools
import json
import uuid
from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple, NotRequired, TypedDict, Unpack

from core.errors import WorkbenchError
from core.jsontext import quoted
from core.spec.values import as_number, key_text
from workbench.app import component
from workbench.app.inbox import Inbox, Target, address_of

Details = Callable[[], Mapping[str, Any]]


class Link(NamedTuple):
    slot: Hashable
    read: Callable[[], Any]
    write: Callable[[Any], object]


class Look(TypedDict):
    label_hidden: NotRequired[bool]
    placeholder: NotRequired[str]
    help: NotRequired[str]
    width: NotRequired[int]
    autofocus: NotRequired[bool]  # whenever it comes onto the page
    leads_to_box: NotRequired[bool]  # after Enter, what is typed is for a box that is yet to come


class Form:
    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox
        self.drawn: set[str] = set()
        self._following: dict[str, Details] = {}
        self._focus: str | None = None
        self._selection: tuple[int, int] | None = None
        self._key_owners: dict[Hashable, str] = {}
        self._visit, self._turns = uuid.uuid4().hex, itertools.count()

    def begin(self) -> None:
        self.drawn, self._following = set(), {}

    def focus(self, slot: Hashable, selection: tuple[int, int] | None = None) -> None:
        """When that control is next drawn. With no selection, it is a new box, to be typed over."""
        self._focus, self._selection = address_of(slot), selection

    def refused(self) -> str | None:
        """Why a box on the page holds another value than the one that is stored, if one does."""
        return next((one.reason for address, one in self._inbox.refusals.items() if address in self.drawn), None)

    def require_valid(self) -> None:
        """For an action that must not go ahead with an earlier value than the one in a box."""
        if reason := self.refused():
            raise WorkbenchError(reason)

    def updates(self) -> list[Mapping[str, Any]]:
        """The state of each control that follows typing in a message, for when the page is not drawn again."""
        return [self._state_of(address, details) for address, details in self._following.items()]

    def _state_of(self, address: str, details: Details) -> dict[str, Any]:
        order = {"visit": self._visit, "turn": next(self._turns)}
        focus = {"takes_focus": address == self._focus, "selection": self._selection}
        return {**focus, **order, **self._inbox.state_of(address), **details()}

    def _draw(self, kind: str, slot: Hashable, target: Target, details: Details = dict, /, **data: Any) -> None:
        address = address_of(slot)
        self._inbox.targets[address] = target
        self.drawn.add(address)
        if target.is_quiet:
            self._following[address] = details
        width = data.pop("width", "stretch")
        component.mount(kind, address, data | self._state_of(address, details), width)
        if address == self._focus:
            self._focus = None

    def text(
        self,
        label: str,
        link: Link,
        *,
        live: bool = False,
        lines: int = 0,
        on_enter: Callable[[], object] | None = None,
        **look: Unpack[Look],
    ) -> str:
        """A live box is stored at each pause, and any other on leaving it. With `lines`, it takes line breaks."""
        target = Target(link.read, link.write, on_enter)
        behaviour = {"live": live, "merges": live, "lines": lines, "submits": on_enter is not None}
        self._draw("text", link.slot, target, label=label, **behaviour, **look)
        return str(link.read())

    def adder(self, label: str, slot: Hashable, add: Callable[[str], object], **look: Unpack[Look]) -> None:
        """Enter hands over the text and empties the box at once, ready for the next."""
        self._draw("text", slot, Target(str, add), lambda: {"value": ""}, label=label, clears=True, lines=1, **look)

    def template(
        self, label: str, link: Link, details: Details, *, is_json: bool = False, **look: Unpack[Look]
    ) -> None:
        target = Target(link.read, link.write, is_quiet=not is_json)
        behaviour = {"live": True, "merges": True, "lines": 2, "language": "json" if is_json else "jinja"}
        self._draw("template", link.slot, target, details, label=label, **behaviour, **look)

    def preview(self, details: Details) -> None:
        self._draw("preview", "preview", Target(is_quiet=True), details)

    def tabs(self, link: Link, titles: list[str]) -> None:
        self._draw("tabs", link.slot, Target(link.read, link.write), titles=titles)

    def key(self, label: str, link: Link, owner: Callable[[], Hashable], **look: Unpack[Look]) -> None:
        """The browser is told only whether a key is held, and for whom, so nothing on the page can show it."""

        def write(text: str) -> None:
            link.write(text.strip())
            self._key_owners[link.slot] = address_of(owner())

        owners = {"owner": address_of(owner()), "pasted_for": self._key_owners.get(link.slot)}
        self._draw(
            "key", link.slot, Target(lambda: "held" if link.read() else "", write), label=label, **owners, **look
        )

    def number(
        self,
        label: str,
        link: Link,
        least: float,
        most: float | None = None,
        *,
        optional: bool = False,
        **look: Unpack[Look],
    ) -> Any:
        """Whole, if `least` is."""

        def write(text: str) -> None:
            link.write(None if optional and not text.strip() else _number_in(text, label, least, most))

        self._draw("text", link.slot, Target(lambda: key_text(link.read()), write), label=label, numeric=True, **look)
        return link.read()

    def check(self, label: str, link: Link, **look: Unpack[Look]) -> bool:
        target = Target(lambda: key_text(link.read()), lambda text: link.write(text == "true"))
        self._draw("check", link.slot, target, label=label, **look)
        return target.read() == "true"

    def select(
        self,
        label: str,
        link: Link,
        titles: Mapping[Any, str],
        *,
        other: str | None = None,
        lets_go: bool = False,
        **look: Unpack[Look],
    ) -> Any:
        """The chosen option, or None while the stored value is not among them.

        `other` is the title of an option to type a value. `lets_go` gives up the focus, for a page with shortcuts.
        """
        values = {_token(value): value for value in titles}

        def write(token: str) -> None:
            if token not in values and not other:
                raise WorkbenchError("That is no longer on offer.")
            link.write(values.get(token, token))

        target = Target(lambda: _token(link.read()), write)
        options = [(token, titles[value]) for token, value in values.items()]
        self._draw("select", link.slot, target, label=label, options=options, other=other, lets_go=lets_go, **look)
        return values.get(target.read())


def _token(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _number_in(text: str, label: str, least: float, most: float | None) -> float:
    number, is_whole = as_number(text), isinstance(least, int)
    if number is None or (is_whole and number != int(number)) or not least <= number <= (most or number):
        limits = f"from {least:,} to {most:,}" if most else f"of at least {key_text(least)}"
        raise WorkbenchError(f"{label} takes a {'whole ' if is_whole else ''}number {limits}, not {quoted(text)}.")
    return int(number) if is_whole else float(number)
