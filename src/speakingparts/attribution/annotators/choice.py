"""The annotators that a config can choose, the one that uses an NER model, and their cache."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import astuple, replace
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from speakingparts.attribution.annotators import builtin
from speakingparts.attribution.annotators.annotations import (
    Annotations,
    Link,
    annotate_each,
    failure_notes,
    in_any,
    whole_names,
    windows,
)
from speakingparts.attribution.settings import NovelSettings
from speakingparts.files.atomic import write_text
from speakingparts.files.pretrained import cannot_load
from speakingparts.language.spans import Span
from speakingparts.readers.novel.book import Book

FORMAT_VERSION = 1


def annotate(book: Book, settings: NovelSettings, cache: Path | None = None) -> Annotations:
    """Run the chosen annotator. The built-in one is about as quick as reading a cache."""
    if settings.annotator == "builtin":
        return builtin.annotate(book)
    if cache is None:
        return load_annotator(settings)(book)
    file = cache / f"annotations-v{FORMAT_VERSION}" / f"{_key(book, settings)}.json"
    try:
        words, names, verbs, links, _ = json.loads(file.read_bytes())
        words, names, verbs = ([Span(*span) for span in group] for group in (words, names, verbs))
        return Annotations(words, names, verbs, [Link(Span(*a), Span(*b)) for a, b in links])
    except (OSError, ValueError, TypeError):  # not made yet, or cut short
        annotations = load_annotator(settings)(book)
    if not annotations.notes:  # a passage that failed gets another try next time
        write_text(file, json.dumps(astuple(annotations)))
    return annotations


def load_annotator(settings: NovelSettings) -> Callable[[Book], Annotations]:
    """Load a pretrained annotator, and download it if need be."""
    if settings.annotator == "stanza":
        from speakingparts.attribution.annotators.stanza_annotator import StanzaAnnotator

        return StanzaAnnotator(settings.stanza_dir, settings.stanza_processors)
    return NerAnnotator(settings.ner_model)


def _key(book: Book, settings: NovelSettings) -> str:
    """Hash all that the annotations depend on, this package's rules included."""
    chosen = settings.model_dump(
        include={"annotator", "ner_model", "stanza_dir", "stanza_processors"}
    )
    digest = hashlib.sha256(
        f"{chosen}{version(settings.annotator)}{book.paragraphs}{book.text}".encode()
    )
    for file in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(file.read_bytes())
    digest.update(_stamps(settings).encode())
    return digest.hexdigest()[:32]


def _stamps(settings: NovelSettings) -> str:
    """Describe the files of a local model, which may be replaced under the same name."""
    name = settings.stanza_dir if settings.annotator == "stanza" else settings.ner_model
    files = sorted(filter(Path.is_file, Path(name).expanduser().rglob("*"))) if name else []
    return "".join(f"{file.stat().st_size} {file.stat().st_ctime_ns} " for file in files)


# Fits the 512 word pieces of BERT, punctuation included.
_WORDS = 220


class NerAnnotator:
    """Any token-classification model that labels people PER or PERSON."""

    def __init__(self, model: str) -> None:
        self._pipeline = _load(model)

    def __call__(self, book: Book) -> Annotations:
        def people(passage: Span) -> list[Span]:
            entities = self._pipeline(passage.of(book.text))
            persons = (e for e in entities if e["entity_group"] in ("PER", "PERSON"))
            return [Span(passage.start + e["start"], passage.start + e["end"]) for e in persons]

        by_rule = builtin.annotate(book)
        found, failed = annotate_each(windows(book, _WORDS), people)
        stand_ins = [name for name in by_rule.names if in_any(name, failed)]
        names = whole_names(book, [*(span for spans in found for span in spans), *stand_ins])
        links = builtin.link_pronouns(book, names)
        return replace(by_rule, names=names, links=links, notes=failure_notes(failed))


@cache
def _load(model: str) -> Any:
    from transformers import pipeline
    from transformers.utils import logging

    logging.disable_progress_bar()
    logging.set_verbosity_error()
    try:
        return pipeline("token-classification", model, aggregation_strategy="first")
    except Exception as error:  # the library's errors share no base class
        raise cannot_load(model, "The NER model", error) from error
