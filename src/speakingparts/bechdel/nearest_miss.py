"""For a work in which no named women talk, the place where they come closest."""

from dataclasses import replace
from itertools import pairwise

from speakingparts.bechdel.conversations import Speech, speeches_of
from speakingparts.bechdel.exchange import Exchange
from speakingparts.bechdel.verdict import Verdict
from speakingparts.characters.mentions import TalkOf
from speakingparts.model import Gender, Work


def with_nearest_miss(verdict: Verdict, work: Work, talk: TalkOf) -> Verdict:
    """Cite the two closest speeches by different women, and say why they do not count."""
    women = {c.id for c in work.characters if c.gender is Gender.FEMALE}
    named = set(verdict.women)
    hers = [(i, s) for i, s in enumerate(speeches_of(work.turns)) if s.speaker_id in women]

    def distance(first: tuple[int, Speech], second: tuple[int, Speech]) -> tuple[bool, int, int]:
        unnamed = sum(speech.speaker not in named for _, speech in (first, second))
        return first[1].turns[-1].scene != second[1].scene, unnamed, second[0] - first[0]

    pairs = [(a, b) for a, b in pairwise(hers) if a[1].speaker != b[1].speaker]
    if not pairs:
        if not hers or work.rulings:  # the turns of rulings may have been left out
            return verdict
        _, speech = hers[0]
        return replace(
            verdict,
            reason=f"{verdict.reason} Only {speech.speaker} speaks, from {speech.place}.",
        )

    (i, first), (j, second) = min(pairs, key=lambda pair: distance(*pair))
    unnamed = [s.speaker for s in (first, second) if s.speaker not in named]
    if first.turns[-1].scene != second.scene:
        why = "they are in different scenes"
    elif unnamed:
        why = f"{unnamed[0]} has no name"
    elif j - i > 1:
        why = "others speak between them"
    else:
        why = "that is too short, or in company, to count as talking to each other"
    places = " and ".join(f"{speech.speaker} at {speech.place}" for speech in (first, second))
    miss = f"Nearest miss: {places}, but {why}."
    exchange = Exchange.by_mention(
        (first, second), (*talk.within(first.text), *talk.within(second.text))
    )
    exchange = replace(exchange, why=f"It does not count: {why}.")
    return replace(
        verdict,
        reason=f"{verdict.reason} {miss}",
        deciding=exchange,
        near_misses=verdict.near_misses or (exchange,),
    )
