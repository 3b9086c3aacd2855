"""The word lists of the test."""

from speakingparts.files.wordlists import load_wordlists

WORDS = load_wordlists(__file__, "words.toml")
