"""Drafts a first prompt, adds worked examples, and searches for better instructions."""
