"""The measures of works and of their groups for people: sentences, tables and figures."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from speakingparts.bechdel.comparison import (
    CORPUS,
    LEAST_WORKS,
    MOST_COMPARED,
    UNKNOWN,
    Comparison,
    Difference,
    GroupMeasure,
    WorkGroup,
)
from speakingparts.bechdel.measures import NOTHING, OF_WORKS, WORDS, label_of, trait_key
from speakingparts.bechdel.results import Tally
from speakingparts.bechdel.rows import frame_of
from speakingparts.config.schema import Config
from speakingparts.files.atomic import write_text
from speakingparts.report.catalogue import METHODS, exhibits
from speakingparts.report.groups import Cell, Group, GroupWriter, PlainTable
from speakingparts.report.methods import methods_paragraph
from speakingparts.report.verdict_view import counted, headline_of, in_short

if TYPE_CHECKING:
    import pandas as pd

_DIGITS = 6
# With more groups than this, the summary has a row for each, and only the main measures.
_MOST_COLUMNS = 4
_MAIN = (WORDS, "womens_share_of_speakers", "woman_leads", "pass_rate")
_VALUES_NAMED = 6


@dataclass(frozen=True)
class Measures:
    """What `compare_works` returns: three tables by the names of their files, and a paragraph."""

    measures: "pd.DataFrame"
    group_measures: "pd.DataFrame"
    differences: "pd.DataFrame"
    methods: str

    @classmethod
    def of(cls, comparison: Comparison, config: Config, method: str) -> "Measures":
        frames = {
            name: frame_of(map(tuple, t.rows), t.columns) for name, t in _tables(comparison).items()
        }
        return cls(**frames, methods=methods_paragraph(comparison, config, method))


def write_comparison(
    writer: GroupWriter, comparison: Comparison, config: Config, method: str, draws: bool = True
) -> Group:
    """Write the group `measures`. Matplotlib takes seconds to start, so figures can be left out."""
    figures = {}
    if draws:
        from speakingparts.report.comparison_figures import comparison_figures

        figures = comparison_figures(comparison)
    tables = {"summary": _summary(comparison), **_tables(comparison)}
    methods = methods_paragraph(comparison, config, method)
    write_text(writer.folder / METHODS, methods)
    group = writer.write("measures", tables, figures)
    return replace(
        group,
        tables={"summary": group.tables["summary"]},
        sentences=tuple(_findings(comparison)) if comparison.whole.units else (),
        notes=tuple(_cautions(comparison)),
        methods=methods,
        undrawn=group.undrawn
        if draws
        else {one.name: "" for one in exhibits("measures") if one.figure},
    )


def _tables(comparison: Comparison) -> dict[str, PlainTable]:
    """Return `measures`, `group_measures` and `differences`."""
    keys = list(comparison.whole.measures)
    bounded = [key + ending for key in keys for ending in ("", "_least", "_most")]
    works: list[list[Cell]] = [
        [
            *(unit.result.name, unit.result.episode, unit.result.season, corpus.name),
            *(unit.lead.name, unit.lead.gender.value),
            *(share for key in keys for share in unit.parts.get(key, NOTHING).shares()),
        ]
        for corpus in comparison.corpora
        for unit in corpus.units
    ]
    about = ["work", "episode", "season", "corpus", "lead", "lead_gender"]
    groups = (row for group in comparison.all_groups for row in group.measures.values())
    return {
        "measures": PlainTable.rounded([*about, *bounded], works, _DIGITS),
        "group_measures": PlainTable.rounded(GroupMeasure._fields, groups, _DIGITS),
        "differences": PlainTable.rounded(Difference._fields, comparison.differences, _DIGITS),
    }


def _cautions(comparison: Comparison) -> Iterator[str]:
    """Say which groups are too small, and how many comparisons were made."""
    noun = comparison.noun
    for by, groups in comparison.groups.items():
        known = [group for group in groups if group.name != UNKNOWN]
        if small := [f"{one.name} ({len(one.units)})" for one in known if not one.has_intervals]:
            more = " and others" if small[MOST_COMPARED:] else ""
            names = ", ".join(small[:MOST_COMPARED]) + more
            yield f"Too small for an interval, with fewer than {LEAST_WORKS} {noun}: {names}."
        if len(known) > MOST_COMPARED:
            yield f"Of the {len(known)} groups by {by}, the {MOST_COMPARED} largest are compared."
        if len(known) < len(groups):
            yield f"The {by} is unknown for {len(groups[-1].units):,} of the {noun}."
    if tested := comparison.tested:
        yield (
            f"{counted(len(tested), 'comparison')} made, and the intervals of "
            f"{sum(one.is_clear for one in tested):,} leave out zero. Between groups that do not "
            "differ, 1 in 20 would do so by chance."
        )


def _summary(comparison: Comparison) -> PlainTable:
    """Lay the percentages out as a paper would, with the difference where there is just one."""
    if not comparison.whole.units:
        return PlainTable(shortfall="Needs a work that can be read.")
    groups, noun = comparison.all_groups, comparison.noun.capitalize()
    titles = [comparison.title_of(group) for group in groups]
    if len(groups) > _MOST_COLUMNS:
        by_group: list[list[Cell]] = [
            [title, len(group.units), *(_cell(group.measures[key]) for key in _MAIN)]
            for title, group in zip(titles, groups, strict=True)
        ]
        return PlainTable(["Group", noun, *map(label_of, _MAIN)], by_group)
    keys = comparison.whole.measures
    rows: list[list[Cell]] = [[noun, *(str(len(group.units)) for group in groups)]]
    rows += ([label_of(key), *(_cell(g.measures.get(key)) for g in groups)] for key in keys)
    if len({(one.group_a, one.group_b) for one in comparison.differences}) == 1:
        differences = {one.measure: one for one in comparison.differences}
        titles.append("{0.group_a} less {0.group_b}".format(comparison.differences[0]))
        for row, key in zip(rows, ["", *keys], strict=True):
            row.append(_cell(differences.get(key)))
    return PlainTable(["Measure", *titles], rows)


def _cell(row: GroupMeasure | Difference | None) -> str:
    value = row.difference if isinstance(row, Difference) else row and row.value
    if row is None or value is None:
        return ""
    if isinstance(row, GroupMeasure) and row.works == 1 and row.measure in OF_WORKS:
        return "yes" if value else "no"
    ends = (
        ""
        if row.low is None or row.high is None
        else f" ({_points(row.low)} to {_points(row.high)})"
    )
    return _points(value) + ends


def _points(share: float) -> str:
    """Write a share in percentage points, with a true minus sign.

    >>> _points(0.1234), _points(-0.0001)
    ('12.3', '0.0')
    """
    return f"{100 * share:z.1f}".replace("-", "−")


def _findings(comparison: Comparison) -> Iterator[str]:
    whole = comparison.whole
    words, count = whole.measures[WORDS], len(whole.units)
    if count == 1:
        verdict = whole.units[0].result.verdict
        yield f"{headline_of(verdict).text}. {in_short(verdict)}"
    where = f"In these {count:,} {comparison.noun}, women" if count > 1 else "Women"
    bounds = f"{words.least or 0:.1%}", f"{words.most or 0:.1%}"
    yield (
        f"{where} speak {words.value or 0:.1%} of the words{_interval(words)}."
        + f" Unknown and doubtful genders could make that {bounds[0]} to {bounds[1]}."
        * (bounds[0] != bounds[1])
    )
    for by in comparison.groups:
        yield from _of_groups(comparison, by)
    speakers, leads = (whole.measures[key].value for key in _MAIN[1:3])
    if count > 1:
        yield (
            f"Women are {speakers or 0:.0%} of the speaking characters, and a woman speaks most in "
            f"{leads or 0:.0%} of the {comparison.noun}."
        )
        yield _of_passes(comparison)
    traits = {trait.by: trait for corpus in comparison.corpora for trait in corpus.traits}
    for by, trait in traits.items():
        rows = {v: whole.measures.get(trait_key("words", by, v)) for v in trait.values}
        shares = sorted(((row.value or 0, v) for v, row in rows.items() if row), reverse=True)
        named = ", ".join(f"{value} {share:.0%}" for share, value in shares[:_VALUES_NAMED])
        yield f"By {by}, as your table gives it, the shares of the words are: {named}."


def _interval(row: GroupMeasure) -> str:
    return "" if row.low is None else f" (95% interval {row.low:.1%} to {row.high:.1%})"


def _of_passes(comparison: Comparison) -> str:
    """Count each corpus apart."""
    sentences = []
    for group in comparison.groups.get(CORPUS, [comparison.whole]):
        tally = Tally.of(unit.result.verdict for unit in group.units)
        opening = "" if group is comparison.whole else f"In {group.name}, "
        passes = f"{tally.passes:,} of {tally.total:,} pass the Bechdel test."
        sentences.append(f"{opening}{passes} {tally.doubt}".rstrip())
    return " ".join(sentences)


def _of_groups(comparison: Comparison, by: str) -> Iterator[str]:
    """Set the highest share of words beside the lowest, and claim what the intervals allow."""

    def share(group: WorkGroup) -> float:
        return group.measures[WORDS].value or 0

    groups = comparison.largest(by, MOST_COMPARED)
    groups = groups if len(groups) == 2 else [group for group in groups if group.has_intervals]
    if len(groups) < 2:
        return
    lowest, *_, highest = sorted(groups, key=share)
    low, high = (
        f"{share(group):.1%} for {comparison.title_of(group)}" for group in (lowest, highest)
    )
    if len(groups) > 2:
        pairs = [one for one in comparison.tested if (one.by, one.measure) == (by, WORDS)]
        clear = sum(one.is_clear for one in pairs)
        yield (
            f"By {by}, their share runs from {low} to {high}. Of the {len(pairs)} differences "
            f"between two groups, {clear or 'none'} {'has' if clear < 2 else 'have'} a 95% "
            "interval that leaves out zero."
        )
        return
    gap = next((one for one in highest.less(lowest) if one.measure == WORDS), None)
    if gap is None:
        return
    found = f"By {by}, their share is {high} and {low}"
    if gap.low is None or gap.high is None:
        yield f"{found}, but the groups are too small to say that they differ."
        return
    doubt = "" if gap.least > 0 else ", which unknown and doubtful genders could account for"
    yield (
        f"{found}: a difference of {_points(gap.difference)} points (95% interval "
        f"{_points(gap.low)} to {_points(gap.high)})"
        f"{doubt if gap.is_clear else ', which chance could account for'}."
    )
