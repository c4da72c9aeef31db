"""Reads people's files, writes results out, and decides which column feeds which variable."""
