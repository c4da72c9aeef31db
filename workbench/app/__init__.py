"""Holds the Streamlit app, which draws pages and keeps a tab's state. `judge_workbench` does the work behind them."""

WORKSPACE_VARIABLE = "JUDGE_WORKBENCH_WORKSPACE"
THEME = {
    "theme.baseFontSize": 14,
    "theme.baseRadius": "0.45rem",
    "theme.showSidebarBorder": True,
    "theme.light.primaryColor": "#4f46e5",
    "theme.light.secondaryBackgroundColor": "#f3f4f8",
    "theme.dark.primaryColor": "#6d6af0",
    "theme.dark.backgroundColor": "#12141b",
    "theme.dark.secondaryBackgroundColor": "#1f222d",
}
