"""Defines the values that the store keeps and that every feature passes around."""
