import pytest
from examples import said
from office_files import P, docx

import speakingparts


@pytest.fixture
def read(save):
    return lambda *paragraphs: speakingparts.read(save("a.docx", docx(paragraphs)))


@pytest.mark.parametrize(
    "styles",
    [
        ("Scene Heading", "Character", "Parenthetical", "Dialogue", "Transition"),
        ("SLUGLINE", "CHARACTER NAME", "WRYLY", "DIALOG", "TRANS OUT"),
        ("Screenplay - Slug", "Script_Speaker", "Parens", "Speech 2", "Fade Out"),
    ],
)
def test_styles_are_trusted_under_their_usual_names(read, styles):
    slug, cue, aside, speech, transition = styles
    work = read(
        P("The shed", slug),
        P("ann", cue),
        P("drily", aside),
        P("INT. JOKES", speech),
        P("(beat)", speech),
        P("AGAIN", speech),
        P("Slowly to black", transition),
    )
    assert [(t.heading, t.speaker, t.text) for t in work.turns] == [
        ("The shed", "ANN", "INT. JOKES"),
        ("The shed", "ANN", "AGAIN"),
    ]


def test_paragraphs_that_lost_their_style_go_by_their_form(read):
    work = read(
        *(P("ANN", "Character"), P("Tea?", "Dialogue"), "She pours.", "EXT. YARD - DAY"),
        *("BEA", P("No.", "Dialogue"), "ANN", "Well."),
    )
    assert [(t.scene, t.speaker, t.text) for t in work.turns] == [
        (0, "ANN", "Tea?"),
        (1, "BEA", "No."),
        (1, "ANN", "Well."),
    ]


def test_a_stage_play_in_styles(read):
    work = read(
        *(P("ACT ONE", "Heading 1"), P("Scene 1", "Scene Heading")),
        *(P("ANN", "Character"), P("Tea?", "Dialogue"), P("She pours.", "Stage Direction")),
        *(P("Scene 2", "Scene Heading"), P("BEA", "Character"), P("No.", "Dialogue")),
    )
    assert (work.kind, said(work)) == ("play", [("ANN", "Tea?"), ("BEA", "No.")])
    assert [turn.heading for turn in work.turns] == ["ACT ONE, Scene 1", "ACT ONE, Scene 2"]


def test_a_novel_that_quotes_a_script_is_a_novel(read):
    story = ["“Read it,” said Anna.", "“I will,” said Ruth."] * 6
    assert read(*story, P("KING", "Character"), P("Begone.", "Dialogue")).kind == "novel"
