"""Draws the dialogs that add a model and change its settings."""

import contextlib
import functools
from typing import Any

import streamlit as st

from judge_workbench.errors import WorkbenchError
from judge_workbench.jobs.pruning import prune
from judge_workbench.models import local
from judge_workbench.models.catalog import listed_price, reasoning_efforts, retirement_warning
from judge_workbench.models.clouds import CLOUDS, place_in
from judge_workbench.models.keys import providers_with_key
from judge_workbench.models.providers import PROVIDERS
from judge_workbench.models.request import MAX_CONCURRENCY, Price
from judge_workbench.saved_models.model_choice import OTHER, ROUTES, change_model, change_price, offered_models
from judge_workbench.saved_models.model_list import NEW, add_new_model, remove_model
from workbench.app import display
from workbench.app.controls.form import Binding
from workbench.app.session import Dialog, Session


def model_part(session: Session, role: str, part: str) -> Binding[Any]:
    write = functools.partial(
        change_model, session.workspace, role, session.open_draft, part, pasted_keys=session.pasted_keys.values()
    )

    def read() -> Any:
        choice = session.model(role)
        return getattr(choice, part) if hasattr(choice, part) else place_in(choice.address, part)

    return Binding((role, part), read, write)


def _where(session: Session, role: str) -> None:
    form, part, choice = session.form, functools.partial(model_part, session, role), session.model(role)
    route = str(choice.route)
    if models := offered_models(route):
        names = {name: name for name in (*models, choice.name) if name}
        form.select("Model name", part("name"), names, other="Another model")
    else:
        form.text("Model name", part("name"), placeholder=ROUTES[route].example)
    if choice.is_complete and (warning := retirement_warning(choice.settings())):
        display.notice(warning, "warning")
    if route in CLOUDS:
        _place(session, role, route)
    elif ROUTES[route].address is not None:
        form.text("Address", part("address"), placeholder="optional" if route == OTHER else "http://127.0.0.1:8000/v1")
    if route == "local":
        display.notice(*_about_local(choice.name))


def _place(session: Session, role: str, route: str) -> None:
    """Draw a cloud's boxes. Azure's version is added to its address, and the others' addresses are made from theirs."""
    cloud = CLOUDS[route]
    boxes = [(place.title, name, place.example) for name, place in cloud.places.items()]
    address = "Address", "address", cloud.example_address if route == "azure" else "filled in from the above"
    for title, name, example in [address, *boxes] if route == "azure" else [*boxes, address]:
        session.form.text(title, model_part(session, role, name), placeholder=example)
    display.hint(cloud.sign_in)


def _effort_box(session: Session) -> None:
    choice = session.model()
    offered = reasoning_efforts(choice.settings()) if choice.is_complete else ()
    if offered or choice.reasoning_effort:
        efforts = {effort: effort or "model's own" for effort in (None, *offered, choice.reasoning_effort)}
        binding = model_part(session, "judge", "reasoning_effort")
        session.form.select("Reasoning effort", binding, efforts, placeholder="model's own")


@functools.lru_cache(16)
def _about_local(name: str) -> tuple[str, display.Tone]:
    try:
        return local.about_model(name), "note"
    except WorkbenchError as error:
        return str(error), "warning"


def cap_box(session: Session) -> None:
    about = "For each run, round, probe, search or report. No call is sent that could pass it."
    binding = model_part(session, "judge", "max_cost")
    session.form.number("Spending cap, $", binding, 0.01, optional=True, placeholder="none", help=about)


def ask_above_box(session: Session) -> None:
    about = "Ctrl+Enter starts at once when the estimate is no more than this."
    session.form.number("Ask before a round above, $", model_part(session, "judge", "ask_above"), 0.0, help=about)


def price_box(session: Session, role: str = "judge") -> None:
    if not (model := session.model(role).full_name):
        return

    def spelled(price: Price | None) -> str:
        return ", ".join(f"{dollars:g}" for dollars in price or ())

    binding = Binding(
        ("price", role, model),
        lambda: spelled(session.workspace.machine.price(model)),
        functools.partial(change_price, session.workspace, model),
    )
    listed = spelled(listed_price(session.model(role).settings()))
    label = f"{'Price of the writer' if role == 'writer' else 'Price'}, $ for a million tokens in and out"
    session.form.text(label, binding, placeholder=f"{listed}, as listed" if listed else "none known; such as 0.5, 2")


def _add(session: Session) -> None:
    def add() -> None:
        session.form.require_valid()
        add_new_model(session.workspace, session.open_draft)
        session.show(None)

    with_key = providers_with_key()
    titles = {name: route.title + (" (key found)" if name in with_key else "") for name, route in ROUTES.items()}
    if route := session.form.select("Provider", model_part(session, NEW, "route"), titles, placeholder="Choose one"):
        _where(session, NEW)
        key = " Paste its key in the sidebar afterwards." if route in PROVIDERS and route not in with_key else ""
        display.hint(
            f"It is saved on this machine, for every spec.{key} Its temperature and limits are under Settings."
        )
        session.button("Add the model", add, type="primary")


def _settings(session: Session) -> None:
    number, part = session.form.number, functools.partial(model_part, session, "judge")
    if not session.model().route:
        raise WorkbenchError("No model is chosen.")
    if session.workspace.running_jobs():
        display.notice("A job that is going on keeps its cap and rates until you stop and resume it.", "warning")
    left, middle, right = (column.container(gap="xsmall") for column in st.columns([3, 2, 2]))
    with left:
        _where(session, "judge")
        with contextlib.suppress(WorkbenchError):  # until the model has its address
            price_box(session)
    with middle:
        number("Temperature", part("temperature"), 0.0, optional=True, placeholder="model's own")
        number("Token limit", part("max_tokens"), 1, optional=True, placeholder="model's own")
        _effort_box(session)
        cap_box(session)
    with right:
        number("Calls at once", part("concurrency"), 1, MAX_CONCURRENCY, optional=True, placeholder="8; Ollama 1")
        number("Requests a minute", part("requests_per_minute"), 1, optional=True, placeholder="no cap")
        number("Timeout, seconds", part("timeout"), 1.0)
        ask_above_box(session)
    _actions(session)


def _actions(session: Session) -> None:
    def free(*, clears_cache: bool) -> None:
        session.tell(str(prune(session.workspace, clears_cache=clears_cache)), "good")

    with st.container(horizontal=True, gap="xsmall"):
        session.button("Done", session.form.require_valid, closes=True, type="primary")
        session.button(
            "Remove this model",
            lambda: remove_model(session.workspace, session.open_draft),
            closes=True,
            help="Its runs stay.",
        )
        session.button("Free space", lambda: free(clears_cache=False), help="Removes the replies of deleted runs.")
        about = "Results stay. Later runs call the model again."
        session.button("Clear cached replies", lambda: free(clears_cache=True), help=about)


ADD_MODEL = Dialog("Add a model", _add)
SETTINGS = Dialog("Model settings", _settings, "medium")
