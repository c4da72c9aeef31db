"""Applies each change from `controls/outbox.js` once, in order, to what its address names."""

import json
import logging
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pydantic

from judge_workbench.drafts.document import PartGone
from judge_workbench.drafts.merge import merged
from judge_workbench.errors import WorkbenchError
from judge_workbench.flag_names import IN_THE_APP, naming
from judge_workbench.workspace import Workspace

_LOG = logging.getLogger(__name__)


class Change(pydantic.BaseModel):
    sender: str
    number: int
    address: str
    value: Any  # text, which pydantic would refuse for half an emoji
    base: Any = None  # the text that it was typed on
    submit: bool = False


class Outbox(pydantic.BaseModel):
    sender: str = ""
    changes: list[Change] = []
    view: dict[str, Any] | None = None


@dataclass(frozen=True)
class Target:
    """A target reads and writes, as text, what an address stands for."""

    read: Callable[[], str] = str
    write: Callable[[str], object] | None = None
    on_submit: Callable[[], object] | None = None
    is_quiet: bool = False  # a change may not need the whole page to be drawn again


class Refusal(NamedTuple):
    text: str
    reason: str
    stored: str  # once that changes, as by an undo, the refused text is no longer shown
    was_shown: bool = False


def address_of(slot: Hashable) -> str:
    return slot if isinstance(slot, str) else json.dumps(slot, default=str)


@dataclass
class Inbox:
    workspace: Workspace
    finders: list[Callable[[str], Target | None]]  # for an address that has not been drawn
    report: Callable[[str], None]
    targets: dict[str, Target] = field(default_factory=dict)
    refusals: dict[str, Refusal] = field(default_factory=dict)
    applied: dict[str, int] = field(default_factory=dict)  # by sender

    def receive(self, outbox: Outbox, *, page_is_known: bool) -> list[Target]:
        """Apply new changes and return their targets. After a restart, one to an unknown address awaits the page."""
        for sender in {outbox.sender, *(change.sender for change in outbox.changes)} - set(self.applied):
            self.applied[sender] = self.workspace.senders.applied(sender)
        changed = []
        for change in [change for change in outbox.changes if change.number > self.applied[change.sender]]:
            target = self._target_at(change.address)
            if target is None and not page_is_known:
                break
            try:
                self._apply(change, target or Target())
            except WorkbenchError as error:  # such as a full disk; unconfirmed, the change will come again
                self.report(f"{error} Your changes are kept in this tab until it can.")
                break
            self.applied[change.sender] = change.number
            changed.append(target or Target())
        return changed

    def _target_at(self, address: str) -> Target | None:
        return self.targets.get(address) or next(filter(None, (find(address) for find in self.finders)), None)

    def _apply(self, change: Change, target: Target) -> None:
        try:
            with self.workspace.transaction():  # or a kill between the two would lose the change, or repeat it
                is_taken = self.workspace.senders.claim(change.sender, change.number) and self._write(change, target)
        except WorkbenchError:
            raise
        except Exception:  # a fault of ours, which would otherwise hold up every later change for good
            _LOG.exception("A change to %s could not be applied.", change.address)
            self.workspace.senders.claim(change.sender, change.number)
            self._report_lost("A change could not be made, through a fault in the app.", change)
            return
        if is_taken and change.submit and target.on_submit:
            try:
                target.on_submit()
            except WorkbenchError as error:
                self.report(str(error))

    def _report_lost(self, reason: str, change: Change) -> None:
        self.report(reason if change.base is None else f"{reason} This was typed:\n{change.value}")

    def _write(self, change: Change, target: Target) -> bool:
        if target.write is None:
            return True
        refusal, text, stored = self.refusals.pop(change.address, None), str(change.value), ""
        try:
            stored = target.read()
            is_on_stored = change.base is None or (refusal is not None and change.base == refusal.text)
            target.write(text if is_on_stored else merged(change.base, text, stored))
        except PartGone as gone:
            self._report_lost(str(gone), change)
        except WorkbenchError as error:
            self.refusals[change.address] = Refusal(text, naming(str(error), IN_THE_APP), stored)
        else:
            return True
        return False

    def state_of(self, address: str) -> Mapping[str, Any]:
        """Return what the browser's control is to show: the stored value, or a refused one with its reason."""
        stored, refusal = self.targets[address].read(), self.refusals.get(address)
        state = {"address": address, "applied": self.applied, "value": stored, "stored": None, "error": None}
        if refusal is None or refusal.stored != stored:
            self.refusals.pop(address, None)
            return state
        self.refusals[address] = refusal._replace(was_shown=True)
        return state | {"value": refusal.text, "stored": stored, "error": refusal.reason}

    def settle_refusals(self, drawn: set[str]) -> None:
        """Drop the refusals whose boxes have left the page, and report those that were never shown there."""
        for address in set(self.refusals) - drawn:
            if not (refusal := self.refusals.pop(address)).was_shown:
                self.report(refusal.reason)
