"""Transcripts of a series to a Work."""
