"""Finds which cues are one character: SARAH, YOUNG SARAH, SARAH'S VOICE, SARHA and SARAH HALE."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise

from rapidfuzz.distance import OSA

from speakingparts.characters.first_names import is_a_womans_name, is_first_name, load_dictionary
from speakingparts.characters.personhood import (
    is_a_name,
    is_a_person,
    is_any_role,
    is_only_a_name,
    may_be_part_of_name,
)
from speakingparts.language.sentences import NAME
from speakingparts.language.words import (
    MODIFIERS,
    NOUNS,
    TITLES,
    PersonName,
    is_role,
    parse_name,
    words_of,
)
from speakingparts.model import Gender

_GENERATIONS = frozenset({"jr", "sr", "jnr", "snr", "junior", "senior", "ii", "iii"})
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

# A slip is rare, and far rarer than the cue that was meant.
_MOST_SLIPS = 3
_LEAST_RATIO_TO_SLIPS = 3
_SHORTEST_MISTYPED = 4
# A scanner repeats its mistakes, so a long name may have more of them, if it is this much commoner.
_LEAST_RATIO_TO_REPEATED_SLIPS = 10
_SHORTEST_MISTYPED_REPEATEDLY = 7
_LONGEST_CUE = 60

_HEARD = re.compile(
    r"^(?:THE )?VOICE OF |^ON[ -]?SCREEN "
    r"|(?:['’]S?)? (?:RECORDED |RADIO |TAPED )?VOICE(?:[ -]?OVER| OFF)?$"
    r"|(?: (?:ON|OVER|INTO|FROM) (?:THE )?| ?/ ?)"
    r"(?:(?:TELE)?PHONE|TV|TELEVISION|RADIO|SCREEN|TAPE|VIDEO|MONITOR|INTERCOM|WALKIE|CAMERA)$"
    r"| (?:OVER|OFF|NARRATING|SINGING|DRIVING|READING|THINKING|AGAIN|V[./]?[O0]\.?|O\.?[SC]\.?)$"
)
_AGED = re.compile(
    r"^(?:YOUNG(?:ER)?|OLD(?:ER)?|TEEN(?:AGED?)?|ADULT|ADOLESCENT|LITTLE|PAST|FUTURE"
    r"|\w{1,9}[ -]YEARS?[ -]OLD) |,? (?:AGED?|AT) \d{1,2}$|, \d{1,2}$"
)
_PLAYING = re.compile(r" AS .+")
# WOMAN/ALICE is how a script passes from a description to a name.
_DESCRIBED = r"(?:YOUNG |OLD )?(?:WOMAN|MAN|GIRL|BOY|STRANGER|VOICE)"
_RENAMED = re.compile(rf"^{_DESCRIBED} ?/ ?| ?/ ?{_DESCRIBED}$")
GROUP = re.compile(r" AND | ?[&/+] ?|, (?![JS]R|\d)")
# Cues that answer each other this often are two people, however alike.
_TALKING = 2
# Two people seldom say this much together.
_TURNS_OF_A_PART = 10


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

    @cached_property
    def _before(self) -> dict[str, Counter[str]]:
        before: dict[str, Counter[str]] = defaultdict(Counter)
        for run, count in Counter(NAME.findall(self._text)).items():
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
        return is_a_womans_name(word) and word == full.words[0]
    if word == full.words[0] and len(full.words) > 1:
        return is_first_name(word) or all(map(may_be_part_of_name, full.words))
    if all(is_any_role(w) and w not in NOUNS for w in full.words[:-1]):  # as in JANITOR HALE
        return True
    first = full.words[0]
    if word != full.words[-1] or not (is_first_name(first) or is_only_a_name(first)):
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


def slips(counts: Mapping[str, int], in_text: NamesInText) -> Iterator[tuple[str, str]]:
    """Yield each mistyped cue with a cue that it may stand for, the commonest first."""
    cues = [cue for cue in counts if len(cue) <= _LONGEST_CUE]
    alike = defaultdict(list)
    for cue in cues:
        if counts[cue] >= _LEAST_RATIO_TO_SLIPS:
            for key in _with_a_letter_less(cue):
                alike[key].append(cue)
    for cue in cues:
        near = {other for key in _with_a_letter_less(cue) for other in alike.get(key, ())}
        for other in sorted(near, key=lambda other: (-counts[other], other)):
            if (
                _is_rare_enough(cue, counts[cue], counts[other])
                and OSA.distance(cue, other, score_cutoff=1) == 1
                and _is_slip(cue, other, in_text)
            ):
                yield cue, other


def _with_a_letter_less(cue: str) -> list[str]:
    """Two cues that are one slip apart have one of these in common."""
    return [cue, *(cue[:place] + cue[place + 1 :] for place in range(len(cue)))]


def _is_rare_enough(typed: str, count: int, count_meant: int) -> bool:
    if count <= _MOST_SLIPS:
        return len(typed) >= _SHORTEST_MISTYPED and count_meant >= _LEAST_RATIO_TO_SLIPS * count
    is_long = len(typed) >= _SHORTEST_MISTYPED_REPEATEDLY
    return is_long and count_meant >= _LEAST_RATIO_TO_REPEATED_SLIPS * count


def _is_slip(typed: str, meant: str, in_text: NamesInText) -> bool:
    """A difference in a title, an initial or a first name is meant: MR. and MRS., JOHN and JOAN."""
    own, other = words_of(typed), words_of(meant)
    if is_first_name(typed) or is_a_person(typed) != is_a_person(meant):
        return False
    if len(own) != len(other):
        return is_a_name(typed) or (is_a_name(meant) and "".join(own) == "".join(other))
    differing = set(own) ^ set(other)
    if any(len(word) <= 2 or word in TITLES or word.isdigit() for word in differing):
        return False
    mistyped = set(own) - set(other)
    if any(is_any_role(word) or word[-1].isdigit() or in_text.has(word) for word in mistyped):
        return False
    return not all(map(is_first_name, differing))


def main_cues(cues: Sequence[str], text: str = "") -> dict[str, str]:
    """Map each of a script's cues, given in order, to the one that stands for its character.

    A first name and a surname that are both cues stay apart, as do nicknames.

    Args:
        cues: In capitals.
        text: What else names people, such as the action. It shows who else bears a surname.
    """
    plain = _plain_cues(Counter(cues))
    people = _People([plain[cue] for cue in cues])
    in_text = NamesInText(text)
    joint = joint_cues(cues)
    single = [cue for cue in people.counts if not GROUP.search(cue) and cue not in joint]

    first_spelling: dict[str, str] = {}
    for cue in single:
        people.join(cue, first_spelling.setdefault(" ".join(words_of(cue)), cue))
    for typed, meant in slips({cue: people.counts[cue] for cue in single}, in_text):
        if people.is_alone(typed):
            people.join_unless_talking(typed, meant)
    for cue in single:
        if (ageless := _AGED.sub("", cue)) in people.counts and is_a_name(ageless):
            people.join_unless_talking(cue, ageless)
    names = [cue for cue in single if people.main(cue) == cue and is_a_name(cue)]
    for short, longer in short_forms([cue for cue in names if not _AGED.search(cue)], in_text):
        if len({people.main(cue) for cue in longer}) == 1:
            people.join_unless_talking(short, longer[0])
    return {cue: people.main(plain[cue]) for cue in plain}


def is_worth_an_alias(cue: str, main: str) -> bool:
    """Later steps take an alias's words for names, so PAST SARAH and ANN AS TOM make none."""
    cue = cue.upper()
    extra = {word.removesuffix("'s") for word in words_of(cue)} - set(words_of(main))
    if all(word in MODIFIERS or is_role(word) for word in extra):
        return True
    is_qualified = any(pattern.search(cue) for pattern in (_AGED, _HEARD, _PLAYING))
    return is_a_name(cue) and not is_qualified


def joint_cues(cues: Sequence[str]) -> set[str]:
    """Return the cues such as JOE ALICE, which are those of two people who speak at once."""
    counts, pairs = Counter(cues), Counter(pairwise(cues))
    joint = set()
    for cue, count in counts.items():
        first, _, second = cue.partition(" ")
        if count < min(counts[first], counts[second]) and is_a_name(first) and is_a_name(second):
            is_full_name = is_first_name(first) and not is_first_name(second)
            if not is_full_name and pairs[first, second] + pairs[second, first] >= _TALKING:
                joint.add(cue)
    return joint


def _without_second_name(cue: str, counts: Counter[str]) -> str:
    """Return ANN for ANN / THE FOX, if that is her usual cue, and not two who speak at once."""
    names = [name.strip() for name in cue.split("/")]
    is_usual = counts[cue] >= _TURNS_OF_A_PART + sum(counts[name] for name in names)
    return names[0] if len(names) == 2 and is_usual else cue


def _plain_cues(counts: Counter[str]) -> dict[str, str]:
    """Drop how someone is heard, and whom they play."""
    plain = {}
    for cue in counts:
        heard = _HEARD.sub("", cue)
        if heard not in counts and f"THE {heard}" in counts:
            heard = f"THE {heard}"
        other = _RENAMED.sub("", _PLAYING.sub("", cue))
        if other != cue and other in counts and is_a_name(other):
            plain[cue] = other
        elif (first := _without_second_name(cue, counts)) != cue and is_a_name(first):
            plain[cue] = first
        elif heard in counts and " ON " not in cue and is_a_person(heard) == is_a_person(cue):
            plain[cue] = heard
        else:
            plain[cue] = heard if is_a_name(heard) and is_a_person(cue) else cue
    return plain


class _People:
    """Cues in groups, one for each character."""

    def __init__(self, cues: Sequence[str]) -> None:
        self.counts = Counter(cues)
        self._main = {cue: cue for cue in self.counts}
        self._members = {cue: [cue] for cue in self.counts}
        self._answers: dict[str, Counter[str]] = defaultdict(Counter)
        for (first, second), count in Counter(pairwise(cues)).items():
            self._answers[first][second] += count
            self._answers[second][first] += count

    def main(self, cue: str) -> str:
        return self._main[cue]

    def is_alone(self, cue: str) -> bool:
        return len(self._group(cue)) == 1

    def join(self, cue: str, other: str) -> None:
        if self.main(cue) == self.main(other):
            return
        group = self._members.pop(self.main(other)) + self._members.pop(self.main(cue))
        main = max(group, key=lambda member: (not _AGED.search(member), self.counts[member]))
        self._members[main] = group
        self._main.update(dict.fromkeys(group, main))

    def join_unless_talking(self, cue: str, other: str) -> None:
        if self._replies(self._group(cue), self._group(other)) < _TALKING:
            self.join(cue, other)

    def _group(self, cue: str) -> list[str]:
        return self._members[self.main(cue)]

    def _replies(self, cues: Iterable[str], others: Sequence[str]) -> int:
        return sum(self._answers[cue][other] for cue in cues for other in others)
