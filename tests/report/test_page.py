"""Users' text stays text, wherever it is shown."""

import pandas as pd
import pytest
from examples import rows_of
from in_process import invoke

from speakingparts.errors import NotEnoughDataError
from speakingparts.files.store import load_frame, save_frame
from speakingparts.report.groups import GroupWriter
from speakingparts.report.held_out_figures import dot_plot
from speakingparts.report.page import write_section
from speakingparts.report.site import Section, Site

LINE = "=1+1 <img src=x onerror=alert(1)> </script> costs $5_0 \x1b[2J today"
NAME = "Anna <b>Lind"


@pytest.fixture
def series(tmp_path):
    rows = [
        (NAME, LINE, "<i>1"),
        ("Maria", "-So it does, and more.", "<i>1"),
        ("@Tom", "+Yes.", "2"),
    ]
    pd.DataFrame(rows, columns=["speaker", "text", "episode"]).to_csv(
        tmp_path / "<a> & b.csv", index=False
    )
    return tmp_path / "<a> & b.csv"


def test_in_the_terminal_in_spreadsheets_and_on_pages(series, tmp_path, page):
    done = invoke("bechdel", series, "--out", tmp_path / "out")
    assert "\x1b" not in done.stdout
    assert r"\x1b[2J" in done.stdout
    assert "'@Tom" in [row["character"] for row in rows_of(tmp_path / "out/characters.csv")]

    page.goto((tmp_path / "out/index.html").as_uri())
    page.click("#episodes-table a")
    assert page.inner_text("h1") == "<a> & b: <i>1"
    assert f"{NAME}: =1+1 <img src=x onerror=alert(1)> </script>" in page.inner_text(".deciding")
    assert page.locator("img").count() == 0

    again = invoke(
        "bechdel", series, "--characters", tmp_path / "out/characters.csv", "--out", tmp_path
    )
    assert "not found" not in again.stdout
    assert rows_of(tmp_path / "speakers.csv") == rows_of(tmp_path / "out/speakers.csv")


def test_parse_and_parquet_keep_the_exact_text(series, tmp_path):
    assert rows_of(invoke("parse", series).stdout)[0]["text"] == LINE
    save_frame(pd.DataFrame({"text": [LINE]}), tmp_path / "a.parquet")
    assert load_frame(tmp_path / "a.parquet")["text"][0] == LINE


def test_in_tables_and_their_latex(tmp_path):
    tables = {
        "sanity_checks": NotEnoughDataError("Needs ten scripts."),
        "sanity_checks_by_script": pd.DataFrame(
            {"work": ["<b>$x_1 & 5%", "1.50", "=A1"], "share": -0.5}
        ),
    }
    group = GroupWriter(tmp_path).write("sanity_checks", tables)
    write_section(Site(tmp_path), Section("One", [group]))
    html = (tmp_path / "index.html").read_text()
    assert all(part in html for part in ("Needs ten scripts.", "&lt;b&gt;$x", ">1.50<", ">=A1<"))
    assert rows_of(tmp_path / "sanity_checks_by_script.csv")[2] == {"work": "'=A1", "share": "-0.5"}
    assert (
        r"\textless{}b\textgreater{}\$x\_1 \& 5\% & -0.500 \\"
        in (tmp_path / "sanity_checks_by_script.tex").read_text()
    )


def test_in_plot_labels(tmp_path):
    figure = dot_plot(pd.DataFrame({"row": r"$\oops_$", "series": ["_a", "b"], "value": 0.5}), "x")
    GroupWriter(tmp_path).write("any", figures={"plot": figure})
    assert [text.get_text()[-2:] for text in figure.legends[0].texts] == ["_a", "b"]
    assert not figure.axes[0].get_yticklabels()[0].get_parse_math()
