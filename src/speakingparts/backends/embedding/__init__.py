"""Lines to vectors, with a sentence-transformers model (paper, 2.1)."""
