"""The Messages tab."""

from typing import Any, get_args

import streamlit as st

from core.spec import edits
from core.spec.model import Message, Role, messages_of
from workbench.app.edit.links import FOLLOW_TYPING, edit_button, order_buttons, spec_link, text_at
from workbench.app.visit import Visit

_ROLES = {role: role for role in get_args(Role)}
_PLACEHOLDER = "Say what to judge, and put a row's values in as variables:\n\nIs this answer polite? {{ answer }}"


def draw(visit: Visit) -> None:
    spec = visit.draft.spec
    plain, count = isinstance(spec.prompt_template, str), len(messages_of(spec))
    for index in range(count):
        with st.container(gap="xxsmall"):
            if not plain:
                _heading(visit, index, count)
            link = text_at(visit, edits.content_path(spec, index), optional=False)
            look: dict[str, Any] = {"height": "content", "label_visibility": "collapsed", "placeholder": _PLACEHOLDER}
            visit.form.area(f"Message {index + 1}", link, redraws=FOLLOW_TYPING, **look)
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        added = edits.insert_messages(count, [Message(role="user", content="")])
        edit_button(visit, "Add message", added, icon=":material/add:")
        if plain:
            edit_button(visit, "Use messages with roles", edits.use_plain_string(False), type="tertiary")
        else:
            about = "Joins the messages into one string, which is sent as a user message."
            edit_button(visit, "Use one plain string", edits.use_plain_string(True), type="tertiary", help=about)


def _heading(visit: Visit, index: int, count: int) -> None:
    path = ("prompt_template", index, "role")
    role = spec_link(visit, path, lambda spec: edits.value_at(spec, path), lambda role: edits.put(path, role))
    with st.container(horizontal=True, vertical_alignment="center", gap="xxsmall"):
        visit.form.select(f"Role {index + 1}", role, _ROLES, label_visibility="collapsed", width=130, filter_mode=None)
        st.space("stretch")
        order_buttons(visit, "prompt_template", index, count, edits.put(path[:2], None))
