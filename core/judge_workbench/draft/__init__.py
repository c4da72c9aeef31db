"""A spec being edited, as one document whose parts have keys, and edits to it as pure functions."""
