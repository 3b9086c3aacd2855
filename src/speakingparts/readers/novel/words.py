"""The word lists of the novel reader."""

from speakingparts.files.wordlists import load_wordlists

_LISTS = load_wordlists(__file__, "words.toml")

SPEECH_VERBS = _LISTS["speech_verbs"]
IRREGULAR_VERBS = _LISTS["irregular_verbs"]
PRESENT_AUXILIARIES = _LISTS["present_auxiliaries"]
NOT_NAMES = _LISTS["not_names"]
PLACE_WORDS = _LISTS["place_words"]
PLACE_PREPOSITIONS = _LISTS["place_prepositions"]
PREPOSITIONS = _LISTS["prepositions"]
ARTICLES = _LISTS["articles"]
PARTICLES = _LISTS["particles"]
ABBREVIATIONS = _LISTS["abbreviations"]
DETERMINERS = _LISTS["determiners"]
BEFORE_VERBS = _LISTS["before_verbs"]
CONTINUING_VERBS = _LISTS["continuing_verbs"]
ANSWERING_VERBS = _LISTS["answering_verbs"]
ADDRESSES = _LISTS["addresses"]
NOT_PEOPLE = _LISTS["not_people"]
FUNCTION_WORDS = _LISTS["function_words"]
ONLY_ENGLISH = _LISTS["only_english"]
FOREIGN_WORDS = _LISTS["foreign_words"]
NARRATED = _LISTS["narrated"]
PLAIN_SPEECH_VERBS = _LISTS["plain_speech_verbs"]
APPARATUS = _LISTS["apparatus"]
MARRIED_TITLES = _LISTS["married_titles"]
SINGLE_TITLES = _LISTS["single_titles"]
BEFORE_FIRST_NAMES = _LISTS["before_first_names"]
RANKS = _LISTS["ranks"]
