"""The lines of the chosen speakers (paper, 2.1), as they are and with names masked."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

import pandas as pd

from speakingparts.errors import NotEnoughDataError, SpeakingPartsError
from speakingparts.language.words import is_role, proper_words
from speakingparts.model import Character, Work

# Without a list of speakers: the leads, and not guests with a tenth of their lines.
_MOST_SPEAKERS = 8
_LEAST_SHARE_OF_LEAD = 0.15
_WORD = re.compile(r"[^\W\d_]+")
_MASK = "Someone"
_SHORTEST_FORM = 3
# A word that is in lower case more often than this, like "will", is not only a name.
_MOST_LOWER_CASE = 0.2


def select_lines(works: Iterable[Work], speakers: Sequence[str] = ()) -> pd.DataFrame:
    """Return `work, episode, scene, speaker, text, masked`, with `speaker` ordered as given."""
    works = list(works)
    turns = [turn for work in works for turn in work.turns if turn.speaker and turn.text]
    counts = Counter(turn.speaker for turn in turns)
    aliases = {alias: c.name for work in works for c in work.characters for alias in c.aliases}
    if speakers:
        chosen = list(dict.fromkeys(_find(name, counts, aliases) for name in speakers))
    else:
        chosen = _leads(counts)
    if len(chosen) < 2:
        raise NotEnoughDataError(f"Voices need two speakers or more, but there are {len(chosen)}.")
    lines = pd.DataFrame(
        [(t.work, t.episode, t.scene, t.speaker, t.text) for t in turns if t.speaker in chosen],
        columns=["work", "episode", "scene", "speaker", "text"],
    )
    lines["masked"] = mask_names(lines["text"].tolist(), (c for w in works for c in w.characters))
    return lines.astype({"speaker": pd.CategoricalDtype(chosen)})


def distinct_texts(lines: pd.DataFrame) -> pd.Index:
    """Return everything that has to be embedded, once each."""
    return pd.Index(pd.concat([lines["text"], lines["masked"]]).unique())


def _leads(counts: Counter[str]) -> list[str]:
    ranked = counts.most_common(_MOST_SPEAKERS)
    return [name for name, count in ranked if count >= _LEAST_SHARE_OF_LEAD * ranked[0][1]]


def _find(name: str, counts: Counter[str], aliases: dict[str, str]) -> str:
    name = unicodedata.normalize("NFC", name)
    if name in counts:
        return name
    by_fold = {alias.casefold(): who for alias, who in aliases.items() if who in counts}
    by_fold |= {speaker.casefold(): speaker for speaker, _ in reversed(counts.most_common())}
    if name.casefold() in by_fold:
        return by_fold[name.casefold()]
    nearest = get_close_matches(name.casefold(), by_fold, n=3, cutoff=0.3)
    names = ", ".join(dict.fromkeys(by_fold[key] for key in nearest)) or "none"
    raise SpeakingPartsError(f"No line is spoken by {name!r}. The nearest names are: {names}.")


def mask_names(texts: Sequence[str], characters: Iterable[Character]) -> list[str]:
    """Replace each word of a character's name, and each short form that begins one.

    >>> mask_names(["Ask Rach, or ADA.", "Rachel's here."], [Character("Rachel"), Character("Ada")])
    ['Ask Someone, or Someone.', "Someone's here."]
    """
    named = [character for character in characters if character.named]
    words = {word for one in named for name in one.names for word in proper_words(name)}
    forms = words | {word[:size] for word in words for size in range(_SHORTEST_FORM, len(word))}
    counts = Counter(word for text in texts for word in _WORD.findall(text))
    names = {
        word
        for word in counts
        if len(word) > 1
        and word.lower() in forms
        and not is_role(word.lower())
        and counts[word.lower()] <= _MOST_LOWER_CASE * counts[word.title()]
    }
    return [_WORD.sub(lambda word: _MASK if word[0] in names else word[0], text) for text in texts]
