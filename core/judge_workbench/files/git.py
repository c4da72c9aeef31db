"""Asks git about a workspace's folder."""

import os
import subprocess
from pathlib import Path


def ask_git(folder: Path, *arguments: str) -> str:
    """Return what a command that only reads prints, or nothing if git is missing or fails.

    A folder may have come with a `.git` of its own, whose settings can name programs to run and servers to fetch from.
    """
    command = ["git", "-c", "core.fsmonitor=false", *arguments]
    environment = os.environ | {"GIT_ALLOW_PROTOCOL": "none"}
    try:
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, timeout=10, check=True)
    except (OSError, subprocess.SubprocessError):
        return ""
    return done.stdout.decode(errors="replace")


def is_tracked(folder: Path, name: str) -> bool:
    """Tell whether git tracks that file, or any file in that subfolder."""
    return bool(ask_git(folder, "ls-files", "--", f":(icase){name}"))
