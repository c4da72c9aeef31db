"""Draws the Edit page: forms on the left, the preview and the problems on the right."""
