"""What a user knows about the characters, which overrides what we infer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from speakingparts.characters.casts.credits import gender_in
from speakingparts.files.keys import WORK, names_work, work_keys
from speakingparts.files.tables import Column, read_all_rows, unguarded, yes_or_no
from speakingparts.language.words import words_of
from speakingparts.model import Character, Gender, Turn, Work
from speakingparts.model.characters import GenderSource

EVIDENCE = "given in the characters table"
_UNNAMED = "unnamed according to the characters table"
_MOST_NAMED = 20
CHARACTER = Column("character", ("name", "speaker", "person", "role", "character_name"))
_COLUMNS = (
    WORK,
    CHARACTER,
    Column("aliases", ("alias",), required=False),
    Column("gender", ("sex",), required=False),
    Column("named", required=False),
)


@dataclass(frozen=True)
class Correction:
    """A row of a characters table. What it leaves empty stays as inferred."""

    name: str
    aliases: tuple[str, ...] = ()
    gender: Gender | None = None
    named: bool | None = None
    works: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    def applies_to(self, work: str) -> bool:
        return not self.works or any(names_work(given, work) for given in self.works)


def read_corrections(*paths: Path | str) -> list[Correction]:
    """Read `character`, and any of `work`, `aliases` (split by `;`), `gender` and `named`."""
    return [
        Correction(
            name=unguarded(row["character"]),
            aliases=tuple(filter(None, map(str.strip, unguarded(row["aliases"]).split(";")))),
            gender=gender_in(row),
            named=row.parse("named", yes_or_no, "true or false"),
            works=tuple(work_keys(row)) if row["work"] else (),
        )
        for row in read_all_rows(paths, _COLUMNS)
        if row["character"]
    ]


def apply_corrections(work: Work, corrections: Sequence[Correction]) -> Work:
    """Merge the characters that a row names, and override their gender and whether named."""
    rows = [row for row in corrections if row.applies_to(work.name)]
    if not rows:
        return work
    # An alias beats a name: adding one merges its character even if that still has a row.
    row_of = {_key(row.name): row for row in rows}
    row_of |= {_key(alias): row for row in rows for alias in row.aliases}
    groups: dict[Correction | int, list[Character]] = {}
    for character in work.characters:
        found = (row_of[_key(name)] for name in character.names if _key(name) in row_of)
        groups.setdefault(next(found, None) or character.id, []).append(character)

    characters = []
    new_name: dict[int | None, str] = {}
    for row, members in groups.items():
        characters.append(_corrected(row, members) if isinstance(row, Correction) else members[0])
        new_name |= {member.id: characters[-1].name for member in members}
    turns = tuple(_spoken_by(turn, new_name.get(turn.speaker_id, "")) for turn in work.turns)
    if is_pooled(characters):  # a row for the whole series need not match in each episode
        rows = [row for row in rows if row.works]
    notes = [*work.notes, *notes_of_unmatched(rows, characters)]
    return replace(work, turns=turns, characters=characters, notes=notes)


def notes_of_unmatched(rows: Sequence[Correction], characters: Sequence[Character]) -> list[str]:
    """Return a note of the rows that match none of these corrected characters, if any do not."""
    used = {_key(name) for character in characters for name in character.names}
    if unused := [row.name for row in rows if _key(row.name) not in used]:
        if len(unused) > _MOST_NAMED:
            unused = [*unused[:_MOST_NAMED], f"and {len(unused) - _MOST_NAMED} more"]
        return [f"The characters table names people who were not found: {', '.join(unused)}."]
    return []


def is_pooled(characters: Sequence[Character]) -> bool:
    """Tell whether this is the cast of an episode that has learnt from the rest of its series."""
    return any(clue.elsewhere for character in characters for clue in character.clues)


def is_given_as_unnamed(character: Character) -> bool:
    """Tell whether a row or an edit said so."""
    return character.named_is_given and not character.named


def _spoken_by(turn: Turn, speaker: str) -> Turn:
    if speaker == turn.speaker:
        return turn
    return replace(turn, speaker=speaker, cue=turn.cue or turn.speaker)


def _key(name: str) -> str:
    return " ".join(words_of(name))


def _corrected(row: Correction, members: list[Character]) -> Character:
    main = next((m for m in members if _key(m.name) == _key(row.name)), members[0])
    names = dict.fromkeys([*row.names, *(name for member in members for name in member.names)])
    merged = replace(
        main,
        name=row.name,
        aliases=tuple(name for name in names if name != row.name),
        named=any(member.named for member in members) if row.named is None else row.named,
        named_is_given=row.named is not None,
        appears=any(member.appears for member in members),
    )
    # An `unknown` that agrees says nothing new, so the evidence so far stays to be read.
    is_still_unknown = row.gender is main.gender is Gender.UNKNOWN
    if row.gender is not None and not is_still_unknown:
        merged = replace(
            merged,
            gender=row.gender,
            confidence=1.0,
            evidence=EVIDENCE,
            gender_from=GenderSource.TABLE,
        )
    if row.gender not in (None, Gender.UNKNOWN):
        merged = replace(merged, is_person=True)
    if row.named is False:
        merged = replace(merged, evidence="; ".join(filter(None, (merged.evidence, _UNNAMED))))
    return merged
