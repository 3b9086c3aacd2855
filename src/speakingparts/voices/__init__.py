"""What sets each speaker's lines apart: embeddings, components and pairwise models."""
