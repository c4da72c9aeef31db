"""The script that Streamlit runs after every interaction."""

import streamlit as st

from judge_workbench.errors import WorkbenchError
from workbench.app import pages

try:
    pages.draw()
except WorkbenchError as error:
    st.text(str(error))
