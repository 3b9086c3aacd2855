"""The sample's report, in a real browser, moved away from the results that it came from."""

import io
import re
import shutil
import subprocess
from urllib.parse import unquote

import pandas as pd
import pytest
from examples import ROOT, SAMPLE
from in_process import invoke

import speakingparts
from speakingparts.files.store import load_objects
from speakingparts.report.groups import Group
from speakingparts.report.layout import latex_table
from speakingparts.report.markdown import results_text, update_page
from speakingparts.report.site import Section
from speakingparts.study.results_folder import shown


@pytest.fixture(scope="module")
def site(finished, tmp_path_factory):
    return shutil.copytree(
        finished.folder / "results/report", tmp_path_factory.mktemp("moved") / "report"
    )


def follow(page, site, *links):
    page.goto((site / "index.html").as_uri())
    for link in links:
        page.get_by_role("link", name=link).first.click()


def column(page, number):
    return page.locator(f"#works-table tbody tr:visible td:nth-child({number})").all_inner_texts()


def test_every_link_leads_somewhere(site):
    for file in site.rglob("*.html"):
        for path, anchor in re.findall(
            r'(?:href|src)="(?!data:)([^"#]*)#?([^"]*)"', file.read_text()
        ):
            target = file.parent / unquote(path) if path else file
            assert target.is_file(), (file, path)
            assert not anchor or f'id="{anchor}"' in target.read_text()


def test_every_page_opens_and_fits_a_phone(site, page):
    page.set_viewport_size({"width": 375, "height": 700})
    for file in site.rglob("*.html"):
        page.goto(file.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, file


def test_from_the_findings_to_a_films_evidence(site, page):
    follow(page, site, "Bechdel test: Sample screenplays", "Mile Forty")
    assert page.locator(".tests .pass").count() == 3
    assert "JULIA:" in page.inner_text(".deciding")
    assert "female" in page.inner_text("#characters")
    assert page.locator("#network circle").count() >= 2


def test_sorting_and_searching(site, page):
    follow(page, site, "Bechdel test: Sample screenplays")
    for descending in (False, True):
        page.click("#works-table th:text-is('Score')")
        assert column(page, 3) == sorted(column(page, 3), reverse=descending)
    page.fill("input[type=search]", "ONLY about men")
    assert set(column(page, 3)) == {"2"}
    page.locator("#works-table tr:visible a").first.click()
    assert page.locator(".deciding mark").count() > 0


def test_hovering_shows_the_line_and_components_have_pages(site, page, finished):
    follow(page, site, "Voices: Night Ferry")
    page.locator(".map circle").last.hover(force=True)
    line = page.inner_text("#tip span")
    assert line
    assert line in (finished.folder / "workflow/sample/tv/night_ferry.csv").read_text()
    page.get_by_role("link", name="Component 1", exact=True).click()
    assert page.locator("ol li").count() == 20
    assert "High values favour" in page.inner_text("table")


def test_the_papers_tables_download_as_latex(site):
    assert r"\toprule" in (site / "files/bechdel/sample-films/t1_scores.tex").read_text()


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not on PATH")
def test_every_latex_table_compiles_with_booktabs_alone(site, tmp_path):
    letters = "".join(
        map(chr, [*range(32, 0x250), *range(0x2010, 0x2030), 0x2212, 0x6771, 0x1F600])
    )
    rows = [[(letters[n : n + 20], False), ("1.5", True)] for n in range(0, len(letters), 20)]
    tables = [latex_table(["[a] b_c", "*"], rows, "50% & $5"), *(f.read_text() for f in site.rglob("*.tex"))]  # fmt: skip
    body = "\\clearpage\n".join(tables)
    (tmp_path / "all.tex").write_text(rf"\documentclass{{article}}\usepackage{{booktabs}}\begin{{document}}{body}\end{{document}}")  # fmt: skip
    done = subprocess.run(["pdflatex", "-halt-on-error", "all"], cwd=tmp_path, capture_output=True, stdin=subprocess.DEVNULL)  # fmt: skip
    assert done.returncode == 0, done.stdout[-2000:]
    assert f"({len(tables)} pages".encode() in done.stdout


def test_the_front_page_opens_with_sentences_and_a_picture(site, page):
    page.goto((site / "index.html").as_uri())
    assert "women speak" in page.inner_text(".answers li")
    assert page.locator("img").first.bounding_box()["y"] < page.viewport_size["height"]
    assert page.locator("table").first.bounding_box()["y"] > page.viewport_size["height"]


def test_no_page_shows_an_internal_name(site):
    works = {file.stem for file in SAMPLE.rglob("*")}
    for file in site.rglob("*.html"):
        text = re.sub(r"(?s)<(script|style|code|pre)\b.*?</\1>|<[^>]*>", " ", file.read_text())
        assert set(re.findall(r"\w+_\w+|`|fails\?", text)) <= works, file.name


def test_the_command_python_and_the_workflow_give_the_same_measures(finished, tmp_path):
    scripts, tables = SAMPLE / "films/scripts", {key: SAMPLE / f"films/{key}.csv" for key in ("films", "cast")}  # fmt: skip
    invoke("bechdel", scripts, "--films", tables["films"], "--cast", tables["cast"], "--by", "decade", "--out", tmp_path)  # fmt: skip
    found = speakingparts.compare_works(scripts, by="decade", **tables)
    folder = finished.folder / "results/bechdel/sample-films/best"
    for name in ("group_measures", "differences"):
        by_workflow = pd.read_csv(folder / f"{name}.csv").drop(columns="demonstration")
        by_python = pd.read_csv(io.StringIO(getattr(found, name).to_csv(index=False)))
        pd.testing.assert_frame_equal(pd.read_csv(tmp_path / f"{name}.csv"), by_workflow, check_exact=True)  # fmt: skip
        pd.testing.assert_frame_equal(by_python, by_workflow, check_exact=True)
    assert found.methods == (folder / "methods.txt").read_text() == (tmp_path / "methods.txt").read_text()  # fmt: skip


def test_the_corpora_of_a_study_are_compared(finished):
    folder = finished.folder / "results/bechdel"
    together, alone = (pd.read_csv(f / "group_measures.csv").set_index(["group", "measure"]) for f in (folder, folder / "sample-films/best"))  # fmt: skip
    columns = ["works", "value", "low", "high"]
    assert together.loc["Sample screenplays", columns].equals(alone.loc["all", columns])
    assert len(pd.read_csv(folder / "differences.csv").groupby(["group_a", "group_b"])) == 3


def test_without_voices_nothing_is_embedded(fresh):
    corpus = {"name": "show", "kind": "transcript", "path": "tv", "sample": True, "voices_by": ["gender"]}  # fmt: skip
    rules = fresh.stale_rules(corpora=[corpus | {"voices": False}])
    assert "summarise_episodes" in rules
    assert not {"embed_lines", "download_model", "compare_groups", "select_lines"} & rules


def test_the_figures_of_the_manual_come_from_a_run(finished, save):
    stored = finished.folder / shown("results/bechdel/sample-films", "comparison")["groups"]
    section = Section("Films", list(load_objects(Group, stored)), reproduces="thesis-screenplays")
    page = save("results.md", (ROOT / "docs/results.md").read_text())
    update_page(page, results_text([section]))
    assert re.search(
        r"\| T1, two named women: macro-F1 on 20 films \| 0\.\d+ .* \| 1.000 ", page.read_text()
    )
    assert "## Speed" in page.read_text()
    assert "### Voices: Friends" not in page.read_text()


def test_on_a_phone_the_findings_stand_under_their_headings(site, page):
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto((site / "index.html").as_uri())
    for table in page.locator(".findings").all():
        headings, figures = (
            [cell.bounding_box()["x"] for cell in row.locator(".number").all()]
            for row in table.locator("tr").all()[:2]
        )
        assert headings == figures != []
