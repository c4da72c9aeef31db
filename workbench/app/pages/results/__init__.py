"""Draws the Results page."""
