"""Passages to a language model's opinion of each work."""

from speakingparts.bechdel.second_reader.passages import Passage
from speakingparts.bechdel.second_reader.reader import Opinion, SecondReader
from speakingparts.files.store import load_objects, save_objects
from speakingparts.study.jobs import Job


def run(job: Job) -> None:
    """Ask about a whole corpus, so that its requests are counted before the first."""
    opinions = second_reader_of(job).opinions(list(load_objects(Passage, *job.input.passages)))
    save_objects(sorted(opinions.items()), tuple[str, Opinion], job.output.opinions)


def second_reader_of(job: Job) -> SecondReader:
    """Return the one of the job's config."""
    config = job.config
    assert config.second_reader, "Without one, no such job is planned."
    return SecondReader(config.second_reader, config.rules, config.second_readers_store)
