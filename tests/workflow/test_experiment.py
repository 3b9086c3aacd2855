"""The workflow as a researcher reads and uses it."""

import re

import pandas as pd
import yaml
from examples import ROOT, SAMPLE, rows_of
from in_process import invoke

from speakingparts.voices.settings import VoicesSettings

# On one machine every job is local, so only Snakemake's own list shows which are on a cluster too.
PRINTS_LOCAL_RULES = """include: "Snakefile"
print("Local:", *workflow._localrules)
"""
VOICES = {
    "seed": 3, "components": 12, "test_share": 0.4, "clusters": 3, "mapped_components": 4,
    "top_coefficients": 4, "frequent_components": 3, "extreme_lines": 2, "arrow_threshold": 0.5,
    "folds": 3, "resamples": 40, "marking_words": 2, "fine_tune_epochs": 0,
}  # fmt: skip


def edges_of(graph):
    names = dict(re.findall(r'(\d+)\[label = "(\w+)"', graph))
    return {(names[a], names[b]) for a, b in re.findall(r"(\d+) -> (\d+)", graph)}


def test_the_readmes_graph_is_the_workflows(fresh):
    edges = edges_of(fresh.snakemake("--rulegraph"))
    drawn = re.findall(
        r"<title>(\w+)&#45;&gt;(\w+)</title>", (ROOT / "docs/experiment.svg").read_text()
    )
    assert set(drawn) <= edges
    assert {
        ("embed_lines", "pca"), ("pca", "pairwise_regressions"), ("pairwise_regressions", "annex_tables"),
        ("read_works", "screenplay_labels"), ("gender_tables", "score_works"),
        ("score_works", "bechdel_scores"), ("bechdel_scores", "confusion_matrices"),
    } <= set(drawn)  # fmt: skip


def test_every_rule_that_calls_a_service_runs_where_snakemake_does(fresh, monkeypatch):
    monkeypatch.setenv("TMDB_API_KEY", "unused")
    fresh.write("local.smk", PRINTS_LOCAL_RULES)

    def local_rules(**config):
        listed = fresh.snakemake("-s", "local.smk", "--list-rules", **config)
        return set(re.search("Local: (.*)", listed)[1].split())

    endpoint = {"model": "m", "base_url": "http://127.0.0.1:9/v1"}
    local = local_rules(
        film_sources={"tmdb": True},
        second_reader=endpoint,
        judges={"llms": [endpoint | {"name": "j"}]},
    )
    assert {
        "look_up_films",
        "ask_endpoint",
        "ask_second_reader",
        "score_second_reader",
        "download_model",
        "fetch",
    } <= local
    assert not {"find_passages", "draw_passages", "ask_local_model"} & local
    assert not {"look_up_films", "ask_second_reader"} & local_rules(
        second_reader={"model": "m", "local": True}
    )


def test_each_rule_of_voices_is_given_every_setting_that_it_uses(fresh):
    """The command has all settings at once, so a rule that lacked one would differ from it."""
    assert VOICES.keys() == VoicesSettings.model_fields.keys()
    folder = fresh.folder / "results/voices/sample-series/all-MiniLM-L6-v2"
    fresh.snakemake(
        *(folder.relative_to(fresh.folder) / f"{name}.csv" for name in ("pairs", "extremes")),
        voices=VOICES,
    )
    fresh.write("own.yaml", yaml.safe_dump({"voices": VOICES}))
    options = "--speakers", "Marta,Dennis,Priya,Oliver", "--config", "own.yaml", "--out", "out"
    assert (
        invoke("voices", SAMPLE / "tv/night_ferry.csv", *options, cwd=fresh.folder).returncode == 0
    )
    for_writers = ("likeness", "style", "phrases")  # which only the command writes
    tables = [one for one in (fresh.folder / "out").glob("*.csv") if one.stem not in for_writers]
    assert len(tables) > 15
    for table in tables:
        by_workflow = pd.read_csv(folder / table.name).drop(columns="demonstration")
        pd.testing.assert_frame_equal(pd.read_csv(table), by_workflow, atol=0.005, obj=table.name)


def test_the_claims_open_their_page_and_stand_on_the_front_page(finished):
    rows = rows_of(finished.folder / "results/voices/claims.csv")
    assert list(rows[0])[:7] == ["corpus", "model", "claim", "value", "low", "high", "holds"]
    assert (rows[0]["claim"], rows[0]["holds"]) == ("told_apart", "yes")
    for page in ("index.html", "pages/claims.html"):
        text = (finished.folder / "results/report" / page).read_text()
        assert "<b>Characters can be told apart.</b> Yes. It holds for Night Ferry" in text
    assert text.index("Not tested: it needs judges") < text.index("<img")


def test_rated_films_are_compared_on_the_same_films_without_the_captions_of_other_films(finished):
    page = (finished.folder / "results/report/pages/bechdel-sample-films.html").read_text()
    figure = r"<td[^>]*>(?:<b>)?[\d.]+ \([\d.]+ to [\d.]+\)(?:</b>)?</td>"
    assert re.search(rf"Pass or fail by score: macro-F1 on 20 films</td>{figure}{figure}", page)
    assert "chosen on these films" not in page


def test_the_table_of_genders_has_those_on_which_the_scores_rest(finished):
    folder = finished.folder / "results/bechdel/sample-films/best"
    inferred, used = (
        pd.read_csv(folder / f"{name}.csv") for name in ("gender_table", "characters")
    )
    assert len(inferred) > 50
    pd.testing.assert_frame_equal(inferred, used[inferred.columns], atol=0.01)
