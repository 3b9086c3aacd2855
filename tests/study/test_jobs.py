import ast
import os
import re
import time
from itertools import groupby
from pathlib import Path

from examples import ROOT

from speakingparts.study.corpora import shard
from speakingparts.study.plan import Plan
from speakingparts.study.staleness import fingerprint, sources


def test_a_new_file_changes_one_shard(save):
    files = [save(f"{n}.txt", "x" * 100_000) for n in range(30)]
    before, after = shard(files, 1), shard([*files, save("new.txt", "x")], 1)
    assert len(before) == 4
    assert sum(before[name] != after[name] for name in after) == 1


def test_a_job_depends_on_the_code_and_word_lists_that_it_reaches_and_no_others():
    package = ROOT / "src/speakingparts"
    reading, embedding = sources("reading.read_works"), sources("embedding.embed_lines")
    assert {
        package / "readers/screenplay/indentation.py",
        package / "language/names.toml",
    } <= reading
    assert (
        not {
            package / "bechdel/verdict.py",
            package / "voices/pairs.py",
            package / "report/page.py",
        }
        & reading
    )
    assert package / "backends/embedding/encoder.py" in embedding
    assert not {package / "pipeline.py", package / "voices/pairs.py"} & embedding


def test_stages_of_one_module_do_not_rerun_for_each_others_imports():
    pairs = ROOT / "src/speakingparts/voices/pairs.py"
    assert pairs in sources("voices.regressions") - sources("voices.pca")


def test_every_rule_names_a_stage_and_all_that_its_module_imports_counts_for_one():
    rules = "".join(file.read_text() for file in (ROOT / "workflow/rules").glob("*.smk"))
    stages = set(re.findall(r'\*\*stage\(\s*"([^"]+)"', rules))
    for module, own in groupby(sorted(stages), lambda stage: stage.split(".")[0]):
        found = {file.with_suffix("") for stage in own for file in sources(stage)}
        code = (ROOT / f"src/speakingparts/study/stages/{module}.py").read_text()
        for name in set(re.findall(r"from (speakingparts\S*) import", code)) - {"speakingparts.study.jobs"}:  # fmt: skip
            path = ROOT.joinpath("src", *name.split("."))
            assert {path, path / "__init__"} & found, (module, name)


def test_a_job_depends_on_the_module_of_a_users_own_step(save, monkeypatch):
    def of_module(name, code):
        monkeypatch.syspath_prepend(save(f"{name}.py", code).parent)
        return fingerprint(
            "scoring.score_works", {"pipelines": {"best": {"p_pass": f"{name}:step"}}}
        )

    assert of_module("hopeful", "step = lambda work: 1.0") != of_module(
        "gloomy", "step = lambda work: 0.0"
    )


def test_the_sources_of_a_stage_include_all_that_python_finds_imported():
    package = ROOT / "src/speakingparts"
    found = (
        sources("scoring.score_works")
        | sources("reporting.report")
        | sources("screenplay_tables.evaluate_screenplays")
    )
    for file in (file for file in found if file.suffix == ".py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("speakingparts."):
                parent = package.parent.joinpath(*node.module.split("."))
                modules = [
                    parent.with_suffix(".py"),
                    *(parent / f"{n.name}.py" for n in node.names),
                ]
                assert set(filter(Path.is_file, modules)) - found <= {package / "study/jobs.py"}


def test_casts_from_tmdb_are_looked_up_again_once_they_have_expired(save, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    corpus = {"name": "films", "kind": "screenplay", "path": str(save("films/a.txt", "x").parent)}
    plan = Plan({"corpora": [corpus], "film_sources": {"tmdb": True}, "cache_dir": "cache"}, ROOT)
    answer = save("cache/tmdb-v1/credits.json", "{}")
    fresh = plan.expiry_of_casts(plan.corpora["films"])
    os.utime(answer, (0, time.time() - 200 * 24 * 3600))
    expired = plan.expiry_of_casts(plan.corpora["films"])
    answer.unlink()  # as the job does
    assert fresh != expired == plan.expiry_of_casts(plan.corpora["films"])
