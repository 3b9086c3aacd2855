"""The story within a file: its paragraphs and chapters, without front or back matter (4.2)."""

import re

from speakingparts.files.text import fold_space
from speakingparts.readers.novel.spans import Span
from speakingparts.readers.novel.words import APPARATUS

_GUTENBERG_START = re.compile(
    r"^[^\w\n]{0,80}START OF (?:THE|THIS) PROJECT GUTENBERG[^*]{0,300}\*+"
    r"|^\*END\*? ?THE SMALL PRINT.*",
    re.MULTILINE | re.IGNORECASE,
)
_GUTENBERG_END = re.compile(
    r"^[* ]*END OF (?:THE |THIS )?PROJECT GUTENBERG", re.MULTILINE | re.IGNORECASE
)
_PARAGRAPH = re.compile(r"\S(?:[^\r\n]|(?:\r\n|\r(?!\n)|\n)(?![^\S\r\n]*(?:[\r\n]|\Z)))*+")
_LINE = re.compile(r"\S[^\r\n]*")
_NUMBER_WORD = (
    "(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen(?:th)?"
    "|(?:twen|thir|for|fif|six)t(?:y|ieth)|first|second|third|[a-z]{3,6}th|last)"
)
_HEADING = re.compile(
    rf"(?i:(?:chapter|stave|book|part|volume|adventure) (?:the )?(?:\d+|[ivxlc]+|{_NUMBER_WORD})\b)"
    r"|(?!L\. )(?:[IVXL]+|\d{1,3})(?:\.?$|\. [A-Z\"“])"  # a lone "L. " is an initial
)
_SCENE_BREAK = re.compile(r"[\s*#~_=•·.⁂—–-]+")
_MARKDOWN_HEADING = re.compile(r"#{1,6}\s+\S")
_LONGEST_HEADING = 140
_CONTENTS_ENTRY = re.compile(r"[\r\n]\s*(?:(?i:chapter|stave)\s|(?:[IVXL]+|\d+)\b)")
# A heading with less than this after it is an entry in the contents, or heads a part.
_SHORTEST_CHAPTER = 200
# More text than this before the first heading is a prologue, not a title page and a preface.
_LONGEST_FRONT_MATTER = 0.1
_LONGEST_APPARATUS = 0.3
# Text with fewer blank lines than one in this many characters has a paragraph on each line.
_LONGEST_MEAN_PARAGRAPH = 4000


def find_chapters(text: str) -> list[list[Span]]:
    """Return the paragraphs of each chapter. A story without headings is one chapter."""
    sections: list[list[Span]] = [[]]
    apparatus: set[int] = set()
    in_apparatus = False
    for paragraph in _paragraphs(text, _without_licence(text)):
        content = paragraph.of(text)
        is_apparatus = _is_apparatus(content)
        if is_apparatus or _is_heading(content):
            sections.append([])
            in_apparatus = is_apparatus
        elif sections[-1] or len(sections) == 1 or not _is_subtitle(content):
            sections[-1].append(paragraph)
            apparatus |= {len(sections) - 1} if in_apparatus else set()

    # A "preface" that is much of the text has run on into a story that has no headings.
    total = sum(span.end - span.start for section in sections for span in section)
    for index in apparatus:
        if sections[index][-1].end - sections[index][0].start < _LONGEST_APPARATUS * total:
            sections[index] = []

    lengths = [sum(span.end - span.start for span in section) for section in sections]
    first = next((i for i, n in enumerate(lengths) if i and n >= _SHORTEST_CHAPTER), 0)
    if sum(lengths[:first]) > _LONGEST_FRONT_MATTER * sum(lengths):
        first = 0
    return [section for section in sections[first:] if section]


def is_scene_break(paragraph: str) -> bool:
    """Tell whether a paragraph is only a row of stars, dashes or the like."""
    return _SCENE_BREAK.fullmatch(paragraph) is not None


def _without_licence(text: str) -> Span:
    opening = _GUTENBERG_START.search(text)
    if opening and _GUTENBERG_END.search(text, 0, opening.start()):
        opening = None  # old editions have their small print at the end
    start = opening.end() if opening else 0
    closing = _GUTENBERG_END.search(text, start)
    return Span(start, closing.start() if closing else len(text))


def _paragraphs(text: str, body: Span) -> list[Span]:
    found = list(_PARAGRAPH.finditer(text, *body))
    if len(found) <= 1 or len(found) * _LONGEST_MEAN_PARAGRAPH < body.end - body.start:
        found = list(_LINE.finditer(text, *body))
    return [Span(match.start(), match.start() + len(match[0].rstrip())) for match in found]


def _is_subtitle(paragraph: str) -> bool:
    """Tell a chapter's title under its number: most words have capitals, and nobody speaks."""
    words = paragraph[: 2 * _LONGEST_HEADING].split()
    capitals = sum(word[0].isupper() for word in words)
    is_short = len(paragraph) < 2 * _LONGEST_HEADING and paragraph[0].isalnum()
    return (
        is_short and 3 * capitals >= 2 * len(words) and (len(words) > 4 or paragraph[-1].isalnum())
    )


def _is_apparatus(paragraph: str) -> bool:
    words = paragraph[:_LONGEST_HEADING].lower().strip("# .:").split()
    return (
        0 < len(words) <= 3 and words[-1] in APPARATUS and (len(words) == 1 or paragraph[-1] != ".")
    )


def _is_heading(paragraph: str) -> bool:
    return (
        len(paragraph) <= _LONGEST_HEADING
        and bool(_HEADING.match(fold_space(paragraph)) or _MARKDOWN_HEADING.match(paragraph))
        and len(_CONTENTS_ENTRY.findall(paragraph)) < 2
    )
