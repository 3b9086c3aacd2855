"""The names that abbreviated cues stand for: "Ham." for Hamlet, "1 Cit." for a citizen."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import TITLES, any_of, name_words, words_of
from speakingparts.readers.play.words import Words, is_role

_NAME = re.compile(
    rf"\b(?:{any_of(WORDS['shortened_titles'])}\. (?=[A-Z]))?[A-Z][^\W\d_]++"
    r"(?:(?: of| OF)? [A-Z][^\W\d_]++){0,3}"
)
_WITHIN_A_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Z][^\W\d_]+")
_WITHOUT_A_STOP = re.compile(r"\b[A-Z][^\W\d_]++(?!\.)")
_ENTRANCE = re.compile(r"(?i)\b(?:enters?|discovered|comes? in|exit|exeunt)\b")
_LONGEST_ABBREVIATION = 12
# "Man." may be Manders, but "Nurse." is a nurse.
_LONGEST_AMBIGUOUS_ROLE = 3
# A cue that could stand for more names than this tells nothing.
_MOST_BEARERS = 50


def names_in(direction: str) -> Iterator[Words]:
    """Yield what may be names in a direction."""
    for match in _NAME.finditer(direction):
        words = words_of(match[0])
        if words[0] in WORDS["stage_words"] or words[0] in WORDS["not_names_in_plays"]:
            del words[0]
        if words:
            yield tuple(words)


class FullNames:
    """The names that a play gives in full, in its list of persons and in its entrances."""

    def __init__(self, listed: Iterable[Words], directions: Sequence[str], dialogue: str) -> None:
        entrances = filter(_ENTRANCE.search, directions)
        entering = (name for entrance in entrances for name in names_in(entrance))
        self._sources = [_by_prefix(listed), _by_prefix(entering)]
        self._sources.append(_by_prefix((role,) for role in sorted(WORDS["often_abbreviated"])))
        whole = _WITHIN_A_SENTENCE.findall(dialogue) + _WITHOUT_A_STOP.findall(
            ". ".join(directions) + "."
        )
        self._whole = {word.lower() for word in whole}

    def expansions(self, cue: str) -> list[Words]:
        """Return what a cue may stand for, by the surest source. Nothing, if it is whole."""
        words = name_words(cue)
        number = words[:1] if _is_number(words[0]) and len(words) > 1 else ()
        short = words[len(number) :]
        sources = self._sources
        if is_role(short[-1]) and short[-1] not in WORDS["shortened_titles"]:
            sources = sources[:1] if len(short[-1]) <= _LONGEST_AMBIGUOUS_ROLE else []
        for source in sources:
            bearers = source.get(_unaccented(short[-1]), {})
            if len(bearers) > _MOST_BEARERS:
                return []
            found = dict.fromkeys(filter(None, (_expand(short, name) for name in bearers)))
            if short in found:
                return []
            if found:
                is_whole = all(word in self._whole or word in TITLES for word in short)
                return [] if is_whole else [(*number, *full) for full in found]
        return []


def _by_prefix(names: Iterable[Words]) -> dict[str, dict[Words, None]]:
    index: dict[str, dict[Words, None]] = defaultdict(dict)
    for name in names:
        for word in map(_unaccented, name):
            index[word][name] = None
            for length in range(1, min(len(word), _LONGEST_ABBREVIATION)):
                index[word[:length]][name] = None
    return index


def _unaccented(word: str) -> str:
    """Capitals are often printed without their accents."""
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


def _begins(part: str, word: str) -> bool:
    return _unaccented(word).startswith(_unaccented(part))


def _is_number(word: str) -> bool:
    return word[0].isdigit() or word in WORDS["ordinals"] or word == "sec"


def _expand(short: Words, name: Words) -> Words | None:
    """Return the words of a name that a cue's words begin, in order. MR. is never MRS."""
    remaining, full = iter(name), []
    for part in short:
        if part in TITLES and len(short) > 1 and part not in ("col", "capt", "gen", "prof"):
            word = next((word for word in remaining if word == part), None)
        else:
            word = next((word for word in remaining if _begins(part, word)), None)
        if word is None:
            return None
        is_plural = word.endswith("s") and word not in TITLES and is_role(word[:-1])
        if word == f"{part}s" or (is_plural and word != part):
            word = word[:-1]
        full.append(word)
    return tuple(full)
