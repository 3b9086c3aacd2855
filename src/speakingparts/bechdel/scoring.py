"""Works to verdicts, each by the method that read it."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace

from speakingparts.bechdel import conversation_rules
from speakingparts.bechdel import adjacent_cues
from speakingparts.bechdel.episodes import episodes_of, season_of
from speakingparts.bechdel.evidence import evidence_of
from speakingparts.bechdel.p_pass import PassModel
from speakingparts.bechdel.rows import EpisodeRow, EvidenceRow, Rows
from speakingparts.bechdel.settings import Rules
from speakingparts.bechdel.signals import signals_of
from speakingparts.bechdel.speech import speech_by_gender, speech_by_speaker
from speakingparts.bechdel.verdict import Verdict
from speakingparts.characters.mentions import OTHER, TalkOf
from speakingparts.characters.sources import GenderSources
from speakingparts.model import Gender, Kind, Method, Unreadable, Work


def score_work(work: Work, rules: Rules, model: PassModel) -> Verdict:
    """Run T1, T2 and T3 on a work whose characters have their genders."""
    if work.method is Method.PUBLISHED:
        return adjacent_cues.score(work)
    verdict = conversation_rules.score(work, rules)
    if work.kind is not Kind.SCREENPLAY:
        return verdict
    return replace(verdict, p_pass=round(model(signals_of(work)), 3))


def score_all(
    works: Iterable[Work | Unreadable],
    sources: GenderSources,
    rules: Rules,
    model: PassModel,
    in_detail: bool = True,
) -> Rows:
    """Assign genders to freshly read works and score them.

    `in_detail` adds the shares of speech and what the works' pages show.
    """
    rows = Rows()
    for read in works:
        if isinstance(read, Unreadable):
            rows.add_unreadable(read)
            continue
        work = sources.assign(read)
        talk = {gender: TalkOf(gender, work.characters) for gender in OTHER}
        verdict = score_work(work, rules, model)
        mirrored = _mirrored(work, rules, talk)
        rows.add(work, verdict, mirrored)
        if in_detail:
            speakers = speech_by_speaker(work, talk)
            rows.speakers += speakers
            rows.genders += speech_by_gender(speakers)
            evidence = json.dumps(evidence_of(work, verdict, speakers))
            rows.evidence.append(EvidenceRow(work.name, "", evidence))
        if work.kind is Kind.TRANSCRIPT:
            _add_episodes(rows, work, rules, talk, in_detail)
    return rows


def _mirrored(work: Work, rules: Rules, talk: Mapping[Gender, TalkOf]) -> int | None:
    is_best = work.method is Method.BEST
    return conversation_rules.mirrored_score(work, rules, talk[Gender.FEMALE]) if is_best else None


def _add_episodes(
    rows: Rows, series: Work, rules: Rules, talk: Mapping[Gender, TalkOf], in_detail: bool
) -> None:
    """A man who is absent from an episode can still be talked of, so `talk` is the series'."""
    for label, episode in episodes_of(series).items():
        is_best = series.method is Method.BEST
        verdict = (
            conversation_rules.score(episode, rules, talk[Gender.MALE]) if is_best else adjacent_cues.score(episode)
        )
        place = (series.name, season_of(label or series.name), label)
        outcome = (verdict.score, _mirrored(episode, rules, talk), verdict.reason)
        rows.episodes.append(EpisodeRow(*place, *outcome))
        if label and in_detail:
            evidence = evidence_of(episode, verdict, speech_by_speaker(episode, talk))
            rows.evidence.append(EvidenceRow(series.name, label, json.dumps(evidence)))
