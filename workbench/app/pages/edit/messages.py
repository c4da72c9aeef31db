"""Draws the Messages tab."""

import functools
from typing import get_args

import streamlit as st

from judge_workbench.drafts import edits
from judge_workbench.drafts.properties import Property
from judge_workbench.spec.edits import use_plain_string
from judge_workbench.spec.model import Role
from workbench.app.draft_bindings import draft_binding
from workbench.app.pages.edit import problems
from workbench.app.pages.edit.buttons import add_button, edit_button, order_buttons
from workbench.app.session import Session

_ROLES = {role: role for role in get_args(Role)}
_PLACEHOLDER = "Say what to judge. Type {{ to put in a row's values:\n\nIs this answer polite? {{ answer }}"


def draw(session: Session) -> None:
    draft = session.draft
    plain, keys = isinstance(draft.spec.prompt_template, str), draft.document.keys_in("prompt_template")
    for number, key in enumerate(keys, 1):
        with st.container(gap="xxsmall", key=f"message-{key}"):
            if not plain:
                with st.container(horizontal=True, vertical_alignment="center", gap="xxsmall"):
                    role = draft_binding(draft, key, "role")
                    session.form.select(f"Role {number}", role, _ROLES, label_hidden=True, width=120)
                    st.space("stretch")
                    order_buttons(session, key, keys, "message")
            binding = draft_binding(draft, key, "content")
            underlines = functools.partial(problems.underlines, session, Property(key, "content"))
            session.form.template(f"Message {number}", binding, underlines, label_hidden=True, placeholder=_PLACEHOLDER)
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        add_button(session, "Add message", edits.add_message, "content")
        edit_button(
            session,
            "Use messages with roles" if plain else "Use one plain string",
            lambda now: now.edited(use_plain_string(not plain)),
            f"plain-{plain}",
            type="tertiary",
            help=None if plain else "Joins the messages into one string, which is sent as a user message.",
        )
