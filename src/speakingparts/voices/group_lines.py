"""The lines by which groups of speakers are compared."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from speakingparts.characters.corrections import CHARACTER
from speakingparts.errors import NotEnoughDataError, SpeakingPartsError
from speakingparts.files.keys import WORK, names_work, work_keys
from speakingparts.files.tables import Column, read_rows, unguarded
from speakingparts.language.words import words_of
from speakingparts.model import Character, Gender, Work
from speakingparts.voices.lines import mask_names

GENDER = "gender"
# One speaker is held out, and the model needs two more to learn a group rather than a person.
LEAST_SPEAKERS = 3
LEAST_LINES = 5
# A lead would otherwise be most of their group. These also bound the time, whatever the corpus.
_MOST_LINES, _MOST_SPEAKERS, _MOST_GROUPS = 150, 100, 6
# A direction such as "(woman)" or "[lifts her cup]" would give the group away.
_DIRECTION = re.compile(r"\([^()]*\)|\[[^][]*\]")
_GROUPS_NAMED = 8


@dataclass(frozen=True)
class Grouping:
    """What puts a character in a group: their gender, or a column of a characters table.

    Attributes:
        by: The name of the column.
        listed: Its cells, by work and by name. A row for every work is under no work.
    """

    by: str
    listed: Mapping[tuple[str, str], str] | None = None

    @classmethod
    def read(cls, by: str, table: Path | str | None) -> "Grouping":
        """Gender needs no table. For any other column, a row's aliases count as its name."""
        if by.casefold() == GENDER:
            return cls(GENDER)
        if table is None:
            raise SpeakingPartsError(f"Groups by {by} need a characters table with that column.")
        rows = read_rows(
            Path(table), [WORK, CHARACTER, Column("aliases", required=False), Column(by)]
        )
        spellings: dict[str, str] = {}
        listed = {
            (work, _key(unguarded(name))): spellings.setdefault(row[by].casefold(), row[by])
            for row in rows
            if row[by]
            for work in (work_keys(row) if row["work"] else [""])
            for name in (row["character"], *row["aliases"].split(";"))
            if name.strip()
        }
        return cls(by, listed)

    @cached_property
    def _works(self) -> list[str]:
        """As the table writes them."""
        return list(dict.fromkeys(work for work, _ in self.listed or () if work))

    def group_of(self, work: str, character: Character) -> str:
        """Return the group, or nothing."""
        if self.listed is None:
            return "" if character.gender is Gender.UNKNOWN else character.gender.value
        scopes = (*(given for given in self._works if names_work(given, work)), "")
        keys = ((scope, _key(name)) for scope in scopes for name in character.names)
        return next((self.listed[key] for key in keys if key in self.listed), "")


@dataclass(frozen=True)
class GroupLines:
    """A sample of each speaker's lines.

    Attributes:
        by: What the groups are of.
        lines: `work, episode, scene, speaker, group, text`, without names and directions.
        left_out: Why each other group has no lines here.
    """

    by: str
    lines: pd.DataFrame
    left_out: Mapping[str, str]

    @property
    def texts(self) -> list[str]:
        return self.lines["text"].tolist()


def select_group_lines(
    works: Sequence[Work], grouping: Grouping, seed: int, speakers: Sequence[str] = ()
) -> GroupLines:
    """Sample the lines of all who have a group, or of these `speakers` among them."""
    columns = ["work", "episode", "scene", "speaker", "group", "text"]
    lines = pd.DataFrame(_lines_with_groups(works, grouping, speakers), columns=columns)
    members = _members(Counter(zip(lines["speaker"], lines["group"], strict=True)))
    left_out = dict(_left_out(members))
    compared = {name: members[name] for name in sorted(members) if name not in left_out}
    if len(compared) < 2:
        raise NotEnoughDataError(_too_few(grouping.by, members))
    group_of = {who: name for name, all_ in compared.items() for who in all_[:_MOST_SPEAKERS]}
    lines = lines[lines["speaker"].map(group_of) == lines["group"]]
    lines = lines.sample(frac=1, random_state=seed).groupby("speaker").head(_MOST_LINES)
    lines = lines.sort_index(ignore_index=True)
    lines["text"] = mask_names(lines["text"].tolist(), (c for w in works for c in w.characters))
    orders = {"speaker": list(group_of), "group": list(compared)}
    types = {column: pd.CategoricalDtype(order) for column, order in orders.items()}
    return GroupLines(grouping.by, lines.astype(types), left_out)


def _lines_with_groups(
    works: Iterable[Work], grouping: Grouping, speakers: Sequence[str]
) -> Iterator[tuple[str, str, int, str, str, str]]:
    """Whoever has one name in several works is one speaker, or they would not be held out."""
    wanted, found = {_key(name): name for name in speakers}, set()
    spellings: dict[str, str] = {}
    for work in works:
        cast: dict[int | None, tuple[str, str]] = {}
        for one in work.characters:
            asked_for = wanted.keys() & map(_key, one.names)
            found |= asked_for
            if (asked_for or not wanted) and (group := grouping.group_of(work.name, one)):
                cast[one.id] = spellings.setdefault(_key(one.name), one.name), group
        for turn in work.turns:
            if turn.speaker_id in cast and (text := _DIRECTION.sub("", turn.text).strip()):
                yield work.name, turn.episode, turn.scene, *cast[turn.speaker_id], text
    if strangers := [name for key, name in wanted.items() if key not in found]:
        raise SpeakingPartsError(f"No line is spoken by {', '.join(map(repr, strangers))}.")


def _members(counts: Counter[tuple[str, str]]) -> dict[str, list[str]]:
    """Return each group's speakers, most lines first. A name goes with most of its lines."""
    members: dict[str, list[str]] = defaultdict(list)
    seen = set()
    for (speaker, group), lines in counts.most_common():
        speakers = members[group]
        if speaker not in seen and lines >= LEAST_LINES:
            speakers.append(speaker)
        seen.add(speaker)
    return dict(sorted(members.items(), key=lambda group: -len(group[1])))


def _left_out(members: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, str]]:
    for rank, (group, speakers) in enumerate(members.items()):
        if len(speakers) < LEAST_SPEAKERS:
            has = f"it has {len(speakers)} with {LEAST_LINES} lines or more"
            yield group, f"Too few speakers to hold any out: {has}, and needs {LEAST_SPEAKERS}."
        elif rank >= _MOST_GROUPS:
            yield group, f"Only the {_MOST_GROUPS} largest groups are compared."


def _too_few(by: str, members: Mapping[str, Sequence[str]]) -> str:
    sizes = [f"{group} has {len(speakers)}" for group, speakers in members.items()]
    return (
        f"Too few speakers to compare groups by {by}. To hold speakers out, two groups each need "
        f"{LEAST_SPEAKERS} speakers with {LEAST_LINES} lines or more, but "
        f"{', '.join(sizes[:_GROUPS_NAMED]) or 'no speaker is in a group'}."
    )


def _key(name: str) -> str:
    return " ".join(words_of(name)) or name
