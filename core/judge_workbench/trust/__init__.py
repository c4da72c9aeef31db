"""Whether a judge can be trusted: agreement with labels, comparison of runs, probes, and better prompts."""
