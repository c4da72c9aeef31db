"""The sidebar: the spec, the dataset and the model that every page works on."""
