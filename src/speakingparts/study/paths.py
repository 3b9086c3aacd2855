"""Where the workflow keeps what its jobs exchange. Braces are Snakemake's wildcards."""

from typing import Any

from speakingparts.report.catalogue import file_names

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
    return {
        "files": [f"{folder}/{name}" for name in file_names(*groups)],
        "groups": f"{STAGES}/_shown/{folder.removeprefix('results/')}/{groups[0]}.parquet",
    }
