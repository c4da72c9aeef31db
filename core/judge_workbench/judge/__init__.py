"""Joins prompt, model and reply: from a row's inputs to its result."""
