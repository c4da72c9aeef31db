"""Chooses a model, its key and its settings."""

import functools

import streamlit as st

from core.errors import WorkbenchError
from core.models import local
from core.models.keys import PROVIDERS, SERVER_KEY, providers_with_key
from core.models.request import MAX_CONCURRENCY, REASONING_EFFORTS
from core.workspace.model_choice import NO_MODEL, OTHER, ROUTES, change_model
from workbench.app import display
from workbench.app.form import Link
from workbench.app.visit import Dialog, Visit

_EXAMPLES = {"ollama_chat": "qwen3:8b", "server": "the name it is served under", OTHER: "groq/llama-3.3-70b-versatile"}


def model_part(visit: Visit, role: str, part: str) -> Link:
    write = functools.partial(change_model, visit.workspace, role, part)
    return Link((role, part), lambda: getattr(visit.model(role), part), write)


def draw(visit: Visit, role: str) -> None:
    form, part, with_key = visit.form, functools.partial(model_part, visit, role), providers_with_key()
    titles = {name: route.title + " (key found)" * (name in with_key) for name, route in ROUTES.items()}
    label = "Provider" if role == "judge" else "Writer's provider"
    route = form.select(label, part("route"), titles, placeholder="Choose one")
    if route is None:
        display.hint(NO_MODEL)
        return
    choice, offered = visit.model(role), ROUTES[route]
    if offered.models:
        names = {name: name for name in (*offered.models, choice.name) if name}
        form.select("Model", part("name"), names, other="Another model")
    else:
        form.text("Model", part("name"), placeholder=_EXAMPLES[route])
    if offered.address is not None:
        form.text("Address", part("address"), placeholder="optional" if route == OTHER else "http://127.0.0.1:8000/v1")
    if route == "local":
        display.hint(_about_local(choice.name))
    elif route not in (*with_key, "ollama_chat"):
        _key(visit, role, route)
    if role == "judge":
        visit.button("Settings", lambda: visit.show(SETTINGS), icon=":material/tune:", width="stretch")


@functools.lru_cache(16)
def _about_local(name: str) -> str:
    if not local.is_installed():
        return local.INSTALL_HINT
    if name in local.OFFERED_MODELS:
        return local.OFFERED_MODELS[name]
    try:
        size = local.bytes_to_download(name)
    except WorkbenchError as error:
        return str(error)
    return f"{size / 10**9:.1f} GB to download at the first call." if size else "It is on this machine."


def _key(visit: Visit, role: str, route: str) -> None:
    # Whose key it is, is settled when it arrives: the address typed just before it may not have been drawn yet.
    link = Link(
        (role, "key"),
        lambda: visit.pasted_key(role),
        lambda key: visit.pasted_keys.update({visit.model(role).key_owner: key}),
    )
    variable = PROVIDERS[route].key_variable if route in PROVIDERS else SERVER_KEY if route == "server" else "it"
    about = f"Kept for this visit only. To keep it for good, put {variable} in the workspace's .env file."
    needed = "paste it here" if route in PROVIDERS else "if it needs one"
    visit.form.key("Key", link, lambda: visit.model(role).key_owner, placeholder=needed, help=about)


def _settings(visit: Visit) -> None:
    number, part = visit.form.number, functools.partial(model_part, visit, "judge")
    left, right = st.columns(2)
    with left:
        number("Temperature", part("temperature"), 0.0, optional=True, placeholder="model's own")
        number("Token limit", part("max_tokens"), 1, optional=True, placeholder="model's own")
        efforts = {effort: effort or "model's own" for effort in (None, *REASONING_EFFORTS)}
        visit.form.select("Reasoning effort", part("reasoning_effort"), efforts, placeholder="model's own")
    with right:
        number("Calls at once", part("concurrency"), 1, MAX_CONCURRENCY)
        number("Requests a minute", part("requests_per_minute"), 1, optional=True, placeholder="no cap")
        number("Timeout, seconds", part("timeout"), 1.0)

    def clear() -> None:
        visit.workspace.replies.forget()
        visit.tell("The cached replies are cleared.", "good")

    visit.button("Clear cached replies", clear, help="Results stay. Later runs call the model again.")


SETTINGS = Dialog("Model settings", _settings)
