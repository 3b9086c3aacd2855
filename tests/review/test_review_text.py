"""The whole text, with each turn in its place, from any format."""

import unicodedata

import pytest
from examples import prose, screenplay

from speakingparts import Pipeline
from speakingparts.files.text import fold_space
from speakingparts.review.text import paragraphs_of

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
    shown = []
    for one in paragraphs_of(Pipeline().parse(path, kind)):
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
        "# ACT 1",
        "A shed.",
        "<Pump & valve?>",
        "<Both leak.>",
    ]


def test_a_table_has_its_turns_alone(save):
    table = save("a.csv", "scene,speaker,text\n1,Anna,Hello.\n2,Mary,Goodbye.\n")
    assert laid_out(table) == ["# Scene 1", "<Hello.>", "# Scene 2", "<Goodbye.>"]


def test_a_play_keeps_its_list_of_persons_and_its_directions(save):
    play = "PERSONS\n\nANNA, a pilot.\nMARY, her sister.\n\nACT I\n\n[A shed.]\n\n"
    play += "ANNA. Is it leaking? [She kneels.] It is!\n\nMARY. Can you mend it?\n\n" * 2
    assert laid_out(save("a.txt", play), "play")[:7] == [
        "PERSONS",
        "ANNA, a pilot.",
        "MARY, her sister.",
        "# ACT I",
        "A shed",
        "<Is it leaking?> (She kneels) <It is!>",
        "<Can you mend it?>",
    ]


def test_a_fan_transcript_on_one_line_of_html_stays_in_order(save):
    lines = [
        "[Galley]",
        "ANNA: Soup?",
        "(Mary tastes it.)",
        "MARY: Soup.",
        "ANNA: Soup?",
    ]
    page = save("a.html", f"<html><body><p>{'<br>'.join(lines)}</p></body></html>")
    assert laid_out(page, "transcript") == ["# Galley", "<Soup?>", "(Mary tastes it.)", "<Soup.>", "<Soup?>"]  # fmt: skip


@pytest.mark.real_data
@pytest.mark.parametrize("folder", ["formats", "films/pdf", "plays/tei"])
def test_real_files_show_each_turn_once_and_in_order(data_dir, folder):
    files = sorted(file for file in (data_dir / folder).rglob("*.*") if file.stat().st_size < 2**20)
    smallest = {file.suffix: file for file in sorted(files, key=lambda file: -file.stat().st_size)}
    works = Pipeline().read_all(*{file.stem: file for file in smallest.values()}.values())
    assert works
    for work in works:
        pieces = [piece for one in paragraphs_of(work) for piece in one.pieces if piece.turn is not None]  # fmt: skip
        assert pieces == [(turn.text, turn.id) for turn in work.turns]
