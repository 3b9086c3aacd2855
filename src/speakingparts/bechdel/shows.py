"""Which of some episodes belong to which show, so that two shows never share a row of a table.

This asks less than pooling does. A series that is kept together in error changes no verdict.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from speakingparts.bechdel.episodes import SEASON_ALONE
from speakingparts.bechdel.exchange import listed
from speakingparts.characters.series import (
    Billing,
    are_no_chance,
    find_series,
    is_carried_by,
    is_one_series,
    show_in,
)
from speakingparts.files.folders import work_name
from speakingparts.language.words import words_of

# A folder of this name says nothing of what is in it.
_PLAIN_FOLDERS = frozenset({"episodes", "transcripts", "scripts", "texts", "txt", "data"})
_LEADS = 3


@dataclass(frozen=True)
class Instalment:
    """A file with one episode or, if it `is_a_table`, with several.

    Attributes:
        name: The work's.
        folder: What `show_folders` gives for it.
        cast: Each named speaker's share of its turns.
    """

    name: str
    folder: str
    cast: Mapping[str, float]
    is_a_table: bool = False


def show_folders(files: Sequence[Path]) -> dict[Path, str]:
    """Return the folder of each file's show, from where they all lie. Empty if there is just one.

    >>> [*show_folders([Path("tv/Ferry/Season 1/a.txt"), Path("tv/Ward/episodes/b.txt")]).values()]
    ['Ferry', 'Ward']
    """
    folders = {file: show_folder(file.absolute().parent) for file in files}
    if len(set(folders.values())) < 2:
        return {}
    root = os.path.commonpath(list(folders.values()))
    return {file: "/".join(one.relative_to(root).parts) for file, one in folders.items()}


def show_folders_by_work(files: Sequence[Path]) -> dict[str, str]:
    """The same, by the names of the works."""
    return {work_name(file): folder for file, folder in show_folders(files).items()}


def shows_among(files: Sequence[Instalment]) -> dict[str, list[int]]:
    """Return the indices of each show's files, by its name.

    Files are of one show if they are a series, or are labelled alike and have the same leads. A
    file without such a match joins a show of its label that has one of its speakers as a lead.
    The rest stay together by their labels, as an anthology's do. A table stays alone.
    """
    labels = _labels(files)
    billings = [Billing(show_in(file.name), file.cast) for file in files]

    def belong(a: int, b: int) -> bool:
        shared = files[a].cast.keys() & files[b].cast.keys()
        are_episodes = not (files[a].is_a_table or files[b].is_a_table)
        if labels[a] != labels[b]:
            return is_one_series(*(replace(billings[i], show=None) for i in (a, b)))
        is_carried = is_carried_by(shared, billings[a], billings[b])
        return is_carried and (are_episodes or are_no_chance(shared))

    shows = find_series(billings, belong)
    placed = {index for show in shows for index in show}
    hosts = [(labels[show[0]], set(_leads([files[i] for i in show])), show) for show in shows]
    loose: dict[str, list[int]] = defaultdict(list)
    for index in (index for index in range(len(files)) if index not in placed):
        file, label = files[index], labels[index]
        fitting = [show for own, leads, show in hosts if own == label and leads & file.cast.keys()]
        if file.is_a_table:
            shows.append([index])
        else:
            (fitting[0] if fitting else loose[label]).append(index)
    return _named(sorted(map(sorted, [*shows, *loose.values()])), files, labels)


def show_folder(folder: Path) -> Path:
    """Return the nearest folder whose name says more than "episodes" or "Season 2"."""
    while SEASON_ALONE.fullmatch(folder.name) or folder.name.lower() in _PLAIN_FOLDERS:
        folder = folder.parent
    return folder


def _labels(files: Sequence[Instalment]) -> list[str]:
    """Return what a user would call each file's show: its folder, and the title in its name."""
    titles = [show_in(file.name) or "" for file in files]
    titled = [(title, file) for title, file in zip(titles, files, strict=True) if title]
    numbers = {" ".join(words_of(file.name)).removeprefix(title) for title, file in titled}
    # In pilot.S01E01 and storm.S01E02, the titles are the episodes' own.
    if len({title for title, _ in titled}) == len(numbers) == len(titled):
        titles = [""] * len(files)
    return [f"{file.folder}/{title}".strip("/") for title, file in zip(titles, files, strict=True)]


def _leads(files: Sequence[Instalment]) -> list[str]:
    shares: Counter[str] = Counter()
    for file in files:
        shares.update(file.cast)
    return [name for name, _ in shares.most_common(_LEADS)]


def _named(
    shows: Sequence[list[int]], files: Sequence[Instalment], labels: Sequence[str]
) -> dict[str, list[int]]:
    """Call a table by its name, and another show by its label if that is its own, or its leads."""
    bearers = Counter(label for show in shows for label in {labels[index] for index in show})
    taken, named = {file.name for file in files}, {}
    for show in shows:
        first, label = files[show[0]], labels[show[0]]
        if first.is_a_table and len(show) == 1:
            named[first.name] = show
            continue
        is_own = label and bearers[label] == 1 and all(labels[index] == label for index in show)
        leads = [lead.title() for lead in _leads([files[index] for index in show])]
        name = label if is_own or not leads else listed(leads)
        name = name if name and name not in taken else f"The show of {first.name}"
        taken.add(name)
        named[name] = show
    return named
