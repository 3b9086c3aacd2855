"""The measures of groups of works, and the differences between groups, with 95% intervals.

A series counts as its episodes. They, or whole works, are what is resampled.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from speakingparts.bechdel.measures import NOTHING, OF_WORKS, Measured, Part, measure
from speakingparts.bechdel.results import Result, Results
from speakingparts.bechdel.seasons import EPISODE, EpisodeKey, keys_of_episode, keys_of_row
from speakingparts.bechdel.series import series_among
from speakingparts.bechdel.shows import show_folder
from speakingparts.characters.traits import GENDER, Grouping, in_natural_order, read_traits
from speakingparts.errors import InputError, SpeakingPartsError
from speakingparts.files.folders import work_name
from speakingparts.files.keys import IMDB_ID, WORK
from speakingparts.files.tables import Column, Row, has_columns, read_rows, whole_number
from speakingparts.intervals import ratio_intervals, wilson

ALL, CORPUS, UNKNOWN = "all", "corpus", "unknown"
_DECADE, _SEASON = "decade", "season"
# With fewer works, resampling them says little about works that were not read.
LEAST_WORKS = 5
RESAMPLES = 4000
# Pairs grow with the square of the groups, and a column of titles has a group for each work.
MOST_COMPARED = 30
_TOO_FEW = f"Too few works for an interval, which needs {LEAST_WORKS}."


@dataclass(frozen=True)
class Design:
    """What a user wants compared.

    Attributes:
        cells: For each column, the groups into which it puts works and episodes.
        traits: Of characters, which each get their shares of speech.
        table: Where the columns come from.
    """

    cells: Mapping[str, Mapping[EpisodeKey, Sequence[str]]] = field(default_factory=dict)
    traits: Sequence[Grouping] = ()
    table: Path | None = None

    @classmethod
    def read(
        cls, by: Sequence[str], table: Path | str | None, characters: Path | str | None
    ) -> "Design":
        """Read a table about works and one about characters. `by` may name columns of either.

        A cell may list several groups. `decade` comes from `year`, and `season` needs no table.
        A column that the tables lack leaves every work's group unknown.
        """
        path, traits = Path(table) if table else None, read_traits(characters, asked_for=by)
        given = {CORPUS, GENDER, *(trait.by.casefold() for trait in traits)}
        names = [name for name in by if name.casefold() not in given or _has(path, name)]
        cells: dict[str, dict[EpisodeKey, list[str]]] = {name: {} for name in names}
        wanted = [WORK, IMDB_ID, EPISODE, *(_column(name, required=False) for name in names)]
        for row in read_rows(path, wanted) if path and names else ():
            is_about_one = row["work"] or row["imdb_id"] or row["episode"]
            for key in keys_of_row(row) if is_about_one else ():
                for name, groups in cells.items():
                    groups.setdefault(key, []).extend(_groups_in(row, name))
        return cls(cells, traits, path)

    def checked(self, files: Sequence[Path]) -> "Design":
        """Refuse a column that no table has, and a table that is about other works."""
        for name in (name for name in self.cells if name != _SEASON):
            if self.table is None:
                raise SpeakingPartsError(
                    f"Groups by {name} need a table with that column: one about the works, as "
                    "--metadata, or one about their characters, as --characters."
                )
            read_rows(self.table, [_column(name)])
            named = {work for work, _ in self.cells[name]}
            if "" not in named and named.isdisjoint(map(work_name, files)):
                remedy = "Put each file's stem under `work`"
                raise InputError(self.table, "No row is about these works", remedy)
        return self

    def groups_of(self, result: Result, by: str) -> list[str]:
        if by == _SEASON and result.season is not None:
            return [str(result.season)]
        cells, keys = self.cells[by], keys_of_episode(result.name, result.episode)
        return list(dict.fromkeys(next((cells[k] for k in keys if cells.get(k)), [UNKNOWN])))

    def compare(self, results: Results, folders: Mapping[str, str] | None = None) -> "Comparison":
        """Make a corpus of each show, and of the other works in each of their `folders`."""
        shows = {w.name: show.name for show in series_among(results.scored) for w in show.works}
        own = defaultdict(list)
        for result in results:
            own[shows.get(result.name) or (folders or {}).get(result.name, "")].append(result)
        corpora = [ScoredCorpus(name, Results(found), self.traits) for name, found in own.items()]
        return Comparison(corpora, self)


def _has(table: Path | None, name: str) -> bool:
    return table is not None and has_columns(table, [_column(name)])


def _column(name: str, required: bool = True) -> Column:
    return Column(name, ("year",) if name == _DECADE else (), required)


def _groups_in(row: Row, column: str) -> list[str]:
    if column == _DECADE:
        year = row.parse(column, lambda cell: whole_number(cell.removesuffix("s")), "a year")
        return [] if year is None else [f"{year // 10 * 10}s"]
    return [part.strip() for part in re.split("[|;]", row[column]) if part.strip()]


def folders_of(paths: Iterable[Path | str], files: Iterable[Path]) -> dict[str, str]:
    """Call each work's corpus by the folder that was given for it, or else by its own."""
    given = [Path(path) for path in paths if Path(path).is_dir()]
    titles = {folder: show_folder(folder.resolve()).name for folder in given}
    bearers = Counter(titles.values())
    names = {}
    for file in files:
        folder = next((one for one in given if file.is_relative_to(one)), None)
        title = titles[folder] if folder else show_folder(file.absolute().parent).name
        names[work_name(file)] = str(folder) if folder and bearers[title] > 1 else title
    return names


@dataclass(frozen=True)
class ScoredCorpus:
    """The results of a corpus, with the traits that its user gives to its characters."""

    name: str
    results: Results
    traits: Sequence[Grouping] = ()

    @cached_property
    def units(self) -> list[Measured]:
        """Its works, or their episodes, in an order that does not depend on how they were given."""
        works = sorted(self.results.scored, key=lambda work: work.name)
        return [measure(one, self.traits) for work in works for one in work.episodes or [work]]


class GroupMeasure(NamedTuple):
    """A row of `group_measures.csv`.

    `low` and `high` are the 95% interval. `least` and `most` are the value if all that is unknown
    or doubtful went one way.
    """

    by: str
    group: str
    works: int
    measure: str
    value: float | None
    low: float | None
    high: float | None
    least: float | None
    most: float | None
    note: str


class Difference(NamedTuple):
    """A row of `differences.csv`: `group_a` less `group_b`."""

    by: str
    group_a: str
    group_b: str
    measure: str
    difference: float
    low: float | None
    high: float | None
    least: float
    most: float
    note: str

    @property
    def is_clear(self) -> bool:
        """Whether its interval leaves out zero."""
        return self.low is not None and self.high is not None and not self.low <= 0 <= self.high


@dataclass(frozen=True)
class WorkGroup:
    """The works or episodes that have one value of a column."""

    by: str
    name: str
    units: Sequence[Measured]

    @property
    def has_intervals(self) -> bool:
        return len(self.units) >= LEAST_WORKS

    @cached_property
    def measures(self) -> dict[str, GroupMeasure]:
        """By key. A yes or no has Wilson's interval, which stays wide when all works agree."""
        keys = dict.fromkeys(key for unit in self.units for key in unit.parts)
        parts = {key: [unit.parts.get(key, NOTHING) for unit in self.units] for key in keys}
        enough = [key for key in keys if sum(p.whole > 0 for p in parts[key]) >= LEAST_WORKS]
        ratios = {key: [p[:2] for p in parts[key]] for key in enough if key not in OF_WORKS}
        ends = dict(zip(ratios, ratio_intervals([*ratios.values()], RESAMPLES), strict=True))
        rows = {}
        for key, own in parts.items():
            total = Part(*map(sum, zip(*own, strict=True)))
            low, high = ends.get(key, (None, None))
            if key in OF_WORKS and key in enough:
                low, high = wilson(int(total.part), int(total.whole)).values()
            value, least, most = total.shares()
            note = "" if key in enough else _TOO_FEW if total.whole else "No work has it."
            rows[key] = GroupMeasure(
                self.by, self.name, len(own), key, value, low, high, least, most, note
            )
        return rows

    def less(self, other: "WorkGroup") -> Iterator[Difference]:
        """Yield the differences. Their intervals combine the groups' own, by Newcombe's method."""
        shared = len(set(map(id, self.units)) & set(map(id, other.units)))
        overlap = (
            f"With {shared} in both groups, the interval is on the wide side." if shared else ""
        )
        for key, a in self.measures.items():
            b = other.measures.get(key)
            if b is None or a.value is None or b.value is None:
                continue
            difference, low, high = a.value - b.value, None, None
            if not (a.low is None or a.high is None or b.low is None or b.high is None):
                low = difference - math.hypot(a.value - a.low, b.high - b.value)
                high = difference + math.hypot(a.high - a.value, b.value - b.low)
            least, most = (a.least or 0) - (b.most or 0), (a.most or 0) - (b.least or 0)
            note = a.note or b.note or overlap
            yield Difference(
                self.by, self.name, other.name, key, difference, low, high, least, most, note
            )


@dataclass(frozen=True)
class Comparison:
    """Some corpora as a whole, beside each other, and by the groups of some columns."""

    corpora: Sequence[ScoredCorpus]
    design: Design = field(default_factory=Design)

    @cached_property
    def whole(self) -> WorkGroup:
        corpora = sorted(self.corpora, key=lambda corpus: corpus.name)
        return WorkGroup(ALL, ALL, [unit for corpus in corpora for unit in corpus.units])

    @cached_property
    def results(self) -> Results:
        return Results(result for corpus in self.corpora for result in corpus.results)

    @cached_property
    def noun(self) -> str:
        """What its units are."""
        episodes = len(self.results.episodes)
        if episodes in (0, len(self.whole.units)):
            return "episodes" if episodes else "works"
        return "works and episodes"

    @cached_property
    def has_corpora(self) -> bool:
        """Whether there are several to compare. Files that each stand alone are none."""
        sizes = [len(corpus.units) for corpus in self.corpora if corpus.units]
        return len(sizes) > 1 and max(sizes) > 1

    @cached_property
    def groups(self) -> dict[str, list[WorkGroup]]:
        """The groups of each column, in order. Each corpus has seasons of its own."""
        corpora = [corpus for corpus in self.corpora if corpus.units]
        members: dict[str, dict[str, list[Measured]]] = defaultdict(lambda: defaultdict(list))
        for corpus in sorted(corpora, key=lambda corpus: corpus.name):
            if self.has_corpora and CORPUS not in self.design.cells:
                members[CORPUS][corpus.name] += corpus.units
            for by in self.design.cells:
                for unit in corpus.units:
                    for name in self.design.groups_of(unit.result, by):
                        is_of_one = by == _SEASON and self.has_corpora and name != UNKNOWN
                        members[by][f"{corpus.name} {name}" if is_of_one else name].append(unit)
        return {
            by: [WorkGroup(by, name, groups[name]) for name in sorted(groups, key=_in_order)]
            for by, groups in members.items()
        }

    @property
    def all_groups(self) -> list[WorkGroup]:
        return [self.whole, *(group for groups in self.groups.values() for group in groups)]

    def title_of(self, group: WorkGroup) -> str:
        """Name a group for a table or a figure. A bare 3 or "yes" needs its column."""
        if group is self.whole:
            return f"All {self.noun}"
        is_bare = len(group.name) <= 3 or group.name.isdecimal() or group.name == UNKNOWN
        return (
            f"{group.by.capitalize()} {group.name}"
            if is_bare and group.by != CORPUS
            else group.name
        )

    def largest(self, by: str, count: int) -> list[WorkGroup]:
        """Return so many of a column's groups, in their order, without the works that have none."""
        known = [group for group in self.groups[by] if group.name != UNKNOWN]
        names = {one.name for one in sorted(known, key=lambda one: -len(one.units))[:count]}
        return [group for group in known if group.name in names]

    @cached_property
    def differences(self) -> list[Difference]:
        pairs = (p for by in self.groups for p in combinations(self.largest(by, MOST_COMPARED), 2))
        return [difference for a, b in pairs for difference in a.less(b)]

    @cached_property
    def tested(self) -> list[Difference]:
        """The differences that have an interval."""
        return [one for one in self.differences if one.low is not None]


def _in_order(name: str) -> tuple[bool, list[str | int]]:
    return name == UNKNOWN, in_natural_order(name)
