"""Bytes to text and tables, and the files that stages exchange."""
