"""Statistics as pure functions: values in, values out. The sentences about them are in `core.sentences`."""
