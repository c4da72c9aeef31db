"""Provides our own controls, as JavaScript modules and the Python that mounts them and hears from them."""
