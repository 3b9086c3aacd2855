"""Who gets to speak, how much, and how often about the other gender."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from speakingparts.bechdel.exchange import Speech, speeches_of
from speakingparts.characters.mentions import OTHER, Talk
from speakingparts.model import Character, Gender, Work

_NOBODY = Character("")


class SpeakerShare(NamedTuple):
    """A speaker. A line is a whole speech. `about_other_gender` is a share of their lines."""

    work: str
    character: str
    gender: Gender
    lines: int
    words: int
    share_of_lines: float
    share_of_words: float
    about_other_gender: float | None


class GenderShare(NamedTuple):
    """The same for all speakers of a gender."""

    work: str
    gender: Gender
    speakers: int
    lines: int
    words: int
    share_of_lines: float
    share_of_words: float
    about_other_gender: float | None


def shares_by_speaker(work: Work, talk: Talk) -> dict[int | None, SpeakerShare]:
    """Return each speaker's share by their id, most words first. Nobody's speech has no name."""
    characters: dict[int | None, Character] = {c.id: c for c in work.characters}
    said: dict[int | None, list[Speech]] = defaultdict(list)
    for speech in speeches_of(work.turns, within_scenes=True):
        said[speech.speaker_id].append(speech)
    words = {who: sum(speech.words for speech in speeches) for who, speeches in said.items()}
    all_lines, all_words = sum(map(len, said.values())), sum(words.values()) or 1
    shares = {}
    for who in sorted(said, key=lambda who: -words[who]):
        speaker = characters.get(who, _NOBODY)
        shares[who] = SpeakerShare(
            work=work.name,
            character=speaker.name,
            gender=speaker.gender,
            lines=len(said[who]),
            words=words[who],
            share_of_lines=len(said[who]) / all_lines,
            share_of_words=words[who] / all_words,
            about_other_gender=_about_other_gender(speaker.gender, said[who], talk),
        )
    return shares


def _about_other_gender(gender: Gender, speeches: Sequence[Speech], talk: Talk) -> float | None:
    if gender not in OTHER:
        return None
    others = talk.of(OTHER[gender])
    return sum(bool(others.within(speech.text)) for speech in speeches) / len(speeches)


def shares_by_gender(speakers: Iterable[SpeakerShare]) -> list[GenderShare]:
    """Add up one work's speakers."""
    groups: dict[Gender, list[SpeakerShare]] = {gender: [] for gender in Gender}
    for share in speakers:
        groups[share.gender].append(share)
    return [_total(gender, shares) for gender, shares in groups.items() if shares]


def _total(gender: Gender, shares: Sequence[SpeakerShare]) -> GenderShare:
    lines = sum(share.lines for share in shares)
    about = sum(share.lines * (share.about_other_gender or 0) for share in shares) / lines
    return GenderShare(
        work=shares[0].work,
        gender=gender,
        speakers=sum(bool(share.character) for share in shares),
        lines=lines,
        words=sum(share.words for share in shares),
        share_of_lines=sum(share.share_of_lines for share in shares),
        share_of_words=sum(share.share_of_words for share in shares),
        about_other_gender=about if gender in OTHER else None,
    )
