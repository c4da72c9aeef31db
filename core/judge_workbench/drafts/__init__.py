"""Edits a judge as one document whose parts have keys, with Undo, History and Save."""
