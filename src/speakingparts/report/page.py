"""The report's pages: one for each section and each work, and for a study a front page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from speakingparts.bechdel.evidence import Evidence
from speakingparts.bechdel.results import Result, Results, Tally, score_row
from speakingparts.bechdel.rows import ScoreRow
from speakingparts.bechdel.series import series_among
from speakingparts.model import Character, Gender, Unreadable
from speakingparts.report.networks import Ring, ring_of, ring_of_series
from speakingparts.report.paper_map import paper_map
from speakingparts.report.site import HOME, Section, Site, View, views_of
from speakingparts.report.verdict_view import Headline, headline_of
from speakingparts.report.voices_pages import write_voices_pages

_MOST_CHARACTERS = 60
# With more, the front page has only one figure of each, besides the papers' own.
_FEW_SECTIONS = 2


def write_section(
    site: Site, section: Section, template: str = "section.html", **values: object
) -> list[View]:
    """Write a section's page and those below it. Return its exhibits."""
    views = list(views_of(section, site))
    listing = _write_work_pages(section, site)
    site.write(
        section.page(),
        template,
        section=section,
        views=views,
        networks={
            name: site.link(section.networks[name])
            for name in listing.rings
            if name in section.networks
        },
        listing=listing,
        voices=write_voices_pages(section, site) if section.group("voices") else None,
        **values,
    )
    return views


def write_study(
    root: Path, sections: Sequence[Section], absences: Sequence[str], record: Mapping[str, Any]
) -> None:
    """Write every section, then the front page. `record` is the run's provenance."""
    site = Site(root)
    parts = [(section, write_section(site, section)) for section in sections]
    main = [(section, views) for section, views in parts if not section.demonstration] or parts
    # A study of one's own works does not open with the papers' claims, or map their figures.
    is_of_the_papers = any(section.reproduces or section.demonstration for section, _ in main)
    site.write(
        HOME,
        "front.html",
        parts=parts,
        main=[
            (section, _front_figures(section, views, is_one_of_many=len(main) > _FEW_SECTIONS))
            for section, views in main
            if is_of_the_papers or not section.answers
        ],
        paper_map=paper_map(parts) if is_of_the_papers else {},
        absences=absences,
        record=record,
    )


def _front_figures(section: Section, views: Sequence[View], is_one_of_many: bool) -> list[View]:
    key = [view for view in views if view.is_key] if section.reproduces else []
    leading = [view for view in views if view.leads and view.image]
    return key or (leading[:1] if is_one_of_many else leading)


@dataclass(frozen=True)
class Listed:
    """A work or an episode in its table."""

    title: str
    page: str
    row: ScoreRow
    women_share: float | None
    season: int | None = None
    headline: Headline | None = None


class Listing(NamedTuple):
    """What a section's page lists. `rings` has the network of each series of several files."""

    works: list[Listed]
    episodes: list[Listed]
    works_tally: Tally
    episodes_tally: Tally
    rings: dict[str, Ring]


def _write_work_pages(section: Section, site: Site) -> Listing:
    """Write the page of each of a section's results."""
    works, episodes, works_tally, episodes_tally = [], [], Tally(), Tally()
    results = Results(section.results)
    for result in results:
        parts = []
        if isinstance(result, Result):
            parts = [episode for episode in result.episodes if episode.episode]
            works_tally += Tally.of([] if parts else [result.verdict])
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
        headline=headline_of(result.verdict),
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
        characters=_characters_shown(result, result.evidence),
        ring=ring_of(result.characters, result.evidence),
    )
    return listed


def _characters_shown(result: Result, evidence: Evidence) -> list[Character]:
    """Those who speak most, and every other named woman."""
    by_words = sorted(result.characters, key=lambda one: -evidence.words.get(one.id, 0))
    women = [one for one in by_words[_MOST_CHARACTERS:] if one.name in result.verdict.women]
    return [*by_words[:_MOST_CHARACTERS], *women]
