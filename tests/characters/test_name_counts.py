import pytest

from speakingparts.characters.first_names import load_dictionary, us_births

YEAR = (1900, 1900)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_the_sums_are_kept_for_each_span_of_years(cache):
    girls, boys, _ = us_births(YEAR)
    assert (girls["mary"], boys["john"]) == (16706, 9829)
    assert us_births(YEAR) == (girls, boys, [])
    assert us_births((1900, 1901))[0]["mary"] > girls["mary"]
    assert us_births(YEAR, count_rows=True)[0]["mary"] == 1
    assert len(list(cache.rglob("*.json"))) == 3


@pytest.mark.parametrize("damage", [b"", b'{"female": {"mary": 1', b"[]", b"{}", b"\xff\x00"])
def test_a_damaged_cache_is_written_again(cache, damage):
    expected = us_births(YEAR)
    (file,) = cache.rglob("*.json")
    file.write_bytes(damage)
    assert us_births(YEAR) == expected
    assert file.read_bytes() != damage


def test_a_cache_that_cannot_be_written_is_done_without(cache):
    cache.write_text("A file is in the way.")
    assert us_births(YEAR)[0]["mary"] == 16706


def test_a_kept_table_still_warns_and_an_edited_one_is_read_again(cache, save, caplog):
    table = "name,female,male\nZib,7,0\nOdd,1,2,3\n"
    for name, content, girls in (("a", table, 7), ("b", table, 7), ("c", table + "Zib,1,0\n", 8)):
        file = save(f"{name}.csv", content)
        assert load_dictionary(YEAR, (file,)).births("Zib").female == girls
        assert f"{file}: Row 3 has 4 cells" in caplog.text
