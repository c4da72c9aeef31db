"""Draws the Rows page."""
