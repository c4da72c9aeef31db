"""The spec format, the problems a spec can have, and edits from one spec to the next."""
