"""The Trust page: agreement, labels, comparison, probes and mending."""
