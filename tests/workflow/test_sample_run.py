import re
from urllib.parse import unquote

from examples import rows_of


def test_the_report_has_every_number_of_both_papers_and_no_broken_link(finished):
    report = finished.folder / "results/report"
    page = (report / "index.html").read_text()
    figures = [f"Figure {n}" for n in (1, 2, 3, 4, 5, 6, 3.2, 3.5, 5.1)]
    tables = ["Table 1", *(f"Table 5.{n}" for n in range(1, 15))]
    assert {*figures, *tables, "Annex 2"} <= set(re.findall(r"<h3[^>]*>(.*?)</h3>", page))
    links = re.findall(r'(?:href|src)="(?!#|data:)(.*?)"', page)
    assert links
    assert all((report / unquote(link)).is_file() for link in links)


def test_absent_corpora_are_named(finished):
    assert "Friends is absent. To include it" in finished.output
    assert "Friends is absent" in (finished.folder / "results/report/index.html").read_text()


def test_every_table_of_the_sample_says_that_it_is_a_demonstration(finished):
    tables = [t for t in (finished.folder / "results").rglob("*.csv") if "stages" not in t.parts]
    assert len(tables) > 30
    assert all("Demonstration" in rows_of(table)[0]["demonstration"] for table in tables)


def test_the_sample_covers_every_score(finished):
    for corpus in ("sample-films", "sample-stories"):
        scores = rows_of(finished.folder / f"results/bechdel/{corpus}/published/scores.csv")
        assert {row["score"] for row in scores} == set("0123")


def test_a_mistyped_key_stops_the_run(finished):
    output = finished.snakemake("--dry-run", "--config", "datadir=x", check=False)
    assert "did you mean data_dir?" in output


def test_a_tiny_new_corpus_with_an_unreadable_script_needs_only_config(checkout):
    scripts = checkout.folder / "data/mine"
    scripts.mkdir(parents=True)
    (scripts / "broken.txt").write_bytes(b"\0" * 99)
    sample = checkout.folder / "workflow/sample/films/scripts/mile_forty.txt"
    (scripts / "good one.txt").write_text(sample.read_text())

    output = checkout.snakemake(corpora=[{"name": "mine", "kind": "screenplay", "path": "mine"}])

    results = checkout.folder / "results/bechdel/mine"
    assert "Unreadable (best): broken" in output
    assert [(r["status"], r["score"]) for r in rows_of(results / "published/scores.csv")] == [
        ("unreadable", ""),
        ("scored", "3"),
    ]
    assert rows_of(results / "t3_scores.csv")[0]["not_enough_data"].startswith("Needs 5 films")
