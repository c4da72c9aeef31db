"""Many rows at once: estimate, start, stop, resume, and report."""
