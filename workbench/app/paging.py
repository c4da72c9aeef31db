"""Long lists, a page at a time."""

from collections.abc import Hashable

import streamlit as st

from workbench.app.visit import Visit


def page_picker(visit: Visit, name: Hashable, count: int, size: int) -> int:
    """How many rows lie before the chosen page."""
    pages = -(-count // size)
    if pages <= 1:
        return 0
    link = visit.remembered(name, 1, range(1, pages + 1))
    st.html('<span class="jw-dim">Page</span>', width="content")
    page: int = visit.form.number("Page", link, 1, pages, width=70, label_hidden=True)
    st.html(f'<span class="jw-dim">of {pages:,}</span>', width="content")
    return (page - 1) * size
