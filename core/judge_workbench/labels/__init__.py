"""A label, its line in a file, what several labels on one row come to, and the sheet for an expert."""
