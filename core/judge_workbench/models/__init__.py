"""A request in, a reply or a typed failure out. One file a back end."""
