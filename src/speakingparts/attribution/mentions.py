"""The characters of a novel, and every place where one is mentioned."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from speakingparts.attribution.alias_graph import group_aliases
from speakingparts.attribution.annotators.annotations import Annotations, Link
from speakingparts.characters.corrections import Correction
from speakingparts.characters.names.parts import PersonName, parse_name, tidy_name
from speakingparts.language.words import PRONOUNS, TITLES, is_named
from speakingparts.model import Character, Clue, ClueKind, Gender
from speakingparts.readers.novel.book import Book


class Mention(NamedTuple):
    """A name or a pronoun, and the character whom it means."""

    start: int
    end: int
    character: str
    is_pronoun: bool


@dataclass(frozen=True)
class MentionedCharacters:
    """The characters, and their mentions in the order of the text."""

    characters: tuple[Character, ...]
    mentions: Sequence[Mention]


def find_mentions(
    book: Book, annotations: Annotations, known: Sequence[Correction]
) -> MentionedCharacters:
    """Group the names into characters. A `known` character takes the names listed for it."""
    written: dict[PersonName, str] = {}
    for span in annotations.names:
        written.setdefault(parse_name(span.of(book.text)), tidy_name(span.of(book.text)))
    listed = {parse_name(name): row.name for row in known for name in row.names}
    owner: dict[PersonName, str] = {}
    for group in group_aliases(book, annotations):
        main = next((listed[name] for name in group if name in listed), written[group[0]])
        owner |= dict.fromkeys(group, main)
    owner |= {name: main for name, main in listed.items() if name in written}

    mentions = []
    clues: dict[str, Counter[tuple[ClueKind, Gender, str]]] = defaultdict(Counter)
    of_names = [Link(mention=span, name=span) for span in annotations.names]
    for span, name_span in [*of_names, *annotations.links]:
        name, word = parse_name(name_span.of(book.text)), span.of(book.text).lower()
        is_pronoun = span != name_span
        if name not in owner or (is_pronoun and word not in PRONOUNS):
            continue
        mentions.append(Mention(span.start, span.end, character=owner[name], is_pronoun=is_pronoun))
        if is_pronoun:
            clues[owner[name]][ClueKind.PRONOUN, PRONOUNS[word], word] += 1
        elif titles := [title for title in name.titles if TITLES[title] is not Gender.UNKNOWN]:
            clues[owner[name]][ClueKind.TITLE, name.title_gender, titles[0]] += 1

    aliases: dict[str, list[str]] = defaultdict(list)
    for name, main in owner.items():
        if written[name] != main:
            aliases[main].append(written[name])
    characters = (
        Character(
            main,
            aliases=tuple(aliases[main]),
            named=bool(parse_name(main).titles) or is_named(main),
            clues=tuple(
                Clue(kind, gender, word, count)
                for (kind, gender, word), count in clues[main].most_common()
            ),
        )
        for main, _ in Counter(mention.character for mention in mentions).most_common()
    )
    return MentionedCharacters(tuple(characters), sorted(mentions))
