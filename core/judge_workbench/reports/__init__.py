"""Reports what a judge finds in an app's outputs."""
