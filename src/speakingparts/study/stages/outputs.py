"""How stages write their tables and figures, and keep them for the report.

It is apart from `inputs`, so that a stage which only writes does not rerun for the pipeline's code.
"""

from pathlib import Path

from speakingparts.files.store import save_objects
from speakingparts.report.groups import Group, GroupWriter
from speakingparts.study.jobs import Job


def writer_of(job: Job) -> GroupWriter:
    """Return a writer into the folder of the job's first output, which is one for people."""
    return GroupWriter(Path(job.output[0]).parent, demonstration=job.params.sample)


def keep_groups(job: Job, *groups: Group) -> None:
    """Store what was written, for the report."""
    save_objects(groups, Group, job.output.groups)
