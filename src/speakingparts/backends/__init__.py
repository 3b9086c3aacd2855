"""Embeddings and chat, for whoever needs them."""
