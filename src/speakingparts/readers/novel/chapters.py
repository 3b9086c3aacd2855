"""The story within a file: its paragraphs and chapters, without front or back matter (4.2)."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from speakingparts.files.text import fold_space, without_licence
from speakingparts.language.lexicon import WORDS
from speakingparts.language.spans import Span
from speakingparts.language.words import words_of
from speakingparts.readers.novel.paragraphs import find_paragraphs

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
_UNNUMBERED_HEADING = re.compile(r"(?i:prologue|epilogue|interlude|afterword)\b(?:\.?$|\s?[:—–-])")
_NOTE = re.compile(
    r"(?i)[\W_]{0,6}(?:(?:a/n|author['’]?s?['’]? notes?|(?:notes|summary) for the chapter"
    r"|chapter (?:end )?(?:notes|summary)|end notes|disclaimer)[*_]{0,2}\s?(?::|\W{0,4}$)"
    r"|(?:notes|summary|work text)[*_]{0,2}:\W{0,4}$|see the end of the (?:work|chapter))"
)
_FIELD = re.compile(
    r"(?i)[\W_]{0,4}(?:rating|archive warnings?|categor(?:y|ies)|fandoms?|relationships?|characters"
    r"|(?:additional )?tags|published|updated|status|words|chapters|language|stats)[*_]{0,2}:"
)
# "—Emily Dickinson, Poems", on the line of the quotation that it is the source of, or below it.
_SOURCE = re.compile(
    r"""(?:^|(?<=[.!?…]["”’'_*])|(?<=\n))[\s_*>]{0,80}(?:--?|[—–―~])[ _*]{0,4}"""
    r"(?P<author>[A-Z][\w.'’-]*+(?: (?:[A-Z][\w.'’-]*+|of|de|v[ao]n)){0,5})"
    r"(?:[,(] ?[^\r\n?!]{1,80}| \([^\r\n]{1,80})?[\s_*]*\Z"
)
_LONGEST_SOURCE = 200
_MARKS_AN_EPIGRAPH = tuple("\"“”‘’'_*")
_MOST_FIELDS = 30  # paragraphs from the start
_LONGEST_HEADING = 140
_CONTENTS_ENTRY = re.compile(r"[\r\n]\s*(?:(?i:chapter|stave)\s|(?:[IVXL]+|\d+)\b)")
# A heading with less than this after it is an entry in the contents, or heads a part.
_SHORTEST_CHAPTER = 200
# More text than this before the first heading is a prologue, not a title page and a preface.
_LONGEST_FRONT_MATTER = 0.1
_LONGEST_APPARATUS = 0.3


@dataclass(frozen=True)
class Chapter:
    """The paragraphs under a heading, which is empty where there is none."""

    heading: str = ""
    paragraphs: list[Span] = field(default_factory=list)

    @property
    def length(self) -> int:
        return sum(span.end - span.start for span in self.paragraphs)


def find_chapters(text: str, file: Span) -> list[Chapter]:
    """Return the chapters. A story without headings is one chapter."""
    sections = [Chapter()]
    apparatus: set[int] = set()
    start, end = without_licence(file.of(text))
    body = Span(file.start + start, file.start + end)
    for paragraph in _without_notes(text, _without_epigraphs(text, find_paragraphs(text, body))):
        content = paragraph.of(text)
        if _is_apparatus(content):
            apparatus.add(len(sections))
            sections.append(Chapter())
        elif _is_heading(content):
            sections.append(Chapter(heading=fold_space(content.strip("# "))))
        elif sections[-1].paragraphs or len(sections) == 1 or not _is_subtitle(content):
            sections[-1].paragraphs.append(paragraph)

    # A "preface" that is much of the text has run on into a story that has no headings.
    total = sum(section.length for section in sections)
    for index in apparatus:
        spans = sections[index].paragraphs
        if spans and spans[-1].end - spans[0].start < _LONGEST_APPARATUS * total:
            sections[index] = Chapter()

    lengths = [section.length for section in sections]
    first = next((i for i, n in enumerate(lengths) if i and n >= _SHORTEST_CHAPTER), 0)
    if sum(lengths[:first]) > _LONGEST_FRONT_MATTER * sum(lengths):
        first = 0
    return [section for section in sections[first:] if section.paragraphs]


def _without_notes(text: str, paragraphs: Sequence[Span]) -> Iterator[Span]:
    """Leave out an author's notes, and the fields that an archive puts above a story.

    Nothing marks where a note ends, so it goes on only while it sounds like one.
    """
    in_note = False
    for index, paragraph in enumerate(paragraphs):
        content = paragraph.of(text)
        is_field = index < _MOST_FIELDS and _FIELD.match(content)
        in_note = bool(_NOTE.match(content)) or (in_note and _sounds_like_a_note(content))
        if not (in_note or is_field):
            yield paragraph


def _without_epigraphs(text: str, paragraphs: Sequence[Span]) -> list[Span]:
    """Leave out each quotation that a dash and its source follow, unless that is in the story."""
    authors: dict[int, str] = {}
    for index, paragraph in enumerate(paragraphs):
        content = paragraph.of(text)
        if source := _SOURCE.search(content, max(len(content) - _LONGEST_SOURCE, 0)):
            first = index if source.start() else max(index - 1, 0)
            quotation = text[paragraphs[first].start : paragraph.start + source.start()].strip()
            if quotation.startswith(_MARKS_AN_EPIGRAPH) and quotation.endswith(_MARKS_AN_EPIGRAPH):
                authors |= dict.fromkeys((first, index), source["author"].rstrip("."))
    if not authors:
        return list(paragraphs)
    story = " ".join(span.of(text) for i, span in enumerate(paragraphs) if i not in authors)
    strangers = {name for name in set(authors.values()) if name.split()[-1] not in story}
    return [span for index, span in enumerate(paragraphs) if authors.get(index) not in strangers]


def _sounds_like_a_note(paragraph: str) -> bool:
    is_story = _is_heading(paragraph) or re.search('["“]', paragraph)
    return not is_story and not WORDS["words_of_notes"].isdisjoint(words_of(paragraph))


def is_unnumbered_heading(paragraph: str) -> bool:
    """Tell a heading such as "Epilogue", which is cited but is not counted as a chapter."""
    return len(paragraph) <= _LONGEST_HEADING and _UNNUMBERED_HEADING.match(paragraph) is not None


def is_scene_break(paragraph: str) -> bool:
    """Tell whether a paragraph is only a row of stars, dashes or the like."""
    return _SCENE_BREAK.fullmatch(paragraph) is not None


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
        0 < len(words) <= 3
        and words[-1] in WORDS["apparatus_of_books"]
        and (len(words) == 1 or paragraph[-1] != ".")
    )


def _is_heading(paragraph: str) -> bool:
    return (
        len(paragraph) <= _LONGEST_HEADING
        and bool(_HEADING.match(fold_space(paragraph)) or _MARKDOWN_HEADING.match(paragraph))
        and len(_CONTENTS_ENTRY.findall(paragraph)) < 2
    )
