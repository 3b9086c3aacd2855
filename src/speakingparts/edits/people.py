"""What merging and splitting make of characters, and above all of their genders."""

from dataclasses import replace

from speakingparts.language.words import words_of
from speakingparts.model import Character, Gender
from speakingparts.model.characters import GenderSource

EVIDENCE = "given in a person's edit"
# Of two estimates that conflict one is wrong, however sure it was, so a verdict has to ask.
_IN_CONFLICT = 0.6


def name_key(name: str) -> str:
    """Return a name as it is compared, without case or punctuation."""
    return " ".join(words_of(name)) or name


def name_in_episode(name: str, episode: str) -> str:
    """Return what an edit calls a character in just one episode of a table.

    >>> name_in_episode("NURSE", "1.02"), name_in_episode("NURSE (1.02)", "1.02")
    ('NURSE (1.02)', 'NURSE (1.02)')
    """
    ending = f" ({episode})"
    return name.removesuffix(ending) + ending


def with_gender(character: Character, gender: Gender) -> Character:
    """Return the character with a gender that a person gave."""
    is_known = gender is not Gender.UNKNOWN
    return replace(
        character,
        gender=gender,
        confidence=1.0 if is_known else None,
        evidence=EVIDENCE,
        is_person=character.is_person or is_known,
        gender_from=GenderSource.EDIT,
    )


def merged(main: Character, other: Character) -> Character:
    """Return the one person that two are. The better grounded gender holds."""
    surer, rest = sorted((main, other), key=_grounds, reverse=True)
    names = dict.fromkeys([*main.names, *other.names])
    naming = max((main, other), key=lambda one: (one.named, one.named_is_given))
    if main.named_is_given and not (other.named and other.named_is_given):
        naming = main
    both = replace(
        main,
        aliases=tuple(names)[1:],
        named=naming.named,
        named_is_given=naming.named_is_given,
        gender=surer.gender,
        confidence=surer.confidence,
        evidence=surer.evidence,
        gender_from=surer.gender_from,
        clues=(*main.clues, *other.clues),
        is_person=main.is_person or other.is_person,
        appears=main.appears or other.appears,
        distinct_from=tuple(
            name for name in (*main.distinct_from, *other.distinct_from) if name not in names
        ),
    )
    if rest.gender in (surer.gender, Gender.UNKNOWN) or surer.gender_is_given:
        return both
    evidence = f"{surer.evidence}; but as {rest.name}, taken for {rest.gender}"
    return replace(both, confidence=_IN_CONFLICT, evidence=evidence)


def without_name(character: Character, name: str) -> Character:
    """Return the character without an alias, and without the clues that only it gave."""
    aliases = tuple(alias for alias in character.aliases if name_key(alias) != name_key(name))
    if aliases == character.aliases:
        return character
    kept = {word for one in (character.name, *aliases) for word in words_of(one)}
    lost = set(words_of(name)) - kept
    clues = tuple(clue for clue in character.clues if lost.isdisjoint(words_of(clue.word)))
    return replace(character, aliases=aliases, clues=clues)


def _grounds(character: Character) -> tuple[bool, bool, float]:
    is_known = character.gender is not Gender.UNKNOWN
    return is_known, character.gender_is_given, character.confidence or 0
