"""Holds Judge Workbench's app and its command line. Nothing here is public API."""
