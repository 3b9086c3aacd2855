"""Transcripts, as text, tables or JSON, to a Work."""
