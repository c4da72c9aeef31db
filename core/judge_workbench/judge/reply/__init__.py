"""Turns a reply's text into typed response fields, and those into outputs and scores."""
