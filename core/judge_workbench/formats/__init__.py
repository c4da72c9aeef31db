"""Specs to and from JSON and Python."""
