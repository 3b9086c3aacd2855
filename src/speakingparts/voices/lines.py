"""The lines of the chosen speakers (paper, 2.1), as they are and with names masked."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import groupby
from operator import attrgetter

import pandas as pd

from speakingparts.errors import NotEnoughDataError, SpeakingPartsError
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import TITLES, is_role, proper_words
from speakingparts.model import Character, Kind, Turn, Work

MASK = "Someone"
# Without a list of speakers: the leads, and not guests with a tenth of their lines.
_MOST_SPEAKERS = 8
_LEAST_SHARE_OF_LEAD = 0.15
_SHORTEST_FORM = 3
# A word that is in lower case more often than this, like "will", is not only a name.
_MOST_LOWER_CASE = 0.2
# A name is inside a sentence this often at least. A catchphrase that opens them is no name.
_LEAST_INSIDE = 0.25
_NEVER_NAMES = (
    WORDS["sworn_by"] | WORDS["stock_phrases"] | WORDS["empty_words"] | WORDS["hedging_words"]
)
_WORD = re.compile(r"[^\W\d_]+")
_CAPITAL_INSIDE_A_SENTENCE = re.compile(r"(?<=[a-z,] )[^\W\d_a-z][^\W\d_A-Z]+")
_TITLE = "|".join(title.title() for title in sorted(TITLES))
_FULL_NAME = re.compile(rf"\b(?:(?:{_TITLE})\.? )*{MASK}(?: {MASK})*")
_DIRECTION = re.compile(r"\([^()]*\)|\[[^][]*\]")


def select_lines(works: Iterable[Work], speakers: Sequence[str] = ()) -> pd.DataFrame:
    """Return `work, episode, scene, speaker, text, masked`, with `speaker` ordered as given."""
    works = list(works)
    chosen = choose_speakers(works, speakers)
    if len(chosen) < 2:
        raise NotEnoughDataError(f"Voices need two speakers or more, but there are {len(chosen)}.")
    turns = (turn for work in works for turn in work.turns if turn.speaker in chosen and turn.text)
    lines = pd.DataFrame(
        [(turn.work, turn.episode, turn.scene, turn.speaker, turn.text) for turn in turns],
        columns=["work", "episode", "scene", "speaker", "text"],
    )
    lines["masked"] = mask_names(lines["text"].tolist(), (c for w in works for c in w.characters))
    return lines.astype({"speaker": pd.CategoricalDtype(chosen)})


def select_speeches(works: Sequence[Work]) -> pd.DataFrame:
    """Return every speaker's speeches, with the columns of `select_lines` and their first `turn`.

    A speech is all that one speaker says in a row. Its `masked` form has no directions, and no
    name of anyone or anywhere.
    """
    columns = ["work", "episode", "scene", "speaker", "text", "masked", "turn"]
    speeches = pd.DataFrame([row for work in works for row in _speeches(work)], columns=columns)
    cast = (character for work in works for character in work.characters)
    return speeches.assign(masked=mask_names(speeches["masked"].tolist(), cast, all_names=True))


def _speeches(work: Work) -> Iterator[tuple[str, str, int, str, str, str, Turn]]:
    for (episode, scene, speaker), run in groupby(
        work.turns, attrgetter("episode", "scene", "speaker")
    ):
        turns = list(run)
        text = " ".join(turn.text for turn in turns)
        spoken = text if work.kind == Kind.NOVEL else without_directions(text)
        if speaker and _WORD.search(spoken):
            yield work.name, episode, scene, speaker, text, spoken, turns[0]


def without_directions(text: str) -> str:
    """Take out what a script has in brackets.

    >>> without_directions("(sighs) Soup? [She pours.]")
    'Soup?'
    """
    return _DIRECTION.sub("", text).strip()


def distinct_texts(lines: pd.DataFrame) -> pd.Index:
    """Return everything that has to be embedded, once each."""
    return pd.Index(pd.concat([lines["text"], lines["masked"]]).unique())


def choose_speakers(works: Sequence[Work], speakers: Sequence[str] = ()) -> list[str]:
    """Return the characters who have these names, or without any names the leads."""
    counts = Counter(t.speaker for work in works for t in work.turns if t.speaker and t.text)
    if not speakers:
        return leads_by(counts)
    aliases = {alias: c.name for work in works for c in work.characters for alias in c.aliases}
    return list(dict.fromkeys(_find(name, counts, aliases) for name in speakers))


def leads_by(amounts: Counter[str]) -> list[str]:
    """Return the few who have most lines, or words."""
    ranked = amounts.most_common(_MOST_SPEAKERS)
    return [name for name, amount in ranked if amount >= _LEAST_SHARE_OF_LEAD * ranked[0][1]]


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


def mask_names(
    texts: Sequence[str], characters: Iterable[Character], all_names: bool = False
) -> list[str]:
    """Replace each word of a character's name, and each short form that begins one.

    With `all_names`, also replace the names that only capitals show, such as nicknames and
    places, and leave no title to tell who was meant.

    >>> mask_names(["Ask Rach, or ADA.", "Rachel's here."], [Character("Rachel"), Character("Ada")])
    ['Ask Someone, or Someone.', "Someone's here."]
    >>> mask_names(["Oh God, is Miss Ada Quill in Leeds?"], [Character("Ada")], all_names=True)
    ['Oh God, is Someone in Someone?']
    """
    named = [character for character in characters if character.named]
    words = {word for one in named for name in one.names for word in proper_words(name)}
    forms = words | {word[:size] for word in words for size in range(_SHORTEST_FORM, len(word))}
    whole = "\n".join(texts)
    counts = Counter(_WORD.findall(whole))
    if all_names:
        inside = Counter(_CAPITAL_INSIDE_A_SENTENCE.findall(whole))
        shown = {word.lower() for word, n in inside.items() if n >= _LEAST_INSIDE * counts[word]}
        forms |= shown - _NEVER_NAMES
    names = {
        word
        for word in counts
        if len(word) > 1
        and word.lower() in forms
        and not is_role(word.lower())
        and counts[word.lower()] <= _MOST_LOWER_CASE * counts[word.title()]
    }
    if all_names and whole in (whole.lower(), whole.upper()):  # then case shows nothing
        names |= {word for word in counts if word.lower() in words}
    masked = [_WORD.sub(lambda word: MASK if word[0] in names else word[0], text) for text in texts]
    return [_FULL_NAME.sub(MASK, t) if MASK in t else t for t in masked] if all_names else masked
