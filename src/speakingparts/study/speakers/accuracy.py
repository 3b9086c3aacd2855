"""The metric for speakers in novels."""

from collections import Counter
from collections.abc import Sequence

import pandas as pd
from scipy.optimize import linear_sum_assignment

from speakingparts.language.spans import Span, count_before
from speakingparts.model import Turn
from speakingparts.study.speakers.gold import Quotation


def mark(quotations: Sequence[Quotation], turns: Sequence[Turn]) -> pd.DataFrame:
    """Return `gold, explicit, ours, confidence, correct` for each labelled quotation.

    A quotation takes the speaker who covers more than half of it, and is wrong without one. Our
    speakers are paired one to one with the labelled ones for the most agreement, so spelling is
    free, but splitting or merging characters costs.
    """
    spans = [Span(turn.start or 0, turn.end or 0) for turn in turns]
    rows = pd.DataFrame(
        [(q.speaker, q.explicit, *_covering(q, spans, turns)) for q in quotations],
        columns=["gold", "explicit", "ours", "confidence"],
    )
    counts = pd.crosstab(rows["ours"], rows["gold"])
    ours, gold = linear_sum_assignment(counts.to_numpy(), maximize=True)
    paired = dict(zip(counts.index[ours], counts.columns[gold], strict=True))
    return rows.assign(correct=rows["ours"].map(paired) == rows["gold"])


def _covering(
    quotation: Quotation, spans: Sequence[Span], turns: Sequence[Turn]
) -> tuple[str | None, float | None]:
    covered: Counter[str] = Counter()
    confidence = {}
    for piece in quotation.spans:
        for index in range(
            max(count_before(spans, piece.start) - 1, 0), count_before(spans, piece.end)
        ):
            overlap = min(spans[index].end, piece.end) - max(spans[index].start, piece.start)
            if overlap > 0 and turns[index].speaker:
                covered[turns[index].speaker] += overlap
                confidence[turns[index].speaker] = turns[index].confidence
    speaker, length = max(covered.items(), key=lambda item: item[1], default=("", 0))
    is_most = 2 * length > sum(piece.end - piece.start for piece in quotation.spans)
    return (speaker, confidence[speaker]) if is_most else (None, None)
