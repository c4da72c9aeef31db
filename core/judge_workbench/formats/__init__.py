"""Imports, exports and compares specs, as JSON and as Python."""
