"""The speakers whom tags only describe: "the cook", "her mother", "a man in a grey coat".

Each description is a candidate of its own, beside the named people. Whether it is someone new or
one of them is the model's choice, from the features here.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from speakingparts.attribution.alias_graph import clues_of
from speakingparts.attribution.network.roster import (
    NOBODY,
    Referent,
    Roster,
    beats_among,
    pronoun_after,
)
from speakingparts.attribution.network.surroundings import (
    Feature,
    Surroundings,
    TokenRanges,
    shifted,
)
from speakingparts.attribution.network.tags import SubjectKind, Tag, Utterance
from speakingparts.attribution.network.text import (
    VAGUE_NOUNS,
    MarkedText,
    is_someone,
    names_herself,
)
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import MODIFIERS, NOUNS, PRONOUNS, words_of
from speakingparts.model import Character, ClueKind, Gender

# Bystanders answer too, so it takes several answers, and many more than signs of two people.
_LEAST_ANSWERS = 4
_ANSWERS_PER_SIGN = 1.5
# How many times as often as to any other name.
_LEAD = 2
# In utterances: how far before someone gives their name they are known by a description.
_TURNS_BEFORE_A_NAME = 8

_BEFORE_DESCRIPTIONS = WORDS["articles"] | {"his", "her", "my"}

# In tokens.
_LONGEST_DESCRIPTION = 7
_LONGEST_APPOSITION = 4
_INTRODUCTION_REACH = 1500
_OWNER_REACH = 300
# A description is a named person's only so near to a use of the name.
_BEARER_REACH = 3000


def _find_bearers(
    text: MarkedText, utterances: Sequence[Utterance], roster: Roster, described: Mapping[int, str]
) -> dict[str, int]:
    """Return whom a description means, if it keeps answering to one name and never talks to it.

    Args:
        text: The book.
        utterances: Its utterances.
        roster: Its named characters.
        described: The description in the tag of each utterance that has one.
    """
    answers: dict[str, Counter[int]] = defaultdict(Counter)
    signs_of_two: dict[str, Counter[int]] = defaultdict(Counter)

    def addressed(row: int) -> list[int]:
        names = text.names_addressed(utterances[row].speech)
        people = (roster.who_is_at(name.first) for name in names)
        return [who for who in dict.fromkeys(people) if who != NOBODY]

    for row, description in described.items():
        tag = utterances[row].tag
        gender = tag.gender if tag else Gender.UNKNOWN
        signs_of_two[description].update(addressed(row))
        for beside in (row - 1, row + 1):
            if not 0 <= beside < len(utterances):
                continue
            answers[description].update(
                who for who in addressed(beside) if gender in (Gender.UNKNOWN, roster.genders[who])
            )
            if (other := utterances[beside].tag) and other.name:
                signs_of_two[description][roster.who_is_at(other.first)] += 1

    bearers = dict(_introductions(text, utterances, roster, described))
    for description, counts in answers.items():
        signs = signs_of_two[description]
        margins = Counter(
            {who: n - int(_ANSWERS_PER_SIGN * signs[who]) for who, n in counts.items()}
        )
        (who, best), (_, second) = [*margins.most_common(2), (NOBODY, 0), (NOBODY, 0)][:2]
        if best >= max(_LEAST_ANSWERS, _LEAD * second):
            bearers[description] = who
    return bearers


def _introductions(
    text: MarkedText, utterances: Sequence[Utterance], roster: Roster, described: Mapping[int, str]
) -> Iterator[tuple[str, int]]:
    """Yield a description and its bearer, where "the woman" goes on to say "My name is Ann"."""
    first_mentions = {mention.who: at for at, mention in sorted(roster.mentions.items())[::-1]}
    starts = [utterance.speech.start for utterance in utterances]
    for who, at in first_mentions.items():
        if at in text.names and text.tokens[at].quoted and names_herself(text, at):
            row = bisect(starts, at) - 1
            own_turns = range(row, max(row - _TURNS_BEFORE_A_NAME, -1), -2)
            tagged = (r for r in own_turns if (tag := utterances[r].tag) and tag.noun)
            last = next((r for r in tagged if r < row or r in described), None)
            if last is not None and last in described:
                yield described[last], who


def add_described(
    text: MarkedText, utterances: Sequence[Utterance], subjects: Sequence[Tag], roster: Roster
) -> None:
    """Make a character of each description in a tag or beside speech, and mark its mentions."""
    _note_epithets(text, roster)
    index_of = {character.name.lower(): who for who, character in enumerate(roster.characters)}
    tags = {row: u.tag for row, u in enumerate(utterances) if u.tag and u.tag.is_description}
    open_ones = (u for u in utterances if not u.tag or u.tag.subject is SubjectKind.PRONOUN)
    beats = [s for s in beats_among(text, open_ones, subjects, above=1) if s.is_description]
    words_at = {tag.first: _description(text, tag) for tag in (*tags.values(), *beats)}
    described = {words: " ".join(["the", *words]) for words in words_at.values()}
    # "Her mother" is someone else for each speaker, and "a girl" is nobody met before.
    definite = {
        row: described[words_at[tag.first]]
        for row, tag in tags.items()
        if text.word(tag.first) == "the"
    }
    bearers = _find_bearers(text, utterances, roster, definite)
    mentioned_at = defaultdict(list)
    for first, mention in sorted(roster.mentions.items()):
        mentioned_at[mention.who].append(first)

    def meaning(name: str, token: int) -> int:
        places = mentioned_at[bearers.get(name, NOBODY)]
        is_about = bisect(places, token - _BEARER_REACH) < bisect(places, token + _BEARER_REACH)
        return bearers[name] if is_about and text.word(token) == "the" else index_of[name]

    uses: dict[str, list[Tag]] = defaultdict(list)
    for subject in subjects:
        if subject.is_description and (name := described.get(_description(text, subject))):
            uses[name].append(subject)
    for name, alike in uses.items():
        if name not in index_of:
            words = filter(None, (pronoun_after(text, use.first, use.stop) for use in alike))
            clues = clues_of(Counter((ClueKind.PRONOUN, PRONOUNS[word], word) for word in words))
            index_of[name] = roster.add(Character(name, named=False, clues=clues), alike[0].gender)
        roster.mentions |= {
            use.first: Referent(meaning(name, use.first), use.stop) for use in alike
        }
    for index, token in enumerate(text.tokens):
        if token.lower not in _BEFORE_DESCRIPTIONS or token.quoted:
            continue
        if index in roster.mentions or index + 1 in roster.mentions:
            continue
        following = tuple(map(text.word, range(index + 1, index + _LONGEST_DESCRIPTION)))
        for length in range(len(following), 0, -1):
            if name := described.get(following[:length], ""):
                roster.mentions[index] = Referent(meaning(name, index), index + 1 + length)
                break


def is_vague_description(character: Character) -> bool:
    """Tell "the young man", who in a whole novel nearly always has a name, from "the porter"."""
    return character.name.islower() and character.name.split()[-1] in VAGUE_NOUNS


def _is_newcomer(text: MarkedText, tag: Tag | None) -> bool:
    """Tell "said a ferryman", which is nobody met before. "A voice" may be anyone's."""
    if tag is None or tag.subject is not SubjectKind.DESCRIPTION:
        return False
    return text.word(tag.first) in ("a", "an") and text.word(tag.stop - 1) != "voice"


def description_features(around: Surroundings) -> Iterator[Feature]:
    """Yield how well each candidate fits the description in the tag."""
    text, roster = around.text, around.positions.roster
    tags = [tag if tag and tag.is_description else None for tag in around.tags]
    nouns = [text.word(tag.stop - 1) if tag else "" for tag in tags]
    epithets = [roster.epithets[who] for who in around.people]
    goes_by = {noun: [counts[noun] for counts in epithets] for noun in set(nouns)}
    yield "goes_by_noun_of_tag", np.log1p([goes_by[noun] for noun in nouns]).clip(max=2)

    is_vague = [is_vague_description(roster.characters[who]) for who in around.people]
    yield "is_vague_description", np.array(is_vague)
    yield "length_of_book", np.array(np.log1p(len(text.tokens)) / 2 - 4)

    generations = [
        _generation(words_of(" ".join(roster.characters[who].names))) for who in around.people
    ]
    in_tags = [_generation([*map(text.word, range(t.first, t.stop))]) if t else 0 for t in tags]
    yield "generation_fits_tag", np.outer(in_tags, generations)
    called = np.array([_generation(forms) for forms in around.forms_of_address])
    for step in (-1, 0, 1):
        yield f"generation_fits_address[{step:+}]", np.outer(shifted(called, step), generations)

    owners = around.agreement([PRONOUNS.get(text.word(tag.first)) if tag else None for tag in tags])
    could_own = (owners[:, around.column_of_mention] > 0) & ~around.is_quoted
    lead_up = TokenRanges(around.speech.start - _OWNER_REACH, around.speech.start)
    yield "owns_relation_in_tag", around.last_in(lead_up, could_own)
    could_be = (around.agreement_with_tag >= 0) & around.positions.is_named[around.people]
    named = could_be[:, around.column_of_mention] & ~around.is_quoted
    yield "last_named_fitting_tag", around.last_in(lead_up, named)
    is_indefinite = np.array([text.word(at) in ("a", "an") for at in around.mention_at], dtype=bool)
    earlier = TokenRanges(around.speech.start - _INTRODUCTION_REACH, around.speech.stop)
    yield "was_introduced", around.mentioned_in(earlier, is_indefinite)

    own = around.positions.tagged_speaker[around.rows]
    of_description = np.array([tag is not None for tag in tags])[:, None]
    for name, pairs in around.positions.meetings.items():
        counts = {who: [pairs.get((who, other), 0) for other in around.people] for who in set(own)}
        yield f"{name}_description", np.log1p([counts[who] for who in own]) * of_description

    of_tag = {
        "tag_has_kin": [noun in WORDS["older"] or noun in WORDS["younger"] for noun in nouns],
        "tag_has_creature": [noun.removesuffix("s") in WORDS["creatures"] for noun in nouns],
        "tag_has_thing": [bool(noun) and not is_someone(noun) for noun in nouns],
        "tag_has_voice": [noun == "voice" for noun in nouns],
        "tag_has_newcomer": [_is_newcomer(text, tag) for tag in tags],
        "tag_has_plain_noun": [noun in WORDS["plain_nouns"] for noun in nouns],
        "tag_has_occupation": [is_someone(noun) and noun not in VAGUE_NOUNS for noun in nouns],
    }
    for name, values in of_tag.items():
        yield name, np.array(values)[:, None]


def _description(text: MarkedText, tag: Tag) -> tuple[str, ...]:
    """Keep the noun, and what tells one "man" from another: "old", or "in the grey coat"."""
    words = [text.word(index) for index in range(tag.first, tag.stop)]
    noun = words[-1]
    after = range(tag.stop, min(tag.stop + 4, len(text.tokens)))
    if noun in WORDS["plain_nouns"] and text.word(tag.stop) in ("in", "with"):
        phrase = []
        for index in after:
            if not text.tokens[index].joined or text.word(index).endswith("ly"):
                break
            phrase.append(text.word(index))
        if len(phrase) > 2 and phrase[1] == "the":
            return (noun, *phrase)
    if len(words) == 1 or words[-2] in WORDS["determiners"] or text.tokens[tag.stop - 2].possessive:
        return (noun,)
    if noun in WORDS["plain_nouns"] or (noun in NOUNS and words[-2] in MODIFIERS):
        return (words[-2], noun)
    return (noun,)


def _note_epithets(text: MarkedText, roster: Roster) -> None:
    """Count the nouns that go with each name: "Dr. Hale", "Ann, the cook", "her aunt, Ann"."""
    for name in text.names.values():
        if (who := roster.who_is_at(name.first)) == NOBODY:
            continue
        nouns = ["doctor" if title == "dr" else title for title in name.parts.titles]
        before = text.word(name.first - 1)
        if is_someone(before) and text.gap_before(name.first) in ("", ","):
            nouns.append(before)
        follows = text.gap_before(name.stop) == "," and text.word(name.stop) in WORDS["determiners"]
        if follows and not text.is_vocative(name.first, name.stop):
            after = map(text.word, range(name.stop + 1, name.stop + _LONGEST_APPOSITION))
            nouns += [word for word in after if is_someone(word)][:1]
        roster.epithets[who].update(nouns)


def _generation(words: Sequence[str]) -> int:
    """Return 1 for the older generation, -1 for the younger, and 0 if the words do not say."""
    if not WORDS["younger"].isdisjoint(words):
        return -1
    return 0 if WORDS["older"].isdisjoint(words) else 1
