"""Who speaks in prose: the thesis's patterns, and our network."""
