"""The public Python interface. Bad input raises `speakingparts.errors.SpeakingPartsError`."""

import logging
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from speakingparts.backends.embedding.settings import DEFAULT_MODEL, EmbeddingModel
from speakingparts.bechdel.verdict import Rules, Verdict
from speakingparts.config.schema import Config
from speakingparts.files.text import printable
from speakingparts.model import Work, Works
from speakingparts.pipeline import Pipeline
from speakingparts.voices.settings import VoicesSettings

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

    from speakingparts.model.edits import Edit
    from speakingparts.report.comparison import Measures
    from speakingparts.voices.analysis import Voices
    from speakingparts.voices.groups import GroupVoices
    from speakingparts.voices.portraits import Portraits


def read(
    path: Path | str,
    kind: str | None = None,
    *,
    method: str = "best",
    cast: Path | str | None = None,
    characters: Path | str | None = None,
    edits: "Path | str | Iterable[Edit] | None" = None,
) -> Work:
    """Read a file into its turns and its characters, with their genders.

    Args:
        path: The file.
        kind: "screenplay", "novel" or "transcript". Detected unless given.
        method: "best", or "published" for the papers' way. The analyses follow the same one.
        cast: A table of `work` or `imdb_id`, `character` and `gender`.
        characters: A table of `character`, and any of `aliases`, `gender` and `named`, which
            overrides what is inferred.
        edits: A person's edits, or the file in which the review page keeps them.
    """
    return Pipeline(method, cast=cast, characters=characters, edits=edits).read(path, kind)


def read_all(*paths: Path | str, kind: str | None = None, **options: Any) -> Works:
    """Read files, and the works in folders, into a sequence of works.

    A file that cannot be read is left out with a warning, and is in the result's `unreadable`.

    Args:
        *paths: Files or folders.
        kind: As for `read`.
        **options: Any arguments of `Pipeline`, such as `method`, `characters`, `edits` or `config`.
    """
    works = Pipeline(**options).read_all(*paths, kind=kind)
    for file in works.unreadable:
        message = printable(f"{file.name} is unreadable. {file.reason}")
        logging.getLogger(__name__).warning(message)
    return works


def score_all(*paths: Path | str, kind: str | None = None, **options: Any) -> "pd.DataFrame":
    """Return a frame of verdicts with a row per file, and the columns of `scores.csv`.

    The arguments are those of `read_all`. `Pipeline.run` also gives the other tables.
    """
    return Pipeline(**options).run(*paths, kind=kind, in_detail=False).to_frame()


def compare_works(
    *paths: Path | str, by: str | Sequence[str] = (), kind: str | None = None, **options: Any
) -> "Measures":
    """Measure who speaks in each work, and compare the corpora and any groups of works.

    The result's `measures`, `group_measures` and `differences` are tables, and its `methods` is
    a paragraph for a paper.

    Args:
        *paths: Files or folders. Each show and each folder is a corpus.
        by: "decade", "season", or columns of the table `films`.
        kind: As for `read`.
        **options: Any arguments of `Pipeline`. Your own columns in `characters` get shares too.
    """
    from speakingparts.bechdel.comparison import Design, folders_of
    from speakingparts.report.comparison import Measures

    pipeline = Pipeline(**options)
    files, columns = pipeline.find_files(paths, kind), [by] if isinstance(by, str) else by
    design = Design.read(columns, options.get("films"), options.get("characters")).checked(files)
    comparison = design.compare(pipeline.run(*files, kind=kind), folders_of(paths, files))
    return Measures.of(comparison, pipeline.config, pipeline.method)


def score_bechdel(work: Work, **rules: bool | int) -> Verdict:
    """Run the Bechdel test. The verdict has a `score` from 0 to 3, a `reason` and evidence.

    Args:
        work: What `read` returned.
        **rules: Any keys of the config's `rules`, such as `named_only=False`.
    """
    return Pipeline(work.method, config=Config(rules=Rules.model_validate(rules))).score(work)


def compare_voices(
    works: Work | Iterable[Work],
    *,
    speakers: Sequence[str] = (),
    model: str = DEFAULT_MODEL,
    cache: Path | str | None = None,
) -> "Voices":
    """Find what sets each speaker's lines apart. The result's `pairs` and `extremes` are tables.

    It also has the `likeness`, `style` and `phrases` of `describe_voices`.

    Args:
        works: One work, or several that share their speakers.
        speakers: Whom to compare. By default, those who speak most.
        model: As for `embed`.
        cache: As for `embed`.
    """
    from speakingparts.voices.analysis import compare
    from speakingparts.voices.lines import select_lines

    works = [works] if isinstance(works, Work) else list(works)
    lines = select_lines(works, speakers)
    voices = compare(lines, EmbeddingModel(name=str(model)), cache, VoicesSettings()).voices
    return voices.with_portraits(describe_voices(works, speakers=speakers))


def describe_voices(works: Work | Iterable[Work], *, speakers: Sequence[str] = ()) -> "Portraits":
    """Say who sounds alike and what marks each voice. It needs no model and no download.

    The result's `likeness`, `style`, `phrases` and `lines(speaker)` are tables, and its
    `changes_since(old)` compares two drafts. The arguments are those of `compare_voices`.
    """
    from speakingparts.voices.portraits import portray

    return portray([works] if isinstance(works, Work) else works, speakers)


def compare_groups(
    works: Work | Iterable[Work],
    by: str = "gender",
    *,
    characters: Path | str | None = None,
    model: str = DEFAULT_MODEL,
    cache: Path | str | None = None,
) -> "GroupVoices":
    """Tell groups apart by their lines, with speakers and episodes held out.

    The result's `pairs`, `speakers` and `words` are tables. Too few speakers raise
    `NotEnoughDataError`.

    Args:
        works: One work, or several. Whoever has one name in several is one speaker.
        by: "gender", or a column of `characters`.
        characters: A table of `character` and that column. It also corrects genders and aliases.
        model: As for `embed`.
        cache: As for `embed`.
    """
    from speakingparts.characters.traits import Grouping
    from speakingparts.voices import groups
    from speakingparts.voices.group_lines import select_group_lines

    correct, settings = Pipeline(characters=characters).correct, VoicesSettings()
    corrected = [correct(work) for work in ([works] if isinstance(works, Work) else works)]
    chosen = select_group_lines(corrected, Grouping.read(by, characters), settings.seed)
    return groups.compare_groups(chosen, embed(chosen.texts, model, cache), settings)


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
