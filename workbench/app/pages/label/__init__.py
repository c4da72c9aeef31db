"""Draws the Label page."""
