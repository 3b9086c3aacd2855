"""The one way from a file to a verdict, which Python, the commands and the workflow all take."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from speakingparts.batch import map_files
from speakingparts.bechdel.results import Result, Results
from speakingparts.bechdel.scoring import assess, score
from speakingparts.bechdel.seasons import Seasons, read_seasons, without_stray_episodes
from speakingparts.bechdel.verdict import Verdict
from speakingparts.characters.casts.credits import Credit
from speakingparts.characters.casts.sources import Casts
from speakingparts.characters.corrections import apply_corrections, read_corrections
from speakingparts.characters.series import (
    Profile,
    SharedClues,
    profile_of,
    with_shared_clues,
)
from speakingparts.config.plugins import import_object
from speakingparts.config.schema import Config, as_config
from speakingparts.errors import ChoiceError, InputError, SpeakingPartsError
from speakingparts.files.documents import Document, read_document
from speakingparts.files.folders import read_or_report, unreadable, work_name
from speakingparts.files.text import printable
from speakingparts.model import Method, Unreadable, Work, Works
from speakingparts.model.anchors import checksum_of
from speakingparts.readers.protocols import Reader, ReadingSteps
from speakingparts.readers.registry import Registry
from speakingparts.steps import PRESETS, choose_steps

if TYPE_CHECKING:
    from speakingparts.bechdel.second_reader.passages import Passage
    from speakingparts.bechdel.second_reader.reader import Opinion, SecondReader
    from speakingparts.edits.answers import BlindAnswer
    from speakingparts.model.edits import Edit

PathLike = Path | str


class _Scored(NamedTuple):
    """What a worker gives back of a file: its result, and what the later passes need."""

    result: Result | Unreadable
    profile: Profile | None = None
    passages: Sequence["Passage"] = ()


class Pipeline:
    """Reads works and scores them, by the steps of a preset or by others in their place.

    >>> Pipeline("best", parser="indentation")
    Pipeline('best', parser='indentation')

    Args:
        method: The preset: "best", or "published" for the papers' way.
        config: A YAML file or a dict, with any keys of the workflow's config.
        characters: A table of `character`, and any of `aliases`, `gender`, `named` and `work`,
            which overrides what is inferred.
        edits: A person's edits, or their file. They apply after `characters`.
        cast: A table of `work` or `imdb_id`, `character` and `gender`; or credits by work.
        films: A table that gives each `work` its `imdb_id`, or its `title` and `year`; or each
            episode its `season`.
        readers: Your own, which join the built-in ones and those of the config.
        folders: Whether a folder of prose is one "book" or "separate" works, in place of the
            config's `novels.folders`, which by default is "auto".
        **steps: For any step of `Steps`: one of its `techniques`, a preset whose step to borrow,
            `module:attribute`, or your own callable. These override the config's `pipelines`.
    """

    def __init__(
        self,
        method: str = Method.BEST,
        *,
        config: PathLike | Mapping[str, Any] | Config | None = None,
        characters: PathLike | None = None,
        edits: "PathLike | Iterable[Edit] | None" = None,
        cast: PathLike | Mapping[str, Sequence[Credit]] | None = None,
        films: PathLike | None = None,
        readers: Iterable[Reader] = (),
        folders: str | None = None,
        **steps: str | Callable[..., Any],
    ) -> None:
        if method not in PRESETS:
            raise ChoiceError("method", method, PRESETS)
        self.method = Method(method)
        self.config = as_config(config)
        self.swaps = {**self.config.pipelines.swaps(self.method), **steps}
        self.steps = choose_steps({**PRESETS[self.method], **self.swaps}, self.config)
        self.registry = Registry(
            [*readers, *map(import_object, self.config.readers)],
            folders or self.config.novels.folders,
        )
        self.corrections = read_corrections(characters) if characters else []
        self.edits, self.answers = _edits_and_answers(edits)
        self.casts = Casts(cast, films, self.config.film_sources, self.config.cache)
        self.seasons = read_seasons(films) if films else {}
        self.second_reader = _second_reader(self.config)
        given = (characters, edits, cast, films, *self.config.named_files())
        self._in_use = [file for file in given if isinstance(file, PathLike)]

    def with_steps(self, **steps: str | Callable[..., Any]) -> "Pipeline":
        """Return a pipeline that has these steps, and shares all else with this one."""
        other = copy(self)
        other.swaps = {**self.swaps, **steps}
        other.steps = choose_steps({**vars(self.steps), **steps}, self.config)
        return other

    def read(self, path: PathLike, kind: str | None = None) -> Work:
        """Read a file into its turns and its characters, with their genders."""
        return self.identify(self.parse(path, kind))

    def read_all(self, *paths: PathLike, kind: str | None = None) -> Works:
        """Read files, and the works in folders. A file that cannot be read stops no other.

        Episodes of one series share what they show about their characters.
        """
        parse = partial(read_or_report, read=partial(self.parse, kind=kind))
        files = self.find_files(paths, kind)
        parsed = Works.among(map_files(parse, files, "Reading", unreadable))
        shared = self.steps.series([profile_of(work) for work in parsed])
        works = [self.identify(work, shared.get(work.name)) for work in parsed]
        self._warn_of_strays(files, {edit.description for work in works for edit in work.edits})
        return Works.among([*works, *parsed.unreadable])

    def score(self, work: Work) -> Verdict:
        """Run the Bechdel test on what `read` returned."""
        verdict = self.score_alone(work)
        if self.second_reader and (ruled := self.second_reader.consult(work, verdict)):
            return self.score_alone(ruled)
        return verdict

    def score_alone(self, work: Work) -> Verdict:
        """The same without asking any second reader."""
        return score(work, self.steps.decider, self.steps.p_pass)

    def run(
        self, *paths: PathLike, kind: str | None = None, in_detail: bool = True, workers: int = 0
    ) -> Results:
        """Read and score files and folders, with only one work in memory for each of the `workers`.

        Without `in_detail` it is quicker, and leaves out the shares of speech and the excerpts.
        A file that trips a bug is reported as unreadable. With `workers`, which are processes
        of their own, so is one that crashes.
        """
        files = self.find_files(paths, kind)
        run_one = partial(self._run_one, kind=kind, in_detail=in_detail)
        alone = map_files(partial(run_one, shared={}), files, "Scoring", _lost, workers)
        scored = {one.result.name: one for one in alone}
        # Which works are episodes of a series shows only now. Those are read again, together.
        shared = self.steps.series([one.profile for one in alone if one.profile])
        if episodes := [file for file in files if work_name(file) in shared]:
            pooled = map_files(partial(run_one, shared=shared), episodes, "Pooling", _lost, workers)
            scored |= {one.result.name: one for one in pooled}
        if self.second_reader:  # no worker asks, so that all requests are counted before the first
            passages = [passage for one in scored.values() for passage in one.passages]
            opinions = self.second_reader.opinions(passages)
            ruled = [file for file in files if work_name(file) in opinions]
            run_again = partial(run_one, shared=shared, opinions=opinions)
            again = map_files(run_again, ruled, "Scoring again", _lost, workers)
            scored |= {one.result.name: one for one in again}
        seasons = Seasons.of(files, self.seasons)
        results = without_stray_episodes([seasons.apply(s.result) for s in scored.values()], files)
        applied = {edit for result in results.scored for edit in result.verdict.edits}
        self._warn_of_strays(files, applied)
        return results

    # The same in stages. The workflow stores what `parse` gives, so that it need not be repeated.

    def find_files(self, paths: Iterable[PathLike], kind: str | None = None) -> list[Path]:
        """Return the files of works at these paths, and look all their casts up at once."""
        given = list(paths)
        if "" in given:  # which would be taken for the current folder
            raise SpeakingPartsError("A path is empty. Name a file or a folder, or . for this one.")
        files = self.registry.find_files(list(map(Path, given)), kind, in_use=self._in_use)
        self.casts.look_up(map(work_name, files))
        return files

    def parse(self, path: PathLike, kind: str | None = None) -> Work:
        """Find a file's turns and characters, with the reader that fits it best."""
        if Path(path).is_dir() and not self.registry.is_book(Path(path), kind):
            cause = "It is a folder, and not one of a book's chapters"
            raise InputError(Path(path), cause, "Name a file in it, or give --folders book")
        return self.parse_document(read_document(Path(path)), kind)

    def parse_document(self, document: Document, kind: str | None = None) -> Work:
        """Do the same for whoever has read the file already, and keeps its text."""
        work = self.registry.choose(document, kind).read(document, self.reading_steps)
        return self.steps.clues(
            replace(work, method=self.method, checksum=checksum_of(document.text))
        )

    def identify(self, work: Work, shared: SharedClues | None = None) -> Work:
        """Give a parsed work's characters their genders, then apply the user's corrections.

        `shared` is what the step `series` found for it.
        """
        if shared:
            work = with_shared_clues(work, shared)
        return self.correct(self.steps.gender(work, self.casts.of(work.name)))

    def correct(self, work: Work) -> Work:
        """Apply the user's corrections and edits alone, for whoever needs no genders."""
        work = apply_corrections(work, self.corrections)
        return self.edit(work, self.edits) if self.edits else work

    def edit(self, work: Work, edits: "Iterable[Edit]") -> Work:
        """Return an identified work with these edits in place of any that it had.

        Nothing is parsed again. The work's `edits` say what became of each.
        """
        from speakingparts.edits.applying import apply_edits

        return apply_edits(work, edits, lambda w: self.steps.gender(w, self.casts.of(w.name)))

    def assess(self, work: Work, in_detail: bool = True) -> Result:
        """Score an identified work, its episodes and the mirrored test."""
        result = self.assess_alone(work, in_detail)
        if self.second_reader and (ruled := self.second_reader.consult(work, result)):
            return self.assess_alone(ruled, in_detail)
        return result

    def assess_alone(self, work: Work, in_detail: bool = True) -> Result:
        """The same without asking any second reader."""
        result = assess(work, self.steps.decider, self.steps.p_pass, in_detail)
        if not self.answers:
            return result
        from speakingparts.bechdel.blind_check import compared

        return replace(result, checked=tuple(compared(self.answers, work, self.score_alone)))

    @property
    def reading_steps(self) -> ReadingSteps:
        return ReadingSteps(
            parser=self.steps.parser,
            cues=self.steps.cues,
            labels=self.steps.labels,
            scenes=self.steps.scenes,
            attribution=self.steps.attribution,
            corrections=self.corrections,
        )

    def _warn_of_strays(self, files: Sequence[Path], applied: set[str]) -> None:
        if self.corrections or self.edits:
            from speakingparts.edits.strays import stray_notes

            names = [work_name(file) for file in files]
            for note in stray_notes(names, self.corrections, self.edits, applied):
                logging.getLogger(__name__).warning("%s", printable(note))

    def _run_one(
        self,
        file: Path,
        kind: str | None,
        in_detail: bool,
        shared: Mapping[str, SharedClues],
        opinions: Mapping[str, "Opinion"] | None = None,
    ) -> _Scored:
        work = read_or_report(file, partial(self.parse, kind=kind))
        if isinstance(work, Unreadable):
            return _Scored(work)
        identified = self.identify(work, shared.get(work.name))
        if opinions:
            return _Scored(self.assess_alone(opinions[work.name].applied_to(identified), in_detail))
        result = self.assess_alone(identified, in_detail)
        passages = self.second_reader.passages(identified, result) if self.second_reader else []
        return _Scored(result, profile_of(work), passages)

    def __repr__(self) -> str:
        swaps = "".join(f", {step}={_name_of(value)}" for step, value in self.swaps.items())
        return f"Pipeline({self.method.value!r}{swaps})"


def _lost(file: Path, reason: str) -> _Scored:
    return _Scored(unreadable(file, reason))


def _second_reader(config: Config) -> "SecondReader | None":
    if config.second_reader is None:
        return None
    from speakingparts.bechdel.second_reader.reader import SecondReader

    return SecondReader(config.second_reader, config.rules, config.second_readers_store)


def _edits_and_answers(
    given: "PathLike | Iterable[Edit] | None",
) -> tuple[Sequence["Edit"], Sequence["BlindAnswer"]]:
    """A run without a file of edits does not wait for the modules that read one."""
    if not isinstance(given, PathLike):
        return tuple(given or ()), ()
    from speakingparts.edits.answers import read_answers
    from speakingparts.edits.file import EditsFile, read_edits

    return read_edits(given), read_answers(EditsFile(given))


def _name_of(choice: object) -> str:
    if isinstance(choice, str):
        return repr(str(choice))
    return getattr(choice, "__name__", type(choice).__name__)
