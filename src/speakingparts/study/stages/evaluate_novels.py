"""Works, results and labels to the thesis's tables of novels."""

from speakingparts.files.store import load_frame, load_readable
from speakingparts.model import Method
from speakingparts.report.papers import beside_papers
from speakingparts.study.jobs import Job
from speakingparts.study.novels.accuracy import measure_characters, measure_speakers
from speakingparts.study.novels.tables import by_method, novel_findings, novel_tables, read_expected
from speakingparts.study.stages.inputs import load_results, pipeline_of
from speakingparts.study.stages.outputs import keep_groups, writer_of


def run(job: Job) -> None:
    """Our speakers are measured by `evaluate_speakers`, with a model that has not seen them."""
    expected, reproduces = read_expected(*job.input.expected), job.params.reproduces
    speakers = {
        "best": load_frame(job.input.best_speakers).set_index("work").to_dict("index"),
        "published": measure_speakers(job.params.gold_speakers, pipeline_of(job, Method.PUBLISHED)),
    }
    tables = {}
    for method, accuracy in speakers.items():
        works = load_readable(job.input[f"{method}_works"], job.input[f"{method}_turns"])
        by_name = {work.name: work for work in works}
        characters = measure_characters(
            by_name, job.params.gold_characters, pipeline_of(job, method)
        )
        scores = load_results(job.input[method]).to_frame()
        tables[method] = novel_tables(scores, expected, characters, accuracy)
    joined, findings = (
        beside_papers(by_method(tables), reproduces),
        novel_findings(tables, reproduces),
    )
    keep_groups(job, writer_of(job).write("novel_tables", joined, findings=findings))
