"""Provides the `judge-workbench` command."""
