"""The heading by which a person finds a scene: its slug line, or its act and scene."""

import re
from collections.abc import Sequence

from speakingparts.files.lines import Line
from speakingparts.files.text import fold_space
from speakingparts.readers.headings import DIVISION, INT_OR_EXT
from speakingparts.readers.screenplay.shapes import Label, Labelled

_SCENE_NUMBER = r"[A-Z]{0,2}-?\d{1,4}(?:[./X-]\d{1,4}){0,2}(?:[.-]?[A-Z]{1,2}(?![A-Za-z]))?"
_LEADING_NUMBER = re.compile(
    rf"(?P<number>{_SCENE_NUMBER})(?P<gap>[.:)]?(?:\s{{1,9}}(?:pt|PT)\S{{0,3}})?\s*+)"
)
_TRAILING_NUMBER = re.compile(
    rf"(?:(?:\s\s|\t|(?<=DAY\.) ?|(?<=NIGHT\.) ?){_SCENE_NUMBER}\.?|#[\w.-]{{1,12}}#)$"
)
_MARKUP = " \t*_#="
_LONGEST_HEADING = 200
# The levels of a script that names its acts and scenes, but does not nest them.
ACT_LEVEL, SCENE_LEVEL = 1, 2


def without_scene_numbers(slug: str) -> str:
    r"""Return a slug line without its scene numbers and marks.

    >>> list(map(without_scene_numbers, ("2A INT. SHED 2A", "EXT. ROUTE 66 #4#", "42ND STREET")))
    ['INT. SHED', 'EXT. ROUTE 66', '42ND STREET']
    """
    text = slug.lstrip(_MARKUP)[:_LONGEST_HEADING].rstrip(" \t*_")
    if text.startswith(("(", "[")):
        text = text[1:].rstrip(")]")
    if leading := _LEADING_NUMBER.match(text):
        number, gap, rest = leading["number"], leading["gap"], text[leading.end() :]
        before, twin, after = rest.rpartition(number)
        is_twin = bool(twin) and after in ("", ".") and not before[-1:].isdigit()
        if is_twin or len(gap) > 1 or gap == "\t" or INT_OR_EXT.match(rest):
            text = rest.rstrip(".").removesuffix(number) if is_twin else rest
    return fold_space(_TRAILING_NUMBER.sub("", text)).strip(" *_") or fold_space(slug)


def heading_of(run: Sequence[Line]) -> str:
    """Return the heading of a run of slug lines: the last, unless that only ends a wrapped one."""
    is_wrapped = (
        len(run) > 1
        and run[-1].number == run[-2].number + 1
        and INT_OR_EXT.search(run[-2].text)
        and not INT_OR_EXT.search(run[-1].text)
    )
    return " ".join(without_scene_numbers(line.text) for line in run[-2 if is_wrapped else -1 :])


def with_sections(labelled: Labelled, levels: dict[int, int]) -> Labelled:
    """Let a section start a scene where no slug line does, under a title such as "Act 1, Scene 2".

    `levels` has the depth of each section, by its index in `labelled`.
    """
    result = list(labelled)
    titles: dict[int, str] = {}
    waiting = None  # the latest section, until a slug line or a cue follows it
    for index, (line, label) in enumerate(labelled):
        if index in levels:
            titles = {level: title for level, title in titles.items() if level < levels[index]}
            titles[levels[index]] = line.text[:_LONGEST_HEADING]
            waiting = index
        elif label is Label.SLUG:
            waiting = None
        elif label is Label.CUE and waiting is not None:
            section = labelled[waiting][0]._replace(text=_joined(list(titles.values())))
            result[waiting], waiting = (section, Label.SLUG), None
    return result


def level_by_name(title: str) -> int:
    """Return the level of a title that `DIVISION` matches."""
    return ACT_LEVEL if re.search(r"(?i)\bact\b", title) else SCENE_LEVEL


def _joined(titles: Sequence[str]) -> str:
    """Start at the act, since a section above that is the title of the work."""
    first = next((i for i, title in enumerate(titles) if DIVISION.match(title)), 0)
    return ", ".join(title for title in titles[first:] if title) or "Untitled section"
