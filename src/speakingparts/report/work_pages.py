"""The table of works, and a page for each work and each episode."""

from dataclasses import dataclass
from typing import NamedTuple

from speakingparts.bechdel.evidence import Evidence
from speakingparts.bechdel.results import Result, Results, score_row
from speakingparts.bechdel.rows import ScoreRow
from speakingparts.bechdel.series import series_among
from speakingparts.bechdel.tally import Tally
from speakingparts.model import Character, Gender, Unreadable
from speakingparts.report.ring import Ring, ring_of, ring_of_series
from speakingparts.report.site import Section, Site
from speakingparts.report.verdict_view import at_stake, conditions

_MOST_CHARACTERS = 60


@dataclass(frozen=True)
class Listed:
    """A work or an episode in its table."""

    title: str
    page: str
    row: ScoreRow
    women_share: float | None
    season: int | None = None


class Listing(NamedTuple):
    """What a section's page lists. `rings` has the network of each series of several files."""

    works: list[Listed]
    episodes: list[Listed]
    works_tally: Tally
    episodes_tally: Tally
    rings: dict[str, Ring]


def write_work_pages(section: Section, site: Site) -> Listing:
    """Write the page of each of a section's results."""
    works, episodes, works_tally, episodes_tally = [], [], Tally(), Tally()
    results = Results(section.results)
    for result in results:
        parts = []
        if isinstance(result, Result):
            parts = [episode for episode in result.episodes if episode.episode]
            works_tally += Tally.of([result.verdict])
            episodes_tally += Tally.of(episode.verdict for episode in parts)
        works.append(_write_page(result, section, site, episodes=len(parts)))
        episodes += [_write_page(episode, section, site) for episode in parts]
    joined = (series for series in series_among(results.scored) if len(series.works) > 1)
    rings = {series.name: ring_of_series(series) for series in joined}
    return Listing(works, episodes, works_tally, episodes_tally, rings)


def _write_page(
    result: Result | Unreadable, section: Section, site: Site, episodes: int = 0
) -> Listed:
    title, row = section.titles.get(result.name) or result.name, score_row(result)
    if isinstance(result, Unreadable):
        listed = Listed(title, section.page("work", result.name), row, women_share=None)
        site.write(listed.page, "work.html", section=section, work=listed, result=None)
        return listed
    assert result.evidence is not None, "Pages need results in detail."
    listed = Listed(
        title=f"{title}: {result.episode}" if result.episode else title,
        page=section.page("work", result.name, result.episode),
        row=row,
        women_share=sum(s.share_of_words for s in result.shares if s.gender is Gender.FEMALE),
        season=result.episodes[0].season if len(result.episodes) == 1 else result.season,
    )
    network = None if result.episode else section.networks.get(result.name)
    site.write(
        listed.page,
        "work.html",
        section=section,
        work=listed,
        result=result,
        episodes=episodes,
        network=site.link(network) if network else None,
        conditions=conditions(result.verdict),
        at_stake=at_stake(result.verdict, result.verdict.could_turn),
        characters=_characters_shown(result, result.evidence),
        ring=ring_of(result.characters, result.evidence),
    )
    return listed


def _characters_shown(result: Result, evidence: Evidence) -> list[Character]:
    """Those who speak most, and every other named woman."""
    by_words = sorted(result.characters, key=lambda one: -evidence.words.get(one.id, 0))
    women = [one for one in by_words[_MOST_CHARACTERS:] if one.name in result.verdict.women]
    return [*by_words[:_MOST_CHARACTERS], *women]
