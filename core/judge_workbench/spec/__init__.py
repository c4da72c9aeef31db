"""Defines the spec format, the problems that a spec can have, and the edits from one spec to the next."""
