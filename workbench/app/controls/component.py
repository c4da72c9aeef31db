"""Puts one of our controls on the page. They are plain JavaScript modules, served as they are."""

import hashlib
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.responses import FileResponse
from starlette.routing import Mount, Route

_FOLDER = Path(__file__).parent
# Named by their contents, so that no browser keeps an earlier release's.
MODULES = "/browser/" + hashlib.sha256(b"".join(map(Path.read_bytes, sorted(_FOLDER.glob("*.js"))))).hexdigest()[:12]
_LOADER = f"""
const {{ default: draw }} = await import(location.origin + "{MODULES}/index.js");
export default draw;
"""


def route() -> Mount:
    def serving(path: Path) -> Route:
        return Route(f"/{path.name}", lambda _: FileResponse(path, media_type="text/javascript"))

    return Mount(MODULES, routes=list(map(serving, _FOLDER.glob("*.js"))))


def mount(kind: str, identity: str, data: dict[str, Any], width: Any = "stretch") -> Any:
    """Put a control on the page, and return the state that the browser has set."""
    component = st.components.v2.component("judge_workbench", js=_LOADER, isolate_styles=False)
    return component(key=_key(kind, identity), data={"kind": kind, **data}, width=width)


def state_of(kind: str, identity: str) -> Any:
    """Return a control's state, for a callback. A newer rerun can't interrupt `to_dict`, unlike `[]`."""
    return st.session_state.to_dict().get(_key(kind, identity))


def _key(kind: str, identity: str) -> str:
    return f"{kind}-{hashlib.sha256(identity.encode()).hexdigest()[:16]}"
