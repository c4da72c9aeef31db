"""Finds what one message's template uses, and renders it."""
