"""Checks, masks and fills in a server's address. Some gateways take a key in its path, which is never stored."""

import hashlib
import itertools
import os
import re
from urllib.parse import urlsplit

from ..errors import WorkbenchError

_VARIABLE = re.compile(r"\$\{(\w+)\}")
_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD")
SHORTEST_SECRET = 8  # shorter values are stand-ins such as "none", and would match ordinary words
_LIKE_A_KEY = re.compile(
    r"^(sk|pk|key|token)[-_=].{6}|(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{16}|[a-f\d]{8}(-[a-f\d]{4}){3}-[a-f\d]{12}",
    re.IGNORECASE,
)
_BEFORE_A_NAME = ("projects", "deployments")
_MASK = re.compile(r"\[key-[0-9a-f]{6}\]")


def check_address(address: str, *, takes_version: bool) -> None:
    """Refuse an address that can't be used or stored. The one query that it may have is Azure's version."""
    try:
        parts = urlsplit(address)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise WorkbenchError("The address must look like http://127.0.0.1:8000/v1.")
    is_version = takes_version and re.fullmatch(r"api-version=[\w.-]+", parts.query)
    if parts.username or parts.password or (parts.query and not is_version):
        raise WorkbenchError("The address is stored with each run, so it can't hold a password or a ?query.")


def secrets_in_environment() -> list[str]:
    found = (value.strip() for name, value in os.environ.items() if _SECRET_NAME.search(name))
    return [value for value in found if len(value) >= SHORTEST_SECRET]


def keys_in(address: str, *known: str) -> list[str]:
    """Return the steps of the address's path that hold a known key, or look like one."""
    secrets = [*secrets_in_environment(), *(key for key in known if len(key) >= SHORTEST_SECRET)]
    steps = _VARIABLE.sub("", urlsplit(address).path).split("/")
    return [
        step
        for before, step in itertools.pairwise(["", *steps])
        if (_LIKE_A_KEY.search(step) and before not in _BEFORE_A_NAME) or any(secret in step for secret in secrets)
    ]


def masked(address: str, *known: str) -> str:
    """Replace each key in the address with a short digest, so that two addresses can still be told apart."""
    for key in keys_in(address, *known):
        address = address.replace(f"/{key}", f"/[key-{hashlib.sha256(key.encode()).hexdigest()[:6]}]")
    return address


def expanded(address: str) -> str:
    """Return the address to call, with each `${NAME}` filled in from the environment."""
    if _MASK.search(address):
        raise WorkbenchError("The address holds a key, which was not stored. Go on with the command that began this.")
    if unset := [name for name in _VARIABLE.findall(address) if not os.environ.get(name)]:
        raise WorkbenchError(
            f"The address names {unset[0]}, which is not set. Put it in the workspace's .env, under a name that "
            "ends in _KEY."
        )
    return _VARIABLE.sub(lambda found: os.environ[found[1]].strip(), address)


def variable_names(address: str) -> list[str]:
    return _VARIABLE.findall(address)


def variables_in(address: str) -> list[str]:
    """Return the values that `expanded` fills in."""
    return [os.environ.get(name, "").strip() for name in variable_names(address)]
