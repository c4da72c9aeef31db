"""The Edit page: forms on the left, the preview on the right."""
