"""Chooses a model from the list of those that have been set up."""

from collections.abc import Hashable

import streamlit as st

from judge_workbench.models.catalog import retirement_warning
from judge_workbench.models.keys import KEY_VARIABLES, providers_with_key
from judge_workbench.models.own_addresses import accept_address, is_own_address
from judge_workbench.models.providers import PROVIDERS
from judge_workbench.saved_models.model_choice import NO_MODEL, ModelChoice
from judge_workbench.saved_models.model_list import begin_new_model, choose_model, listed_models, titles_of
from workbench.app import display
from workbench.app.controls.form import Binding
from workbench.app.model_settings import ADD_MODEL, SETTINGS
from workbench.app.session import Session
from workbench.app.state import CacheKey


def draw(session: Session) -> None:
    def add() -> None:
        begin_new_model(session.workspace)
        session.show(ADD_MODEL)

    choice = session.model()
    if listed_models(session.workspace, session.open_draft):
        draw_list(session, "judge", "Model")
    else:
        display.hint(NO_MODEL)
    with st.container(horizontal=True, gap="xsmall"):
        label = "Add" if choice.full_name else "Add a model"
        session.button(label, add, icon=":material/add:", width="stretch", key="new-model")
        if choice.full_name:
            session.button("Settings", lambda: session.show(SETTINGS), width="stretch")


def draw_list(session: Session, role: str, label: str) -> None:
    def token(choice: ModelChoice) -> Hashable:
        """Identify a choice in the list. A writer has no settings of its own, so its name and address suffice."""
        return choice.identity if role == "judge" else (choice.full_name, choice.address)

    choices = {token(choice): choice for choice in listed_models(session.workspace, session.open_draft)}
    if (chosen := session.model(role)).full_name:
        choices.setdefault(token(chosen), chosen)
    binding = Binding(
        (role, "model"),
        lambda: token(session.model(role)),
        lambda picked: choose_model(session.workspace, role, session.open_draft, choices[picked]),
    )
    titles = dict(zip(choices, titles_of(list(choices.values())), strict=True))
    session.form.select(label, binding, titles, placeholder="Choose one", lets_go=True)
    if not chosen.is_complete:
        if chosen.full_name:
            display.notice("This machine has no address for it yet (--api-base).", "warning")
    elif not _is_own(session, address := chosen.address.strip()):
        display.notice(f"Its address may have come with this folder: {address}", "warning")
        session.button("Send my rows and key there", lambda: accept_address(address), key=f"accept-{role}")
    elif warning := retirement_warning(chosen.settings()):
        display.notice(warning, "warning")
    is_the_judges = role != "judge" and chosen.key_owner == session.model().key_owner
    if chosen.route not in (*providers_with_key(), "ollama_chat", "local", "vertex_ai", None) and not is_the_judges:
        _key_box(session, role)


def _is_own(session: Session, address: str) -> bool:
    """Tell whether an address is the person's own. Remember a yes, so that git is not asked at each drawing."""
    key = CacheKey[bool](("own address", address))
    session.cache.put(key, is_own := session.cache.get(key) or is_own_address(session.workspace.folder, address))
    return is_own


def _key_box(session: Session, role: str) -> None:
    """Draw the box for a model's key. It stays on the page, since the browser hands its key to a restarted server."""
    owner, keys = session.model(role).key_owner, session.pasted_keys  # in the address, so a key can reach no other
    binding = Binding((role, "key", owner), lambda: keys.get(owner, ""), lambda key: keys.update({owner: key}))
    route = str(session.model(role).route)
    variable = KEY_VARIABLES.get(route, "it")
    about = f"Kept for this visit only. To keep it for good, put {variable} in the workspace's .env file."
    needed = "paste it here" if route in (*PROVIDERS, "azure") else "if it needs one"
    session.form.key("Key", binding, placeholder=needed, help=about)
