"""Novels and stories to a Work."""
