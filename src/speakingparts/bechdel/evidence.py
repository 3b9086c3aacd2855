"""What a work's page shows, as plain values that can be stored as JSON."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from speakingparts.bechdel.conversations import Speech, conversations
from speakingparts.bechdel.speech import SpeakerRow, speech_by_gender
from speakingparts.bechdel.verdict import Exchange, Verdict
from speakingparts.model import Gender, Work

Evidence = dict[str, Any]
# A page quotes excerpts, never the work.
_MOST_EXCERPTS = 8
_MOST_SPEECHES = 10
_MOST_LETTERS = 500
_MOST_OF_THE_WORK = 0.25
_MOST_CHARACTERS = 60
_MOST_IN_NETWORK = 16
_STRETCHES = 20


def evidence_of(work: Work, verdict: Verdict, speakers: Sequence[SpeakerRow]) -> Evidence:
    """Gather the excerpts, the characters, the network and the course of a scored work."""
    words = {row.character: row.words for row in speakers}
    by_words = sorted(work.characters, key=lambda character: -words.get(character.name, 0))
    listed = by_words[:_MOST_CHARACTERS]
    listed += [c for c in by_words[_MOST_CHARACTERS:] if c.name in verdict.women]
    leads = [c.name for c in by_words if c.name in words][:_MOST_IN_NETWORK]
    pairs = Counter(pair for pair, _ in conversations(work.turns))
    return {
        "women": verdict.women,
        "exchanges": len(verdict.exchanges),
        "free_exchanges": sum(not exchange.men for exchange in verdict.exchanges),
        "excerpts": list(_excerpts(work, verdict, sum(words.values()))),
        "characters": [
            {
                "name": c.name,
                "gender": c.gender,
                "named": c.named,
                "evidence": c.evidence,
                "aliases": c.aliases,
                "words": words.get(c.name, 0),
            }
            for c in listed
        ],
        "unlisted": len(by_words) - len(listed),
        "leads": leads,
        "ties": [(*sorted(pair), count) for pair, count in pairs.items() if pair.issubset(leads)],
        "course": _course(work),
        "genders": [row._asdict() for row in speech_by_gender(speakers)],
    }


def _excerpts(work: Work, verdict: Verdict, words: int) -> Iterator[dict[str, Any]]:
    """The deciding exchange, then by turns those without men and those with."""
    if verdict.deciding is None:
        return
    others = [exchange for exchange in verdict.exchanges if exchange is not verdict.deciding]
    kinds = ([e for e in others if bool(e.men) is about_men] for about_men in (False, True))
    ranked = sorted(
        ((rank, exchange) for kind in kinds for rank, exchange in enumerate(kind)),
        key=lambda entry: entry[0],
    )
    places, left = {id(turn): i for i, turn in enumerate(work.turns)}, _MOST_OF_THE_WORK * words
    for exchange in [verdict.deciding, *(exchange for _, exchange in ranked)][:_MOST_EXCERPTS]:
        excerpt = _excerpt(work, exchange, places)
        left -= sum(len("".join(speech["parts"]).split()) for speech in excerpt["speeches"])
        if exchange is verdict.deciding or left >= 0:
            yield excerpt | {"deciding": exchange is verdict.deciding}


def _excerpt(work: Work, exchange: Exchange, places: dict[int, int]) -> dict[str, Any]:
    shown = exchange.speeches[:_MOST_SPEECHES]
    first, last = shown[0].turns[0], shown[-1].turns[-1]

    def context(place: int, scene: int) -> list[dict[str, Any]]:
        turns = [t for t in work.turns[max(place, 0) : place + 1] if t.scene == scene]
        return [_quoted(Speech(t.speaker, (t,)), ()) | {"context": True} for t in turns]

    more = len(exchange.speeches) - len(shown)
    return {
        "speakers": exchange.speakers,
        "episode": first.episode,
        "scene": first.scene,
        "line": first.line,
        "men": list(dict.fromkeys(exchange.men)),
        "confidence": exchange.confidence,
        "more": more,
        "speeches": [
            *context(places[id(first)] - 1, first.scene),
            *(_quoted(speech, exchange.men) for speech in shown),
            *([] if more else context(places[id(last)] + 1, last.scene)),
        ],
    }


def _quoted(speech: Speech, men: Sequence[str]) -> dict[str, Any]:
    """`parts` alternate between plain text and mentions of men."""
    text = speech.text[:_MOST_LETTERS] + " …" * (len(speech.text) > _MOST_LETTERS)
    mention = "|".join(map(re.escape, sorted(set(men))))
    parts = re.split(rf"\b({mention})\b", text) if men else [text]
    return {"speaker": speech.speaker, "line": speech.line, "parts": parts, "context": False}


def _course(work: Work) -> list[dict[str, float]]:
    """Each gender's share of the words, in equal stretches of the turns."""
    genders = {character.name: character.gender for character in work.characters}
    stretches: list[Counter[str]] = [Counter() for _ in range(min(_STRETCHES, len(work.turns)))]
    for place, turn in enumerate(work.turns):
        stretch = stretches[place * len(stretches) // len(work.turns)]
        stretch[genders.get(turn.speaker, Gender.UNKNOWN)] += turn.text.count(" ") + 1
    return [{gender: round(s[gender] / s.total(), 3) for gender in Gender} for s in stretches]
