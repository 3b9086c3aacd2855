"""The sample's report, in a real browser, moved away from the results that it came from."""

import re
import shutil
from urllib.parse import unquote

import pytest
from examples import ROOT

from speakingparts.files.store import load_objects
from speakingparts.report.groups import Group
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
    follow(page, site, "Sample screenplays", "Mile Forty")
    assert page.locator(".tests .pass").count() == 3
    assert "JULIA:" in page.inner_text(".deciding")
    assert "female" in page.inner_text("#characters")
    assert page.locator("#network circle").count() >= 2


def test_sorting_and_searching(site, page):
    follow(page, site, "Sample screenplays")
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
