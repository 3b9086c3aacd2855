"""Stanza, the successor of the thesis's toolchain: tokens, POS, NER and coreference."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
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
from speakingparts.errors import InputError
from speakingparts.files.pretrained import cannot_load
from speakingparts.language.spans import Span, covering
from speakingparts.language.words import PRONOUNS
from speakingparts.readers.novel.book import Book

# Coreference needs memory quadratic in words. The overlap lets a pronoun at the start of one
# window find its name at the end of the window before.
_WORDS, _OVERLAP = 1200, 200


@dataclass(frozen=True)
class _Passage:
    words: list[Span]
    people: list[Span]
    verbs: list[Span]
    chains: list[list[Span]]


class StanzaAnnotator:
    """A pipeline of these processors. The built-in annotator stands in for `pos` and `coref`."""

    def __init__(self, folder: str | None, processors: tuple[str, ...]) -> None:
        # A folder of the user's is filled only by the workflow's download step.
        self._pipeline = load_pipeline(folder, processors, may_download=folder is None)
        self._processors = processors

    def __call__(self, book: Book) -> Annotations:
        by_rule = builtin.annotate(book)
        passages, failed = annotate_each(
            windows(book, _WORDS, _OVERLAP), lambda span: self._read(book.text, span)
        )

        def merged(field: str, stand_ins: Sequence[Span]) -> list[Span]:
            found = {span for passage in passages for span in getattr(passage, field)}
            return sorted(found.union(span for span in stand_ins if in_any(span, failed)))

        names = whole_names(book, merged("people", by_rule.names))
        links = {
            link.mention: link
            for link in builtin.link_pronouns(book, names)
            if "coref" not in self._processors or in_any(link.mention, failed)
        }
        for chain in (chain for passage in reversed(passages) for chain in passage.chains):
            links |= {link.mention: link for link in _links(book.text, chain, names)}
        verbs = merged("verbs", by_rule.verbs) if "pos" in self._processors else by_rule.verbs
        words = merged("words", by_rule.words)
        return Annotations(words, names, verbs, sorted(links.values()), failure_notes(failed))

    def _read(self, text: str, passage: Span) -> _Passage:
        import torch

        with torch.inference_mode():
            document = self._pipeline(passage.of(text))

        def place(first: Any, last: Any) -> Span:
            return Span(passage.start + first.start_char, passage.start + last.end_char)

        def mention(found: Any) -> Span:
            words = document.sentences[found.sentence].words
            return place(words[found.start_word].parent, words[found.end_word - 1].parent)

        tokens = [token for sentence in document.sentences for token in sentence.tokens]
        return _Passage(
            words=[place(t, t) for t in tokens if t.text[:1].isalnum()],
            people=[place(e, e) for e in document.ents if e.type in ("PERSON", "PER")],
            verbs=[place(t, t) for t in tokens if t.words[0].upos in ("VERB", "AUX")],
            chains=[[mention(m) for m in chain.mentions] for chain in document.coref or ()],
        )


def _links(text: str, chain: list[Span], names: list[Span]) -> Iterator[Link]:
    """Link a chain's pronouns and later names to its first name."""
    as_names = {mention: covering(names, mention.end - 1) for mention in chain}
    first = next(filter(None, as_names.values()), None)
    if first is None:
        return
    for mention, name in as_names.items():
        if name != first and (name or mention.of(text).lower() in PRONOUNS):
            yield Link(name or mention, first)


# Stanza leaves this out for a language or a tokenizer that has no need of it.
_OPTIONAL_PROCESSORS = {"mwt"}


@cache
def load_pipeline(folder: str | None, processors: tuple[str, ...], may_download: bool) -> Any:
    """Return a pipeline from a folder, or from Stanza's own.

    It is the pipeline that downloads, because `stanza.download` leaves out the coreference model
    and the transformer under it.
    """
    if not may_download:
        return _pipeline(folder, processors, download_method=None)
    with suppress(InputError):
        return _pipeline(folder, processors, download_method=None)
    return _pipeline(folder, processors, download_method="reuse_resources")


def _pipeline(folder: str | None, processors: tuple[str, ...], download_method: str | None) -> Any:
    import stanza

    try:
        pipeline = stanza.Pipeline(
            "en",
            processors=",".join(processors),
            model_dir=str(Path(folder).expanduser()) if folder else None,
            download_method=download_method,
            coref_use_zeros=False,
            logging_level="ERROR",
        )
    except ImportError as error:
        cause = f"Stanza lacks a library ({error})"
        remedy = "Install our extra `coref`, or take coref out of novels.stanza_processors"
        raise InputError("Stanza", cause, remedy) from error
    except Exception as error:  # Stanza's errors share no base class
        remedy = _remedy(error, folder, download_method)
        raise cannot_load(folder or "Stanza", "Stanza's models", error, remedy) from error
    if left_out := set(processors) - set(pipeline.processors) - _OPTIONAL_PROCESSORS:
        cause = f"Stanza's resources.json has no model for {', '.join(sorted(left_out))}"
        remedy = "Delete that file to get a newer one, or change novels.stanza_processors"
        raise InputError(folder or "Stanza", cause, remedy)
    return pipeline


def _remedy(error: Exception, folder: str | None, download_method: str | None) -> str:
    """For what is no fault of the network, the disk or the permissions."""
    if type(error).__name__ in ("PipelineRequirementsException", "UnsupportedProcessorError"):
        return "Change novels.stanza_processors: each has to exist, and to have those that it needs"
    where = "novels.stanza_dir" if folder else "Stanza's own folder"
    if isinstance(error, OSError) and not download_method:
        return f"Check {where}, or run the workflow once with a network, which fills it"
    return (
        f"A model in {where} is damaged, or for another version of Stanza. Delete it for a new one"
    )
