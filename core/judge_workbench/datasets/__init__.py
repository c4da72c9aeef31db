"""Adds, updates, shares, renames and deletes the datasets of a workspace."""
