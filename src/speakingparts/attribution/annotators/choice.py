"""The annotators that a config can choose, and the cache of the slow ones' work."""

import hashlib
import json
from dataclasses import astuple
from importlib.metadata import version
from pathlib import Path

from speakingparts.attribution.annotators import builtin
from speakingparts.attribution.annotators.annotations import Annotations, Annotator, Link
from speakingparts.attribution.settings import NovelSettings
from speakingparts.files.atomic import write_text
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


def load_annotator(settings: NovelSettings) -> Annotator:
    """Load a pretrained annotator, and download it if need be."""
    if settings.annotator == "stanza":
        from speakingparts.attribution.annotators.stanza_annotator import StanzaAnnotator

        return StanzaAnnotator(settings.stanza_dir, settings.stanza_processors)
    from speakingparts.attribution.annotators.ner_annotator import NerAnnotator

    return NerAnnotator(settings.ner_model)


def _key(book: Book, settings: NovelSettings) -> str:
    """Hash all that the annotations depend on, this package's rules included."""
    chosen = settings.model_dump(
        include={"annotator", "ner_model", "stanza_dir", "stanza_processors"}
    )
    digest = hashlib.sha256(
        f"{chosen}{version(settings.annotator)}{book.paragraphs}{book.text}".encode()
    )
    folder = Path(__file__).parent
    for file in sorted(
        [*folder.glob("*_annotator.py"), *folder.glob("builtin/*.py"), folder / "passages.py"]
    ):
        digest.update(file.read_bytes())
    digest.update(_stamps(settings).encode())
    return digest.hexdigest()[:32]


def _stamps(settings: NovelSettings) -> str:
    """Describe the files of a local model, which may be replaced under the same name."""
    name = settings.stanza_dir if settings.annotator == "stanza" else settings.ner_model
    files = sorted(filter(Path.is_file, Path(name).expanduser().rglob("*"))) if name else []
    return "".join(f"{file.stat().st_size} {file.stat().st_ctime_ns} " for file in files)
