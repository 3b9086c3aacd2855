"""Results to what is said of a corpus as a whole: its verdicts, its measures and its seasons."""

import logging
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from speakingparts.bechdel.comparison import Comparison, Design, ScoredCorpus
from speakingparts.bechdel.results import Results
from speakingparts.bechdel.series import unmatched_notes
from speakingparts.characters.corrections import read_corrections
from speakingparts.characters.traits import read_traits
from speakingparts.edits.file import read_edits
from speakingparts.edits.strays import stray_notes
from speakingparts.model import Method
from speakingparts.report import verdict_groups
from speakingparts.report.comparison import write_comparison
from speakingparts.report.verdict_groups import write_blind_check, write_verdicts
from speakingparts.study.jobs import Job, fail_if_crashed
from speakingparts.study.stages.inputs import load_results
from speakingparts.study.stages.outputs import keep_groups, writer_of

# A folder of episodes can have the same note for each.
_NOTES_SAID = 6


def bechdel_scores(job: Job) -> None:
    """Write the verdicts, and say aloud what was unreadable or left out of a series."""
    results, method = load_results(job.input.results), job.wildcards.method
    if not results.scored:
        fail_if_crashed(results.unreadable, job.input.results)
    writer = writer_of(job)
    groups = [
        *write_blind_check(writer, results, job.optional("edits")),
        write_verdicts(writer, results),
    ]
    keep_groups(job, *(replace(group, variant=method) for group in groups))
    aloud = logging.getLogger("speakingparts")
    for file in results.unreadable:
        aloud.warning("Unreadable (%s): %s: %s", method, file.name, file.reason)
    for note in _stray_notes(job, results):
        aloud.warning("%s: %s", job.wildcards.corpus, note)
    notes = [(one.name, note) for one in results.scored if one.episodes for note in one.notes]
    for name, note in notes[:_NOTES_SAID]:
        aloud.warning("%s: %s", name, note)
    if unsaid := notes[_NOTES_SAID:]:
        aloud.warning("%d more notes are in %s.", len(unsaid), job.output[0])


def _stray_notes(job: Job, results: Results) -> Iterable[str]:
    corrections, edits = read_corrections(*job.input.characters), read_edits(*job.input.edits)
    applied = {edit for result in results.scored for edit in result.verdict.edits}
    return stray_notes([result.name for result in results], corrections, edits, applied)


def summarise_works(job: Job) -> None:
    """Measure a corpus, as a whole and by its `group_by`."""
    results, writer = load_results(job.input.results), writer_of(job)
    design = Design.read(job.params.group_by, job.optional("table"), job.optional("characters"))
    comparison = design.compare(results, {result.name: job.params.title for result in results})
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
