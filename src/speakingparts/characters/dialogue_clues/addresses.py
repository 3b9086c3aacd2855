"""What people are called to their faces, and what they call themselves."""

import re
from collections.abc import Sequence

from speakingparts.characters.dialogue_clues.names import NameFinder, SpokenName
from speakingparts.characters.dialogue_clues.speeches import ClueCounts, HeardSpeech
from speakingparts.characters.dialogue_clues.words import ADDRESSES, SIRS, gender_of_first_name
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import NOUNS
from speakingparts.model import ClueKind, Gender

_TERMS = frozenset({*ADDRESSES, *SIRS, *WORDS["loose_addresses"]})
_TERMS_AS_WRITTEN = _TERMS.union(map(str.capitalize, _TERMS), map(str.upper, _TERMS))
_CLAUSE_END = re.compile(r"[,.!?;:]|--")
_LONGEST_ADDRESS = 32
_DESCRIPTION = re.compile(
    r"(?=[IYyTt])(?:(?P<self>I(?:'m| am| was))|[Yy]ou(?:'re| are| were)|[Tt]hou art)"
    r" (?:(?:just|still|only|such|now) )?(?:an?|the|your|his|her|their|my|thy|\w+'s)"
    r"(?P<words>(?: [a-z-]+){1,4})(?!'s)\b"
)
_SUBJECTS = frozenset({"I'm", "am", "was", "You're", "you're", "are", "were", "art"})
_NOUNS = frozenset(NOUNS)
_INTRODUCTION = ("I'm ", "I am ", "name is ", "name's ", "all me ")
# An address this early in a speech answers the last speaker. A later one turns to the next.
_LETTERS_OF_A_REPLY = 30


def is_vocative(text: str, mention: SpokenName) -> bool:
    """Tell whether a name stands apart from its sentence, as in "Well, Ruth, come in"."""
    if text[mention.end : mention.end + 1] not in ",.!?;:-":
        return False
    lead = text[max(mention.start - _LONGEST_ADDRESS, 0) : mention.start]
    return WORDS["before_addresses"].issuperset(_CLAUSE_END.split(lead)[-1].lower().split())


def noun_of(description: str) -> str | None:
    """Return the noun that ends a description, as in "a hard woman to please"."""
    words = description.split()
    for word, after in zip(words, [*words[1:], "and"], strict=True):
        if word in WORDS["not_in_descriptions"]:
            return None
        if word in NOUNS and after not in NOUNS:
            return word
    return None


def note_forms_of_address(speech: HeardSpeech, tally: ClueCounts) -> None:
    """Count "sir", "Mother" and "my lord" for whoever is spoken to."""
    if _TERMS_AS_WRITTEN.isdisjoint(speech.words):
        return
    position, before = 0, ""
    for clause in _CLAUSE_END.split(speech.text.lower()):
        if len(clause) < _LONGEST_ADDRESS and clause.rpartition(" ")[2] in _TERMS:
            *lead, term = clause.split()
            if _is_address(term, lead, before):
                _note_term(speech, term, position, tally)
        position, before = position + len(clause) + 1, clause


def _is_address(term: str, lead: Sequence[str], clause_before: str) -> bool:
    """Tell "my good lord" from the oath "Oh, Lord", and from the answer "My father"."""
    if not WORDS["before_addresses"].issuperset(lead):
        return False
    last = lead[-1] if lead else clause_before.strip()
    if term in WORDS["oaths"] and last in WORDS["before_oaths"]:
        return "my" in lead
    is_owned = bool(lead) and last in ("my", "your")
    return not is_owned or term not in NOUNS or term in WORDS["addresses_after_my"]


def _note_term(speech: HeardSpeech, term: str, position: int, tally: ClueCounts) -> None:
    if term in SIRS and (speech.only_listener or position < _LETTERS_OF_A_REPLY):
        tally.add(speech.before or speech.after, ClueKind.SIR, SIRS[term], term)
    elif term in ADDRESSES:
        _note_call(speech, position, ClueKind.CALLED, ADDRESSES[term], term, tally)
    elif speech.only_listener:
        tally.add(speech.only_listener, ClueKind.PERHAPS_CALLED, Gender.MALE, term)


def _note_call(
    speech: HeardSpeech, position: int, kind: ClueKind, gender: Gender, word: str, tally: ClueCounts
) -> None:
    if speech.only_listener:
        tally.add(speech.only_listener, kind, gender, word)
    else:
        listener = speech.before if 0 < position < _LETTERS_OF_A_REPLY else speech.after
        tally.add(listener, ClueKind.PERHAPS_CALLED, gender, word)


def note_vocative(
    speech: HeardSpeech, mention: SpokenName, finder: NameFinder, tally: ClueCounts
) -> None:
    """Count "Mrs. Hale" or "Ruth" for the listener, unless it is another character's name."""
    name, word = mention.name, mention.name.words[0]
    if name.title_gender is not Gender.UNKNOWN:
        if word in finder.words_of(speech.only_listener):
            tally.add(speech.only_listener, ClueKind.CALLED, name.title_gender, name.title)
        elif not finder.is_taken(word):
            _note_call(speech, mention.start, ClueKind.CALLED, name.title_gender, name.title, tally)
    elif not name.title and not finder.is_taken(word):
        gender = gender_of_first_name(word)
        if gender is not Gender.UNKNOWN:
            _note_call(speech, mention.start, ClueKind.CALLED_BY_NAME, gender, word.title(), tally)


def note_descriptions(speech: HeardSpeech, tally: ClueCounts) -> None:
    """Count "I am your mother" and "You are a hard woman"."""
    if _SUBJECTS.isdisjoint(speech.words) or _NOUNS.isdisjoint(speech.words):
        return
    for description in _DESCRIPTION.finditer(speech.text):
        if noun := noun_of(description["words"]):
            if description["self"]:
                tally.add(speech.speaker, ClueKind.SELF, NOUNS[noun], noun)
            else:
                tally.add(speech.only_listener, ClueKind.DESCRIBED, NOUNS[noun], noun)


def note_introduction(
    speech: HeardSpeech, mention: SpokenName, finder: NameFinder, tally: ClueCounts
) -> None:
    """Count "My name is Ruth" and "I am Mrs. Hale", unless that is another character."""
    name, text = mention.name, speech.text
    if not text.endswith(_INTRODUCTION, 0, mention.start) or text.startswith("'s", mention.end):
        return
    word = name.words[0]
    if name.bearer or (finder.is_taken(word) and word not in finder.words_of(speech.speaker)):
        return
    if name.title_gender is not Gender.UNKNOWN:
        tally.add(speech.speaker, ClueKind.SELF, name.title_gender, name.title)
    elif not name.title and (gender := gender_of_first_name(word)) is not Gender.UNKNOWN:
        tally.add(speech.speaker, ClueKind.SELF, gender, word.title())
