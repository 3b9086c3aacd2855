"""Which form a text's cues take, and whose they are. Short labels that recur before speech."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from speakingparts.characters.first_names import is_first_name
from speakingparts.files.lines import Line
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import is_personal, is_role, name_words, words_of
from speakingparts.readers.cues import Cue, Ending, Face, Opening, Style, opening_of
from speakingparts.readers.directions import without_directions
from speakingparts.readers.headings import scene_mark_in
from speakingparts.readers.learnt_cues import learnt_cues, with_records_joined

WITH_COLON = Face.ANY, Ending.COLON
# In a page that has lost its line breaks: "…at last.Ann: Soup?" or "[She sits] Ann: Soup?"
_RUN_IN = re.compile(
    r"(?:(?<=\]) ?|(?<=[a-z][.!?…])|(?<=[.!?…]) (?=[A-Z][A-Z' ]{2,20}: )|(?P<weak>(?<=[.!?…]) ))"
    r"(?=(?P<name>(?:[DM]rs?\. )?[A-Z][\w'’-]{1,20}(?: [A-Z#\d][\w'’-]{0,20}){0,3}): )"
)
# Where a known form gives cues to this share of the lines, no other is looked for.
_WELL_EXPLAINED = 0.1
# One speech hardly ever has this many words that look like labels.
_LEAST_SURELY_RUN_IN = 3
_SENTENCE_ENDS = tuple('.!?…)]"”♪')
_SHORTENED = re.compile(r"[A-Z]{1,2}|[A-Z][\w .]{0,8}(?:\.| [A-Z])")
# A typist may give two speeches in a row to one person, once in full and once short.
_TURNS_PER_SLIP = 10
_MOST_WORDS_OF_A_FIELD = 6
_GREETING = re.compile(r"(?i)(?:my )?dear(?:est)? ")
_LETTER_OPENS = re.compile(r"(?:My )?[Dd]ear(?:est)? [\w. ]{1,30}[,:—-]{0,3}$")
# A label that comes this often, and so seldom before "I", "you" or a question, is a form's field.
_LEAST_TIMES_TO_TELL, _MOST_TALK_OF_A_FIELD = 6, 0.1
# Speech is personal about half the time. An outline or a glossary stays far below this.
_LEAST_TALK = 0.2
_LEAST_SPEECHES_OF_A_TALKER = 3
_ANSWER = re.compile(r"(?i)(?:yes|yeah|no|oh|okay|ok|please|thanks|hello|hi|sorry)[,.]")


@dataclass(frozen=True)
class Cueing:
    """How a text gives its speeches their speakers.

    Attributes:
        style: The form in which most names recur.
        cues: Those in that form, by the index of their line.
        speakers: How many of them each name has, by its `key`.
        talk: How many of each one's speeches open with "I", "you", a question or the like.
        fields: How many labels in that form recur, but name no speaker, as "Setting" does.
    """

    style: Style
    cues: Mapping[int, Cue]
    speakers: Counter[str]
    talk: Mapping[str, int]
    fields: int

    def recurs(self, cue: Cue) -> bool:
        return self.speakers[cue.key] > 1

    @property
    def is_dialogue(self) -> bool:
        """Whether people talk after the labels, which they do not in an outline or a glossary."""
        regulars = Counter({key: count for key, count in self.speakers.items() if count > 1})
        counts = regulars or self.speakers
        labels = counts.total() + self.fields
        if sum(self.talk[key] for key in counts) >= _LEAST_TALK * labels:
            return bool(counts)
        return 2 * sum(count for key, count in counts.items() if names_a_person(key)) > labels

    @property
    def recurring(self) -> int:
        """How many of the cues are for someone who has another."""
        return sum(count for count in self.speakers.values() if count > 1)


def openings_of(lines: Iterable[Line]) -> list[Opening]:
    """Find how each line opens, after splitting those in which speeches have run together.

    A speech can say "It has a label. WARNING: keep dry". So after a space, only someone who opens
    a line elsewhere breaks into a speech, unless the line is full of labels.
    """
    openings = list(map(opening_of, with_records_joined(list(lines))))
    known = {cue.key for opening in openings for cue in opening.cues[:1]}
    result: list[Opening] = []
    for opening in openings:
        text, has_label = opening.line.text, any(c.ending is Ending.COLON for c in opening.cues)
        body = len(text) - len(opening.text) + (opening.cues[0].length if has_label else 0)
        labels = list(_RUN_IN.finditer(text, body)) if ": " in text[body:] else []
        names = [at["name"] for at in labels]
        if len(names) - len(set(names)) < _LEAST_SURELY_RUN_IN - 1:
            labels = [at for at in labels if not at["weak"]]
        if has_label and len(labels) < _LEAST_SURELY_RUN_IN:
            labels = [at for at in labels if not at[0] or at["name"].casefold() in known]
        cuts = [at.end() for at in labels]
        result += map(opening_of, _cut(opening.line, cuts)) if cuts else [opening]
    return result


def _cut(line: Line, cuts: Sequence[int]) -> Iterator[Line]:
    """Where markup was taken off, the pieces cannot be placed, and so span nothing."""
    is_exact = line.end == line.start + len(line.text)
    for start, end in zip([0, *cuts], [*cuts, len(line.text)], strict=True):
        if text := line.text[start:end].rstrip():
            offset = line.start + start
            past = offset + len(text) if is_exact else offset
            yield line._replace(text=text, start=offset, bold=0, markup_end=past)


def find_cueing(openings: Sequence[Opening]) -> Cueing:
    """Try each form that some lines have, and keep the one that explains most speeches."""
    by_style: dict[Style, dict[int, Cue]] = defaultdict(dict, {WITH_COLON: {}})
    for index, opening in enumerate(openings):
        for cue in opening.cues:
            by_style[cue.style][index] = cue
    tried = [_in_style(style, cues, openings) for style, cues in by_style.items()]
    known = max((one.recurring for one in tried if one.is_dialogue), default=0)
    if known < _WELL_EXPLAINED * len(openings):
        learnt = _in_style((Face.ANY, Ending.LEARNT), learnt_cues(openings), openings)
        tried += [learnt] if learnt.recurring > 2 * known else []
    tried = [one for one in tried if one.is_dialogue or one.style == WITH_COLON]
    most = max((one.recurring for one in tried if one.is_dialogue), default=0)
    if most >= max(len(tried[0].cues) * tried[0].is_dialogue, 1):
        return next(one for one in tried if one.recurring == most)
    stops = [one for one in tried if one.style[1] is Ending.STOP and one.style[0] is not Face.MIXED]
    return max([tried[0], *stops], key=lambda one: len(one.cues))


def _in_style(style: Style, found: Mapping[int, Cue], openings: Sequence[Opening]) -> Cueing:
    speeches: dict[str, dict[int, str]] = defaultdict(dict)
    are_capitalised = 2 * sum(cue.name.islower() for cue in found.values()) < len(found)
    for index, cue in _opening_speeches(found, openings).items():
        speech, value = _first_words(cue, index, openings), cue.speech_in(openings[index].text)
        if are_capitalised and cue.name.islower() and not (ends_sentence(value) or _is_talk(value)):
            continue  # a setting of some program, as "class: wide" is
        is_signature = cue.stands_alone and _LETTER_OPENS.match(speech)
        if speech and not is_signature and scene_mark_in(openings[index].text) is None:
            speeches[cue.key][index] = speech
    talk = {key: sum(map(_is_talk, texts.values())) for key, texts in speeches.items()}
    anyone_talks = any(talk.values())
    cues: dict[int, Cue] = {}
    for key, texts in speeches.items():
        share = talk[key] / len(texts)
        is_silent = len(texts) >= _LEAST_TIMES_TO_TELL and share < _MOST_TALK_OF_A_FIELD
        # A speaker may be called Page or Caption, but then comes back, and talks.
        talks = talk[key] >= _LEAST_SPEECHES_OF_A_TALKER and share >= _LEAST_TALK
        is_talker = talks and not _GREETING.match(key) and not is_not_speech(key)
        if not (is_silent and anyone_talks) or names_a_person(key):
            cues |= {i: found[i] for i in texts if is_talker or not is_field(key, texts[i])}
    speakers = Counter(cue.key for cue in cues.values())
    fields = sum(
        len(speeches[key]) for key in speeches if key not in speakers and len(speeches[key]) > 1
    )
    return Cueing(style, dict(sorted(cues.items())), speakers, talk, fields)


def _is_talk(text: str) -> bool:
    return is_personal(text) or _ANSWER.match(text) is not None


def _opening_speeches(found: Mapping[int, Cue], openings: Sequence[Opening]) -> dict[int, Cue]:
    """Leave out what only looks like a cue, where the line above shows it to be more speech."""
    counts = Counter(cue.key for cue in found.values())
    cues: dict[int, Cue] = {}
    for index, cue in found.items():
        above = cues.get(index - 1)
        if above and above.stands_alone and not cue.time:
            if above.time or counts[cue.key] == 1:
                continue
            if cue.ending is not Ending.COLON and counts[above.key] > 1:
                continue
            del cues[index - 1]  # a heading over the first cue of its scene, or a silent cue
        if not _may_be_wrapped(cue, index, openings):
            cues[index] = cue
    return cues


def _may_be_wrapped(cue: Cue, index: int, openings: Sequence[Opening]) -> bool:
    """Tell a name that may open its line only because the sentence above ran on."""
    if cue.face is not Face.MIXED or not index or openings[index].line.after_blank:
        return False
    above = openings[index - 1].text
    return above[-1:].islower() and cue.ending is not Ending.LINE_END


def _first_words(cue: Cue, index: int, openings: Sequence[Opening]) -> str:
    """Return the speech on a cue's line, and on the next if it breaks off or has not begun."""
    words = cue.speech_in(openings[index].text)
    if words and not words.startswith(("(", "[")) and ends_sentence(words):
        return words
    below = (one for one in openings[index + 1 : index + 4] if without_directions(one.text)[0])
    if (one := next(below, None)) and (not words or not (one.cues or one.line.after_blank)):
        return f"{words} {one.text}".strip()
    return words


@lru_cache(maxsize=4096)
def names_a_person(label: str) -> bool:
    """Tell a label that is a first name or a role, or has a title or a speaker's number."""
    words = words_of(label)
    is_numbered = label.startswith(("speaker", "spk"))
    return is_numbered or any(map(is_role, words)) or any(map(is_first_name, words[:1]))


def shortened_labels(labels: Sequence[str]) -> dict[str, str]:
    """Return the name for "M", "Mme B." or "MGR.", where a text gives it in full and then cuts it.

    `labels` has that of each speech. Of several names, it is the last to have come in. One that
    answers the short label, or goes on being written in full, is someone else's.
    """
    first: dict[str, int] = {}
    for place, label in enumerate(labels):
        first.setdefault(label, place)
    answers, counts = Counter(map(frozenset, pairwise(labels))), Counter(labels)
    in_full: dict[str, str] = {}
    for short in filter(_SHORTENED.fullmatch, first):
        bearers = [
            name
            for name in first
            if first[name] < first[short]
            and _shortens(short, name_words(name))
            and answers[frozenset((name, short))] <= counts[name] // _TURNS_PER_SLIP
            and labels[first[short] :].count(name) <= counts[short]
        ]
        if bearers:
            in_full[short] = in_full.get(bearers[-1], bearers[-1])
    return in_full


def _shortens(label: str, name: Sequence[str]) -> bool:
    """Tell whether a label is a name's initials, or some letters of each of its words."""
    short = tuple(label.lower() if label.isalpha() else words_of(label))
    if short == name or len(short) > len(name):
        return False
    return all(re.match(".*".join(part), word) for part, word in zip(short, name, strict=False))


def ends_sentence(text: str) -> bool:
    """Tell whether a line of speech is complete, or breaks off."""
    return text.rstrip("'’").endswith(_SENTENCE_ENDS)


@lru_cache(maxsize=4096)
def _phrase(label: str) -> str:
    return "_".join(words_of(label))


def is_credit(label: str) -> bool:
    """Tell a label such as "Written by"."""
    return _phrase(label).endswith("_by")


def is_not_speech(label: str) -> bool:
    """Tell a credit, or a label such as "Stage Directions"."""
    return _phrase(label) in WORDS["not_speech"] or is_credit(label)


def is_numbered_field(label: str) -> bool:
    """Tell a label such as "Panel 2" or "Page Three"."""
    name, _, number = _phrase(label).rpartition("_")
    return name in WORDS["fields"] and (number.isdigit() or number in WORDS["numbers"])


def is_field(label: str, value: str) -> bool:
    """Tell a credit, a header's field, a camera direction or a letter's greeting.

    >>> is_field("Airdate", "6 May"), is_field("Director", "Al Roe"), is_field("Director", "Cut!")
    (True, True, False)
    """
    if _phrase(label) in WORDS["fields"] or is_numbered_field(label) or is_not_speech(label):
        return True
    if _phrase(label).rpartition("_")[2] in WORDS["camera_labels"] or _GREETING.match(label):
        return True
    if _phrase(label) not in WORDS["fields_or_roles"] or not value or value[0].islower():
        return False
    is_short = len(value.split()) <= _MOST_WORDS_OF_A_FIELD
    return is_short and not ends_sentence(value) and not value.endswith(("-", "—", ","))
