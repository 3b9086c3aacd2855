"""Trains the model that tells names, roles and things apart."""
