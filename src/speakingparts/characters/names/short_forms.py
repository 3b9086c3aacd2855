"""Which cues shorten which: HALE for DR. HALE, and DR. HALE for DR. ANNA HALE."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from speakingparts.characters.names.cue_words import is_a_womans_name, may_be_part_of_name
from speakingparts.characters.names.dictionary import is_first_name, load_dictionary
from speakingparts.characters.names.parts import PersonName, parse_name
from speakingparts.language.words import TITLES
from speakingparts.model import Gender

_CAPITALISED_RUN = re.compile(r"[A-ZÀ-Þ][\w'’-]*+(?:\.? [A-ZÀ-Þ][\w'’-]*+)*")
_GENERATIONS = frozenset({"jr", "sr", "jnr", "snr", "junior", "senior", "ii", "iii"})
# A woman with one of these may go by her husband's name: MRS. JOHN HALE.
_OF_WIVES = frozenset({"mrs", "lady", "madame", "mme"})
_SPELT_OUT = {
    "capt": "captain",
    "col": "colonel",
    "det": "detective",
    "gen": "general",
    "lt": "lieutenant",
    "prof": "professor",
    "rev": "reverend",
    "sgt": "sergeant",
}
# With fewer births, as Hale and Manning have, a word is more likely a surname.
_COMMON_FIRST_NAME = 20_000
# Once may be the same slip again.
_LEAST_USES = 2
# More people than this with one word in their names cannot be told apart by it.
_MOST_BEARERS = 20


class NamesInText:
    """The capitalised words of a text, which are looked for only if a question comes up."""

    def __init__(self, text: str) -> None:
        self._text = text

    def has(self, word: str) -> bool:
        """Tell whether the text keeps using a lower-case word as a name."""
        return self._before.get(word, Counter()).total() >= _LEAST_USES

    def words_before(self, word: str) -> set[str]:
        """Return the first names and titles that the text puts before a word."""
        return {one for one in self._before.get(word, ()) if one in TITLES or is_first_name(one)}

    def has_namesake(self, first: str, second: str) -> bool:
        """Tell whether the text has this first name before another surname."""
        return any(may_be_part_of_name(word) for word in self._after[first] - {second})

    @cached_property
    def _after(self) -> dict[str, set[str]]:
        after = defaultdict(set)
        for word, earlier in self._before.items():
            for one in earlier:
                after[one].add(word)
        return after

    @cached_property
    def _before(self) -> dict[str, Counter[str]]:
        before: dict[str, Counter[str]] = defaultdict(Counter)
        for run, count in Counter(_CAPITALISED_RUN.findall(self._text)).items():
            last = ""
            for word in run.lower().split():
                bare = word.rstrip(".")
                before[bare][last] += count
                last = bare if bare in TITLES else word
        return before


def short_forms(cues: Sequence[str], in_text: NamesInText) -> Iterator[tuple[str, list[str]]]:
    """Yield each cue that may be short for another, with all those that it fits, longest first."""
    names = {cue: _parsed(cue) for cue in cues}
    bearers = defaultdict(list)
    for cue, name in names.items():
        for word in set(name.words):
            bearers[word].append(cue)
    for cue in sorted(names, key=lambda cue: -len(names[cue].titles + names[cue].words)):
        name = names[cue]
        others = [other for other in bearers[name.words[-1]][: _MOST_BEARERS + 1] if other != cue]
        if len(others) >= _MOST_BEARERS:
            continue
        if same := [other for other in others if names[other] == name]:
            yield cue, same
        longer = [other for other in others if name.shortens(names[other])]
        if longer and all(_may_drop_the_rest(name, names[other], in_text) for other in longer):
            if not any(_goes_by_first_name(name, names[other], names) for other in longer):
                yield cue, longer
        elif len(others) == 1 and _has_title_in_text(name, names[others[0]], in_text):
            yield cue, others


def _parsed(cue: str) -> PersonName:
    name = parse_name(cue)
    return PersonName(tuple(_SPELT_OUT.get(title, title) for title in name.titles), name.words)


def _may_drop_the_rest(short: PersonName, full: PersonName, in_text: NamesInText) -> bool:
    """HALE is DR. HALE or TOM HALE, but seldom MRS. HALE, and never HALE JR."""
    word = short.words[0]
    if full.words[-1] in _GENERATIONS - set(short.words) or len(word) == 1:
        return False
    if full.title_gender is Gender.FEMALE and short.title_gender is not Gender.FEMALE:
        is_hers = is_a_womans_name(word) and word == full.words[0]
        return is_hers and (len(full.words) > 1 or _OF_WIVES.isdisjoint(full.titles))
    if word == full.words[0] and len(full.words) > 1:
        if full.titles and not short.titles and in_text.has_namesake(*full.words[:2]):
            return False
        return is_first_name(word) or all(map(may_be_part_of_name, full.words))
    if len(full.words) == 1:
        return True
    if word != full.words[-1] or not is_first_name(full.words[0]):
        return False
    if short.titles:
        return True
    is_common = load_dictionary().births(word).total >= _COMMON_FIRST_NAME
    return not (is_common or _has_another_bearer(full, in_text))


def _has_another_bearer(full: PersonName, in_text: NamesInText) -> bool:
    """Tell whether the text has a relative who is as likely to go by the bare surname."""
    others = in_text.words_before(full.words[-1]) - {*full.words, *full.titles}
    men = {w for w in others if TITLES.get(w) is Gender.MALE and is_a_womans_name(full.words[0])}
    return bool(men or {w for w in others - TITLES.keys() if not is_a_womans_name(w)})


def _goes_by_first_name(short: PersonName, full: PersonName, names: dict[str, PersonName]) -> bool:
    """Beside ANNA and ANNA HALE, a bare HALE is likely to be her father or her husband."""
    first = full.words[0]
    return not short.titles and first not in short.words and first.upper() in names


def _has_title_in_text(short: PersonName, full: PersonName, in_text: NamesInText) -> bool:
    """DR. HALE is ANNA HALE if the text has Dr. Anna Hale."""
    if not short.titles or full.titles or len(full.words) < 2 or short.words != full.words[-1:]:
        return False
    if short.title_gender is Gender.FEMALE and not is_a_womans_name(full.words[0]):
        return False
    titles = {_parsed(f"{word} x").titles for word in in_text.words_before(full.words[0])}
    return short.titles in titles
