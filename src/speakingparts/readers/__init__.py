"""A reader for each kind of text, and the registry that chooses among them."""
