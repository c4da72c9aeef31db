"""Gives labels, reads them as an output's values, and exchanges them with experts in sheets."""
