"""Draws the app. Streamlit runs this script after every interaction."""

import streamlit as st

from judge_workbench.errors import WorkbenchError
from workbench.app import layout

try:
    layout.draw()
except WorkbenchError as error:
    st.text(str(error))
