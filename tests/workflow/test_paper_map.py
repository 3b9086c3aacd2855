"""The exhibits of the papers, in the sample's run."""

import re

from examples import rows_of

from speakingparts.report.paper_map import entries


def test_the_front_page_leads_to_every_exhibit_of_both_papers(finished):
    report = finished.folder / "results/report"
    front = (report / "index.html").read_text()
    for entry in (entry for paper in entries().values() for entry in paper):
        (row,) = re.findall(rf">{re.escape(entry.number)}</td>(.*?)</tr>", front, re.DOTALL)
        links = re.findall(r'href="(.*?)#(.*?)"', row)
        assert len(links) == len(entry.exhibits), entry.number
        assert all(f'id="{anchor}"' in (report / page).read_text() for page, anchor in links)
        assert entry.manual in row


def test_every_line_of_every_script_has_a_label_by_each_parser(finished):
    rows = rows_of(finished.folder / "results/bechdel/sample-films/screenplay_lines.csv")
    scripts = (finished.folder / "workflow/sample/films/scripts").iterdir()
    lines = [line.strip() for script in scripts for line in script.read_text().splitlines()]
    assert len(rows) == len(list(filter(None, lines)))
    for column in ("best_label", "published_method_label"):
        assert {row[column] for row in rows} == set("SNCDM")


def test_the_comparison_says_how_many_films_are_not_in_doubt(finished):
    films = finished.folder / "results/bechdel/sample-films"
    settled = [row for row in rows_of(films / "best/scores.csv") if row["doubtful"] == "False"]
    rows = [r for r in rows_of(films / "comparison.csv") if "in doubt" in r["films_compared"]]
    assert int(rows[0]["films"]) == len(settled)
    assert float(rows[0]["share_of_films"]) == len(settled) / 20
