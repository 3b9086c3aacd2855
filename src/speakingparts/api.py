"""The public Python interface. Bad input raises `speakingparts.errors.SpeakingPartsError`."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from speakingparts.bechdel.p_pass import load_pass_model
from speakingparts.bechdel.scoring import score_work
from speakingparts.bechdel.settings import Rules
from speakingparts.bechdel.verdict import Verdict
from speakingparts.backends.embedding.settings import DEFAULT_MODEL, EmbeddingModel
from speakingparts.characters.gender.settings import GenderSettings
from speakingparts.characters.sources import load_sources
from speakingparts.model import Kind, Method, Work
from speakingparts.reading import read_work
from speakingparts.voices.settings import VoicesSettings

if TYPE_CHECKING:
    import numpy as np

    from speakingparts.voices.analysis import Voices


def read(
    path: Path | str,
    kind: str | None = None,
    *,
    method: str = "best",
    cast: Path | str | None = None,
    characters: Path | str | None = None,
) -> Work:
    """Read a file into its turns and its characters, with their genders.

    Args:
        path: The file.
        kind: "screenplay", "novel" or "transcript". Detected unless given.
        method: "best", or "published" for the papers' way. The analyses follow the same one.
        cast: A table of `work` or `imdb_id`, `character` and `gender`.
        characters: A table of `character`, and any of `aliases`, `gender` and `named`, which
            overrides what is inferred.
    """
    sources = load_sources(
        GenderSettings(), (), [cast] if cast else [], [characters] if characters else []
    )
    work = read_work(Path(path), Kind(kind) if kind else None, Method(method), sources.corrections)
    return sources.assign(work)


def score_bechdel(work: Work, **rules: bool | int) -> Verdict:
    """Run the Bechdel test. The verdict has a `score` from 0 to 3, a `reason` and evidence.

    Args:
        work: What `read` returned.
        **rules: Any keys of the config's `rules`, such as `named_only=False`.
    """
    return score_work(work, Rules.model_validate(rules), load_pass_model())


def compare_voices(
    works: Work | Iterable[Work],
    *,
    speakers: Sequence[str] = (),
    model: str = DEFAULT_MODEL,
    cache: Path | str | None = None,
) -> "Voices":
    """Find what sets each speaker's lines apart. The result's `pairs` and `extremes` are tables.

    Args:
        works: One work, or several that share their speakers.
        speakers: Whom to compare. By default, those who speak most.
        model: As for `embed`.
        cache: As for `embed`.
    """
    from speakingparts.voices.comparison import compare
    from speakingparts.voices.lines import select_lines

    lines = select_lines([works] if isinstance(works, Work) else works, speakers)
    return compare(lines, EmbeddingModel(name=str(model)), cache, VoicesSettings()).voices


def embed(
    texts: Iterable[str],
    model: str = DEFAULT_MODEL,
    cache: Path | str | None = None,
    *,
    prefix: str | None = None,
    int8: bool = False,
) -> "np.ndarray":
    """Return a float32 array with a row per text.

    Args:
        texts: The lines. Each distinct one is encoded once.
        model: A sentence-transformers name or a local folder.
        cache: A folder in which vectors are kept for later calls. None keeps nothing.
        prefix: Put before every line. By default, the model's own.
        int8: Multiply in 8 bits, which is faster and slightly less exact. For BERT models.
    """
    if isinstance(texts, str):
        raise TypeError("Expected a list of texts but got one string; pass [text].")
    from speakingparts.backends.embedding import vectors

    settings = EmbeddingModel(name=str(model), prefix=prefix, int8=int8)
    return vectors.embed(list(texts), settings, cache)
