"""Caches the library's replies in a file each, so that processes can share the folder."""

import json
import logging
import uuid
from dataclasses import asdict
from pathlib import Path

import pydantic

from ..errors import WorkbenchError
from ..jsontext import to_json
from ..models.request import Reply

_REPLY = pydantic.TypeAdapter(Reply)
_IGNORED = b"# Judge Workbench's cached replies.\n/" + b"[0-9a-f]" * 32 + b".json\n/.*.tmp\n"
_LOG = logging.getLogger("judge_workbench")


class FolderCache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder.expanduser().resolve()
        try:
            self._make_folder()
        except OSError as error:
            raise WorkbenchError(f"{folder} can't be the cache's folder: {error.strerror}.") from None

    def _make_folder(self) -> None:
        """Make the folder, and keep the replies, which may quote rows, out of git. Git still sees other files."""
        self._folder.mkdir(parents=True, exist_ok=True)
        if not (rules := self._folder / ".gitignore").exists():
            rules.write_bytes(_IGNORED + b"/.gitignore\n")
        elif _IGNORED not in rules.read_bytes().replace(b"\r", b""):
            with rules.open("ab") as file:
                file.write(b"\n" + _IGNORED)

    def get(self, key: str, scope: str | None) -> Reply | None:
        """Return the cached reply. A file that can't be read counts as none, so the model is asked again."""
        try:
            return _REPLY.validate_python(json.loads((self._folder / f"{key}.json").read_bytes()))
        except (OSError, ValueError):
            return None

    def put(self, key: str | None, scope: str | None, reply: Reply) -> None:
        if key is None:
            return
        partial = self._folder / f".{uuid.uuid4().hex}.tmp"
        try:
            self._make_folder()  # a worker may be on another machine
            partial.write_text(to_json(asdict(reply), indent=2) + "\n", "utf-8")
            partial.replace(self._folder / f"{key}.json")
        except OSError as error:  # the verdict has been paid for, and is still good
            _LOG.warning("A reply could not be cached in %s: %s.", self._folder, error.strerror)

    async def stored(self) -> None:
        """Do nothing, since `put` has written each reply already."""
