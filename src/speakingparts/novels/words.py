"""The word lists of the novel reader."""

from speakingparts.files.wordlists import load_wordlists

_LISTS = load_wordlists(__file__, "words.toml")

SPEECH_VERBS = _LISTS["speech_verbs"]
IRREGULAR_VERBS = _LISTS["irregular_verbs"]
NOT_NAMES = _LISTS["not_names"]
PLACE_WORDS = _LISTS["place_words"]
PLACE_PREPOSITIONS = _LISTS["place_prepositions"]
PREPOSITIONS = _LISTS["prepositions"]
ARTICLES = _LISTS["articles"]
PARTICLES = _LISTS["particles"]
ABBREVIATIONS = _LISTS["abbreviations"]
