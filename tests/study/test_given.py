"""A user's files count by their content, and nothing of the user's is lost to a run."""

import os
from pathlib import Path

import pytest
from examples import ROOT

from speakingparts.errors import InputError
from speakingparts.study import given as given_module
from speakingparts.study.given import GivenFiles, real_path
from speakingparts.study.launch import STUDY_CONFIG_VARIABLE, full_config, lock_folder
from speakingparts.study.plan import Plan
from speakingparts.study.results_folder import protect_users_files, record_outputs


@pytest.fixture(autouse=True)
def in_a_study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(given_module, "_SETTLED_NANOSECONDS", 0)


def digest(*paths):
    """What the next run would find."""
    return GivenFiles().digest(map(str, paths))


def replace_with_older(file, content):
    before = file.stat()
    while file.stat().st_ctime_ns == before.st_ctime_ns:
        file.write_bytes(content)
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize("given", ["model/1_Pooling/weights.bin", "model"])
def test_content_counts_in_a_large_file_and_in_a_folder_and_dates_do_not(given, save):
    weights = save("model/1_Pooling/weights.bin", b"a" * 2_000_000)
    first = digest(given)
    weights.touch()
    save("model/.DS_Store", "left by a file browser")
    assert digest(given) == first
    replace_with_older(weights, b"a" * 1_999_999 + b"b")
    assert digest(given) != first


def test_an_unchanged_file_is_read_only_once(save, monkeypatch):
    first = digest(script := save("script.txt", "INT. HALL"))
    monkeypatch.delattr(given_module, "checksum")
    assert digest(script) == first


def test_a_damaged_record_is_only_slower(save):
    first = digest(script := save("script.txt", "INT. HALL"))
    save(".speakingparts/checksums.json", '{"format": 1, "fi')
    assert digest(script) == first


def test_results_are_left_to_snakemake(save):
    save("results/stages/a.parquet", "x")
    assert digest("results/stages/a.parquet", "prefix/results/stages/a.parquet") == digest()


@pytest.mark.parametrize("name", ["{a}.txt", "../{a}/b.txt", "/{a}/<b>.txt", "a\nb.txt", "a.txt "])
def test_a_name_that_snakemake_would_misread_has_a_plain_stand_in(name):
    plain = GivenFiles().name(name)
    assert not set(plain) & set("{}<>\n ") and real_path(plain) == name


def test_every_file_and_folder_that_the_config_names_is_an_input(save):
    tables = [f"data/{name}" for name in ("a.txt", "names.csv", "fixes.csv", "edits.json")]
    folders = ["encoder", "ner", "llm", "imdb"]
    files = [*tables, "p.json", "speakers.json", "answers/n-a/sheet.csv"]
    for name in [*files, *(f"{folder}/weights" for folder in folders)]:
        save(name, "x")
    corpus = {"name": "n", "kind": "novel", "path": "a.txt", "voices_of": ["a"]}
    config = {
        "corpora": [corpus | {"characters": "fixes.csv", "edits": "edits.json"}],
        "name_tables": ["names.csv"],
        "embedding_models": ["encoder"],
        "p_pass_model": "p.json",
        "film_sources": {"imdb_datasets": "imdb"},
        "novels": {"speaker_model": "speakers.json", "annotator": "transformers", "ner_model": "ner"},
        "judges": {"llms": [{"name": "own", "model": "llm", "local": True}]},
    }  # fmt: skip
    plan = Plan(config, Path("sample"))
    assert set(plan.inputs()) == {*files, *folders}
    assert plan.model_folders("encoder") == ["encoder"]


def test_overrides_go_over_the_studys_config_and_that_over_the_shipped_one(save, monkeypatch):
    study = save("study.yaml", "rules: {least_words: 9, least_speeches: 9}\ncorpora: []")
    monkeypatch.setenv(STUDY_CONFIG_VARIABLE, str(study))
    config = full_config(ROOT / "config.yaml", {"rules": {"least_words": 7}})
    rules = [config["rules"][key] for key in ("least_words", "least_speeches", "named_only")]
    assert (rules, config["corpora"]) == ([7, 9, True], [])
    with pytest.raises(InputError, match="did you mean data_dir"):
        Plan(full_config(ROOT / "config.yaml", {"datadir": "x"}), Path("sample"))


def test_a_live_run_keeps_another_out():
    lock_folder()
    with pytest.raises(InputError, match="cannot be locked"):
        lock_folder()


def test_an_input_among_the_results_is_refused(save):
    save("data/a.txt", "x")
    table = save("results/bechdel/a/best/characters.csv", "x")
    corpus = {"name": "a", "kind": "play", "path": "a.txt", "characters": str(table)}
    with pytest.raises(InputError, match="It is an input"):
        Plan({"corpora": [corpus]}, Path("sample"))


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("bechdel/networks/a.gexf", "It has been edited"),
        ("report/pages/remarks.csv", "There is no record that speakingparts wrote it"),
    ],
)
def test_a_run_does_not_start_if_it_would_lose_what_a_user_wrote(written, message, save, tmp_path):
    results = tmp_path / "results"
    networks = save("results/bechdel/networks/a.gexf", "ours").parent
    record_outputs(results, "report", [save("results/report/index.html", "ours"), networks])
    assert protect_users_files(results, Path("answers")) == []
    save(f"results/{written}", "theirs")
    with pytest.raises(InputError, match=message):
        protect_users_files(results, Path("answers"))
