"""People's files in, results out, and which column feeds which variable."""
