"""Screenplays against viewers' ratings: the thesis's tables, and ours."""
