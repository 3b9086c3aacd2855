import hashlib
import json
import re
from datetime import datetime

from examples import rows_of
from local_server import completion, serve
from openpyxl import load_workbook

from speakingparts.files.store import load_frame
from speakingparts.machine import available_cores


def test_the_report_has_every_number_of_both_papers(finished):
    pages = "".join(
        page.read_text() for page in (finished.folder / "results/report").rglob("*.html")
    )
    figures = [f"Figure {n}" for n in (1, 2, 3, 4, 5, 6, 3.2, 3.5, 5.1)]
    tables = ["Table 1", *(f"Table 5.{n}" for n in range(1, 15))]
    assert {*figures, *tables, "Annex 2"} <= set(re.findall(r"<small>([^<]*)</small></h3>", pages))


def test_the_run_records_what_it_was_made_from(finished):
    record = json.loads((finished.folder / "results/provenance.json").read_text())
    series = finished.folder / "workflow/sample/tv/night_ferry.csv"
    assert record["sha256"][str(series)] == hashlib.sha256(series.read_bytes()).hexdigest()
    assert record["seeds"] == {"voices": 0, "judges": 0, "evaluation": 0}
    assert {"python", "speakingparts", "torch"} <= record["versions"].keys()
    assert len(record["models"][0]["revision"]) >= 12


def test_judges_are_scored_on_the_next_run_and_their_files_are_left_alone(checkout):
    book = load_workbook(checkout.folder / "results/voices/sample-series/quiz.xlsx")
    for row in list(book.active.rows)[1:11]:
        row[4].value = row[1].value
    sheet = checkout.folder / "answers/sample-series/first reader.xlsx"
    sheet.parent.mkdir(parents=True)
    book.save(sheet)
    book.save(checkout.folder / "results/voices/sample-series/quiz.xlsx")
    filled, table = sheet.read_bytes(), "results/voices/sample-series/all-MiniLM-L6-v2/judges.csv"

    with serve(lambda request, body: (200, completion("Marta"))) as address:
        checkout.snakemake(
            table, judges={"llms": [{"name": "mock", "model": "m", "base_url": address}]}
        )

    totals = {r["judge"]: r for r in rows_of(checkout.folder / table) if r["pair"] == "All pairs"}
    assert totals["first reader"]["asked"] == "10"
    assert (totals["mock"]["right"], totals["mock"]["unclear"]) == ("150", "300")
    judged = load_frame(
        checkout.folder / "results/stages/sample-series/voices/all-MiniLM-L6-v2/judged.parquet"
    )
    assert len(judged) == 610 and judged["lead"].mean() > 0.5
    assert sheet.read_bytes() == filled
    assert sheet.with_name("mock.jsonl").exists()
    assert len(list(sheet.parent.glob("unnamed-*.xlsx"))) == 1


def test_no_more_jobs_run_at_once_than_the_machine_has_cores(finished):
    spans = []
    for log in (finished.folder / "results/logs").rglob("*.log"):
        time, seconds = re.search(r"(?m)^(.*) Done in ([\d.]+) s", log.read_text()).groups()
        end = datetime.fromisoformat(time).timestamp()
        spans.append((end - float(seconds), end))
    at_once = max(sum(start <= moment <= end for start, end in spans) for moment, _ in spans)
    assert 1 <= at_once <= available_cores()


def test_absent_corpora_are_named(finished):
    assert "Friends is absent. To include it" in finished.output
    assert "Friends is absent" in (finished.folder / "results/report/index.html").read_text()


def test_every_table_of_the_sample_says_that_it_is_a_demonstration(finished):
    tables = [t for t in (finished.folder / "results").rglob("*.csv") if "stages" not in t.parts]
    assert len(tables) > 30
    assert all(
        "Demonstration" in row["demonstration"] for table in tables for row in rows_of(table)
    )


def test_the_sample_covers_every_score(finished):
    for corpus in ("sample-films", "sample-stories"):
        scores = rows_of(finished.folder / f"results/bechdel/{corpus}/published/scores.csv")
        assert {row["score"] for row in scores} == set("0123")
