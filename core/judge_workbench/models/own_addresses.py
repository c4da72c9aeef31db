"""Records the addresses that the person has typed or accepted in the app.

A workspace's database holds addresses too, but it can arrive with a folder. So this record is kept in the person's own
configuration folder, as an empty file for each address, named by its digest.
"""

from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from ..errors import WorkbenchError
from ..files.git import is_tracked
from ..files.plain_files import PRIVATE, reported
from ..jsontext import digest
from .addresses import masked
from .env_file import require_no_address
from .request import ModelSettings

_THIS_MACHINE = ("127.0.0.1", "localhost", "::1")


def accept_address(address: str) -> None:
    with reported("The address can't be recorded in your configuration folder"):
        (record := _record_of(address)).parent.mkdir(parents=True, exist_ok=True)
        record.touch()


def is_own_address(folder: Path, address: str | None) -> bool:
    if not address or _record_of(address).exists():
        return True
    return urlsplit(address).hostname in _THIS_MACHINE and not is_tracked(folder, PRIVATE)


def require_own_destination(folder: Path, settings: ModelSettings) -> None:
    """Refuse settings from the workspace's database that may send a key or a row where the person never chose."""
    require_no_address(folder, settings)
    if "://" in settings.model:
        raise WorkbenchError(f"The model's name, {settings.model}, holds an address. Give that apart (--api-base).")
    if not is_own_address(folder, settings.api_base):
        raise WorkbenchError(
            f"The address {settings.to_store().api_base} may have come with this folder, so nothing is sent there. "
            "If it is yours, accept it under the model in the app's sidebar, or give it again (--api-base)."
        )


def _record_of(address: str) -> Path:
    return platformdirs.user_config_path("judge-workbench") / "addresses" / digest(masked(address), 32)
