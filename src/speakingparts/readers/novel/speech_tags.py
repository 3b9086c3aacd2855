"""Patterns for the words that report a speech, such as "said Ann", before anyone is known."""

import re

from speakingparts.language.lexicon import WORDS

_VERB = "|".join(sorted(WORDS["speech_verbs"]))
_NAME = r"(?:Mrs?\.?\s|Dr\.\s)?[A-Z]\w+(?:\s[A-Z]\w+)?"
_WHO = rf"(?:he|she|I|(?:the|his|her|a)\s[a-z]+(?:\s[a-z]+)??|{_NAME})"
TAG = rf"(?:(?:{_VERB})\s{_WHO}|{_WHO}\s(?:{_VERB}))\b"
ANY_TAG = re.compile(rf"\b{TAG}")
NAMING_TAG = re.compile(
    rf"\b(?:(?:{_VERB})\s{_NAME}|(?!(?:S?[Hh]e|They|We)\b){_NAME}\s(?:{_VERB}))\b"
)
