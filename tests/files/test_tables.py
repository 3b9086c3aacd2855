import pytest

from speakingparts.errors import InputError
from speakingparts.files.keys import IMDB_ID, WORK, work_keys
from speakingparts.files.tables import Column, read_rows, whole_number

COLUMNS = (Column("speaker", ("character", "person")), Column("text", ("line",)))


@pytest.mark.parametrize(
    "content",
    [
        "speaker,text\nNA,null\n",
        "Character;Line\r\nNA;null\r\n",
        "TEXT\t Speaker \nnull\tNA\n",
        "My series\n\nspeaker,text\n,\nNA,null\n\n",
    ],
)
def test_saved_forms_give_the_same_cells(save, content):
    rows = read_rows(save("a.csv", content), COLUMNS)
    assert [row.cells for row in rows] == [{"speaker": "NA", "text": "null"}]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("who,text\nAnn,Hi\n", "no speaker column"),
        ("character,person,text\nAnn,Bo,Hi\n", "'character' and 'person' could be"),
        ("speaker,text\nAnn,Hi, there\n", "Row 2 has 3 cells"),
    ],
)
def test_what_is_ambiguous_is_refused(save, content, message):
    with pytest.raises(InputError, match=message):
        read_rows(save("a.csv", content), COLUMNS)


def test_a_bad_cell_is_named_with_its_row(save):
    (row,) = read_rows(save("a.csv", "year\nsoon\n"), [Column("year")])
    with pytest.raises(InputError, match="Row 2 has 'soon' as year"):
        row.parse("year", whole_number, "a year")


@pytest.mark.parametrize("cell", ["tt0012345", "12345", "0012345", "12345.0"])
def test_imdb_ids_survive_a_spreadsheet(save, cell):
    (row,) = read_rows(save("a.csv", f"imdb_id\n{cell}\n"), (WORK, IMDB_ID))
    assert work_keys(row) == ["tt0012345"]


@pytest.mark.parametrize(
    "content",
    ["body,utterance\nb,Hi\n", "line,utterance\nHi,3\n", "line,utterance\n3,Hi\n", "body\nHi\n"],
)
def test_fallbacks_yield_to_synonyms_and_are_never_ambiguous(save, content):
    column = Column("text", ("line",), fallbacks=("utterance", "body"))
    assert [row["text"] for row in read_rows(save("a.csv", content), [column])] == ["Hi"]
