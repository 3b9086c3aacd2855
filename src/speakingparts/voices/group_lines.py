"""The lines by which groups of speakers are compared."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from speakingparts.characters.traits import Grouping, name_key
from speakingparts.errors import NotEnoughDataError, SpeakingPartsError
from speakingparts.model import Work
from speakingparts.voices.lines import mask_names, without_directions

# One speaker is held out, and the model needs two more to learn a group rather than a person.
LEAST_SPEAKERS = 3
LEAST_LINES = 5
# A lead would otherwise be most of their group. These also bound the time, whatever the corpus.
_MOST_LINES, _MOST_SPEAKERS, _MOST_GROUPS = 150, 100, 6
_GROUPS_NAMED = 8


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
    wanted, found = {name_key(name): name for name in speakers}, set()
    spellings: dict[str, str] = {}
    for work in works:
        cast: dict[int | None, tuple[str, str]] = {}
        for one in work.characters:
            asked_for = wanted.keys() & map(name_key, one.names)
            found |= asked_for
            if (asked_for or not wanted) and (group := grouping.group_of(work.name, one)):
                cast[one.id] = spellings.setdefault(name_key(one.name), one.name), group
        for turn in work.turns:
            # A direction such as "(woman)" or "[lifts her cup]" would give the group away.
            if turn.speaker_id in cast and (text := without_directions(turn.text)):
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
