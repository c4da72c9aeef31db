"""The one way to ask a model: a stored job. Estimating, creating, running, stopping, resuming and reporting it."""
