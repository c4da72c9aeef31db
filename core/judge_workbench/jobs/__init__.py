"""Estimates, creates, runs, stops, resumes and reports stored jobs, a workspace's one way to ask a model."""
