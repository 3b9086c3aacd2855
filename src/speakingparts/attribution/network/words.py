"""The word lists with which the network's inputs are found."""

from speakingparts.files.wordlists import load_wordlists

_LISTS = load_wordlists(__file__, "words.toml")

OPENERS = _LISTS["openers"]
SURNAME_PARTICLES = _LISTS["particles"]
CONJUNCTIONS = _LISTS["conjunctions"]
SUBORDINATORS = _LISTS["subordinators"]
SPEECH_NOUNS = _LISTS["speech_nouns"]
TELLING_WORDS = _LISTS["telling_words"]
NUMBERING_WORDS = _LISTS["numbering_words"]
PLAIN_NOUNS = _LISTS["plain_nouns"]
OLDER = _LISTS["older"]
YOUNGER = _LISTS["younger"]
PLACES = _LISTS["places"]
LEADING_VERBS = _LISTS["leading_verbs"]
