"""Corpora and groups side by side, by the command: tables, sentences and the methods."""

import re
import shutil
import tomllib

import pytest
from axe_playwright_python.sync_playwright import Axe
from examples import ROOT, SAMPLE, rows_of
from in_process import invoke

import speakingparts
from speakingparts.errors import SpeakingPartsError
from speakingparts.study.survey import survey

WORDS = "womens_share_of_words"


def episode(first, second, number):
    return [(first, "Is the pump still leaking?" + " Well?" * number), (second, "It needs a new washer.")]  # fmt: skip


@pytest.fixture(scope="module")
def shows(tmp_path_factory):
    """A folder in which women speak, a table in which men mostly do, and a file that is empty."""
    root = tmp_path_factory.mktemp("shows")
    (root / "ward").mkdir()
    (root / "ward/blank.txt").write_text("")
    for n in range(1, 7):
        rows = "".join(f"{who},{text}\n" for who, text in episode("Anna", "Mary", n))
        (root / f"ward/s0{1 + n % 2}e0{n}.csv").write_text(f"speaker,text\n{rows}")
    rows = [f"1.{n},{who},{text}\n" for n in range(1, 6) for who, text in episode("Thomas", "Susan", n)]  # fmt: skip
    (root / "mill.csv").write_text("episode,speaker,text\n" + "".join(rows))
    (root / "cast.csv").write_text("character,trade\nAnna,nurse\nMary,doctor\n")
    options = ["--characters", "cast.csv", "--by", "season", "--kind", "transcript", "--out", "out"]
    return root, invoke("bechdel", "ward", "mill.csv", *options, cwd=root)


def test_two_shows_are_compared_by_episode(shows):
    out = shows[0] / "out"
    groups = {r["group"]: r for r in rows_of(out / "group_measures.csv") if r["measure"] == WORDS}
    assert {name: row["works"] for name, row in groups.items()} == {
        "all": "11", "mill": "5", "ward": "6", "mill 1": "5", "ward 1": "3", "ward 2": "3",
    }  # fmt: skip
    assert (float(groups["mill"]["value"]), groups["ward"]["value"]) == (pytest.approx(25 / 65, abs=1e-6), "1.0")  # fmt: skip
    first = rows_of(out / "differences.csv")[0]
    assert list(first.values())[:4] == ["corpus", "mill", "ward", WORDS]
    assert float(first["low"]) < float(first["difference"]) < float(first["high"]) < 0
    assert [row["lead"] for row in rows_of(out / "measures.csv")] == ["Anna"] * 6 + ["Thomas"] * 5


def test_it_says_which_groups_are_too_small_and_how_many_comparisons_were_made(shows):
    root, done = shows
    made = sum(row["low"] != "" for row in rows_of(root / "out/differences.csv"))
    assert "fewer than 5 episodes: ward 1 (3), ward 2 (3)." in done.stderr
    assert f"{made} comparisons made" in done.stderr


def test_the_page_leads_with_the_findings_and_counts_each_show_apart(shows, page):
    page.goto((shows[0] / "out/index.html").as_uri())
    found = page.inner_text("#found")
    assert "their share is 100.0% for ward and 38.5% for mill: a difference of 61.5 points" in found
    assert "In mill, 0 of 5 pass" in found and "In ward, 6 of 6 pass" in found
    assert "By trade, as your table gives it" in found
    assert re.findall(r"\d+ of \d+", page.inner_text(".findings")) and "of 11" not in page.inner_text(".findings")  # fmt: skip


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_page_is_accessible_on_a_phone(shows, page, scheme):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto((shows[0] / "out/index.html").as_uri())
    found = Axe().run(page).response["violations"]
    assert [(one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")] == []  # fmt: skip
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_the_methods_come_from_the_run(shows):
    methods = (shows[0] / "out/methods.txt").read_text()
    for fact in ("6 episode transcripts of ward", "could not read 1 file (blank)", "two named women", "Bechdel, A. (1985)"):  # fmt: skip
        assert fact in methods
    changed = speakingparts.compare_works(ROOT / "workflow/sample/films/scripts/mile_forty.txt", config={"rules": {"named_only": False}})  # fmt: skip
    for fact in ("1 screenplay ", "named or not", "macro-F1", "default settings, which we changed"):
        assert fact in changed.methods


def test_a_table_can_group_the_episodes_of_one_file(shows, save):
    table = save("about.csv", "episode,writer\n1.1,Lee\n1.2,Lee;Roe\n1.3,Roe\n")
    groups = speakingparts.compare_works(shows[0] / "mill.csv", by="writer", films=table).group_measures  # fmt: skip
    assert dict(zip(groups["group"], groups["works"], strict=True)) == {"all": 5, "Lee": 2, "Roe": 2, "unknown": 2}  # fmt: skip


def test_the_transcript_of_a_film_among_scripts_is_no_series(tmp_path):
    folder = shutil.copytree(SAMPLE / "films/scripts", tmp_path / "films")
    (folder / "talk.txt").write_text(
        "ANNA: Is the pump still leaking?\nMARY: It is.\nTOM: Oh dear.\n" * 5
    )
    results = speakingparts.Pipeline().run(folder)
    assert [one.name for one in results.scored if one.kind == "transcript"] == ["talk"]
    assert results.episodes == []
    assert [(found.kind, len(found.files)) for found in survey(folder)] == [("screenplay", 21)]


def test_a_column_that_no_table_has_is_refused(shows):
    with pytest.raises(SpeakingPartsError, match="studio need a table"):
        speakingparts.compare_works(shows[0] / "mill.csv", by="studio")


def test_the_accuracy_in_the_methods_is_that_of_the_manual():
    facts = tomllib.loads((ROOT / "src/speakingparts/report/methods.toml").read_text())
    manual = (ROOT / "docs/results.md").read_text()
    sentences = [one for by_kind in facts["accuracy"].values() for one in by_kind.values()]
    figures = re.findall(r"\d\.\d+|\d+%|\b\d+ of \d+\b(?!\.\d)", " ".join(sentences))
    assert figures and [figure for figure in figures if figure not in manual] == []
