"""The lines that every judge is asked about."""

import hashlib
from collections.abc import Sequence
from itertools import combinations

import pandas as pd

from speakingparts.config.judges import JudgeSettings

_COLUMNS = ["id", "speaker_a", "speaker_b", "text", "speaker", "row"]


def draw_quiz(
    lines: pd.DataFrame, pairs: Sequence[Sequence[str]], settings: JudgeSettings
) -> pd.DataFrame:
    """Draw as many lines by one speaker as by the other, for these pairs or else for all.

    Lines are drawn and shuffled by a hash, not by position, so that a corpus which gains an
    episode keeps nearly all of its quiz, and with it the judges' answers. An `id` comes from the
    pair and the text alone, so it gives nothing away.
    """
    by_fold = {name.casefold(): name for name in lines["speaker"].cat.categories}
    named = [[by_fold.get(name.casefold(), "") for name in pair] for pair in pairs]
    sources = lines[["work", "episode", "speaker", "text"]].to_numpy()
    lots = [_hash(settings.seed, *source) for source in sources]
    drawn = lines.assign(row=lines.index, lot=lots).sort_values("lot", kind="stable")
    known_pairs = [pair for pair in named if all(pair)]
    quizzes = []
    for first, second in known_pairs or combinations(by_fold.values(), 2):
        theirs = drawn[drawn["speaker"].isin((first, second))].drop_duplicates("text")
        fewest = theirs["speaker"].value_counts()[[first, second]].min()
        quiz = theirs.groupby("speaker").head(min(fewest, settings.lines_per_speaker))
        ids = ["q" + _hash(*sorted((first, second)), text)[:11] for text in quiz["text"]]
        quizzes.append(quiz.assign(id=ids, speaker_a=first, speaker_b=second).sort_values("id"))
    return pd.concat(quizzes, ignore_index=True)[_COLUMNS].astype({"speaker": str})


def _hash(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()
