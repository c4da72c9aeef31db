"""Reads and writes the plain files of a workspace, and asks git about them."""
