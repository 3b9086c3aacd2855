"""Accuracy on the real corpora. The floors lie a little under the figures of docs/results.md."""

import json

import pandas as pd
import pytest
import yaml
from examples import ROOT, command, rows_of
from sklearn.metrics import f1_score

import speakingparts
from speakingparts.attribution.settings import NovelSettings
from speakingparts.files.documents import read_document
from speakingparts.readers.registry import Registry
from speakingparts.study.screenplays.layouts import line_label_accuracy
from speakingparts.study.speakers import tables
from speakingparts.study.speakers.training import prepare_all, read_corpora, train

pytestmark = pytest.mark.real_data


def test_line_labels_of_scripts_not_tuned_on(data_dir):
    corpora = yaml.safe_load((ROOT / "config.yaml").read_text())["corpora"]
    (tuned,) = (corpus["tuned_scripts"] for corpus in corpora if "tuned_scripts" in corpus)
    table = line_label_accuracy(
        [data_dir / "films/line_labels"],
        tuned,
        {m: speakingparts.Pipeline(m).steps.parser for m in ("best", "published")},
    )
    assert (
        table.set_index(["scripts_compared", "method"])["accuracy"]["Not tuned on", "best"] >= 0.985
    )


def test_scores_of_every_fourth_screenplay(data_dir):
    scores = speakingparts.score_all(*sorted((data_dir / "films/scripts").iterdir())[::4])
    films = pd.read_csv(data_dir / "films/films.csv").merge(
        scores, left_on="imdb_id", right_on="work"
    )
    assert (films["kind"] == "screenplay").mean() > 0.97  # a few are transcripts of their films
    assert (
        f1_score(films["rating"] == 3, films["score"].to_numpy(int) == 3, average="macro") >= 0.72
    )


@pytest.mark.slow
def test_scores_of_screenplays(data_dir):
    done = command(
        "bechdel", data_dir / "films/scripts", "--cast", data_dir / "films/cast.csv", "--json"
    )
    scores = pd.DataFrame(json.loads(done.stdout))
    films = pd.read_csv(data_dir / "films/films.csv").merge(
        scores, left_on="imdb_id", right_on="work"
    )

    def macro_f1(level, rated_at_least=0):
        judged = films[films["rating"] >= rated_at_least]
        return f1_score(judged["rating"] >= level, judged["score"] >= level, average="macro")

    assert len(films) == 603
    assert films["kind"].isin(["screenplay", "transcript"]).mean() >= 0.995
    assert (films["kind"] == "transcript").sum() <= 6  # these were typed from their films
    assert (films["status"] == "unreadable").mean() <= 0.005
    assert macro_f1(1) >= 0.69
    assert macro_f1(2, rated_at_least=1) >= 0.76
    assert macro_f1(3) >= 0.75


@pytest.mark.parametrize("stem", ["big_fish", "brick_and_steel", "mast_farm"])
def test_formats_of_a_screenplay_agree(data_dir, stem):
    works = [
        speakingparts.read(file) for file in (data_dir / "formats/screenplays").glob(f"{stem}*")
    ]
    casts = [{character.name for character in work.characters} for work in works]
    assert len(works) > 1
    assert len(set.intersection(*casts)) >= 0.95 * len(set.union(*casts))
    assert len({speakingparts.score_bechdel(work).score for work in works}) == 1


def test_editions_of_a_novel_agree(data_dir):
    editions = (data_dir / "formats/novels").glob("a_christmas_carol.*")
    verdicts = [speakingparts.score_bechdel(speakingparts.read(file)) for file in editions]
    assert len(verdicts) == 3
    assert len({verdict.score for verdict in verdicts}) == 1
    assert all(verdict.passes or verdict.doubtful for verdict in verdicts)


@pytest.mark.slow
def test_scores_of_novels(data_dir, tmp_path):
    folders = [data_dir / "novels/thesis", data_dir / "novels/failing"]
    command("bechdel", *folders, "--out", tmp_path)
    ours = {f"{row['work']}.txt": row for row in rows_of(tmp_path / "scores.csv")}
    passing, failing = (rows_of(folder / "expected.csv") for folder in folders)
    wrong = [ours[r["file"]] for r in passing if r["score"] not in ("", ours[r["file"]]["score"])]
    # The thesis counts women who are only mentioned, so its 1 may be our 0.
    labelled = {row["file"]: row["score"] for row in passing}
    assert sum((labelled[f"{row['work']}.txt"], row["score"]) != ("1", "0") for row in wrong) <= 1
    assert all(row["doubtful"] == "True" for row in wrong)
    assert [row["file"] for row in failing if ours[row["file"]]["score"] == "3"] == []


def test_speakers_of_novels_not_trained_on(data_dir):
    novels, _ = read_corpora([data_dir / "novels/pdnc"], [])
    short = sorted(novels, key=lambda novel: len(novel.text))[:10]
    examples = [raw for (raw,) in prepare_all(short, NovelSettings(), None, workers=2)]
    model = train(examples[::2], seed=0)
    marks = pd.concat(
        tables.marked(novel, "best", tables.attributed(example, model))
        for novel, example in zip(short[1::2], examples[1::2], strict=True)
    )
    assert marks["ours"].notna().mean() >= 0.98
    assert marks["correct"].mean() >= 0.72


def test_penny_and_sheldon(data_dir):
    """Embedding a whole series takes minutes, so this is the pair alone, in its first 8,000 lines."""
    from dataclasses import replace

    series = speakingparts.read(data_dir / "tv/tbbt.csv")
    voices = speakingparts.compare_voices(
        replace(series, turns=series.turns[:8000]), speakers=["Penny", "Sheldon"]
    )
    assert voices.pairs["auc"].iloc[0] >= 0.72
    auc = voices.held_out.set_index("method")["auc"]
    assert auc["best"] >= auc["published"] + 0.03


def test_every_format_is_read_as_its_kind(data_dir):
    for kind in ("screenplay", "novel", "transcript"):
        files = [file for file in (data_dir / f"formats/{kind}s").rglob("*") if file.is_file()]
        assert files
        for file in files:
            assert (Registry().choose(read_document(file)).kind) == kind, file


@pytest.mark.slow
def test_episodes_of_a_series(data_dir, tmp_path):
    command("bechdel", data_dir / "tv/tbbt.csv", "--out", tmp_path)
    rates = pd.read_csv(tmp_path / "seasons.csv", index_col="season")["pass_rate"]
    assert rates.loc[1:3].mean() < 0.25 < 0.35 < rates.loc[5:9].mean()
