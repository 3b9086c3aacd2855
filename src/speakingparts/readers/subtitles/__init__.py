"""Subtitles that name their speakers to a Work."""
