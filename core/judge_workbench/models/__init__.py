"""Sends a request to a model, and gives back a reply or a typed failure. Each back end has its own file."""
