"""Speakers in novels, cross-validated by novel, beside the thesis's method and peers."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd

from speakingparts.attribution.network.model import SpeakerModel, attribute
from speakingparts.attribution.settings import NovelSettings
from speakingparts.attribution.steps import ByPatterns
from speakingparts.config.schema import EvaluationSettings
from speakingparts.errors import NotEnoughDataError
from speakingparts.files import formats
from speakingparts.files.documents import Document
from speakingparts.files.tables import Column, read_rows
from speakingparts.model import Method, Work
from speakingparts.model.tables import Table
from speakingparts.pipeline import Pipeline
from speakingparts.readers.novel.book import Attributed, at_breaks
from speakingparts.readers.novel.reader import assemble
from speakingparts.study.novels.accuracy import parse_text, read_gold, speaker_accuracy
from speakingparts.study.speakers.gold import LabelledNovel, mark, read_wild
from speakingparts.study.speakers.training import (
    LabelledBook,
    is_part_of,
    prepare_all,
    read_corpora,
    short_pieces,
    train,
)

RAW, LISTED, PUBLISHED = "best", "best, characters given", "published method"
WILD = "best, on recent short fiction (model-labelled)"
_BANDS = [0, 0.5, 0.7, 0.9, 0.97, 1]
_PEER_COLUMNS = (Column("novel"), Column("quotes"), Column("accuracy"), Column("explicit"))


def held_out_models(
    novels: Sequence[LabelledBook],
    extra: Sequence[LabelledBook],
    also_unseen: Sequence[str],
    folds: int,
    seed: int,
) -> Iterator[tuple[list[int], SpeakerModel]]:
    """Yield each fold's texts with a model trained on the others, and on those of `extra`.

    Texts from one source are in one fold, whose model has seen no piece of them. The first model
    has not seen the texts `also_unseen` either, in any edition.
    """

    def must_stay_unseen(example: LabelledBook) -> bool:
        return any(
            is_part_of(text, example.book.text) or is_part_of(example.book.text, text)
            for text in also_unseen
        )

    in_first_fold = {example.source for example in novels if must_stay_unseen(example)}
    others = list(dict.fromkeys(one.source for one in novels if one.source not in in_first_fold))
    extra = [one for one in extra if one.source in in_first_fold or not must_stay_unseen(one)]
    for fold in range(folds):
        unseen = set(others[(fold + len(in_first_fold)) % folds :: folds])
        unseen |= in_first_fold if fold == 0 else set()
        seen = [example for example in (*novels, *extra) if example.source not in unseen]
        yield [i for i, one in enumerate(novels) if one.source in unseen], train(seen, seed)


def attributed(example: LabelledBook, model: SpeakerModel) -> Work:
    """Run a model on a prepared novel."""
    document = Document(Path(example.name), formats.TEXT, example.book.text)
    characters, speakers = attribute(example.prepared, model)
    return assemble(document, example.book, Attributed(characters, speakers), at_breaks)


def by_patterns(novel: LabelledNovel, settings: NovelSettings, cache: Path | None) -> Work:
    """Run the thesis's method on a novel."""
    pipeline = Pipeline(Method.PUBLISHED, attribution=ByPatterns(settings, cache))
    return parse_text(Path(novel.name), novel.text, pipeline)


def marked(
    novel: LabelledNovel, system: str, work: Work, method: Method = Method.BEST
) -> pd.DataFrame:
    """Return a row per labelled quotation.

    A speaker's gender is that of the character who was given most of their quotations.
    """
    rows = mark(novel.quotations, work.turns)
    ours = {c.name: c.gender for c in Pipeline(method).identify(work).characters}
    usual = rows.dropna(subset="ours").groupby("gold")["ours"].agg(lambda names: names.mode()[0])
    labelled = rows["gold"].map({person.name: person.gender for person in novel.characters})
    agrees = (rows["gold"].map(usual).map(ours) == labelled).astype(float)
    return rows.assign(
        novel=novel.name, system=system, gender=agrees.where(labelled.notna() & (system != LISTED))
    )


def speaker_tables(marks: Sequence[pd.DataFrame], peers: Mapping[str, str]) -> dict[str, Table]:
    """Sum the marks up over all quotations, by novel, and by confidence."""
    if not marks:
        message = "Needs `evaluation.cross_validate_speakers: true`, and a `pdnc` folder of novels."
        return dict.fromkeys(
            ("speakers", "speakers_by_novel", "speaker_confidence"), NotEnoughDataError(message)
        )
    rows = pd.concat(marks, ignore_index=True)
    rows = rows.assign(
        found=rows["ours"].notna(),
        on_explicit=rows["correct"].astype(float).where(rows["explicit"]),
    )
    overall = [_summary(rows, ["system"]).assign(novels_compared="All")]
    for name, path in peers.items():
        peer = (
            pd.DataFrame(row.cells for row in read_rows(Path(path), _PEER_COLUMNS))
            .set_index("novel")
            .astype(float)
        )
        peer = peer[peer.index.isin(rows["novel"])]
        stored = {
            "system": f"{name}, stored output",
            "novels": len(peer),
            "quotations": int(peer["quotes"].sum()),
        }
        stored["accuracy"] = (peer["accuracy"] * peer["quotes"]).sum() / max(
            peer["quotes"].sum(), 1
        )
        both = [_summary(rows[rows["novel"].isin(peer.index)], ["system"]), pd.DataFrame([stored])]
        overall.append(pd.concat(both).assign(novels_compared=f"In common with {name}"))
    summary = pd.concat(overall)
    raw = rows[rows["system"].isin((RAW, WILD))]
    bands = pd.cut(raw["confidence"].astype(float), _BANDS).cat.rename_categories(
        lambda band: f"{band.left} to {band.right}"
    )
    return {
        "speakers": summary[["novels_compared", *summary.columns.drop("novels_compared")]],
        "speakers_by_novel": _summary(rows, ["novel", "system"]).drop(columns="novels"),
        "speaker_confidence": raw.groupby(["system", bands], observed=True)
        .agg(
            quotations=("correct", "size"),
            mean_confidence=("confidence", "mean"),
            accuracy=("correct", "mean"),
        )
        .reset_index(),
    }


def _summary(rows: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    return rows.groupby(keys, as_index=False).agg(
        novels=("novel", "nunique"),
        quotations=("correct", "size"),
        found=("found", "mean"),
        accuracy=("correct", "mean"),
        explicit=("on_explicit", "mean"),
        gender=("gender", "mean"),
    )


@dataclass(frozen=True)
class SpeakerStudy:
    """The labelled corpora, and how to read and split them."""

    pdnc: Sequence[str]
    litbank: Sequence[str]
    reading: NovelSettings
    evaluation: EvaluationSettings
    cache: Path | None = None
    workers: int = 1
    wild: Sequence[str] = ()

    def train(self) -> SpeakerModel:
        """Train on every labelled text."""
        novels, excerpts = read_corpora(self.pdnc, self.litbank)
        texts = [*novels, *self._stories(), *short_pieces(novels), *excerpts]
        if not texts:
            raise NotEnoughDataError("Training needs the corpus's `pdnc`, `litbank` or `wild`.")
        return train(self._raw(texts), self.evaluation.seed)

    def cross_validate(
        self, gold_files: Mapping[str, str]
    ) -> tuple[list[pd.DataFrame], pd.DataFrame]:
        """Return each system's marks on each novel, and our accuracy on other gold files."""
        novels: list[LabelledNovel] = []
        excerpts: list[LabelledNovel] = []
        if self.evaluation.cross_validate_speakers:
            novels, excerpts = read_corpora(self.pdnc, self.litbank)
        if len(novels) < self.evaluation.speaker_folds:
            return [], pd.DataFrame({"work": []})
        gold = {name: read_gold(Path(file)) for name, file in gold_files.items()}
        others = [LabelledNovel(name, labels.text or "", (), ()) for name, labels in gold.items()]
        prepared = prepare_all(novels, self.reading, self.cache, self.workers, with_list=True)
        unlabelled, stories = self._raw(others), self._stories()
        examples = [*(raw for raw, _ in prepared), *self._raw(stories)]
        # Before any training: a process forked after PyTorch has started its threads can hang.
        with ProcessPoolExecutor(self.workers) as pool:
            works = pool.map(partial(by_patterns, settings=self.reading, cache=self.cache), novels)
            marks = [
                marked(novel, PUBLISHED, work, Method.PUBLISHED)
                for novel, work in zip(novels, works, strict=True)
            ]
        folds = list(
            held_out_models(
                examples,
                self._raw([*short_pieces(novels), *excerpts]),
                [other.text for other in others],
                self.evaluation.speaker_folds,
                self.evaluation.seed,
            )
        )
        for index, model in ((index, model) for unseen, model in folds for index in unseen):
            if index < len(novels):
                for system, example in zip((RAW, LISTED), prepared[index], strict=True):
                    marks.append(marked(novels[index], system, attributed(example, model)))
            else:
                story = stories[index - len(novels)]
                marks.append(marked(story, WILD, attributed(examples[index], model)))
        _, first_model = folds[0]
        accuracies = [
            {"work": one.name, **speaker_accuracy(attributed(one, first_model), gold[one.name])}
            for one in unlabelled
        ]
        return marks, pd.DataFrame(accuracies or {"work": []})

    def _stories(self) -> list[LabelledNovel]:
        return [story for folder in self.wild for story in read_wild(Path(folder))]

    def _raw(self, novels: Sequence[LabelledNovel]) -> list[LabelledBook]:
        return [raw for (raw,) in prepare_all(novels, self.reading, self.cache, self.workers)]
