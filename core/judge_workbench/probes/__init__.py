"""Looks for a judge's biases by changing its rows in ways that should not matter."""
