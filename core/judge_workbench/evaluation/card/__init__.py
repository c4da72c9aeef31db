"""Writes the judge card: one HTML file for someone who must decide whether to trust a judge."""
