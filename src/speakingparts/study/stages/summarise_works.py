"""Results to pass rates, shares of speech, scenes and networks."""

from speakingparts.bechdel.pass_rates import read_groups
from speakingparts.report.verdict_groups import write_pass_rates, write_scenes, write_speech
from speakingparts.study.jobs import Job
from speakingparts.study.stages.inputs import load_results
from speakingparts.study.stages.outputs import keep_groups, writer_of


def run(job: Job) -> None:
    """Summarise a corpus of works that each stand alone."""
    results, writer = load_results(job.input.results), writer_of(job)
    groups = read_groups(job.input.table, job.params.group_by, required=False)
    keep_groups(
        job,
        write_pass_rates(writer, results, groups),
        write_speech(writer, results),
        write_scenes(writer, results),
    )
