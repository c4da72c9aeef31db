"""Turns a row's inputs into its result, by joining prompt, model and reply."""
