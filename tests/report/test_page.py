import pandas as pd

from speakingparts.errors import NotEnoughDataError
from speakingparts.report.page import Section, write_page
from speakingparts.report.writing import write_tables


def test_text_is_escaped_and_a_shortfall_is_shown(tmp_path):
    tables = {
        "sanity_checks": NotEnoughDataError("Needs ten scripts."),
        "sanity_checks_by_script": pd.DataFrame({"work": ["<b>x</b>", "1.50"]}),
    }
    write_tables(tables, tmp_path)
    write_page(
        tmp_path / "index.html", "Title", [Section("One", [("sanity_checks", tmp_path, "")])]
    )
    page = (tmp_path / "index.html").read_text()
    assert "Needs ten scripts." in page
    assert "&lt;b&gt;x" in page
    assert ">1.50<" in page
