"""Decides whether a cue is a person's name, a role or a thing, by a small trained model.

It weighs what sorts of word the cue has and, where there is a text, how that uses them: "Angel
yawns" and "Wake up, Angel" against "the angel". `python -m speakingparts.study.people` trains it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from math import log1p
from pathlib import Path
from typing import NamedTuple

from speakingparts.characters.first_names import (
    LEAST_TELLING_BEARERS,
    is_first_name,
    load_dictionary,
)
from speakingparts.files.models import Regression, load_model, reporting_damage
from speakingparts.language.lexicon import WORDS
from speakingparts.language.sentences import as_typed, words_as_written
from speakingparts.language.words import (
    MODIFIERS,
    NOUNS,
    PLURALS,
    STAGE_ROLES,
    TITLES,
    is_role,
    words_of,
)
from speakingparts.model import Turn

KIND = "personhood"
SHIPPED = Path(__file__).with_name("personhood.json")
Features = dict[str, float]

_FURTHER_ROLES = WORDS["further_roles"].union(WORDS["stage_roles"], STAGE_ROLES)
_ROLE_ENDINGS = tuple(WORDS["role_endings"])
# The sorts of word that the lexicon tells. A word is of the first that has it.
_LISTED = {
    "mr": WORDS["before_surnames"],
    "number": WORDS["numbers"] | WORDS["ordinals"],
    "crowd": WORDS["crowds"].union(PLURALS),
    "machine": WORDS["minds"] | WORDS["devices"] | WORDS["artificial"],
    "heading": WORDS["headings_in_cues"] | WORDS["camera_words"],
    "vessel": WORDS["vessels"] | WORDS["before_vessels"],
    "room": WORDS["places_in_cues"],
    "article": WORDS["articles"],
    "small word": WORDS["prepositions"] | WORDS["beside_names"] | WORDS["personal"],
    "title": TITLES.keys(),
    "man or woman": NOUNS.keys() | WORDS["female_relatives"],
    "adjective": MODIFIERS | WORDS["further_adjectives"] | WORDS["which_one"],
}
# A use means something else for each sort of cue: MOM is called as often as any name is.
_LOOKS = {
    **dict.fromkeys(("title", "mr", "man or woman"), "address"),
    **dict.fromkeys(("machine", "heading", "crowd"), "thing"),
    "role": "role",
}
_NAMES = frozenset({"first name", "rare first name", "unknown"})
_ENDING = re.compile(r"(?:m[ae]n|[eo]r|ist|i?an|[ae]nt|ess|ing|ed|ly|ion|ie|y|[^aiosu]s)$")
_DERIVED = re.compile(r"(?<=\w{4})(?:s|ies|[eo]rs?|ing|ed|ly|ion|ist)$")
_INITIALS = re.compile(r"\b([^\W\d])\.(?=[^\W\d]\b)")
_JOINT = re.compile(r"(?i)\w\W{0,2}(?: and |[&/+;] ?\w[\w'’]| et al\b)|,[^,]+,")
_OWNER = re.compile(r"(?i)\w(?:['’]s|s['’]) ")
_SENTENCE_MARK = re.compile(r'[!?:;"“…]|\.\.|--| - ')
# In "Ann on the phone" or "Like this", but not in "Ada van Quill".
_IN_LOWER_CASE = re.compile(r" ([a-z]+)\b(?!['’])")

_AFTER_AN_ARTICLE = re.compile(r" (?:the|an?|another|his|her) ([\w']+)")
SPOKEN_AS_A_NAME = re.compile(r"[A-Z](?<=[a-z,] .)(?<! the .)(?<! a .)[a-z]+")
_CALLED = re.compile(r", ([A-Z][a-z]+)(?=[,.!?])")
_PLACE = re.compile(r"(?:INT|EXT)\b[\w./]* +(?:THE )?(.+?)(?: ?[-–—]+ |, |$)")
# Speech is searched up to here. It is several films' worth, and bounds the time of a whole series.
MOST_TURNS_SEARCHED = 5000
# So many turns show whether a speaker ever says "I" or "you".
_TURNS_SAMPLED, _WORDS_OF_A_SPEECH = 5, 12
# About so much action has a feature film, which would mention any of its people.
_LETTERS_OF_A_FILM = 50_000
# A tenth of the turns makes a lead, in a few pages as in a film.
_SHARE_OF_A_LEAD = 0.1


class Personhood(NamedTuple):
    """The probabilities that a cue is one person, and that such a person has a name."""

    p_person: float
    p_named_if_person: float

    @property
    def is_person(self) -> bool:
        return self.p_person >= 0.5

    @property
    def p_named(self) -> float:
        return self.p_person * self.p_named_if_person

    @property
    def is_named(self) -> bool:
        return self.p_named >= 0.5


class Usage:
    """How a work uses its cues' words in its action and its speeches."""

    def __init__(self, turns: Sequence[Turn], action: str) -> None:
        spoken = as_typed(" ".join([turn.text for turn in turns[:MOST_TURNS_SEARCHED]]))
        action = as_typed(action)
        self._has_case, self._films = not spoken.isupper(), len(action) / _LETTERS_OF_A_FILM
        self._speeches = spoken
        self._narrated = Counter(words_as_written(action))
        self._spoken = Counter(words_as_written(spoken))
        self._after_article = Counter(_AFTER_AN_ARTICLE.findall(f" {action.lower()}"))
        self._spoken_as_name = Counter(SPOKEN_AS_A_NAME.findall(spoken))
        self._called = Counter(_CALLED.findall(spoken))
        headings = map(_PLACE.match, {turn.heading.upper() for turn in turns})
        self._places = {found[1] for found in headings if found}
        self._all_turns = len(turns)
        self._said: dict[str, list[str]] = defaultdict(list)
        for turn in turns:
            self._said[turn.speaker].append(turn.text)

    def features(self, cue: str, head: Sequence[str]) -> Features:
        """Return what the text shows of a speaker. `head` has the words that say who it is."""
        first, last, said = head[0], head[-1], self._said[cue]
        narrated = {word: self._count(self._narrated, word) for word in (first, last)}
        lower = self._narrated[last] + self._spoken[last]
        capital = narrated[last] + self._spoken[last.title()]
        articles = self._after_article[first]
        bare = max(narrated[first] + self._narrated[first] - articles, 0)
        bare = min(bare, narrated[last], narrated[first])
        sample = words_of(" ".join(said[:_TURNS_SAMPLED]))
        is_personal = not WORDS["personal"].isdisjoint(sample)
        return {
            "in lower case": lower / (lower + capital + 1),
            "with a capital": capital / (lower + capital + 1),
            "after an article": articles / (articles + bare + 1),
            "without an article": bare / (articles + bare + 1),
            "often without an article": log1p(max(bare - 2 * articles, 0)),
            "spoken as a name": log1p(self._spoken_as_name[last.title()]),
            "spoken in full as a name": len(head) > 1 and self._is_spoken_as_a_name(head),
            "called": log1p(self._called[last.title()]),
            "not in the action": log1p(self._films) * (capital + lower == 0),
            "a place": cue.upper() in self._places,
            "turns": log1p(len(said)),
            "a lead": min(len(said) / (_SHARE_OF_A_LEAD * self._all_turns), 1),
            "says I or you": is_personal,
            "says much without I or you": not is_personal and len(sample) >= _WORDS_OF_A_SPEECH,
            "speaks in capitals": self._has_case and all(map(str.isupper, said[:_TURNS_SAMPLED])),
        }

    def _is_spoken_as_a_name(self, words: Sequence[str]) -> bool:
        name = " ".join(words).title()
        times = self._spoken[words[0].title()] and self._speeches.count(name)
        return times > 0 and times > self._speeches.count(f"the {name}")

    @staticmethod
    def _count(written: Mapping[str, int], word: str) -> int:
        """Count a word where it has a capital."""
        return written[word.title()] + written[word.upper()]


@dataclass(frozen=True, eq=False)
class PersonhoodModel:
    """Two regressions, and the vocabulary of the screenplays that they were fitted to.

    Attributes:
        person: Whether a cue is one person, and no machine, crowd, sign or stray line.
        named: Whether a person's cue is a name.
        ordinary: Words that are written in lower case.
        also_names: Words that are as often written with a capital, such as "hall" and "rose".
    """

    person: Regression
    named: Regression
    ordinary: frozenset[str]
    also_names: frozenset[str]

    def __call__(self, cue: str, usage: Usage | None = None) -> Personhood:
        features = self.features(cue, usage)
        if not features:
            return Personhood(1, 0)  # "???" is someone, whose name is withheld
        return Personhood(self.person(features), self.named(features))

    def features(self, cue: str, usage: Usage | None = None) -> Features:
        """Return the features that a cue has. A weight of any other counts for nothing."""
        label = cue.partition("(")[0].strip() or cue
        words = words_of(_INITIALS.sub(r"\1", label))
        if not words:
            return {}
        head = _head_phrase(words)
        if self._is_a_title_of_a_place(words, head) and not _JOINT.search(label):
            return {"title of a place": 1}
        sorts = [self.sort_of(word) for word in head]
        shape = [*_of_words(head, sorts), *_of_marks(label), *self._of_the_rest(words, head)]
        features: Features = dict.fromkeys(shape, 1)
        if usage:
            telling = head[1:] if sorts[0] == "article" and head[1:] else head
            look = "name" if _NAMES.intersection(sorts) else "word"
            is_either = sorts == ["role"] and is_first_name(head[0])  # ANGEL, PORTER
            used = usage.features(cue, telling)
            looks = [_LOOKS.get(sorts[-1], look), *(["name"] if is_either else [])]
            features |= {f"{look}, {name}": used[name] for look in looks for name in used}
        return features

    def sort_of(self, word: str) -> str:
        """Return the sort of a lower-case word, such as "role", "first name" or "ordinary"."""
        if word.endswith("'s"):
            return "owner"
        if word[0].isdigit() or word[-1].isdigit():
            return "number"
        if len(word) == 1 and word != "a":
            return "letter"
        if listed := next((sort for sort, words in _LISTED.items() if word in words), None):
            return listed
        if word.endswith("s") and _is_plural_of_a_role(word):
            return "crowd"
        if is_any_role(word):
            return "role"
        if word in self.ordinary:
            return "ordinary"
        if is_first_name(word):
            return "first name"
        if word in self.also_names:
            return "word or name"
        stem = _DERIVED.sub("", word)
        if stem != word and {stem, f"{stem}e", f"{stem}ed", f"{stem}y"} & self.ordinary:
            return "derived"
        return "rare first name" if load_dictionary().births(word).total else "unknown"

    def _is_a_title_of_a_place(self, words: Sequence[str], head: Sequence[str]) -> bool:
        """Tell THE DUKE OF YORK from THE CAPTAIN OF THE GUARD."""
        rest = words[len(head) :]
        if head[-1] not in TITLES or rest[:1] != ["of"] or "the" in rest:
            return False
        return self.sort_of(rest[-1]) in (*_NAMES, "word or name", "derived")

    def _of_the_rest(self, words: Sequence[str], head: Sequence[str]) -> Iterator[str]:
        """Yield the feature of what follows the head, as in WOMAN AT BAR and COMPUTER 2."""
        if words[:2] == ["voice", "of"] or not (rest := words[len(head) :]):
            return
        sort = self.sort_of(rest[-1])
        if len(rest) > 1:
            sort = "a phrase with a name" if sort in _NAMES else "a phrase"
        yield f"then: {sort}"


def _head_phrase(words: list[str]) -> list[str]:
    """Return what says who speaks: WOMAN of WOMAN ON TV, and COMPUTER of COMPUTER 2."""
    if words[:2] == ["voice", "of"] and words[2:]:
        words = words[2:]
    ends = (
        index
        for index, (before, word) in enumerate(pairwise(words), start=1)
        if word in WORDS["prepositions"] or (before in WORDS["plain_nouns"] and word[-3:] == "ing")
    )
    head = words[: next(ends, None)]
    last = head[-1]
    is_lettered = len(last) == 1 and head[0] not in WORDS["before_surnames"]  # not so MRS. B
    is_numbered = last[0].isdigit() or is_lettered or last in WORDS["small_numbers"]
    return head[:-1] if len(head) > 1 and is_numbered else head


def _of_words(head: Sequence[str], sorts: Sequence[str]) -> Iterator[str]:
    """Yield the features of the words that say who speaks."""
    last = head[-1]
    place = "only" if len(head) == 1 else "last"
    yield f"{place}: {sorts[-1]}"
    yield f"ends in: {sorts[-1]}"
    if sorts[-1] not in _NAMES:
        yield f"word: {last}"
        if load_dictionary().births(last).total >= LEAST_TELLING_BEARERS:
            yield f"{place}: also a common first name"
        elif is_first_name(last):
            yield f"{place}: also a first name"
        if last in WORDS["roles_as_surnames"]:
            yield f"{place}: also a surname"
    if sorts[-1] in ("ordinary", "derived", "unknown") and (ending := _ENDING.search(last)):
        yield f"{sorts[-1]} in -{ending[0]}"
    if _NAMES.isdisjoint(sorts):
        yield "no word is a name"
    if len(head) > 1:
        yield from _of_leading_words(head, sorts)


def _of_leading_words(head: Sequence[str], sorts: Sequence[str]) -> Iterator[str]:
    """Yield the features of the words before the last, and of how they go with it."""
    yield f"first: {sorts[0]}"
    yield f"{sorts[0]} ... {sorts[-1]}"
    yield f"words: {min(len(head), 4)}"
    yield from (f"before: {sort}" for sort in sorts[:-1])
    if head[0] in WORDS["which_one"]:
        yield f"opens with: {head[0]}"
    if "the" in head[1:-1]:
        yield f"{sorts[0]} the ..."
    if head[-1] == "voice":
        yield f"voice after: {sorts[-2]}"
        yield from (f"voice of: {word}" for word in head[:-1] if word in _LISTED["machine"])
    if sorts[0] not in _NAMES and is_first_name(head[0]):
        yield "first: also a first name"
    if head[-1] in WORDS["roles_as_surnames"]:
        yield f"{sorts[0]} ... also a surname"


def _of_marks(label: str) -> Iterator[str]:
    """Yield the features of a cue's punctuation and case."""
    if _JOINT.search(label):
        yield "several names"
    if _OWNER.search(label):
        yield "someone's"
    if _SENTENCE_MARK.search(label):
        yield "punctuated as a sentence"
    small = set(_IN_LOWER_CASE.findall(label)) - WORDS["surname_particles"] - {"of", "the"}
    if small and not label.islower():
        yield "a word in lower case"


def _is_plural_of_a_role(word: str) -> bool:
    if word.endswith("ss") or word in WORDS["plural_surnames"] or is_first_name(word):
        return False
    return is_any_role(word[:-1]) or (word.endswith(("sses", "ches")) and is_role(word[:-2]))


@cache
def load_personhood_model(path: Path = SHIPPED) -> PersonhoodModel:
    """Read what `python -m speakingparts.study.people` wrote."""
    model = load_model(path, KIND)
    with reporting_damage(path):
        return PersonhoodModel(
            person=Regression(**model["person"]),
            named=Regression(**model["named"]),
            ordinary=frozenset(model["ordinary"].split()),
            also_names=frozenset(model["also_names"].split()),
        )


@lru_cache(maxsize=8192)
def _by_itself(label: str) -> Personhood:
    return load_personhood_model()(label)


def is_a_person(label: str) -> bool:
    """Tell one person from a machine, a crowd, a ship or a heading, by the label alone.

    >>> [is_a_person(cue) for cue in ("TV", "WOMAN ON TV", "TV REPORTER", "GIRLS", "MRS. KITCHEN")]
    [False, True, True, False, True]
    """
    return _by_itself(label).is_person


def is_a_name(label: str) -> bool:
    """Tell a person's name from everything else, by the label alone.

    `published` has the thesis's rule instead, which is `language.words.is_named`.

    >>> [is_a_name(cue) for cue in ("MRS. B", "DUCHESS OF BERWICK", "NURSE B", "TOWER CAM")]
    [True, True, False, False]
    """
    return _by_itself(label).is_named


def is_any_role(word: str) -> bool:
    """Tell whether a lower-case word is a role, by the thesis's list or by ours."""
    return is_role(word) or word in _FURTHER_ROLES or word.endswith(_ROLE_ENDINGS)


def is_only_a_name(word: str) -> bool:
    """Tell whether a lower-case word has no other meaning that we know of."""
    return load_personhood_model().sort_of(word) in _NAMES


def may_be_part_of_name(word: str) -> bool:
    """Tell whether a lower-case word that stands next to a name could belong to it."""
    return load_personhood_model().sort_of(word) in (*_NAMES, "word or name", "derived", "letter")
