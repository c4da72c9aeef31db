"""Draws the app's pages, each from a module or package of its name."""
