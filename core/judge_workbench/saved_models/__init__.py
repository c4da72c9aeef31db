"""Keeps the models that a person has picked in the app."""
