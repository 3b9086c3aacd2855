"""Novels against labelled characters, speakers and scores."""
