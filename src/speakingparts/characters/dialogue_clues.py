"""Collects what the speeches of a work show about the gender of its characters.

There are two sorts of clue: what people are called to their faces or call themselves, and what is
said about them.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from speakingparts.characters.first_names import gender_of_first_name
from speakingparts.characters.mentions import Name, NameFinder, SpokenName, name_words
from speakingparts.language.lexicon import WORDS
from speakingparts.language.sentences import (
    Vocative,
    apart_from_directions,
    as_typed,
    vocatives_in,
    words_as_written,
)
from speakingparts.language.words import NOUNS, PRONOUNS, TITLES, is_role, words_of
from speakingparts.model import Character, Clue, ClueKind, Gender, Turn, Work

_ADDRESSES = {
    word: gender for gender in (Gender.FEMALE, Gender.MALE) for word in WORDS[f"{gender}_addresses"]
}
_SIRS = {"sir": Gender.MALE, "ma'am": Gender.FEMALE}

_WORD = re.compile(r"[^\W\d_]+")
# A novel's speaker who is less sure than this is as likely to mislead as to help.
_SURE_SPEAKER = 0.7

# How good a claim to a first name each kind of clue is.
_OVERHEARD = {ClueKind.PERHAPS_CALLED: 1, ClueKind.CALLED_BY_NAME: 2}
_CLAIM = {**_OVERHEARD, ClueKind.FULL_NAME: 10, ClueKind.SELF: 10}

_TERMS = frozenset({*_ADDRESSES, *_SIRS, *WORDS["loose_addresses"]})
_DESCRIPTION = re.compile(
    r"(?:I'm|I am|I was|You're|you're|You are|you are|You were|you were|Thou art|thou art)"
    r" (?:(?:just|still|only|such|now) )?(?:an?|the|your|his|her|their|my|thy|\w+'s)"
    r"(?P<words>(?: [a-z-]+){1,4})(?!'s)\b"
)
_INTRODUCTION = ("I'm ", "I am ", "name is ", "name's ", "all me ")
# An address this early in a speech answers the last speaker. A later one turns to the next.
_LETTERS_OF_A_REPLY = 30

# How many letters may lie between a name and its pronoun, or a rival before it.
_REACH = 160
_LOOK_BACK = 70
_LONGEST_NOUN = 24
_MOST_SENTENCES_BETWEEN = 2
_TOKEN = re.compile(r"[^\W\d_]+|[.!?]+")
_PRONOUN = re.compile(r"\b(?:s?he|hi[ms]|hers?|h(?:im|er)self)\b")
_OWNERS = frozenset({"my", "your", "his", "her", "our", "their", "thy"})
_PREDICATE = re.compile(
    r"(?:'s| is| was|,) (?:an?|the|my|your|his|her|our)((?: [a-z-]+){1,4})(?!'s)\b"
)


class HeardSpeech(NamedTuple):
    """What one character says before another speaks.

    Attributes:
        text: Without its directions.
        before: Who spoke last in the scene; empty for nobody.
        after: Who speaks next in it.
    """

    speaker: str
    text: str
    before: str
    after: str

    @property
    def only_listener(self) -> str:
        """Who is spoken to, if the speeches on either side leave no choice."""
        if self.before and self.after and self.before != self.after:
            return ""
        return self.before or self.after


class ClueCounts:
    """Counts of clues, by character."""

    def __init__(self) -> None:
        self.counts: dict[str, Counter[tuple[ClueKind, Gender, str]]] = defaultdict(Counter)

    def add(self, character: str, kind: ClueKind, gender: Gender, word: str) -> None:
        self.counts[character][kind, gender, word] += 1


def _heard_speeches(turns: Sequence[Turn], name_words: Collection[str]) -> Iterator[HeardSpeech]:
    """Join each speaker's turns in a row. `name_words` get a capital where a text has no case."""
    for _, scene in groupby(turns, key=attrgetter("scene")):
        said = [
            (speaker, " ".join([turn.text for turn in run]))
            for speaker, run in groupby(scene, key=_sure_speaker)
        ]
        speakers = ["", *(speaker for speaker, _ in said), ""]
        for before, (speaker, text), after in zip(speakers, said, speakers[2:], strict=False):
            text, _ = apart_from_directions(_with_case(as_typed(text), name_words))
            yield HeardSpeech(speaker, text, before, after)


def _sure_speaker(turn: Turn) -> str:
    return turn.speaker if turn.confidence is None or turn.confidence >= _SURE_SPEAKER else ""


def _with_case(text: str, name_words: Collection[str]) -> str:
    def cased(word: re.Match[str]) -> str:
        is_name = word[0] in name_words or word[0] in TITLES or word[0] == "i"
        return word[0].title() if is_name else word[0]

    if text.isupper() or text.islower():
        return _WORD.sub(cased, text.lower())
    return text


def add_dialogue_clues(work: Work) -> Work:
    """Add pronouns, titles, forms of address and descriptions to each character's clues."""
    words = {word for character in work.characters for word in name_words(character)}
    speeches = list(_heard_speeches(work.turns, words))
    ordinary = set(words_as_written(" ".join(speech.text for speech in speeches)))
    finder = NameFinder(work.characters, ordinary)
    tally = ClueCounts()
    reply = ""
    for speech in reversed(speeches):
        subjects = _note_speech(speech, reply if speech.after else "", finder, tally)
        reply = speech.text[: subjects[0].start] if subjects else speech.text
    _settle_first_names(tally)
    return replace(work, characters=[_with_clues(one, tally) for one in work.characters])


def _note_speech(
    speech: HeardSpeech, reply: str, finder: NameFinder, tally: ClueCounts
) -> Sequence[SpokenName]:
    """Count the clues of one speech, and return the names that it speaks about."""
    mentions = finder.mentions(speech.text)
    vocatives = {vocative.end: vocative for vocative in vocatives_in(speech.text)}
    for vocative in vocatives.values():
        _note_form_of_address(speech, vocative, tally)
    _note_descriptions(speech, tally)
    subjects = []
    for mention in mentions:
        if mention.name.bearer:
            _note_name(speech.text, mention, finder, tally)
        else:
            _note_introduction(speech, mention, finder, tally)
        if not _fills(mention, vocatives.get(mention.end), speech.text):
            subjects.append(mention)
        elif not mention.name.bearer:
            _note_vocative(speech, mention, finder, tally)
    for index, subject in enumerate(subjects):
        if subject.name.bearer not in ("", speech.speaker):
            _note_pronoun(speech.text, subjects, index, reply, tally)
    return subjects


def _fills(mention: SpokenName, vocative: Vocative | None, text: str) -> bool:
    """Tell whether a name is all of a vocative. In "Find Major Hale." it is not."""
    lead = text[vocative.start : mention.start] if vocative else ""
    return vocative is not None and len(lead.split()) <= len(vocative.lead)


def _settle_first_names(tally: ClueCounts) -> None:
    """Leave a first name to whoever is called by it most. The others only stood by."""
    claims: dict[str, Counter[str]] = defaultdict(Counter)
    for character, counts in tally.counts.items():
        for (kind, _, word), count in counts.items():
            if word.istitle():
                claims[word][character] += count * _CLAIM.get(kind, 0)
    owners = {word: claim.most_common(1)[0][0] for word, claim in claims.items()}
    for character, counts in tally.counts.items():
        for kind, gender, word in list(counts):
            if kind in _OVERHEARD and owners.get(word, character) != character:
                del counts[kind, gender, word]


def _with_clues(character: Character, tally: ClueCounts) -> Character:
    """Add the clues that the character lacks. A reader may have counted the same titles."""
    if character.name not in tally.counts or not character.is_person:
        return character
    known = {(clue.kind, clue.word) for clue in character.clues}
    titles = (ClueKind.ADDRESS, ClueKind.TITLE)
    known |= {(ClueKind.SPOKEN_TITLE, word) for kind, word in known if kind in titles}
    clues = [
        Clue(kind, gender, word, count)
        for (kind, gender, word), count in tally.counts[character.name].most_common()
        if (kind, word) not in known
    ]
    return replace(character, clues=(*character.clues, *clues))


def _noun_of(description: str) -> str | None:
    """Return the noun that ends a description, as in "a hard woman to please"."""
    words = description.split()
    for word, after in zip(words, [*words[1:], "and"], strict=True):
        if word in WORDS["not_in_descriptions"]:
            return None
        if word in NOUNS and after not in NOUNS:
            return word
    return None


def _note_form_of_address(speech: HeardSpeech, vocative: Vocative, tally: ClueCounts) -> None:
    """Count "sir", "Mother" and "my lord" for whoever is spoken to."""
    term, lead = vocative.words[-1], vocative.lead
    if len(vocative.words) > 1 or term not in _TERMS:
        return
    word_before = words_of(speech.text[max(vocative.start - _LONGEST_NOUN, 0) : vocative.start])
    last = ["", *word_before, *lead][-1]
    if term in WORDS["oaths"] and last in WORDS["before_oaths"]:
        is_address = "my" in lead  # "my good lord", but not "Oh, Lord"
    else:  # "My father" answers a question
        is_owned = lead[-1:] in (("my",), ("your",))
        is_address = not is_owned or term not in NOUNS or term in WORDS["addresses_after_my"]
    if is_address:
        _note_term(speech, term, vocative.start, tally)


def _note_term(speech: HeardSpeech, term: str, position: int, tally: ClueCounts) -> None:
    if term in _SIRS and (speech.only_listener or position < _LETTERS_OF_A_REPLY):
        tally.add(speech.before or speech.after, ClueKind.SIR, _SIRS[term], term)
    elif term in _ADDRESSES:
        _note_call(speech, position, ClueKind.CALLED, _ADDRESSES[term], term, tally)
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


def _note_vocative(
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


def _note_descriptions(speech: HeardSpeech, tally: ClueCounts) -> None:
    """Count "I am your mother" and "You are a hard woman"."""
    for description in _DESCRIPTION.finditer(speech.text):
        if noun := _noun_of(description["words"]):
            if description[0].startswith("I"):
                tally.add(speech.speaker, ClueKind.SELF, NOUNS[noun], noun)
            else:
                tally.add(speech.only_listener, ClueKind.DESCRIBED, NOUNS[noun], noun)


def _note_introduction(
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


def _note_name(text: str, mention: SpokenName, finder: NameFinder, tally: ClueCounts) -> None:
    """Count a title, a first name or a noun that goes with a character's name."""
    name, bearer = mention.name, mention.name.bearer
    own = finder.words_of(bearer)
    if name.title_gender is not Gender.UNKNOWN:
        tally.add(bearer, ClueKind.SPOKEN_TITLE, name.title_gender, name.title)
    if len(own) == 1 and name.words[-1] in own:
        _note_surname(name, tally)
    if predicate := _PREDICATE.match(text, mention.end):
        is_apposition = predicate[0].startswith(",")
        is_closed = text[predicate.end() : predicate.end() + 1] in ",.!;"
        noun = _noun_of(predicate[1])
        if noun and (not is_apposition or (is_closed and predicate[1].endswith(noun))):
            tally.add(bearer, ClueKind.DESCRIBED, NOUNS[noun], noun)
    lead = text[max(mention.start - _LONGEST_NOUN, 0) : mention.start].lower().split()
    if len(lead) > 1 and lead[-1] in NOUNS and _OWNERS.intersection(lead[-3:-1]):
        tally.add(bearer, ClueKind.DESCRIBED, NOUNS[lead[-1]], lead[-1])


def _note_surname(name: Name, tally: ClueCounts) -> None:
    if len(name.words) == 1:
        # "Sergeant" and "Mr." go with a surname, where "Aunt", "Nurse" and "Sir" do not.
        is_rank = TITLES.get(name.title) is Gender.UNKNOWN
        is_formal = is_rank and name.title not in WORDS["titles_of_first_names"]
        if is_formal or name.title in WORDS["titles_of_surnames"]:
            tally.add(name.bearer, ClueKind.SURNAME, Gender.UNKNOWN, name.title)
        return
    first = name.words[-2]
    if (gender := gender_of_first_name(first)) is not Gender.UNKNOWN:
        tally.add(name.bearer, ClueKind.FULL_NAME, gender, first.title())
        tally.add(name.bearer, ClueKind.SURNAME, Gender.UNKNOWN, first.title())


def _note_pronoun(
    text: str, subjects: Sequence[SpokenName], index: int, reply: str, tally: ClueCounts
) -> None:
    """Count the first pronoun after a name, unless someone else is mentioned before it.

    Args:
        text: A speech.
        subjects: The names in it that are no vocatives.
        index: Which of them to follow.
        reply: The next speech, up to its first name.
        tally: Where to count.
    """
    name, start, end = subjects[index]
    if index + 1 < len(subjects):
        following = text[end : min(subjects[index + 1].start, end + _REACH)]
    else:
        following = f"{text[end : end + _REACH].rstrip('.!?')}. {reply[:_REACH]}"[:_REACH]
    following = following.lower()
    found = _PRONOUN.search(following)
    if not found:
        return
    pronoun, between = found[0], _TOKEN.findall(following, 0, found.start())
    sentences = sum(token[0] in ".!?" for token in between)
    if sentences > _MOST_SENTENCES_BETWEEN or any(token in NOUNS for token in between):
        return
    # In "Hale hit him", the pronoun is anyone but Hale.
    if _is_object(following, found) and not sentences and len(between) < 4:
        return
    lead = text[max(start - _LOOK_BACK, 0) : start].lower()
    rivals = (PRONOUNS.get(word) or NOUNS.get(word) for word in _TOKEN.findall(lead))
    is_doubtful = (
        PRONOUNS[pronoun] in rivals
        or (index > 0 and start - subjects[index - 1].end < _LOOK_BACK)
        or sentences == _MOST_SENTENCES_BETWEEN
        or any(map(is_role, between))
    )
    kind = ClueKind.PERHAPS_SPOKEN_OF if is_doubtful else ClueKind.SPOKEN_OF
    tally.add(name.bearer, kind, PRONOUNS[pronoun], pronoun)


def _is_object(text: str, pronoun: re.Match[str]) -> bool:
    if pronoun[0] != "her":
        return pronoun[0] == "him"
    after = _TOKEN.search(text, pronoun.end())
    return after is None or not after[0].isalpha() or after[0] in WORDS["after_objects"]
