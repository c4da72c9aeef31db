"""Keeps a workspace's database, and the label files that it indexes. All SQL is in this package."""
