"""The config that `speakingparts init` writes."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from speakingparts.bechdel.episodes import SEASON_ALONE
from speakingparts.bechdel.seasons import Seasons, read_seasons
from speakingparts.bechdel.shows import PLAIN_FOLDERS
from speakingparts.files.folders import work_name
from speakingparts.model import Kind
from speakingparts.study.survey import FoundCorpus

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


def config_without_works() -> str:
    """Return a config that leaves the shipped corpora in force."""
    return _HEAD + _WITHOUT_WORKS + _RULES


def config_for(corpora: Sequence[FoundCorpus], study: Path) -> str:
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
    return "\n".join(lines) + "\n" + _RULES


def title_of(found: FoundCorpus) -> str:
    """Call a corpus by its file or its folder or, if it shares that, by its show or its kind."""
    if found.shares_folder:
        return found.show or f"{found.kind.capitalize()}s"
    path = found.path.resolve()
    if path.is_file():
        return work_name(path)
    while path.parent.name and (
        path.name.lower() in PLAIN_FOLDERS or SEASON_ALONE.fullmatch(path.name)
    ):
        path = path.parent
    return path.name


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
        yield "voices_by: [gender]  # voices of groups: gender, or any column of `characters`"
        yield "# speakers: [Ann, Bo]  # whose voices to compare; by default the leads"
        return
    table = "films" if found.kind == Kind.SCREENPLAY else "metadata"
    yield key(table, found.metadata, "works.csv", "work (a file's stem), title, and any others")
    listed = read_seasons(found.metadata) if found.metadata else {}
    if Seasons.of(found.files, listed).of_scripts:
        yield "series: true  # the works are its episodes"
    yield "# group_by: [decade]  # pass rates by these columns of that table"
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
