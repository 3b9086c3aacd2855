"""A play's lines in blocks, each of which is a speech, a direction or a heading."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from speakingparts.language.lexicon import WORDS
from speakingparts.readers.play import directions
from speakingparts.readers.play.cues import Cue
from speakingparts.readers.play.directions import Conventions
from speakingparts.readers.play.lines import PlayLine
from speakingparts.readers.play.sections import PlaySection


def conventions_of(
    lines: Sequence[PlayLine], cues: Mapping[int, Cue], sections: Sequence[PlaySection]
) -> Conventions:
    """Count how the acted lines mark their directions."""
    acted = [(index, lines[index]) for section in sections for index in section.acted]
    text = "\n".join(line.text for _, line in acted)
    uncued = [line.text for index, line in acted if line.opens_paragraph and index not in cues]
    marked = sum(opening[0] in "[(_*" for opening in uncued)
    entrances = sum(map(directions.is_entrance, uncued))
    return Conventions(
        has_square_brackets=len(re.findall(r"\[[^\]]{4}", text)) > text.count("("),
        has_bare_directions=entrances > 0
        or 2 * marked < len(uncued) - _speeches_apart(lines, cues),
        speakers=frozenset(word for cue in cues.values() for word in cue.words)
        - WORDS["links_in_cues"],
    )


def _speeches_apart(lines: Sequence[PlayLine], cues: Mapping[int, Cue]) -> int:
    """Count the speeches that a blank line parts from their cue."""
    below = (lines[i + 1] for i, cue in cues.items() if cue.stands_alone and i + 1 < len(lines))
    return sum(line.opens_paragraph for line in below)


def blocks_of(
    acted: range, lines: Sequence[PlayLine], cues: Mapping[int, Cue], conventions: Conventions
) -> Iterator[range]:
    """Divide at blank lines and at cues. A direction on a line of its own is a block too."""
    starts = {acted.start, acted.stop}
    on_one_line = sum(index in cues and not cues[index].stands_alone for index in acted)
    is_unwrapped = 2 * on_one_line >= len(acted)
    for index in acted:
        text = lines[index].text
        if lines[index].opens_paragraph or index in cues:
            starts.add(index)
        elif directions.is_entrance(text):
            starts.add(index)
            if text.endswith("."):
                starts.add(index + 1)
        elif is_unwrapped and directions.tells_of_an_action(text, conventions):
            starts |= {index, index + 1}
    return (range(start, stop) for start, stop in pairwise(sorted(starts)))
