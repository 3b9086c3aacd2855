"""The report as a new user reads it: in a browser, opened from disk."""

from dataclasses import replace

import pandas as pd
import pytest
from examples import work_of

from speakingparts import Pipeline
from speakingparts.model import Finding, Method, Ruling
from speakingparts.report.catalogue import exhibits
from speakingparts.report.groups import Group, PlainTable
from speakingparts.report.page import write_section
from speakingparts.report.site import Section, Site

PASSES = "Ann: Is the pump still leaking?\nBea: It has been since dawn."
FAILS = "Ann: Is your brother still here?\nBea: He has been since dawn."


def result_of(shorthand, name="example", **changes):
    work = work_of(shorthand, women=["Ann", "Bea"], men=["Tom"], method=Method.BEST)
    return Pipeline().assess(replace(work, name=name, **changes))


@pytest.fixture
def show(page, tmp_path):
    def open_section(*results, groups=()):
        write_section(Site(tmp_path), Section("Films", groups, results=results))
        page.goto((tmp_path / "index.html").as_uri())

    return open_section


def listed(page, table="works"):
    return page.locator(f"#{table}-table tbody tr:visible a").all_inner_texts()


@pytest.mark.parametrize("way_back", ["the browser's button", "the link"])
def test_the_list_is_as_it_was_left(way_back, show, page):
    films = (result_of(FAILS if n % 2 else PASSES, f"kite-{n}") for n in range(30))
    show(result_of(PASSES, "pump"), *films)
    for heading in ("Work", "Work", "Score"):
        page.click(f"#works-table th:text-is('{heading}')")
    page.fill("input[type=search]", "kite")
    left = listed(page)
    assert (len(left), left[:2], left[-1]) == (30, ["kite-29", "kite-27"], "kite-0")

    page.click("a:text-is('kite-0')")
    page.wait_for_url("**/pages/*")
    assert page.inner_text("h1") == "kite-0"
    page.go_back() if way_back == "the browser's button" else page.click(".trail a")
    page.wait_for_selector("th[aria-sort]")
    assert listed(page) == left
    assert (page.input_value("input[type=search]"), page.inner_text("output")) == ("kite", "30 of 31")  # fmt: skip
    assert page.evaluate("document.querySelector('.tall').scrollTop") > 0


def test_the_deciding_exchange_is_whole_and_has_its_place(show, page):
    long_speech = "The valve is stuck, " * 40 + "and that is that."
    turns = work_of(f"{PASSES}\n" * 8 + f"Ann: {long_speech}\nBea: Fetch the wrench.").turns
    result = result_of(PASSES, turns=[replace(turn, heading="INT. SHED") for turn in turns])
    show(result)
    page.click("#works-table a")
    shown = page.locator(".deciding p:not(.context) > span").all_inner_texts()
    assert shown == [f"{one.speaker}: {one.text}" for one in result.verdict.deciding.speeches]
    assert len(shown) > 12 and f"Ann: {long_speech}" in shown
    assert "scene 1, line 1 (INT. SHED) to line 18" in page.inner_text(".deciding figcaption")


def test_a_second_readers_reason_is_its_own_and_a_man_in_passing_is_not_marked(show, page):
    ruling = Ruling(first_turn=0, last_turn=1, finding=Finding.PASSES, model="m-1", reason="<b>Hours.")  # fmt: skip
    show(result_of(FAILS, "ruled", rulings=[ruling]), result_of(FAILS, "plain"))
    page.click("text=ruled")
    page.wait_for_url("**/pages/*")
    assert "A second reader, the model m-1, found that it passes. Its reason:" in page.inner_text(".why")  # fmt: skip
    assert page.inner_text(".why q") == "<b>Hours."
    assert page.locator(".deciding mark").count() == 0
    page.go_back()
    page.click("text=plain")
    assert page.locator(".deciding mark").all_inner_texts() == ["brother", "He"]


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("confusion", "Confusion matrices"),
        ("novel_tables", "Scores against labels Section 5.3"),
        ("episodes", "Seasons"),
    ],
)
def test_a_page_opens_with_its_main_result(name, first, show, page, tmp_path):
    from PIL import Image

    table = PlainTable.of(pd.DataFrame({"truth": ["pass", "fail"], "pass": [40, 5], "fail": [9, 36]}))  # fmt: skip
    for exhibit in exhibits(name):
        if exhibit.figure:
            Image.new("RGB", (600, 300)).save(tmp_path / exhibit.files[0])
    group = Group(name, tmp_path, {exhibit.name: table for exhibit in exhibits(name)})
    show(*[result_of(PASSES, f"film-{n}") for n in range(3)], groups=[group])
    assert page.locator("h3").first.inner_text() == first
    box = page.locator("table, img").first.bounding_box()
    assert box["y"] + box["height"] < page.viewport_size["height"]
    assert page.locator("h3").count() == len(exhibits(name))


@pytest.mark.parametrize("table", ["episodes", "works"])
def test_episodes_can_be_filtered_by_season(table, show, page):
    labels = ["s01e01", "s02e01", "s02e02", "s10e01", "special"]
    if table == "works":
        show(*(result_of(PASSES, label, kind="transcript") for label in labels))
    else:
        turns = [replace(turn, episode=label) for label in labels for turn in work_of(PASSES).turns]
        show(result_of(PASSES, kind="transcript", turns=turns))

    def shown(season):
        page.get_by_label("Season").select_option(label=season)
        return [title.removeprefix("example: ") for title in listed(page, table)]

    assert page.locator("#network circle").count() == (2 if table == "works" else 0)
    assert shown("Season 1") == ["s01e01"]
    assert shown("Unknown season") == ["special"]
    assert shown("All seasons") == labels
    assert shown("Season 2") == ["s02e01", "s02e02"]
    page.locator("input[type=search]").first.fill("e02")
    page.click(f"#{table}-table tr:visible a")
    page.wait_for_url("**/pages/*")  # until it has loaded, or going back would abort its request
    page.go_back()
    assert (page.input_value("select"), len(listed(page, table))) == ("2", 1)
