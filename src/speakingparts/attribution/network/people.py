"""A novel's people: the named, those known only by a description, and the narrator."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from speakingparts.attribution.network.aliases import group_names, surnames_in
from speakingparts.attribution.network.tags import Subject, Utterance
from speakingparts.attribution.network.text import Name, Text
from speakingparts.characters.corrections import Correction
from speakingparts.characters.gender.log_odds import weigh
from speakingparts.characters.names.dictionary import is_first_name, load_dictionary
from speakingparts.characters.names.parts import PersonName, parse_name
from speakingparts.characters.names.words import (
    MODIFIERS,
    NOUNS,
    PRONOUNS,
    TITLES,
    is_named,
    words_of,
)
from speakingparts.model import Character, Clue, ClueKind, Gender
from speakingparts.readers.novel.words import ARTICLES, NOT_NAMES, NOT_PEOPLE, PREPOSITIONS, RANKS

NARRATOR = "Narrator"
Signs = Counter[tuple[ClueKind, Gender, str]]
# A first-person narrator's own name is heard in speech, and is all but absent from the narration.
_MOST_NARRATED = 0.2
_PRONOUN_REACH = 14
# Someone who neither speaks nor acts is taken for a person only with a name as common as this.
_COMMON_NAME = 200_000


@dataclass
class People:
    """The characters, and who is mentioned at which token.

    Attributes:
        characters: Everyone who might speak.
        genders: A first estimate for each, which a user's table overrides.
        mentions: For the first token of each mention, the character and the token after it.
        narrator: The first-person narrator's index, if there is one.
    """

    characters: list[Character] = field(default_factory=list)
    genders: list[Gender] = field(default_factory=list)
    mentions: dict[int, tuple[int, int]] = field(default_factory=dict)
    narrator: int | None = None

    def add(self, character: Character, gender: Gender | None = None) -> int:
        self.characters.append(character)
        self.genders.append(gender if gender in (Gender.FEMALE, Gender.MALE) else _lean(character))
        return len(self.characters) - 1


def find_people(text: Text, utterances: Sequence[Utterance], known: Sequence[Correction]) -> People:
    """Find everyone. A `known` character takes the names that are listed for it."""
    uses: dict[PersonName, list[Name]] = defaultdict(list)
    for name in text.names.values():
        uses[name.parts].append(name)
    signs = _gender_signs(text)
    surnames = surnames_in(text)
    genders = {  # a surname such as Merry says nothing, whatever the dictionary makes of it
        parts: _lean(
            Character(
                "" if {*parts.words} <= surnames else names[0].written, clues=_clues(signs[parts])
            ),
            least=1.5,
        )
        for parts, names in uses.items()
    }
    ranked = (
        p
        for p, gender in genders.items()
        if gender is Gender.UNKNOWN and RANKS.intersection(p.titles)
    )
    genders |= dict.fromkeys(ranked, Gender.MALE)
    speaking = {u.tag.name for u in utterances if u.tag}

    ordinary = {token.lower for token in text.tokens if not token.capitalised}
    people = People()
    for row, group in _with_known(group_names(text, utterances, genders), known):
        names = [name for parts in group for name in uses[parts]]
        if row or not speaking.isdisjoint(group) or _is_human(text, names, ordinary):
            character = _character(
                text, group, uses, sum((signs[parts] for parts in group), Counter()), row
            )
            index = people.add(character, row.gender if row else None)
            people.mentions |= {name.first: (index, name.stop) for name in names}
    _add_narrator(text, utterances, people, known)
    _add_described(text, utterances, people)
    people.mentions = dict(sorted(people.mentions.items()))
    return people


def _lean(character: Character, least: float = 1.0) -> Gender:
    odds = sum(weight for weight, _ in weigh(character, load_dictionary()))
    return Gender.UNKNOWN if abs(odds) < least else Gender.FEMALE if odds > 0 else Gender.MALE


def _clues(signs: Signs) -> tuple[Clue, ...]:
    return tuple(Clue(*sign, count) for sign, count in signs.most_common())


def _gender_signs(text: Text) -> dict[PersonName, Signs]:
    """Count titles, and the first pronoun after a name that is the subject of its clause."""
    signs: dict[PersonName, Signs] = defaultdict(Counter)
    for name in text.names.values():
        for title in name.parts.titles:
            if TITLES[title] is not Gender.UNKNOWN:
                signs[name.parts][ClueKind.TITLE, TITLES[title], title] += 1
                break
        before = name.first - 1
        if text.tokens[name.first].joined and text.word(before) in PREPOSITIONS:
            continue
        for index in range(name.stop, min(name.stop + _PRONOUN_REACH, len(text.tokens))):
            word, token = text.word(index), text.tokens[index]
            if token.opens or index in text.names or word in NOUNS or word == "him":
                break
            if word in PRONOUNS:
                is_object = word == "her" and (
                    text.gap_before(index + 1) or text.word(index + 1) in NOT_NAMES
                )
                signs[name.parts][ClueKind.PRONOUN, PRONOUNS[word], word] += not is_object
                break
    return defaultdict(Counter, {parts: +counts for parts, counts in signs.items()})


def _with_known(
    groups: list[list[PersonName]], known: Sequence[Correction]
) -> list[tuple[Correction | None, list[PersonName]]]:
    """Move each listed name to its row. A name that is not listed follows its group."""
    row_of = {}
    for row in reversed(known):
        for words in map(words_of, row.names):
            if words := words[1:] if words[:1] and words[0] in ARTICLES else words:
                row_of[parse_name(" ".join(words))] = row
    listed: dict[Correction, list[PersonName]] = defaultdict(list)
    others: list[tuple[Correction | None, list[PersonName]]] = []
    for group in groups:
        if main := next((row_of[name] for name in group if name in row_of), None):
            for name in group:
                listed[row_of.get(name, main)].append(name)
        else:
            others.append((None, group))
    return [*listed.items(), *others]


def _is_human(text: Text, names: Sequence[Name], ordinary: set[str]) -> bool:
    """Of those whom no tag names, leave out ships, animals, places and abstractions."""
    if any(name.parts.titles for name in names):
        return True
    acts = sum(
        text.tokens[n.stop - 1].possessive
        or (n.stop in text.verbs and text.tokens[n.stop].joined)
        or text.is_vocative(n.first, n.stop)
        for n in names
    )
    first = names[0].parts.words[0]
    births = load_dictionary().births(first).total
    is_word = len(names[0].parts.words) == 1 and first in ordinary
    if acts < 1 + is_word and (is_word or births < _COMMON_NAME):
        return False
    beside = (
        text.word(i)
        for n in names
        for i in (*range(n.first - 2, n.first), *range(n.stop, n.stop + 4))
        if 0 <= i < len(text.tokens) and text.sentence[i] == text.sentence[n.first]
    )
    return 12 * sum(word in NOT_PEOPLE for word in beside) < len(names)


def _character(
    text: Text,
    group: Sequence[PersonName],
    uses: dict[PersonName, list[Name]],
    signs: Signs,
    row: Correction | None,
) -> Character:
    written = [uses[parts][0].written for parts in group]
    names = [name for parts in group for name in uses[parts]]
    after_article = sum(
        text.tokens[n.first].joined and text.word(n.first - 1) in ARTICLES for n in names
    )
    is_description = 2 * after_article > len(names) and not any(
        p.titles or is_first_name(p.words[0]) for p in group
    )
    named = not is_description and any(
        p.titles or is_named(w) or (len(p.words) > 1 and is_first_name(p.words[0]))
        for p, w in zip(group, written, strict=True)
    )
    main = row.name if row else f"the {written[0]}" if is_description else written[0]
    return Character(main, tuple(w for w in written if w != main), named, clues=_clues(signs))


def _add_narrator(
    text: Text, utterances: Sequence[Utterance], people: People, known: Sequence[Correction]
) -> None:
    """Find who says "I said", by the name that people use in the lines around it."""
    own = [i for i, u in enumerate(utterances) if u.tag and u.tag.subject is Subject.NARRATOR]
    if len(own) < max(1, 0.02 * sum(u.tag is not None for u in utterances)):
        return
    uses, narrated, addressed = Counter[int](), Counter[int](), Counter[int]()
    for first, (who, _) in people.mentions.items():
        uses[who] += 1
        narrated[who] += not text.tokens[first].quoted
    for index, vote in ((i + step, vote) for i in own for step, vote in ((-1, 1), (0, -1), (1, 1))):
        for span in utterances[index].quotations if 0 <= index < len(utterances) else ():
            for first in range(text.index(span.start), text.index(span.end)):
                if first in people.mentions and text.is_vocative(first, people.mentions[first][1]):
                    addressed[people.mentions[first][0]] += vote
    listed = [row.name for row in known if any("narr" in name.lower() for name in row.names)]
    fitting = [who for who, c in enumerate(people.characters) if c.name in listed]
    fitting += [
        who
        for who, votes in addressed.most_common()
        if votes > 0 and narrated[who] <= _MOST_NARRATED * uses[who]
    ]
    people.narrator = (
        fitting[0] if fitting else people.add(Character(next(iter(listed), NARRATOR), named=False))
    )
    for index, token in enumerate(text.tokens):
        if token.lower in ("i", "me") and not token.quoted:
            people.mentions[index] = people.narrator, index + 1


def _add_described(text: Text, utterances: Sequence[Utterance], people: People) -> None:
    """Make a character of each "the cook" and "her mother" in a tag. It may be nobody new."""
    index_of = {c.name.lower(): index for index, c in enumerate(people.characters)}
    heads: dict[str, int] = {}
    for tag in (u.tag for u in utterances if u.tag):
        if tag.subject in (Subject.DESCRIPTION, Subject.RELATION):
            words = [text.word(i) for i in range(tag.first, tag.stop)]
            quality = (
                words[-2:-1]
                if words[-1] in NOUNS and words[-2:-1] and words[-2] in MODIFIERS - ARTICLES
                else []
            )
            name = " ".join(["the", *quality, words[-1]])
            if name not in index_of:
                index_of[name] = people.add(Character(name, named=False), tag.gender)
            people.mentions[tag.first] = index_of[name], tag.stop
            heads[name] = index_of[name]
    for index, token in enumerate(text.tokens):
        if (
            token.lower in ARTICLES
            and not token.quoted
            and index not in people.mentions
            and index + 1 not in people.mentions
        ):
            for stop in (index + 3, index + 2):
                if (name := " ".join(["the", *map(text.word, range(index + 1, stop))])) in heads:
                    people.mentions[index] = heads[name], stop
                    break
