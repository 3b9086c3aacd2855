"""A contest between our models, language models and people (paper, 2.3 and 3.3)."""
