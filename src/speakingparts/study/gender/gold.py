"""Works whose characters' genders are known from another source."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from speakingparts.characters.casts.credits import Credit, credit_of, gender_in, read_casts
from speakingparts.characters.dialogue_clues import add_dialogue_clues
from speakingparts.characters.gender.evidence import SIGN
from speakingparts.characters.gender.steps import GenderSettings
from speakingparts.characters.series import profile_of, shared_clues, with_shared_clues
from speakingparts.files.folders import read_or_report
from speakingparts.files.tables import Column, read_rows
from speakingparts.model import ClueKind, Gender, Work
from speakingparts.pipeline import Pipeline

# Two editions of a play have the same speech if it opens with the same words.
_OPENING_WORDS = 6


@dataclass(frozen=True)
class GoldWork:
    """A parsed work with its dialogue clues, and the true gender of some of its speakers."""

    work: Work
    genders: Mapping[str, Gender]


def films(folder: Path) -> list[GoldWork]:
    """Return the screenplays that have a cast list, which gives the performers' genders."""
    casts = read_casts(folder / "cast.csv")
    files = [file for file in sorted((folder / "scripts").iterdir()) if file.stem in casts]
    return [by_cast(work, casts[work.name]) for work in _parsed(files)]


def by_cast(work: Work, cast: Sequence[Credit]) -> GoldWork:
    """Give each character the gender of the credit that matches."""
    similarity = GenderSettings().cast_similarity
    credits = {one.name: credit_of(one, cast, similarity) for one in work.characters}
    genders = {name: one.gender for name, one in credits.items() if one and one.gender in SIGN}
    return GoldWork(work, genders)


def series(folder: Path) -> list[GoldWork]:
    """Return the episodes of a series, each on its own, with the genders of `genders.csv`."""
    rows = read_rows(folder / "genders.csv", (Column("character"), Column("gender")))
    genders = {row["character"]: gender_in(row) or Gender.UNKNOWN for row in rows}
    return [GoldWork(work, genders) for work in _parsed(sorted((folder / "episodes").iterdir()))]


def pooled(works: Sequence[GoldWork]) -> list[GoldWork]:
    """Return the works with what the others of their series show."""
    shared = shared_clues([profile_of(one.work) for one in works])
    return [
        replace(one, work=with_shared_clues(one.work, shared[one.work.name]))
        if one.work.name in shared
        else one
        for one in works
    ]


def plays_as_text(folder: Path) -> list[GoldWork]:
    """Return the plays in plain text that also have an edition in TEI."""
    editions = {work.name: work for work in _parsed(sorted((folder / "tei").iterdir()))}
    texts = [file for file in sorted((folder / "text").iterdir()) if file.stem in editions]
    return [by_edition(work, editions[work.name]) for work in _parsed(texts)]


def by_edition(work: Work, edition: Work) -> GoldWork:
    """Give each speaker the sex of whoever has most of the same speeches in the edition."""
    sexes, theirs = _stated(edition), _openings(edition)
    votes: dict[str, Counter[Gender]] = defaultdict(Counter)
    for opening, speaker in _openings(work).items():
        if opening in theirs and theirs[opening] in sexes:
            votes[speaker][sexes[theirs[opening]]] += 1
    return GoldWork(work, {name: counts.most_common(1)[0][0] for name, counts in votes.items()})


def plays_in_tei(folder: Path) -> list[GoldWork]:
    """Return the editions in TEI, with the sexes that they state hidden."""
    return [with_sexes_hidden(work) for work in _parsed(sorted((folder / "tei").iterdir()))]


def with_sexes_hidden(edition: Work) -> GoldWork:
    """Turn the sexes that an edition states from clues into labels."""
    characters = [
        replace(one, clues=tuple(clue for clue in one.clues if clue.kind is not ClueKind.STATED))
        for one in edition.characters
    ]
    return GoldWork(replace(edition, characters=characters), _stated(edition))


def dialogue_only(film: GoldWork) -> GoldWork:
    """Return a screenplay as a transcript would have it: without what its action shows."""
    bare = [replace(one, aliases=(), clues=()) for one in film.work.characters]
    return replace(film, work=add_dialogue_clues(replace(film.work, characters=bare)))


def _parsed(files: Sequence[Path]) -> Iterator[Work]:
    pipeline = Pipeline()
    for file in files:
        work = read_or_report(file, pipeline.parse)
        if isinstance(work, Work):
            yield add_dialogue_clues(work)


def _stated(edition: Work) -> dict[str, Gender]:
    stated = {one.name: one.stated_gender for one in edition.characters}
    return {name: clue.gender for name, clue in stated.items() if clue and clue.gender in SIGN}


def _openings(work: Work) -> dict[tuple[str, ...], str]:
    openings = {}
    for speaker, turns in groupby(work.turns, key=lambda turn: turn.speaker):
        words = re.findall("[a-z]+", " ".join(turn.text for turn in turns).lower())
        if len(words) >= _OPENING_WORDS:
            openings[tuple(words[:_OPENING_WORDS])] = speaker
    return openings
