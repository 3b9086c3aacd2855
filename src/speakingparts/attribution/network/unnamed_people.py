"""The speakers whom tags call "I", or only describe."""

from collections import Counter
from collections.abc import Sequence

from speakingparts.attribution.network.roster import Referent, Roster
from speakingparts.attribution.network.tags import SubjectKind, Utterance
from speakingparts.attribution.network.text import MarkedText
from speakingparts.characters.corrections import Correction
from speakingparts.characters.names.words import (
    MODIFIERS,
    NOUNS,
)
from speakingparts.model import Character
from speakingparts.readers.novel.words import ARTICLES

NARRATOR = "Narrator"
# A first-person narrator's own name is heard in speech, and is all but absent from the narration.
_MOST_NARRATED = 0.2
# With a smaller share of the tags, "I said" comes from a letter or a tale within the story.
_LEAST_NARRATOR_TAGS = 0.02


def add_narrator(
    text: MarkedText, utterances: Sequence[Utterance], roster: Roster, known: Sequence[Correction]
) -> None:
    """Find who says "I said", by the name that people use in the lines around it."""
    tags = {row: utterance.tag for row, utterance in enumerate(utterances) if utterance.tag}
    own = [row for row, tag in tags.items() if tag.subject is SubjectKind.NARRATOR]
    if len(own) < max(1, _LEAST_NARRATOR_TAGS * len(tags)):
        return
    uses, narrated = Counter[int](), Counter[int]()
    for first, mention in roster.mentions.items():
        uses[mention.who] += 1
        if not text.tokens[first].quoted:
            narrated[mention.who] += 1
    listed = [row.name for row in known if any("narr" in name.lower() for name in row.names)]
    fitting = [who for who, character in enumerate(roster.characters) if character.name in listed]
    fitting += [
        who
        for who, votes in _addressed_around(own, text, utterances, roster).most_common()
        if votes > 0 and narrated[who] <= _MOST_NARRATED * uses[who]
    ]
    if fitting:
        roster.narrator = fitting[0]
    else:
        roster.narrator = roster.add(Character(listed[0] if listed else NARRATOR, named=False))
    for index, token in enumerate(text.tokens):
        if token.lower in ("i", "me") and not token.quoted:
            roster.mentions[index] = Referent(roster.narrator, stop=index + 1)


def _addressed_around(
    rows: Sequence[int], text: MarkedText, utterances: Sequence[Utterance], roster: Roster
) -> Counter[int]:
    """Count for whoever is addressed just before or after these utterances, and against in them."""
    votes = Counter[int]()
    for row in rows:
        for neighbour, vote in ((row - 1, 1), (row, -1), (row + 1, 1)):
            if not 0 <= neighbour < len(utterances):
                continue
            for span in utterances[neighbour].quotations:
                for first in range(text.index(span.start), text.index(span.end)):
                    mention = roster.mentions.get(first)
                    if mention and text.is_vocative(first, mention.stop):
                        votes[mention.who] += vote
    return votes


def add_described(text: MarkedText, utterances: Sequence[Utterance], roster: Roster) -> None:
    """Make a character of each "the cook" and "her mother" in a tag. It may be nobody new."""
    index_of = {character.name.lower(): who for who, character in enumerate(roster.characters)}
    described: dict[str, int] = {}
    for tag in (utterance.tag for utterance in utterances if utterance.tag):
        if tag.subject in (SubjectKind.DESCRIPTION, SubjectKind.RELATION):
            name = _description([text.word(index) for index in range(tag.first, tag.stop)])
            if name not in index_of:
                index_of[name] = roster.add(Character(name, named=False), tag.gender)
            roster.mentions[tag.first] = Referent(index_of[name], tag.stop)
            described[name] = index_of[name]
    for index, token in enumerate(text.tokens):
        if token.lower not in ARTICLES or token.quoted:
            continue
        if index in roster.mentions or index + 1 in roster.mentions:
            continue
        for stop in (index + 3, index + 2):
            name = " ".join(["the", *map(text.word, range(index + 1, stop))])
            if name in described:
                roster.mentions[index] = Referent(described[name], stop)
                break


def _description(words: Sequence[str]) -> str:
    """Keep the noun, and a word such as "old" before a noun such as "woman"."""
    if len(words) > 1 and words[-1] in NOUNS and words[-2] in MODIFIERS - ARTICLES:
        return f"the {words[-2]} {words[-1]}"
    return f"the {words[-1]}"
