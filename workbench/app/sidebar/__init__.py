"""Draws the sidebar, which chooses the spec, the dataset and the model that every page works on."""
