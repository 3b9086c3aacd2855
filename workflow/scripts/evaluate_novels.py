"""Works, verdicts and labels to the thesis's tables."""

from pathlib import Path

from speakingparts.study.novels.accuracy import measure_characters, measure_speakers
from speakingparts.study.novels.tables import by_method, novel_tables, read_expected
from speakingparts.report.papers import beside_published
from speakingparts.files.store import load_frame, load_readable
from speakingparts.attribution.settings import NovelSettings
from speakingparts.report.writing import write_tables
from speakingparts.study.jobs import job

with job(snakemake.log[0], snakemake.threads):
    files, params = snakemake.input, snakemake.params
    settings, expected = NovelSettings(**params.settings), read_expected(*files.expected)
    speakers = {
        "best": load_frame(files.best_speakers).set_index("work").to_dict("index"),
        "published": measure_speakers(params.speaker_files, settings),
    }
    tables = {}
    for method, accuracy in speakers.items():
        works = {
            w.name: w for w in load_readable(files[f"{method}_works"], files[f"{method}_turns"])
        }
        characters = measure_characters(works, params.character_files, settings)
        tables[method] = novel_tables(
            load_frame(*files[f"{method}_scores"]), expected, characters, accuracy
        )
    write_tables(
        beside_published(by_method(tables), params.reproduces),
        Path(snakemake.output[0]).parent,
        params.sample,
    )
