"""The two jobs on labelled speakers: cross-validation, and training on everything."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd

from speakingparts.attribution.network.model import SpeakerModel
from speakingparts.attribution.settings import NovelSettings
from speakingparts.config.evaluation import EvaluationSettings
from speakingparts.errors import NotEnoughDataError
from speakingparts.model import Method
from speakingparts.study.novels.accuracy import speaker_accuracy
from speakingparts.study.novels.gold import read_gold
from speakingparts.study.speakers import tables
from speakingparts.study.speakers.corpora import prepare_all, read_corpora
from speakingparts.study.speakers.gold import LabelledNovel
from speakingparts.study.speakers.training import LabelledBook, train


@dataclass(frozen=True)
class SpeakerStudy:
    """The labelled corpora, and how to read and split them."""

    pdnc: Sequence[str]
    litbank: Sequence[str]
    reading: NovelSettings
    evaluation: EvaluationSettings
    cache: Path | None = None
    workers: int = 1

    def train(self) -> SpeakerModel:
        """Train on every labelled text."""
        novels, excerpts = read_corpora(self.pdnc, self.litbank)
        if not novels and not excerpts:
            raise NotEnoughDataError("Training needs the corpus's `pdnc` or `litbank` folder.")
        return train(self._raw([*novels, *excerpts]), self.evaluation.seed)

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
        unlabelled = self._raw(others)
        # Before any training: a process forked after PyTorch has started its threads can hang.
        with ProcessPoolExecutor(self.workers) as pool:
            works = pool.map(
                partial(tables.by_patterns, settings=self.reading, cache=self.cache), novels
            )
            marks = [
                tables.marked(novel, tables.PUBLISHED, work, Method.PUBLISHED)
                for novel, work in zip(novels, works, strict=True)
            ]
        folds = list(
            tables.held_out_models(
                [raw for raw, _ in prepared],
                self._raw(excerpts),
                [other.text for other in others],
                self.evaluation.speaker_folds,
                self.evaluation.seed,
            )
        )
        marks += [
            tables.marked(novels[i], system, tables.attributed(example, model))
            for unseen, model in folds
            for i in unseen
            for system, example in zip((tables.RAW, tables.LISTED), prepared[i], strict=True)
        ]
        _, first_model = folds[0]
        accuracies = [
            {
                "work": one.name,
                **speaker_accuracy(tables.attributed(one, first_model), gold[one.name]),
            }
            for one in unlabelled
        ]
        return marks, pd.DataFrame(accuracies or {"work": []})

    def _raw(self, novels: Sequence[LabelledNovel]) -> list[LabelledBook]:
        return [raw for (raw,) in prepare_all(novels, self.reading, self.cache, self.workers)]
