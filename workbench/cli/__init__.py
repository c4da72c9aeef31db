"""The `judge-workbench` command."""
