"""From a reply's text to typed response fields, and from those to outputs and scores."""
