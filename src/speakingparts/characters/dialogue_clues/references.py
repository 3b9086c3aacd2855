"""What is said about someone: the words around a name, and the pronoun after it."""

import re
from collections.abc import Sequence

from speakingparts.characters.dialogue_clues.addresses import noun_of
from speakingparts.characters.dialogue_clues.names import Name, NameFinder, SpokenName
from speakingparts.characters.dialogue_clues.speeches import ClueCounts, HeardSpeech
from speakingparts.characters.dialogue_clues.words import gender_of_first_name, goes_with_a_surname
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import NOUNS, PRONOUNS, is_role
from speakingparts.model import ClueKind, Gender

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
# In a direction, "his" and "her" are the actor's own only before such words: not "takes her hand".
_OWN = re.compile(
    r"(?i)\b(?:(s?he|himself|herself)\b|(his|her) (?=(?:"
    + "|".join(sorted(WORDS["own_things"]))
    + r")\b))"
)


def note_name(text: str, mention: SpokenName, finder: NameFinder, tally: ClueCounts) -> None:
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
        noun = noun_of(predicate[1])
        if noun and (not is_apposition or (is_closed and predicate[1].endswith(noun))):
            tally.add(bearer, ClueKind.DESCRIBED, NOUNS[noun], noun)
    lead = text[max(mention.start - _LONGEST_NOUN, 0) : mention.start].lower().split()
    if len(lead) > 1 and lead[-1] in NOUNS and _OWNERS.intersection(lead[-3:-1]):
        tally.add(bearer, ClueKind.DESCRIBED, NOUNS[lead[-1]], lead[-1])


def _note_surname(name: Name, tally: ClueCounts) -> None:
    if len(name.words) == 1:
        if goes_with_a_surname(name.title):
            tally.add(name.bearer, ClueKind.SURNAME, Gender.UNKNOWN, name.title)
        return
    first = name.words[-2]
    if (gender := gender_of_first_name(first)) is not Gender.UNKNOWN:
        tally.add(name.bearer, ClueKind.FULL_NAME, gender, first.title())
        tally.add(name.bearer, ClueKind.SURNAME, Gender.UNKNOWN, first.title())


def note_pronoun(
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


def note_directions(speech: HeardSpeech, finder: NameFinder, tally: ClueCounts) -> None:
    """Give the pronoun of a direction to the one person named before it, or to the speaker."""
    for direction in speech.directions:
        found = _OWN.search(direction)
        if not found:
            continue
        lead = direction[: found.start()]
        named = {mention.name.bearer for mention in finder.mentions(lead)}
        has_stranger = any(word in NOUNS or is_role(word) for word in _TOKEN.findall(lead.lower()))
        if len(named) <= 1 and not has_stranger:
            pronoun = (found[1] or found[2]).lower()
            actor = named.pop() if named else speech.speaker
            tally.add(actor, ClueKind.DIRECTION, PRONOUNS[pronoun], pronoun)
