import pytest
from examples import screenplay

from speakingparts import Pipeline
from speakingparts.readers.screenplay.headings import without_scene_numbers


@pytest.mark.parametrize(
    ("slug", "expected"),
    [
        ("12   INT. SHED - DAY        12  *", "INT. SHED - DAY"),
        ("A12. EXT. YARD A12.", "EXT. YARD"),
        ("7C EXTERIOR BOG NIGHT", "EXTERIOR BOG NIGHT"),
        ("3INT. SHED - DAY3", "INT. SHED - DAY"),
        ("12/12A INT. SHED", "INT. SHED"),
        ("INT. SHED. DAY. 7", "INT. SHED. DAY."),
        ("4    KITCHEN - LATER", "KITCHEN - LATER"),
        ("6 EXT. ROUTE 66", "EXT. ROUTE 66"),
        ("INT. ROOM 237", "INT. ROOM 237"),
        ("221 BAKER STREET - NIGHT (1890)", "221 BAKER STREET - NIGHT (1890)"),
    ],
)
def test_scene_numbers_go_and_other_numbers_stay(slug, expected):
    assert without_scene_numbers(slug) == expected


@pytest.mark.parametrize("method", ["best", "published"])
def test_each_turn_has_the_slug_line_above_it(save, method):
    text = screenplay("""
        ANN: Before it all.
        1  EXT. YARD - DAY  1
        2  INT. SHED - DAY  2
        Ann pours the tea.
        ANN: Tea, Bea? (low) It is hot.
        CLOSE ON THE POT
        BEA: Not for me.
        3  EXT. LANE - NIGHT  3
        They walk home.
        ANN: It is late.
        BEA: So it is.
    """)
    turns = Pipeline(method).parse(save("a.txt", text)).turns
    assert [t.heading for t in turns] == ["", *["INT. SHED - DAY"] * 3, *["EXT. LANE - NIGHT"] * 2]
