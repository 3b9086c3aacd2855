"""Names from a transformers NER model. Verbs and pronoun links are the built-in annotator's."""

from dataclasses import replace
from functools import cache
from typing import Any

from speakingparts.attribution.annotators import builtin
from speakingparts.attribution.annotators.annotations import Annotations
from speakingparts.attribution.annotators.builtin.pronouns import link_pronouns
from speakingparts.attribution.annotators.passages import (
    annotate_each,
    failure_notes,
    in_any,
    whole_names,
    windows,
)
from speakingparts.files.pretrained import cannot_load
from speakingparts.language.spans import Span
from speakingparts.readers.novel.book import Book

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
        return replace(
            by_rule,
            names=names,
            links=link_pronouns(book, book.tokens, names),
            notes=failure_notes(failed),
        )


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
