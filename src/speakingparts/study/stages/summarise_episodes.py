"""Results to episodes, seasons, shares of speech, scenes and networks."""

import logging
from dataclasses import replace

from speakingparts.bechdel.series import unmatched_notes
from speakingparts.characters.corrections import read_corrections
from speakingparts.report import verdict_groups
from speakingparts.study.jobs import Job
from speakingparts.study.stages.inputs import load_results
from speakingparts.study.stages.outputs import keep_groups, writer_of


def run(job: Job) -> None:
    """Summarise a series, and say aloud where its seasons came from."""
    results, writer = load_results(job.input.results), writer_of(job)
    episodes = verdict_groups.write_episodes(writer, results)
    unmatched = unmatched_notes(results.scored, read_corrections(*job.input.characters))
    episodes = replace(episodes, notes=(*episodes.notes, *unmatched))
    keep_groups(
        job,
        episodes,
        verdict_groups.write_series(writer, results),
        verdict_groups.write_speech(writer, results),
        verdict_groups.write_scenes(writer, results),
    )
    for note in () if job.params.sample else episodes.notes:
        logging.getLogger("speakingparts").warning("%s: %s", job.wildcards.corpus, note)
