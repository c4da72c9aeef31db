"""A folder with saved specs and a database, and the editing of a spec in it."""
