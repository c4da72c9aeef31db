"""Draws the Report page, which says what the judges find."""
