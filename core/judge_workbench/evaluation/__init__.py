"""Measures a judge against labels, and gives the report, the gates, the card and comparisons of runs."""
