"""The workspace's SQLite database. All SQL is in this package."""
