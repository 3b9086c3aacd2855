"""The whole text, with each turn in its place, from any format."""

import unicodedata

import pytest
from examples import prose, screenplay

from speakingparts import Pipeline
from speakingparts.files.documents import read_document
from speakingparts.files.text import fold_space
from speakingparts.model import Turn
from speakingparts.review.text.layout import paragraphs_of
from speakingparts.review.text.spans import spans_of

SCRIPT = screenplay("""
    INT. CAFÉ - DAY
    Anna waits.
    ANNA: Anna is my name. (beat) Is the pump leaking?
    MARY (O.S.): It is.
    She leaves.
""")
LAID_OUT = [
    "# INT. CAFÉ - DAY",
    "Anna waits.",
    "ANNA| <Anna is my name.> (beat) <Is the pump leaking?>",
    "MARY| (O.S.) <It is.>",
    "She leaves.",
]
FINAL_DRAFT = "<FinalDraft><Content>{}</Content></FinalDraft>".format(
    "".join(
        f'<Paragraph Type="{kind}"><Text>{text}</Text></Paragraph>'
        for kind, text in [
            ("Scene Heading", "INT. CAFÉ - DAY"),
            ("Action", "Anna waits."),
            ("Character", "ANNA"),
            ("Dialogue", "Anna is my name."),
            ("Parenthetical", "(beat)"),
            ("Dialogue", "Is the pump leaking?"),
            ("Character", "MARY (O.S.)"),
            ("Dialogue", "It is."),
            ("Action", "She leaves."),
        ]
    )
)


def laid_out(path, kind=None):
    document = read_document(path)
    shown = []
    for one in paragraphs_of(document, Pipeline().parse_document(document, kind)):
        text = "".join(words if turn is None else f"<{words}>" for words, turn in one.pieces)
        shown.append(fold_space(f"{'# ' * one.is_heading}{one.cue}{'| ' * bool(one.cue)}{text}"))
    return shown


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", SCRIPT),
        ("a.txt", SCRIPT.replace("\n", "\r\n")),
        ("a.txt", unicodedata.normalize("NFD", SCRIPT)),
        ("a.html", f"<html><pre>{SCRIPT}</pre></html>"),
        ("a.fdx", FINAL_DRAFT),
    ],
    ids=["text", "CRLF", "decomposed", "HTML", "Final Draft"],
)
def test_a_screenplay_keeps_its_action(save, name, content):
    assert laid_out(save(name, content), "screenplay") == LAID_OUT


def test_a_novel_keeps_its_narration(save):
    story = prose("""
        CHAPTER I
        Anna walked down to the harbour, where she found Mary beside the pump.
        "It leaks," said Mary, "and badly."
    """)
    assert laid_out(save("a.txt", story), "novel")[::2] == [
        "# CHAPTER I",
        '"<It leaks,>" said Mary, "<and badly.>"',
    ]


def test_a_play_in_tei_loses_its_tags_and_its_header(save):
    play = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>Licence</title></teiHeader>
        <text><body><div type="act">
        <stage>A shed.</stage>
        <sp who="#anna"><speaker>Anna.</speaker>
        <p>Pump &amp; valve?</p></sp>
        <sp who="#mary"><speaker>Mary.</speaker>
        <p>Both leak.</p></sp>
        </div></body></text></TEI>"""
    assert laid_out(save("a.xml", play)) == [
        "A shed.",
        "Anna| <Pump & valve?>",
        "Mary| <Both leak.>",
    ]


def test_a_table_has_its_turns_alone(save):
    table = save("a.csv", "scene,speaker,text\n1,Anna,Hello.\n2,Mary,Goodbye.\n")
    assert laid_out(table) == ["# Scene 1", "<Hello.>", "# Scene 2", "<Goodbye.>"]


def test_a_turn_whose_words_are_not_in_the_text_takes_no_others():
    turns = [Turn("a", 1, 0, "A", "Gone words.", line=1), Turn("a", 1, 0, "B", "Here.", line=2)]
    spans = spans_of("Other talk.\nHere.\n", turns, trust_offsets=False)
    assert [(span.start, span.end) for span in spans] == [(0, 0), (12, 17)]
