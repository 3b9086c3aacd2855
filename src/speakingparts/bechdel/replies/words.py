"""The word lists by which a speech is read."""

from speakingparts.files.wordlists import load_wordlists

WORDS = load_wordlists(__file__, "words.toml")
