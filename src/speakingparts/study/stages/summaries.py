"""Results to what is said of a corpus as a whole: its measures, its seasons and its networks."""

import logging
from collections import Counter
from dataclasses import replace
from itertools import islice

from speakingparts.bechdel.comparison import Comparison, Design, ScoredCorpus
from speakingparts.bechdel.series import unmatched_notes
from speakingparts.characters.corrections import read_corrections
from speakingparts.characters.traits import read_traits
from speakingparts.model import Method
from speakingparts.report import verdict_groups
from speakingparts.report.comparison import write_comparison
from speakingparts.study.jobs import Job
from speakingparts.study.stages.inputs import load_results
from speakingparts.study.stages.outputs import keep_groups, writer_of


def summarise_works(job: Job) -> None:
    """Measure a corpus, as a whole and by its `group_by`."""
    results, writer = load_results(job.input.results), writer_of(job)
    tables = (next(iter(files), None) for files in (job.input.table, job.input.characters))
    folders = {result.name: job.params.title for result in results}
    comparison = Design.read(job.params.group_by, *tables).compare(results, folders)
    keep_groups(
        job,
        write_comparison(writer, comparison, job.config, Method.BEST),
        verdict_groups.write_pass_rates(writer, comparison),
        verdict_groups.write_speech(writer, results),
        verdict_groups.write_scenes(writer, results),
    )


def summarise_episodes(job: Job) -> None:
    """Summarise a series, and say aloud where its seasons came from."""
    results, writer = load_results(job.input.results), writer_of(job)
    episodes = verdict_groups.write_episodes(writer, results)
    unmatched = unmatched_notes(results.scored, read_corrections(*job.input.characters))
    episodes = replace(episodes, notes=(*episodes.notes, *unmatched))
    keep_groups(job, episodes, verdict_groups.write_series(writer, results))
    for note in () if job.params.sample else episodes.notes:
        logging.getLogger("speakingparts").warning("%s: %s", job.wildcards.corpus, note)


def compare_corpora(job: Job) -> None:
    """Make a group of each corpus. Its inputs have the files of one after another."""
    shards, tables = iter(job.input.results), iter(job.input.characters)
    titles = Counter(one["title"] for one in job.params.corpora)
    corpora = [
        ScoredCorpus(
            name=one["title"] if titles[one["title"]] == 1 else one["name"],
            results=load_results(islice(shards, one["shards"])),
            traits=read_traits(next(tables) if one["has_characters"] else None, one["group_by"]),
        )
        for one in job.params.corpora
    ]
    keep_groups(job, write_comparison(writer_of(job), Comparison(corpora), job.config, Method.BEST))
