"""Where the workflow keeps what its jobs exchange. Braces are Snakemake's wildcards."""

from typing import Any

from speakingparts.report.catalogue import FIGURE_SUFFIXES, file_names

STAGES = "results/stages"
SHARD = STAGES + "/{corpus}/{method}/{shard}"
SERIES = STAGES + "/{corpus}/{method}/series.parquet"
FILMS = STAGES + "/{corpus}/films.parquet"
OPINIONS = STAGES + "/{corpus}/opinions.parquet"
DOWNLOADED = STAGES + "/_models/{model}.json"


def shard_file(corpus: str, method: str, shard: str, table: str) -> str:
    """Return the path of one of a shard's tables, such as `turns` or `results`."""
    return SHARD.format(corpus=corpus, method=method, shard=shard) + f".{table}.parquet"


def shown(folder: str, *groups: str) -> dict[str, Any]:
    """Return the outputs of a job that writes these groups of the catalogue into a folder.

    `files` are for people. `groups` is the same as typed objects, for the report.
    """
    files = [f"{folder}/{name}" for name in file_names(*groups)]
    return {"files": files, "groups": for_report(folder, groups[0])}


def for_report(folder: str, first_group: str) -> str:
    """Return the file in which a job keeps, as typed objects, what it wrote into a folder."""
    return f"{STAGES}/_shown/{folder.removeprefix('results/')}/{first_group}.parquet"


def tables(folder: str, *names: str) -> list[str]:
    """Return the files of these tables."""
    return [f"{folder}/{name}.csv" for name in names]


def figures(folder: str, *names: str) -> list[str]:
    """Return the files of these figures, in each format."""
    return [f"{folder}/{name}{suffix}" for name in names for suffix in FIGURE_SUFFIXES]
