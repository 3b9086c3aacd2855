"""The question of a doubtful verdict is in every output, and rates say how far doubt moves them."""

import json

import pytest
from examples import rows_of
from in_process import invoke

QUESTION = "Is Zorbel a woman?"
RANGE = "1 is in doubt, so 1 to 2 may pass (33% to 67%)."
SERIES = "episode,speaker,text\n" + "".join(
    f"1.{number},Anna,Is the pump still leaking?\n1.{number},{other},It needs a washer.\n"
    for number, other in enumerate(("Mary", "Zorbel", "Tom"), start=1)
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Three transcripts: a pass, a doubtful fail and a sure one."""
    root = tmp_path_factory.mktemp("doubt")
    (root / "show").mkdir()
    for number, other in enumerate(("Mary", "Zorbel", "Tom"), start=1):
        text = f"speaker,text\nAnna,Is the pump still leaking?\n{other},It needs a washer.\n"
        (root / f"show/s01e0{number}.csv").write_text(text)
    (root / "about.csv").write_text("work,studio\ns01e01,North\n")
    options = ["--films", "about.csv", "--by", "studio", "--out", "out"]
    return root / "out", invoke("bechdel", "show", *options, cwd=root).stdout


def test_the_question_and_the_range_are_printed(folder):
    _, printed = folder
    assert f"  Doubtful: {QUESTION}\n" in printed
    assert printed.endswith(f"1 of 3 works pass. {RANGE}\n")


def test_tables_have_the_doubt(folder):
    out, _ = folder
    for table in ("scores", "episodes"):
        rows = rows_of(out / f"{table}.csv")
        assert [row["hangs_on"] for row in rows] == ["", QUESTION, ""]
    for table in ("seasons", "pass_rates"):
        last = list(rows_of(out / f"{table}.csv")[0].items())[-3:]
        assert last == [("doubtful", "1"), ("doubt_low", "0.3333"), ("doubt_high", "0.6667")]


def test_pages_show_the_question(folder, page):
    out, _ = folder
    page.goto((out / "index.html").as_uri())
    assert RANGE in page.inner_text("#works + p")
    assert page.locator("#works-table .question").all_inner_texts() == [QUESTION]
    page.click("text=s01e02")
    assert f"{QUESTION} The answer could make it pass." in page.inner_text("#doubt")


def test_a_series_says_which_episodes_are_in_doubt(save):
    series = save("show.csv", SERIES)
    assert RANGE in invoke("bechdel", series).stdout
    (found,) = json.loads(invoke("bechdel", series, "--json").stdout)
    assert found["hangs_on"] == ""
    assert [episode["hangs_on"] for episode in found["episodes"]] == ["", QUESTION, ""]
