"""Starts the app: on loopback, with no telemetry, refusing foreign Host headers."""

import contextlib
import errno
import os
import socket
import sys
import threading
import webbrowser
from argparse import Namespace
from collections.abc import AsyncIterator
from pathlib import Path

from judge_workbench.drafts import starters
from judge_workbench.errors import WorkbenchError
from judge_workbench.workspace import Workspace
from workbench import app
from workbench.cli.terminal import say

FIRST_PORT = 8501
_LOOPBACK = ["127.0.0.1", "localhost"]
_SETTINGS = {
    "browser.gatherUsageStats": False,
    "client.toolbarMode": "viewer",
    "logger.level": "warning",
    "logger.hideWelcomeMessage": True,  # which would also look up this machine's public address
    # One rerun at a time: two threads must never edit one draft.
    "runner.fastReruns": False,
    "runner.magicEnabled": False,
    # With litellm and pandas loaded, a collection after each rerun triples the time from key to preview.
    "runner.postScriptGC": False,
    "secrets.files": [],
    "server.fileWatcherType": "none",
    "server.headless": True,
    "server.maxUploadSize": 1000,
}


def serve(arguments: Namespace) -> int:
    host, port = arguments.host, _free_port(arguments.host, arguments.port)
    with Workspace(arguments.workspace) as workspace:
        starters.set_up(workspace)
    os.environ[app.WORKSPACE_VARIABLE] = str(workspace.folder)
    allowed = [*_LOOPBACK, host, *arguments.allow_host]
    if host not in _LOOPBACK:
        say(
            f"Warning: listening on {host}, and there is no login. "
            "Whoever reaches it can read your rows and spend your keys."
        )
    address = f"http://{'127.0.0.1' if host == '0.0.0.0' else host}:{port}"
    script, started_in = Path(__file__).resolve().parents[1] / "streamlit_app.py", Path.cwd()
    # Streamlit starts by reading `.streamlit/` in the current folder, which may be a stranger's. Its secrets.toml would
    # set any environment variable, and its config.toml could open the app to other sites.
    os.chdir(script.parent)

    import streamlit as st

    # The pages are loaded before the port opens, so that a tab that reconnects is served at once.
    from workbench.app import layout  # noqa: F401
    from workbench.app.controls import component
    from workbench.app.guard import guards

    @contextlib.asynccontextmanager
    async def announce(_: object) -> AsyncIterator[None]:
        os.chdir(started_in)
        say(f"Judge Workbench is at {address}, with the workspace {workspace.folder}. Ctrl+C stops it.")
        if not arguments.no_browser:
            threading.Timer(0.5, webbrowser.open, [address]).start()
        yield

    # Streamlit would otherwise add this folder for each rerun and then remove it. An import on a job's thread that
    # is going through the list just then skips an entry, and fails.
    sys.path.append(str(script.parent))
    server = st.App(script, lifespan=announce, routes=[component.route()], middleware=guards(allowed))
    server.run(
        config={**_SETTINGS, **app.THEME, "server.address": host, "server.port": port, "server.allowedHosts": allowed}
    )
    return 0


def _free_port(host: str, wanted: int | None) -> int:
    for port in [wanted] if wanted else range(FIRST_PORT, FIRST_PORT + 100):
        try:
            socket.create_server((host, port)).close()
            return port
        except (OSError, OverflowError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise WorkbenchError(f"Can't listen on {host}, port {port}: {error}.") from None
    raise WorkbenchError(f"Port {port} is in use. Choose another with --port, or leave it out for a free one.")
