"""The thesis's parser (3.3): indentation levels, a decision tree and two sanity checks."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from pydantic import PositiveInt

from speakingparts.files.lines import Line
from speakingparts.readers.screenplay.shapes import ACTION, CUE, DIALOGUE, OTHER, SLUG, Label
from speakingparts.settings import Settings, Share


class ScreenplaySettings(Settings):
    """The thesis's values (3.3). `config.yaml` explains each."""

    capitals_share: Share = 0.8
    main_levels: PositiveInt = 3
    main_levels_share: Share = 0.9
    most_levels: PositiveInt = 6
    stray_lines: PositiveInt = 2
    illogical_scenes_share: Share = 0.05


_SLUG_KEYWORD = re.compile(r"\b(?:INT|EXT|I/E)\b")
# Table 3.2. Apart from these, a label may follow any other.
_ILLOGICAL = {
    (SLUG, DIALOGUE),
    (ACTION, DIALOGUE),
    (CUE, SLUG),
    (CUE, ACTION),
}
# The thesis looks for "the four or five most common" indentations.
_PEAKS = 5
# Scraped scripts wobble by a column or two around each peak.
_PEAK_WIDTH = 2
# Fewer of the lines are "isolated scattered indentations", such as a title or a site's footer.
_LEAST_SHARE_OF_A_PEAK = 0.005


@dataclass(frozen=True)
class Levels:
    """The indentations of levels 1, 2 and 4 in Table 3.1. Every other line is labelled M."""

    action: frozenset[int]
    dialogue: frozenset[int]
    cue: frozenset[int]


def find_levels(lines: Sequence[Line], settings: ScreenplaySettings) -> Levels:
    """Rank the peaks of the indentation histogram.

    The thesis takes the fourth peak for cues. Many scripts lack the third, of parentheticals, or
    have an extra one, so here it is the peak beyond the first that has most lines in capitals.
    Dialogue is the peak between the two that most often follows a cue, and action the largest
    before that. With no peak between, dialogue is flush with the action, and both are dialogue.
    """
    counts = Counter(line.indent for line in lines)
    capitals = Counter(
        line.indent for line in lines if _is_capitalised(line.text.partition("(")[0], settings)
    )
    peaks = _peaks(counts)

    def largest(among: list[frozenset[int]], weights: Counter[int]) -> frozenset[int]:
        return max(among, key=lambda peak: _size(peak, weights), default=frozenset())

    # The second peak is the thesis's dialogue, unless most of it is in capitals.
    second = [peak for peak in peaks[1:2] if 2 * _size(peak, capitals) > _size(peak, counts)]
    cue = largest([*peaks[2:], *second], capitals)
    if not cue:
        return Levels(largest(peaks, counts), frozenset(), frozenset())
    followers = Counter(after.indent for line, after in pairwise(lines) if line.indent in cue)
    dialogue = largest(peaks[1 : peaks.index(cue)] or peaks[:1], followers)
    return Levels(largest(peaks[: peaks.index(dialogue)], counts), dialogue, cue)


def label_lines(lines: Sequence[Line], settings: ScreenplaySettings) -> list[Label]:
    """Run each line through the decision tree of Figure 3.3."""
    levels = find_levels(lines, settings)

    def label(line: Line) -> Label:
        if _has_slug_keyword(line.text):
            return SLUG
        if line.indent in levels.action:
            return SLUG if _is_capitalised(line.text, settings) else ACTION
        if line.indent in levels.dialogue:
            return DIALOGUE
        return CUE if line.indent in levels.cue else OTHER

    return [label(line) for line in lines]


def has_regular_indentation(lines: Sequence[Line], settings: ScreenplaySettings) -> bool:
    """The first sanity check: few indentations, and nearly all lines in the main ones."""
    counts = Counter(line.indent for line in lines)
    in_main = sum(count for _, count in counts.most_common(settings.main_levels))
    in_use = sum(count > settings.stray_lines for count in counts.values())
    return in_main >= settings.main_levels_share * len(lines) > 0 and in_use <= settings.most_levels


def has_logical_order(labels: Sequence[Label], settings: ScreenplaySettings) -> bool:
    """The second sanity check: few scenes have labels in an order that Table 3.2 forbids."""
    scene, illogical = 0, set()
    for label, after in pairwise(label for label, _ in groupby(labels)):
        scene += label is SLUG
        if scene and (label, after) in _ILLOGICAL:  # the title page is not a scene
            illogical.add(scene)
    return len(illogical) <= settings.illogical_scenes_share * scene


def _peaks(counts: Counter[int]) -> list[frozenset[int]]:
    """Return the commonest indentations, each with its near neighbours, from left to right."""
    peaks: list[frozenset[int]] = []
    free = set(counts)
    for indent, _ in counts.most_common():
        if indent in free and len(peaks) < _PEAKS:
            peaks.append(frozenset(i for i in free if abs(i - indent) <= _PEAK_WIDTH))
            free -= peaks[-1]
    least = _LEAST_SHARE_OF_A_PEAK * counts.total()
    return sorted((peak for peak in peaks if _size(peak, counts) >= least), key=min)


def _size(peak: frozenset[int], counts: Counter[int]) -> int:
    return sum(counts[indent] for indent in peak)


def _has_slug_keyword(text: str) -> bool:
    could_have = "INT" in text or "EXT" in text or "I/E" in text  # far cheaper than the pattern
    return could_have and _SLUG_KEYWORD.search(text) is not None


def _is_capitalised(text: str, settings: ScreenplaySettings) -> bool:
    if text.isupper():
        return True
    if text[1:4].islower() and text[-4:].islower():  # the common case, and far cheaper
        return False
    upper = sum(map(str.isupper, text))
    return upper > settings.capitals_share * (upper + sum(map(str.islower, text)))
