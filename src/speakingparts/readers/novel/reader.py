"""A novel in any format to a Work."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from speakingparts.errors import InputError
from speakingparts.files.documents import Document, read_document
from speakingparts.files.text import LineIndex, fold_space
from speakingparts.characters.corrections import Correction
from speakingparts.model import Character, Kind, Method, Turn, Work
from speakingparts.attribution import patterns
from speakingparts.attribution.annotators.choice import annotate
from speakingparts.readers.novel.book import Book, lay_out
from speakingparts.attribution.mentions import find_people
from speakingparts.attribution.settings import NovelSettings
from speakingparts.readers.novel.words import FUNCTION_WORDS

# English has twice this share of its commonest words, and its neighbours well under it.
_LEAST_ENGLISH = 0.17
_WORDS_TO_TELL = 200
# This much narration between speeches is one interruption, like a stretch of action in a script.
_CHARACTERS_PER_INTERRUPTION = 300


def read_novel(
    path: Path,
    method: Method,
    settings: NovelSettings,
    known: Sequence[Correction] = (),
    cache: Path | None = None,
) -> Work:
    """Read a novel's file. `known` characters take the names listed for them."""
    return parse_novel(read_document(path), method, settings, known, cache)


def parse_novel(
    document: Document,
    method: Method,
    settings: NovelSettings,
    known: Sequence[Correction] = (),
    cache: Path | None = None,
) -> Work:
    """Find the characters and attribute the quotations. `cache` keeps slow annotators' work."""
    book = lay_out(document.text)
    _check_is_english(document.path, book)
    known = [row for row in known if row.applies_to(document.name)]
    annotations = annotate(book, settings, cache)
    speakers: Sequence[tuple[str, float | None]]
    if method is Method.PUBLISHED:
        people = find_people(book, annotations, known)
        characters = people.characters
        speakers = [
            (name, None)
            for name in patterns.attribute(book, annotations, people.mentions, settings)
        ]
    else:
        from speakingparts.attribution.network.model import load_speaker_model
        from speakingparts.attribution.network.speakers import attribute, prepare

        characters, speakers = attribute(
            prepare(book, annotations, known), load_speaker_model(settings.speaker_model)
        )
    if not book.quotations and not characters:
        cause = "It has neither speech nor a person's name"
        raise InputError(document.path, cause, "Check that it is a story, or give another --kind")
    notes = (*annotations.notes, *(() if book.quotations else ["No speech was found."]))
    return assemble(document, method, book, characters, speakers, notes)


def assemble(
    document: Document,
    method: Method,
    book: Book,
    characters: tuple[Character, ...],
    speakers: Iterable[tuple[str, float | None]],
    notes: tuple[str, ...] = (),
) -> Work:
    """Make a turn of each quotation. For the thesis a scene is a chapter, undivided (4.2)."""
    name, lines, attributions = document.name, LineIndex(book.text), iter(speakers)
    turns: list[Turn] = []
    sub_scene, spoken_to, last_scene = 0, 0, 0
    for paragraph in book.paragraphs:
        scene = paragraph.chapter if method is Method.PUBLISHED else paragraph.scene
        for span in paragraph.quotations:
            narration = (span.start - spoken_to) // _CHARACTERS_PER_INTERRUPTION
            sub_scene = (
                sub_scene + narration if scene == last_scene and method is Method.BEST else 0
            )
            speaker, confidence = next(attributions)
            start, end = span if document.is_verbatim else (None, None)
            text, line = fold_space(span.of(book.text)), lines.line_of(span.start)
            turns.append(
                Turn(name, scene, sub_scene, speaker, text, line, start, end, confidence=confidence)
            )
            spoken_to, last_scene = span.end, scene
    return Work(name, Kind.NOVEL, method, document.placed(turns), characters, notes)


def _check_is_english(path: Path, book: Book) -> None:
    common = sum(token.lower in FUNCTION_WORDS for token in book.tokens)
    if len(book.tokens) >= _WORDS_TO_TELL and common < _LEAST_ENGLISH * len(book.tokens):
        raise InputError(
            path, "It does not seem to be English prose", "Give an English translation"
        )
