"""What a user's folder holds, and the config that `speakingparts init` writes for it."""

import json
import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from speakingparts.batch import map_files
from speakingparts.bechdel.episodes import names_a_season, seasons_by_folder
from speakingparts.bechdel.seasons import EPISODE, SEASON, Seasons, read_seasons
from speakingparts.bechdel.shows import Instalment, show_folder, show_folders, shows_among
from speakingparts.characters.corrections import CHARACTER, read_corrections
from speakingparts.characters.series import cast_of
from speakingparts.errors import InputError
from speakingparts.files.folders import files_in, read_or_report, suffix_of, work_name
from speakingparts.files.formats import ALL_SUFFIXES, TABLE_SUFFIXES
from speakingparts.files.keys import IMDB_ID, WORK, work_keys
from speakingparts.files.speech_tables import SPEAKER, TEXT
from speakingparts.files.tables import Column, has_columns, read_rows
from speakingparts.machine import available_cores
from speakingparts.model import Kind, Work
from speakingparts.pipeline import Pipeline

# With fewer screenplays than this for each, the transcripts in a folder are a corpus of their own.
_SCRIPTS_TO_A_STRAY = 10
_TRAITS = [Column("gender", ("sex",)), Column("aliases", ("alias",)), Column("named")]
_HEAD = """\
# Your study. In this folder, `speakingparts run` writes results/report/index.html.
# What is not set here has its default. `speakingparts init --papers DIR` writes every setting.
"""
_RULES = """
# The rules of the Bechdel test that people dispute:
# rules:
#   named_only: false  # lets a NURSE or a MOM count
"""
_WITHOUT_WORKS = """
# Without `corpora`, a run covers the bundled sample, and whichever of the papers' corpora
# `speakingparts run fetch` has put under data_dir.
data_dir: data

# To study your own works in their place, put them under data_dir and list them:
# name_tables: []
# corpora:
#   - name: my-show
#     kind: transcript  # or screenplay, play, novel
#     path: my-show  # a file, or a folder of them
#     voices_by: [gender]  # women's voices against men's
"""


@dataclass(frozen=True)
class FoundCorpus:
    """One show, or all the works of one kind that are of no show.

    Attributes:
        kind: What its works were read as.
        show: The name of its show, if it is one.
        path: Its one file, or the innermost folder that has all its works.
        files: Its works.
        shares_folder: Whether works of other corpora lie under `path` too.
        metadata: A table about its works.
        characters: A table about its characters.
    """

    kind: str
    show: str
    path: Path
    files: Sequence[Path]
    shares_folder: bool
    metadata: Path | None
    characters: Path | None


class _Look(NamedTuple):
    """What a file is. One that cannot be read has no `kind`."""

    kind: str = ""
    cast: Mapping[str, float] = {}
    is_a_table: bool = False


def survey(path: Path) -> list[FoundCorpus]:
    """Read a file or all in a folder, and look at the tables beside it."""
    if not path.exists():
        raise InputError(path, "There is no such file or folder", "Check the path")
    pipeline = Pipeline(clues="no_further_clues")
    found = files_in(path, ALL_SUFFIXES) if path.is_dir() else [path]
    books = pipeline.registry.books_in(path) if path.is_dir() else {}
    found = [*books, *sorted(set(found).difference(*books.values()))]
    tables = [file for file in found if _is_a_table_without_dialogue(file)]
    files = [file for file in found if file not in tables]
    look = partial(_look_at, pipeline=pipeline)
    looks = map_files(look, files, "Reading", _lost, available_cores())
    groups = _with_unreadable(dict(_grouped(dict(zip(files, looks, strict=True)))), files)
    return [
        _corpus(kind, show, sorted(own), set(files) - set(own), tables, path)
        for (kind, show), own in groups.items()
    ]


def seasons_table_near(folders: Sequence[Path], files: Sequence[Path]) -> Path | None:
    """Return a table in or beside these folders that gives the seasons of these works."""
    tables = [t for one in folders for t in (*files_in(one, TABLE_SUFFIXES), *_tables_beside(one))]
    return _table_about(files, [t for t in tables if t not in files and _has_seasons(t)])


def _look_at(file: Path, pipeline: Pipeline) -> _Look:
    work = read_or_report(file, pipeline.parse)
    if not isinstance(work, Work):
        return _Look()
    return _Look(str(work.kind), cast_of(work), len({turn.episode for turn in work.turns}) > 1)


def _lost(file: Path, reason: str) -> _Look:
    return _Look()


def _grouped(looks: Mapping[Path, _Look]) -> Iterator[tuple[tuple[str, str], list[Path]]]:
    """Yield the files of each corpus, after its kind and its show."""
    by_kind = defaultdict(list)
    for file, look in looks.items():
        if look.kind:
            by_kind[look.kind].append(file)
    # The transcripts of a few films, in a folder of scripts, are of that corpus.
    scripts = Counter(file.parent for file in by_kind.get(Kind.SCREENPLAY, ()))
    others = Counter(file.parent for file in by_kind.get(Kind.TRANSCRIPT, ()))
    for file in list(by_kind.get(Kind.TRANSCRIPT, ())):
        is_of_a_series = looks[file].is_a_table or names_a_season(work_name(file))
        if not is_of_a_series and scripts[file.parent] >= _SCRIPTS_TO_A_STRAY * others[file.parent]:
            by_kind[Kind.TRANSCRIPT].remove(file)
            by_kind[Kind.SCREENPLAY].append(file)
    for kind, files in by_kind.items():
        seasons = seasons_by_folder(files)
        is_episode = {f: names_a_season(work_name(f)) or work_name(f) in seasons for f in files}
        episodes = [file for file in files if kind == Kind.TRANSCRIPT or is_episode[file]]
        folders = show_folders(episodes)
        instalments = [
            Instalment(work_name(file), folders.get(file, ""), *looks[file][1:])
            for file in episodes
        ]
        for show, indices in shows_among(instalments).items():
            yield (kind, show), [episodes[index] for index in indices]
        if rest := [file for file in files if file not in episodes]:
            yield (kind, ""), rest


def _with_unreadable(
    groups: dict[tuple[str, str], list[Path]], files: Sequence[Path]
) -> dict[tuple[str, str], list[Path]]:
    """Put each file that was not read with most of its neighbours, so that a run reports it."""
    group_of = {file: key for key, own in groups.items() for file in own}
    for file in (file for file in files if file not in group_of):
        for folder in file.parents:
            near = Counter(key for other, key in group_of.items() if other.is_relative_to(folder))
            if near:
                groups[near.most_common(1)[0][0]].append(file)
                break
    return groups


def _corpus(
    kind: str, show: str, files: list[Path], others: set[Path], tables: Sequence[Path], given: Path
) -> FoundCorpus:
    path = Path(os.path.commonpath(files)) if files[1:] else files[0]
    metadata = _table_about(files, [*tables, *_tables_beside(given)])
    # A table that lies with another corpus alone is about that one's characters.
    lists = [table for table in tables if _lists_characters(table)]
    own = [t for t in lists if not others or any(f.is_relative_to(t.parent) for f in files)]
    characters = max(own, key=lambda table: len(table.parts), default=None)
    # A table outside is taken only along with one that names these very works.
    if characters is None and metadata and metadata not in tables:
        characters = next(filter(_lists_characters, _tables_beside(given)), None)
    shares_folder = any(other.is_relative_to(path) for other in others)
    return FoundCorpus(kind, show, path, files, shares_folder, metadata, characters)


def _tables_beside(path: Path) -> list[Path]:
    """Return the tables in the folder that holds a file or a folder."""
    neighbours = sorted(path.resolve().parent.glob("[!.~]*"))
    return [file for file in neighbours if suffix_of(file) in TABLE_SUFFIXES and file.is_file()]


def _table_about(files: Sequence[Path], tables: Iterable[Path]) -> Path | None:
    """Return the first table that has a row for some of these works, or that with their seasons."""
    names = set(map(work_name, files))
    about = [table for table in tables if table not in files and _names_any(table, names)]
    return next(filter(_has_seasons, about), None) or next(iter(about), None)


def _has_seasons(table: Path) -> bool:
    return has_columns(table, [Column(SEASON.name, SEASON.synonyms)])


def _is_a_table_without_dialogue(file: Path) -> bool:
    return suffix_of(file) in TABLE_SUFFIXES and not has_columns(file, [SPEAKER, TEXT])


def _names_any(table: Path, works: set[str]) -> bool:
    if has_columns(table, [SPEAKER, TEXT]) or _lists_characters(table):
        return False
    try:
        rows = read_rows(table, [WORK, IMDB_ID, EPISODE])
        keys = (work_keys(r) if r["work"] or r["imdb_id"] else [r["episode"]] for r in rows)
        return any(works.intersection(names) for names in keys)
    except InputError:  # nobody asked for this table, so its faults are not ours to report
        return False


def _lists_characters(table: Path) -> bool:
    if not any(has_columns(table, [CHARACTER, trait]) for trait in _TRAITS):
        return False
    try:
        return bool(read_corrections(table))
    except InputError:
        return False


def config_without_works() -> str:
    """Return a config that leaves the shipped corpora in force."""
    return _HEAD + _WITHOUT_WORKS + _RULES


def config_for(corpora: Sequence[FoundCorpus], study: Path, voices: bool = True) -> str:
    """Return a config for some corpora. What is inside the study is given relative to it."""
    lines = [
        _HEAD,
        "data_dir: .  # where the paths below start",
        "name_tables: []  # counts of first names by sex, to add to the built-in US counts",
        "",
        "corpora:",
    ]
    names: Counter[str] = Counter()
    for found in corpora:
        name = _name(title_of(found))
        names[name] += 1
        name += f"--{names[name]}" if names[name] > 1 else ""
        lines.append(f"  - name: {_quoted(name)}  # its folder in results/")
        lines += (f"    {line}" for line in _entry(found, study))
        lines.append(
            f"    {'# ' if voices else ''}voices: false  # compare none, and embed nothing"
        )
    return "\n".join(lines) + "\n" + _RULES


def title_of(found: FoundCorpus) -> str:
    """Call a corpus by its file or its folder or, if it shares that, by its show or its kind."""
    if found.shares_folder:
        return found.show or f"{found.kind.capitalize()}s"
    path = found.path.resolve()
    return work_name(path) if path.is_file() else show_folder(path).name or path.name


def _entry(found: FoundCorpus, study: Path) -> Iterator[str]:
    def key(name: str, file: Path | None, example: str, meaning: str) -> str:
        if file is None:
            return f"# {name}: {example}  # {meaning}"
        return f"{name}: {_quoted(_from(study, file))}  # {meaning}"

    yield f"title: {_quoted(title_of(found))}"
    yield f"kind: {found.kind}  # transcript, screenplay, play or novel"
    yield key("path", found.path, "", "a file, or a folder of them")
    if found.shares_folder:
        yield "files:  # which of that folder's files are of this corpus"
        yield from (
            f"  - {_quoted(file.relative_to(found.path).as_posix())}" for file in found.files
        )
    traits = "character, and any of gender, aliases and columns of your own"
    yield key("characters", found.characters, "characters.csv", traits)
    if found.kind == Kind.TRANSCRIPT:
        yield key("metadata", found.metadata, "episodes.csv", "work (a file's stem), season, title")
        yield "# group_by: [season]  # compare episodes by season, or by columns of that table"
        yield "voices_by: [gender]  # voices of groups: gender, or any column of `characters`"
        yield "# speakers: [Ann, Bo]  # whose voices to compare; by default the leads"
        return
    table = "films" if found.kind == Kind.SCREENPLAY else "metadata"
    yield key(table, found.metadata, "works.csv", "work (a file's stem), title, and any others")
    listed = read_seasons(found.metadata) if found.metadata else {}
    if Seasons.of(found.files, listed).of_scripts:
        yield "series: true  # the works are its episodes"
    has_years = found.metadata and has_columns(found.metadata, [Column("year")])
    yield f"{'' if has_years else '# '}group_by: [decade]  # compare works by columns of that table"
    yield "# voices_by: [gender]  # voices of groups: gender, or any column of `characters`"
    yield f"# voices_of: [{_quoted(work_name(found.files[0]))}]  # its characters' voices"


def _name(title: str) -> str:
    """Return a name that is fit for a folder and a wildcard.

    >>> _name("Café: Season 2"), _name("東京")
    ('cafe-season-2', 'corpus')
    """
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain.lower())) or "corpus"


def _from(study: Path, file: Path) -> str:
    study, file = study.resolve(), file.resolve()
    return (file.relative_to(study) if file.is_relative_to(study) else file).as_posix()


def _quoted(text: str) -> str:
    """YAML reads JSON's strings, and would take a bare 24 or `no` for something else."""
    return json.dumps(text, ensure_ascii=False)
