"""What the speeches of a work show about the gender of its characters."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from speakingparts.characters.dialogue_clues import addresses, references
from speakingparts.characters.dialogue_clues.names import NameFinder, SpokenName, name_words
from speakingparts.characters.dialogue_clues.speeches import ClueCounts, HeardSpeech, speeches_of
from speakingparts.model import Character, Clue, ClueKind, Work

# How good a claim to a first name each kind of clue is.
_OVERHEARD = {ClueKind.PERHAPS_CALLED: 1, ClueKind.CALLED_BY_NAME: 2}
_CLAIM = {**_OVERHEARD, ClueKind.FULL_NAME: 10, ClueKind.SELF: 10}


def add_dialogue_clues(work: Work) -> Work:
    """Add pronouns, titles, forms of address and descriptions to each character's clues."""
    words = {word for character in work.characters for word in name_words(character)}
    speeches = list(speeches_of(work.turns, words))
    ordinary = set(chain.from_iterable(speech.words for speech in speeches))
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
    addresses.note_forms_of_address(speech, tally)
    addresses.note_descriptions(speech, tally)
    if speech.directions:
        references.note_directions(speech, finder, tally)
    subjects = []
    for mention in mentions:
        if mention.name.bearer:
            references.note_name(speech.text, mention, finder, tally)
        else:
            addresses.note_introduction(speech, mention, finder, tally)
        if not addresses.is_vocative(speech.text, mention):
            subjects.append(mention)
        elif not mention.name.bearer:
            addresses.note_vocative(speech, mention, finder, tally)
    for index, subject in enumerate(subjects):
        if subject.name.bearer not in ("", speech.speaker):
            references.note_pronoun(speech.text, subjects, index, reply, tally)
    return subjects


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
