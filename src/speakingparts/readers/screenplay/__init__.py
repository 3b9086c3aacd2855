"""Screenplays to a Work."""
