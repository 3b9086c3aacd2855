"""Works to verdicts, each by the method that read it."""

from collections.abc import Iterable
from dataclasses import replace

from speakingparts.bechdel import best, published
from speakingparts.bechdel.p_pass import PassModel
from speakingparts.bechdel.rows import Rows
from speakingparts.bechdel.settings import Rules
from speakingparts.bechdel.signals import signals_of
from speakingparts.bechdel.verdict import Verdict
from speakingparts.gender.sources import GenderSources
from speakingparts.model import Kind, Method, Unreadable, Work


def score_work(work: Work, rules: Rules, model: PassModel) -> Verdict:
    """Run T1, T2 and T3 on a work whose characters have their genders."""
    if work.method is Method.PUBLISHED:
        return published.score(work)
    verdict = best.score(work, rules)
    if work.kind is not Kind.SCREENPLAY:
        return verdict
    return replace(verdict, p_pass=round(model(signals_of(work)), 3))


def score_all(
    works: Iterable[Work | Unreadable], sources: GenderSources, rules: Rules, model: PassModel
) -> Rows:
    """Assign genders to freshly read works and score them."""
    rows = Rows()
    for work in works:
        if isinstance(work, Unreadable):
            rows.add_unreadable(work)
        else:
            gendered = sources.assign(work)
            rows.add(gendered, score_work(gendered, rules, model))
    return rows
