"""Works to verdicts, each by the method that read it."""

from collections.abc import Iterable

from speakingparts.bechdel import published
from speakingparts.bechdel.rows import Rows
from speakingparts.bechdel.verdict import Verdict
from speakingparts.gender.sources import GenderSources
from speakingparts.model import Unreadable, Work


def score_work(work: Work) -> Verdict:
    """Run T1, T2 and T3 on a work whose characters have their genders."""
    return published.score(work)


def score_all(works: Iterable[Work | Unreadable], sources: GenderSources) -> Rows:
    """Assign genders to freshly read works and score them."""
    rows = Rows()
    for work in works:
        if isinstance(work, Unreadable):
            rows.add_unreadable(work)
        else:
            gendered = sources.assign(work)
            rows.add(gendered, score_work(gendered))
    return rows
