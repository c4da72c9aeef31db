"""Computes statistics as pure functions, which take values and give values."""
