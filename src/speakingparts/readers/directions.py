"""Stage directions: how to tell them from speech, and how far they interrupt the talk."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from speakingparts.files.light_markup import is_italic_direction
from speakingparts.files.text import fold_space
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import any_of, is_personal, name_words, words_of
from speakingparts.model.turns import PARTING

_ENTRANCE = re.compile(
    r"(?:Enter|ENTER|Re-?enter|RE-ENTER|Exit|EXIT|Exeunt|EXEUNT|Manen?t)\b"
    r"(?:$|\.|,? (?:[A-Z_\[]|(?:an?|the|two|three|all|omnes|severally|from|with) |omnes))"
)
_STAGE_WORD = re.compile(rf"(?=[A-Z]){any_of(WORDS['stage_words'])}\b")
_ACTION = re.compile(r"([A-Z]\w++) (?!(?:is|was|has|does|says|knows|thinks) )[a-z]+s\b")
_MARKED = re.compile(
    r"(?P<note>\[\w{1,3}\]|\[(?:Pg|Footnote|Illustration)\b[^\[\]]*+\]?|\((?i:cont['’]?d|cont)\.?\))"
    r"|(?P<square>\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\]?)"
    r"|(?P<round>\((?:[^()]++|\([^()]*+\))*+\)?)"
    r"|(?P<braces>\{[^{}]*+\})"
    r"|(?P<italic>(?<![^\W_])_(?:Aside|Exit|Exeunt|Enter|Sings|Reads|Within)\b[^_]*+_?)"
    r"|(?<![^\W_])_(?P<stressed>[^_\[(]{1,400}+)_"
    r"|(?P<margin>(?<=   )(?:Exit|Exeunt)\b.*+)"
)
_AFTER_NAME = re.compile(r", _[^_]{1,80}_")
_CLOSES_EARLIER_BRACKET = re.compile(r"[^\[\]]*+\]|[^()]*+\)(?=[_.\s]*+$)")
_ITALIC = re.compile(r"_[^_]*+_?|\*[^*]*+\*?")
_THIRD_PERSON = frozenset({"he", "she", "they"})
# A long direction may quote someone. Speech has "I", "you" or a question far more often.
_MOST_PERSONAL_IN_A_DIRECTION = 0.02
_LEAST_PERSONAL_IN_SPEECH = 0.04


def _inflected(stem: str) -> set[str]:
    """Return the forms in -ing and -ed, with spellings that do not exist and do no harm."""
    roots = (stem.removesuffix("e"), stem + stem[-1])
    return {root + ending for root in roots for ending in ("ing", "ed")}


def _third_person(stem: str) -> str:
    if stem.endswith(("s", "sh", "ch", "z", "o")) and not stem.endswith("oo"):
        return stem + "es"
    return re.sub(r"(?<![aeiou])y$", "ie", stem) + "s"


FINITE_VERBS = frozenset(map(_third_person, WORDS["actions"]))
HAPPENINGS = FINITE_VERBS.union(
    WORDS["actions"], WORDS["sounds"], *map(_inflected, WORDS["actions"])
)


@dataclass(frozen=True)
class Conventions:
    """How a play marks its directions.

    Attributes:
        has_square_brackets: If so, round ones are part of the speech.
        has_bare_directions: Whether a paragraph without any mark can be a direction.
        speakers: The words of the speakers' names.
    """

    has_square_brackets: bool
    has_bare_directions: bool
    speakers: frozenset[str]


def is_entrance(line: str) -> bool:
    """Tell an entrance or exit from a verse that starts with the same word.

    >>> is_entrance("Enter the Ghost."), is_entrance("Enter my house, and welcome")
    (True, False)
    """
    return _ENTRANCE.match(line) is not None and not is_personal(line)


def tells_of_an_action(line: str, conventions: Conventions) -> bool:
    """Tell whether a line is like "Pause." or "Ada opens the door."."""
    if not line.endswith(".") or is_personal(line):
        return False
    if action := _ACTION.match(line):
        return action[1].lower() in conventions.speakers or action[1].lower() in _THIRD_PERSON
    return line.partition(".")[0].lower() in WORDS["stage_words"]


def is_in_italics(paragraph: str) -> bool:
    """Tell whether a paragraph is italic, but for names."""
    if "_" not in paragraph and "*" not in paragraph:
        return False
    roman = _ITALIC.sub("", paragraph).split()
    in_lower_case = sum(word.islower() for word in roman)
    opens_so = paragraph[0] in "_*" or paragraph.split()[0].isupper()
    # A stray underscore swaps italic and roman for the rest of the paragraph.
    is_enclosed = paragraph[0] == "_" and paragraph.rstrip(".").endswith("_")
    return (opens_so and not in_lower_case) or (is_enclosed and not is_personal(paragraph))


def is_direction(paragraph: str, conventions: Conventions) -> bool:
    """Tell whether a paragraph that has neither a cue nor brackets is a direction."""
    if is_entrance(paragraph) or (_STAGE_WORD.match(paragraph) and not is_personal(paragraph)):
        return True
    if "\n" not in paragraph and tells_of_an_action(paragraph, conventions):
        return True
    is_impersonal = _personal_share(paragraph) < _MOST_PERSONAL_IN_A_DIRECTION
    if is_in_italics(paragraph):
        return is_impersonal or not _is_verse(paragraph)
    if not is_impersonal or _is_verse(paragraph) or paragraph[0] in "\"“'‘":
        return False
    in_capitals = words_of(" ".join(word for word in paragraph.split() if word[:2].isupper()))
    if not conventions.speakers.isdisjoint(in_capitals):
        return True
    return conventions.has_bare_directions


def is_plainly_spoken(paragraph: str) -> bool:
    """Tell whether a paragraph is speech though nobody has the word."""
    return paragraph[0] not in '[(_*"“' and _personal_share(paragraph) >= _LEAST_PERSONAL_IN_SPEECH


def _personal_share(paragraph: str) -> float:
    words = words_of(paragraph)
    personal = sum(word in WORDS["personal"] for word in words)
    return (personal + paragraph.count("?") + paragraph.count("!")) / max(len(words), 1)


def _is_verse(paragraph: str) -> bool:
    lines = [line.strip(" \t\r_\"“'‘") for line in paragraph.splitlines()]
    return len(lines) > 1 and not any(line[:1].islower() for line in lines)


def marked_directions(
    text: str, conventions: Conventions, after_cue: bool
) -> Iterator[tuple[int, int, bool]]:
    """Yield the start and end of what is not spoken in a paragraph, and whether it is a note."""
    leading = (_AFTER_NAME if after_cue else _CLOSES_EARLIER_BRACKET).match(text)
    if leading:
        yield 0, leading.end(), False
    first_mark = len(text) - len(text.lstrip(" \t\r\n\xa0_*,"))
    for match in _MARKED.finditer(text, leading.end() if leading else 0):
        if match["stressed"]:
            before, after = (
                text[max(match.start() - 9, 0) : match.start()],
                text[match.end() : match.end() + 9],
            )
            is_whole = not before.strip() and not after.strip()
            if not is_whole and is_italic_direction(match["stressed"], before, after):
                yield match.start(), match.end(), False
        elif not match["round"] or _is_aside(match, conventions, match.start() == first_mark):
            yield match.start(), match.end(), bool(match["note"])


def _is_aside(match: re.Match[str], conventions: Conventions, comes_first: bool) -> bool:
    """Tell whether round brackets hold a direction, and not a remark in passing."""
    is_italic = "_" in match.string[max(match.start() - 1, 0) : match.start() + 2]
    if is_italic or (comes_first and not is_personal(match[0])):
        return True
    if conventions.has_square_brackets:
        return False
    return not is_personal(match[0]) or not _THIRD_PERSON.isdisjoint(words_of(match[0])[:1])


_BRACKETS = re.compile(r"\[(?P<square>[^\[\]]{0,2000}+)\]|\((?P<round>[^()]{0,2000}+)\)")


def without_directions(speech: str) -> tuple[str, list[str]]:
    """Part a transcript's speech into its words, and the directions in closed brackets within it.

    Round brackets may also hold a remark in passing, or a thought.

    >>> without_directions("(softly) Soup (the red one) or [she points] stew?")
    ('Soup (the red one) or stew?', ['(softly)', '[she points]'])
    """
    directions = []

    def take(found: re.Match[str]) -> str:
        if found["round"] is not None and not _holds_a_direction(found):
            return found[0]
        directions.append(found[0])
        return " "

    spoken = _BRACKETS.sub(take, speech) if "[" in speech or "(" in speech else speech
    if not directions:
        return speech, []
    return re.sub(r" (?=[.,;:!?](?: |$))", "", fold_space(spoken)).lstrip(":,; "), directions


def _holds_a_direction(found: re.Match[str]) -> bool:
    words, speech = words_of(found[0]), found.string
    if words and (words[0] in _THIRD_PERSON or words[0] in HAPPENINGS):
        return True
    before = speech[max(found.start() - 3, 0) : found.start()].rstrip()
    stands_apart = not before[-1:].isalnum() or found.end() >= len(speech) - 1
    tells_how = not HAPPENINGS.isdisjoint(words) or found[0].isupper()
    return (stands_apart or tells_how) and not is_personal(found[0])


_LEAVING = re.compile(r"(?i)\b(?:exit|exits|exeunt|(?:go|goes) (?:out|off)|leaves? the room)\b")
_ENTERING = re.compile(r"(?i)\b(?:enters?|comes? in)\b")
_END_OF_SENTENCE = re.compile(r"(?i)(?<!\b[md]r)(?<!\bmrs)[.;]")
_NAMES_NOBODY = frozenset({"he", "she", "they", "all", "omnes", "both", "severally"})

_TIME_PASSES = re.compile(
    r"(?i)\bblack-?out\b|\bcurtain (?:falls|is lowered|rises)|\blights (?:fade|down|out)\b"
    r"|\b(?:hours?|days?|weeks?|months?|years?) (?:later|pass)|\bnext (?:day|morning)\b"
    r"|\bstage (?:is|remains) empty|\bscene changes\b"
)
# A direction of this many words takes a minute to act, so what follows it is no reply.
_WORDS_OF_A_LONG_BREAK = 120


def has_movement(directions: str) -> bool:
    """Tell whether anyone leaves or enters."""
    return bool(_LEAVING.search(directions)) or has_entrance(directions)


def has_entrance(directions: str) -> bool:
    """Tell whether anyone enters."""
    return bool(_ENTERING.search(directions))


def after_exit(speaker: str, directions: str) -> str | None:
    """Return what happens once the last speaker has left, or None if they stay.

    >>> after_exit("ADA", "Exit. Enter Bo"), after_exit("ADA", "Exit Bo")
    (' Enter Bo', None)
    """
    sentences = _END_OF_SENTENCE.split(directions)
    for number, sentence in enumerate(sentences, start=1):
        if _LEAVING.search(sentence):
            others = set(words_of(_LEAVING.sub("", sentence)))
            if others.issuperset(name_words(speaker)) or others <= _NAMES_NOBODY:
                return ".".join(sentences[number:])
    return None


def interruptions(directions: str, last_speaker: str, stand_alone: bool) -> int:
    """Return by how much directions advance the sub-scene.

    Those that only say how a line is spoken interrupt nothing. Those that `stand_alone`, outside
    any speech, always do.
    """
    if (
        len(directions.split()) >= _WORDS_OF_A_LONG_BREAK
        or _TIME_PASSES.search(directions)
        or has_entrance(after_exit(last_speaker, directions) or "")
    ):
        return PARTING
    return int(stand_alone or has_movement(directions))
