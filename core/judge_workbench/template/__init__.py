"""One message's template: what it uses, and what it renders to."""
