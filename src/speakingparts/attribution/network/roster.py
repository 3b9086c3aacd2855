"""Everyone in a book who might speak, and where each is mentioned."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from speakingparts.attribution.alias_graph import ClueCounts, clues_of, title_clues
from speakingparts.attribution.network.aliases import group_names, surnames_in
from speakingparts.attribution.network.tags import Tag, Utterance
from speakingparts.attribution.network.text import (
    MarkedText,
    NameUse,
    is_apposed,
    is_introduced,
    is_someone,
    parts_of,
)
from speakingparts.characters.corrections import Correction
from speakingparts.characters.first_names import is_first_name, load_dictionary
from speakingparts.characters.gender.log_odds import weigh
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import PRONOUNS, TITLES, PersonName, is_named, words_of
from speakingparts.model import Character, ClueKind, Gender

# In place of an index into the roster.
NOBODY = -1


class Referent(NamedTuple):
    """Whom a mention means, as an index into the roster, and the token after the mention."""

    who: int
    stop: int


@dataclass
class Roster:
    """The characters, and who is mentioned at which token.

    Attributes:
        characters: Everyone who might speak.
        genders: A first estimate for each, which a user's table overrides.
        mentions: Whom each mention means, by its first token.
        narrators: The first token of each section in the first person, and who narrates it.
        epithets: For each character, the titles and nouns that go with the name.
        present: Those whom the text shows in a scene, whether or not they speak.
    """

    characters: list[Character] = field(default_factory=list)
    genders: list[Gender] = field(default_factory=list)
    mentions: dict[int, Referent] = field(default_factory=dict)
    narrators: list[tuple[int, int]] = field(default_factory=list)
    epithets: dict[int, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    present: set[int] = field(default_factory=set)

    def add(self, character: Character, gender: Gender | None = None) -> int:
        self.characters.append(character)
        if gender not in (Gender.FEMALE, Gender.MALE):
            gender = likely_gender(character)
        self.genders.append(gender)
        return len(self.characters) - 1

    def narrator_at(self, token: int) -> int:
        """Return who "I" is at a token, or `NOBODY` in a book that is in the third person."""
        if not self.narrators:
            return NOBODY
        section = bisect_right(self.narrators, token, key=lambda entry: entry[0]) - 1
        return self.narrators[max(section, 0)][1]

    def who_is_at(self, token: int | None) -> int:
        """Return the character whose mention starts at a token, or `NOBODY`."""
        if token is None or token not in self.mentions:
            return NOBODY
        return self.mentions[token].who


def likely_gender(character: Character, least_log_odds: float = 1.0) -> Gender:
    """Estimate a gender from the name and the clues, if they lean far enough."""
    log_odds = sum(weight for weight, _ in weigh(character, load_dictionary()))
    if abs(log_odds) < least_log_odds:
        return Gender.UNKNOWN
    return Gender.FEMALE if log_odds > 0 else Gender.MALE


# In tokens: how far after a name its pronoun is looked for.
_PRONOUN_REACH = 20
# Fewer pronouns than this may all be someone else's, and must not keep two names apart.
_LEAST_PRONOUNS = 3
# Someone who neither speaks nor acts is taken for a person only with a name as common as this.
_COMMON_NAME = 200_000
# A name is a thing's if a word such as "ship" or "dog" is beside one in so many of its uses.
_USES_PER_THING_WORD = 12
# People are believed "in" and run "into", but less often than this.
_USES_PER_PLACE_USE = 5
_CLAUSE_OPENERS = WORDS["conjunctions"] | {"before", "after", "because"}
_BEFORE_PLACES = ("in", "into", "to", "from", "of")


def find_named(
    text: MarkedText,
    utterances: Sequence[Utterance],
    subjects: Sequence[Tag],
    known: Sequence[Correction],
) -> Roster:
    """Start a roster. A `known` character takes the names that are listed for it."""
    uses: dict[PersonName, list[NameUse]] = defaultdict(list)
    for name in text.names.values():
        uses[name.parts].append(name)
    clue_counts = _count_clues(text, {subject.first for subject in subjects})
    groups = group_names(text, utterances, _genders_of_names(text, uses, clue_counts))
    speaking = {utterance.tag.name for utterance in utterances if utterance.tag}
    untagged = (utterance for utterance in utterances if not utterance.tag)
    speaking |= {subject.name for subject in beats_among(text, untagged, subjects)}
    ordinary = {token.lower for token in text.tokens if not token.capitalised}

    roster = Roster()
    for row, group in _with_known(groups, known):
        names = [name for parts in group for name in uses[parts]]
        if row or not speaking.isdisjoint(group) or _is_human(text, names, ordinary):
            clues: ClueCounts = sum((clue_counts[parts] for parts in group), Counter())
            character = _character(text, group, uses, clues, row)
            who = roster.add(character, row.gender if row else None)
            roster.mentions |= {name.first: Referent(who, name.stop) for name in names}
    return roster


def beats_among(
    text: MarkedText, utterances: Iterable[Utterance], subjects: Sequence[Tag], above: int = 0
) -> list[Tag]:
    """Return the subjects in these utterances' paragraphs, and in so many paragraphs above."""
    paragraphs = {u.paragraph - step for u in utterances for step in range(above + 1)}
    return [subject for subject in subjects if text.paragraph_of(subject.first) in paragraphs]


def _genders_of_names(
    text: MarkedText,
    uses: dict[PersonName, list[NameUse]],
    clue_counts: dict[PersonName, ClueCounts],
) -> dict[PersonName, Gender]:
    """Estimate each name's gender before names are grouped. A rank is taken for a man's."""
    surnames, genders = surnames_in(text), {}
    for parts, names in uses.items():
        # A surname such as Merry says nothing, whatever the dictionary makes of it.
        written = "" if surnames.issuperset(parts.words) else names[0].written
        clues = clues_of(clue_counts[parts])
        if not parts.titles and clue_counts[parts].total() < _LEAST_PRONOUNS:
            clues = ()
        bearer = Character(written, clues=clues)
        gender = likely_gender(bearer, least_log_odds=1.5)
        if gender is Gender.UNKNOWN and WORDS["ranks"].intersection(parts.titles):
            gender = Gender.MALE
        genders[parts] = gender
    return genders


def _count_clues(text: MarkedText, subjects: set[int]) -> dict[PersonName, ClueCounts]:
    """Count titles, and the first pronoun after a name that is the subject of its clause."""
    clue_counts: dict[PersonName, ClueCounts] = defaultdict(Counter)
    for name in text.names.values():
        clue_counts[name.parts].update(title_clues(name.parts))
        is_subject = name.first in subjects or _comes_first(text, name.first)
        if is_subject and (word := pronoun_after(text, name.first, name.stop)):
            clue_counts[name.parts][ClueKind.PRONOUN, PRONOUNS[word], word] += 1
    return clue_counts


def _comes_first(text: MarkedText, first: int) -> bool:
    """Tell whether no third person comes before a mention in its sentence, speech apart."""
    for index in range(first - 1, max(first - _PRONOUN_REACH, 0) - 1, -1):
        is_speech = text.tokens[index].quoted and not text.tokens[first].quoted
        if is_speech or text.sentence[index] != text.sentence[first]:
            return True
        word = text.word(index)
        if word in PRONOUNS or is_someone(word) or index in text.names:
            return False
    return True


def pronoun_after(text: MarkedText, first: int, stop: int) -> str:
    """Return the pronoun that takes up a mention, if one comes before anyone else does.

    In narration, it may open the paragraph's next sentence. Within the sentence it does not count
    if the paragraph has just used that gender, since it often goes on to mean that person.
    """
    paragraph = text.paragraph_of(first)
    start, end = text.paragraph_starts[paragraph : paragraph + 2]
    is_quoted = text.tokens[first].quoted
    after = (index for index in range(stop, end) if text.tokens[index].quoted == is_quoted)
    for index in islice(after, _PRONOUN_REACH):
        word = text.word(index).partition("'")[0]
        if text.tokens[index].opens:
            # As in "Was Tom lying? She was not sure."
            is_thought = is_quoted or "?" in text.gap_before(index)
            return word if word in PRONOUNS and not is_thought else ""
        if index in text.names or (is_someone(word) and word != "voice"):
            break
        if word in PRONOUNS:
            before = range(max(start, first - 2 * _PRONOUN_REACH), first)
            used = (PRONOUNS.get(text.word(i)) for i in before if not text.tokens[i].quoted)
            return "" if PRONOUNS[word] in used or _is_anothers(text, index) else word
    return ""


def _is_anothers(text: MarkedText, pronoun: int) -> bool:
    """Tell "Ann told him", "Tom followed her out" and "Ann knew he" from "Ann rose as she"."""
    word, after = text.word(pronoun), text.word(pronoun + 1)
    if word == "her":
        ends = after in WORDS["after_objects"] or after in WORDS["conjunctions"]
        return ends or after.endswith("ly") or bool(text.gap_before(pronoun + 1))
    if word.startswith(("he", "she")) and not word.startswith("her"):
        return text.tokens[pronoun].joined and text.word(pronoun - 1) not in _CLAUSE_OPENERS
    return word == "him"


def _with_known(
    groups: list[list[PersonName]], known: Sequence[Correction]
) -> list[tuple[Correction | None, list[PersonName]]]:
    """Move each listed name to its row. A name that is not listed follows its group."""
    row_of = {}
    for row in reversed(known):
        for words in map(words_of, row.names):
            if words and words[0] in WORDS["articles"]:
                words = words[1:]
            if words:
                row_of[parts_of(" ".join(words).title())] = row
    listed: dict[Correction, list[PersonName]] = defaultdict(list)
    others: list[tuple[Correction | None, list[PersonName]]] = []
    for group in groups:
        if main := next((row_of[name] for name in group if name in row_of), None):
            for name in group:
                listed[row_of.get(name, main)].append(name)
        else:
            others.append((None, group))
    return [*listed.items(), *others]


def _is_human(text: MarkedText, names: Sequence[NameUse], ordinary: set[str]) -> bool:
    """Of those whom no tag names, leave out ships, animals, places and abstractions."""
    if any(name.parts.titles or is_introduced(text.tokens, name.first) for name in names):
        return True
    acts = sum(
        text.tokens[name.stop - 1].possessive
        or (name.stop in text.verbs and text.tokens[name.stop].joined)
        or text.is_vocative(name.first, name.stop)
        or is_apposed(text.tokens, range(name.first, name.stop))
        for name in names
    )
    first = names[0].parts.words[0]
    if _is_place(text, names):
        return False
    births = load_dictionary().births(first).total
    is_word = len(names[0].parts.words) == 1 and first in ordinary
    least_acts = 2 if is_word else 1
    if acts < least_acts and (is_word or births < _COMMON_NAME):
        return False
    beside = (word for name in names for word in _words_that_may_describe(text, name))
    return _USES_PER_THING_WORD * sum(word in WORDS["not_people"] for word in beside) < len(names)


def _words_that_may_describe(text: MarkedText, name: NameUse) -> Iterator[str]:
    """Yield the "dog" of "the dog Rex" and "Rex was a dog", but not of "Ann fed the dog"."""
    acts = name.stop in text.verbs and text.word(name.stop) not in ("is", "was")
    after = () if acts else range(name.stop, name.stop + 4)
    for index in (*range(name.first - 2, name.first), *after):
        if 0 <= index < len(text.tokens) and text.sentence[index] == text.sentence[name.first]:
            yield text.word(index)


def _is_place(text: MarkedText, names: Sequence[NameUse]) -> bool:
    """A place is lived "in". A listed one has to act, or be addressed, to be a person."""
    before = [text.word(name.first - 1) for name in names if text.tokens[name.first].joined]
    if all(" ".join(name.parts.words) in WORDS["place_names"] for name in names):
        acts = sum(
            text.is_vocative(name.first, name.stop)
            or (name.stop in text.verbs and text.tokens[name.first].opens)
            for name in names
        )
        return acts <= sum(word in _BEFORE_PLACES for word in before)
    inside = sum(word in ("in", "into", "aboard") for word in before)
    return inside > 1 and _USES_PER_PLACE_USE * inside > len(names)


def _character(
    text: MarkedText,
    group: Sequence[PersonName],
    uses: dict[PersonName, list[NameUse]],
    clue_counts: ClueCounts,
    row: Correction | None,
) -> Character:
    written = [uses[parts][0].written for parts in group]
    names = [name for parts in group for name in uses[parts]]
    after_article = sum(
        text.tokens[name.first].joined and text.word(name.first - 1) in WORDS["articles"]
        for name in names
    )
    is_description = 2 * after_article > len(names) and not any(
        parts.titles or is_first_name(parts.words[0]) for parts in group
    )
    named = not is_description and any(
        parts.titles or is_named(form) or (len(parts.words) > 1 and is_first_name(parts.words[0]))
        for parts, form in zip(group, written, strict=True)
    )
    if row:
        main = row.name
    elif is_description:
        main = f"the {written[0]}"
    else:
        main = next((form for form in written if form.lower() not in TITLES), written[0])
    aliases = tuple(form for form in written if form != main)
    return Character(main, aliases=aliases, named=named, clues=clues_of(clue_counts))
