"""Splits long lists into pages."""

import hashlib
from collections.abc import Hashable

import streamlit as st

from workbench.app.controls.form import Binding
from workbench.app.controls.inbox import address_of
from workbench.app.session import Session
from workbench.app.state import StateKey


def page_binding(session: Session, name: Hashable, count: int, size: int) -> Binding[int]:
    return session.state(StateKey(name, 1), range(1, -(-count // size) + 1))


def page_picker(session: Session, name: Hashable, count: int, size: int) -> int:
    """Draw the controls that choose a page, and return how many items lie before it."""
    pages = -(-count // size)
    if pages <= 1:
        return 0

    binding = name if isinstance(name, Binding) else page_binding(session, name, count, size)
    place = hashlib.sha256(address_of(binding.slot).encode()).hexdigest()[:12]

    def step(label: str, icon: str, by: int) -> None:
        def move() -> None:
            binding.write((binding.read() - 1 + by) % pages + 1)

        session.button(label, move, icon=f":material/{icon}:", key=f"icon-{icon}-{place}", type="tertiary")

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False, width="content"):
        step("Previous page", "chevron_left", -1)
        page: int = session.form.number("Page", binding, 1, pages, width=30 + 10 * len(str(pages)), label_hidden=True)
        st.html(f'<span class="jw-dim jw-one-line">of {pages:,}</span>', width="content")
        step("Next page", "chevron_right", 1)
    return (page - 1) * size
