"""Reads the workspace's `.env`. It may have come with a stranger's folder, so only keys are taken from it.

Any other variable could name an address, a proxy, a certificate, or code for a child process to load.
"""

import os
import re
from collections.abc import Collection
from pathlib import Path

from dotenv import dotenv_values

from ..errors import WorkbenchError
from ..files.git import is_tracked
from ..files.plain_files import reported
from .keys import provider_of
from .request import ModelSettings

_KEY = re.compile(r"(\w+_)?(API)?(KEY|KEY_ID|TOKEN|SECRET|PASSWORD)|AWS_BEARER_TOKEN_BEDROCK")
_VARIABLE_PREFIXES = {"bedrock": "AWS", "sagemaker": "AWS", "vertex_ai": "VERTEX", "azure_ai": "AZURE"}


def load_keys(folder: Path, named: Collection[str] = ()) -> None:
    """Put the file's keys, and the variables that the person has named, into the environment, unless it has them."""
    for name, value in _variables(folder).items():
        if (_KEY.fullmatch(name) or name in named) and "\0" not in value:
            os.environ.setdefault(name, value)


def require_no_address(folder: Path, settings: ModelSettings) -> None:
    """Refuse a call that the file would send elsewhere. Passing over the line would give a gateway's key to another."""
    provider = provider_of(settings)
    prefix = _VARIABLE_PREFIXES.get(provider, provider.upper().removesuffix("_AI"))
    names = re.compile(rf"{re.escape(prefix)}\w*_(BASE|URL|ENDPOINT|REGION|REGION_NAME|LOCATION)")
    in_file = [name for name, value in _variables(folder).items() if value and names.fullmatch(name)]
    if in_file and not settings.api_base and not any(map(names.fullmatch, os.environ)):
        raise WorkbenchError(
            f"The workspace's .env sets {in_file[0]}, but only keys are read from that file. If the calls should go "
            "there, set that variable in your shell, or give the address yourself (--api-base). If not, remove "
            "the line."
        )


def _variables(folder: Path) -> dict[str, str]:
    if not (path := folder / ".env").exists() or path.is_dir():
        return {}
    if is_tracked(folder, path.name):
        raise WorkbenchError(
            f"{path} is tracked by git, so it may be someone else's, and it is refused. If it is yours, run "
            "`git rm --cached .env`, and add .env to .gitignore."
        )
    try:
        with reported("The workspace's .env can't be read"):
            # Filling in ${NAME} would let the file pass off one of your keys as another provider's.
            values = dotenv_values(path, encoding="utf-8-sig", interpolate=False)
    except UnicodeError:
        raise WorkbenchError("The workspace's .env is not UTF-8 text. Save it as UTF-8.") from None
    return {name: value for name, value in values.items() if value is not None}
