"""A work's whole text, laid out for reading, with each turn in its place."""
