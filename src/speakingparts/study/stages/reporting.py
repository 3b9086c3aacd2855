"""The whole study to its report, its record of provenance, and the manual's figures."""

import json
import platform
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from speakingparts.bechdel.results import Result
from speakingparts.characters.casts.facts import read_titles
from speakingparts.files.atomic import write_text
from speakingparts.files.store import load_objects
from speakingparts.model import Unreadable
from speakingparts.report.groups import Group
from speakingparts.report.markdown import results_text, update_page
from speakingparts.report.page import write_study
from speakingparts.report.site import Section
from speakingparts.study.given import CHECKSUMS, Checksums
from speakingparts.study.jobs import Job
from speakingparts.study.results_folder import report_files, report_folders
from speakingparts.study.stages.inputs import load_results
from speakingparts.study.summary import PlannedSection

FORMAT_VERSION = 1


def report(job: Job) -> None:
    """Write the report afresh, so that no page of a work or a model that is gone stays behind."""
    for folder in report_folders(job.results):
        shutil.rmtree(folder, ignore_errors=True)
    sections = _sections(job)
    record = json.loads(Path(job.input.provenance[0]).read_bytes())
    write_study(Path(job.output[0]).parent, sections, job.params.absences, record)
    job.also_wrote += report_files(job.results)


def update_docs(job: Job) -> None:
    """Write the run's findings into the manual, between the page's two marks."""
    update_page(Path(job.params.page), results_text(_sections(job)))


def record_provenance(job: Job) -> None:
    """Record what the results came from: versions, models, seeds, the config and the inputs."""
    sections = job.params.study["config"].items()
    record = {
        "format": FORMAT_VERSION,
        "versions": {"python": platform.python_version(), **_versions()},
        "models": [json.loads(Path(model).read_bytes()) for model in job.input.models],
        "seeds": {
            k: part["seed"] for k, part in sections if isinstance(part, dict) and "seed" in part
        },
        **job.params.study,
        "sha256": Checksums(CHECKSUMS).of(job.input.sources),
    }
    write_text(job.output[0], json.dumps(record, indent=1) + "\n")


def _sections(job: Job) -> list[Section]:
    return [read_section(PlannedSection(**values)) for values in job.params.sections]


def read_section(planned: PlannedSection) -> Section:
    """Load a section's groups. Its works' results are loaded only when they are gone through."""
    titles = read_titles(*planned.tables)
    work = f"{titles.get(planned.work) or planned.work} in " if planned.work else ""
    return Section(
        title=f"{planned.topic}{work}{planned.title}",
        groups=list(load_objects(Group, *(job["groups"] for job in planned.outputs))),
        notes=planned.notes,
        reproduces=planned.reproduces,
        demonstration=planned.demonstration,
        name=planned.name,
        results=_lazily(planned.results),
        titles=titles,
    )


def _lazily(shards: Sequence[str]) -> Iterator[Result | Unreadable]:
    yield from load_results(shards)


def _versions() -> dict[str, str]:
    names, versions = ["speakingparts"], {}
    with suppress(metadata.PackageNotFoundError):
        needs = metadata.requires("speakingparts") or []
        names += [Requirement(need).name for need in needs if "extra ==" not in need]
    for name in names:
        with suppress(metadata.PackageNotFoundError):
            versions[name] = metadata.version(name)
    return versions
