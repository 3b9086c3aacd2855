"""Markup, comments and notes are not story, and a story is not refused for its layout."""

import textwrap

import pytest
from examples import said
from office_files import zipped

import speakingparts
from speakingparts.errors import InputError

SAID = [("Mrs. Oakes", "Is the kiln lit?"), ("Zoë", "Since six,")]
CUT = '"Cut this," said Tom.'
MANUSCRIPTS = {
    "a.md": f"""\
        ---
        summary: '{CUT}'
        ---
        # The Kiln
        <!-- {CUT} -->

        "Is the kiln lit?" asked [Mrs. Oakes](/people/oakes).[^1]

        "Since six," said <em>Zoë</em>. %% {CUT} %%

        [^1]: {CUT}
    """,
    "b.md": """\
        {
          "title": "The Kiln"
        }
        # The Kiln
        A/N: Thanks to Hannah, who says hello.

        "Is the kiln lit?" asked Mrs. Oakes.

        "Since six," said Zoë.
    """,
    "a.tex": r"""
        \documentclass{book}\newcommand{\zoe}{Zo\"e}\newcommand\cut[1]{}
        \begin{document}
        \chapter{The Kiln}\label{kiln}
        % ``Cut this,'' said Tom.

        ``Is the \emph{kiln} lit?'' asked Mrs.~Oakes.\footnote{``Cut {this},'' said Tom.}

        \enquote{Since six,}
        % a remark
        said \zoe{}. \cut{``Cut this,'' said Tom.}
        \end{document}
    """.lstrip("\n"),
    "a.adoc": f"""\
        = The Kiln
        :author: Tom Lowe
        ////
        {CUT}
        ////

        "`Is the kiln lit?`" asked Mrs. Oakes.footnote:[{CUT}]

        "`Since six,`" said Zoë.
        // {CUT}
    """,
    "a.org": f"""\
        #+TITLE: Pots
        * The Kiln
        :PROPERTIES:
        :NOTE: {CUT}
        :END:

        "Is the kiln lit?" asked [[file:oakes.org][Mrs. Oakes]].

        # {CUT}
        "Since six," said Zoë.
        * Plans :noexport:
        ** More
        {CUT}
    """,
}


@pytest.mark.parametrize("name", MANUSCRIPTS)
def test_only_the_story_is_read_and_lines_are_the_files(save, name):
    text = textwrap.dedent(MANUSCRIPTS[name])
    work = speakingparts.read(save(name, text))
    assert said(work) == SAID
    assert {character.name for character in work.characters} == {"Mrs. Oakes", "Zoë"}
    assert work.turns[0].heading == "The Kiln"
    assert "Is the" in text.splitlines()[work.turns[0].line - 1]


def test_ink_is_read_without_its_logic(save):
    ink = """VAR lit = false\n=== shed ===\n* [Ask] "Is the kiln lit?" asked Mrs. Oakes. -> on\n
        - (on) "Since six," said {lit:Zoë|Tom}. // a remark\n~ lit = true\n"""
    work = speakingparts.read(save("a.ink", ink))
    assert said(work) == SAID
    assert [turn.line for turn in work.turns] == [3, 5]


def test_a_novel_in_tei(save):
    body = (
        f"<head>The Kiln</head><p><said>Is the kiln lit?</said> asked Mrs. Oakes.<note>{CUT}</note>"
        "</p><p><q>“Since six,”</q> said Zoë.</p>"
    )
    tei = f"<TEI><teiHeader/><text><front><p>{CUT}</p></front><body>{body}</body></text></TEI>"
    assert said(speakingparts.read(save("a.xml", tei))) == SAID


def test_latex_that_only_includes_chapters_says_what_to_give(save):
    with pytest.raises(InputError, match="folder of its chapters"):
        speakingparts.read(save("main.tex", r"\begin{document}\input{one}\end{document}"))


def test_fan_fiction_is_read_without_its_tags_summary_and_notes(save):
    note = f'<p>Chapter Notes</p><blockquote class="userstuff"><p>{CUT}</p></blockquote>'
    story = "<p>“Is the kiln lit?” asked Mrs. Oakes.</p><p>“Since six,” said Zoë.</p>"
    chapters = "".join(f"<h2>Chapter {n}</h2>{note}<div>{story}</div>" for n in range(1, 6))
    items = '<item id="a" href="a.xhtml"/><item id="b" href="b.xhtml"/>'
    spine = '<spine><itemref idref="a"/><itemref idref="b"/></spine>'
    files = {
        "META-INF/container.xml": '<container><rootfile full-path="c.opf"/></container>',
        "c.opf": f"<package><manifest>{items}</manifest>{spine}</package>",
        "a.xhtml": f"<p>Rating: G</p><p>Fandom: Pots</p><p>Words: 90</p><p>{CUT}</p>",
        "b.xhtml": chapters,
    }
    assert said(speakingparts.read(save("a.epub", zipped(files)))) == SAID * 5


@pytest.mark.parametrize("speech", ["", '"It is cooling," said Ruth.\n\n'])
def test_lines_that_were_broken_twice_are_no_outline(save, speech):
    paragraph = "Ruth went down to the shed with Tom and looked at the kiln for a long time, " * 6
    lines = (textwrap.fill(line, 60) for line in textwrap.wrap(f"{paragraph}and she slept.", 72))
    text = ("\n".join(lines) + f"\n\n{speech}") * 8
    assert speakingparts.read(save("a.txt", text)).kind == "novel"


def test_a_story_with_tabs_is_no_table(save):
    text = '"It is cooling,"\tsaid Ruth.\tShe frowned.\n\n"It is not," said Tom.\tHe\tsat.\n\n' * 4
    assert len(speakingparts.read(save("a.txt", text), "novel").turns) == 8


ROWING = (
    'Tom looked at the sky.\n\n"It will rain," he said.\n\n"Then we had better row," said Harry.\n'
)


@pytest.mark.parametrize(
    "source", [" —Ruth Vale", "\n-- Ruth Vale, Tides", "\n\n— Ruth Vale (1911)"]
)
def test_an_epigraph_is_no_speech_and_its_author_no_character(save, source):
    work = speakingparts.read(
        save("a.txt", f'"The sea keeps what it is lent."{source}\n\n{ROWING}')
    )
    assert [turn.speaker for turn in work.turns] == ["Tom", "Harry"]
    assert {character.name for character in work.characters} == {"Tom", "Harry"}


def test_words_that_a_character_signs_are_no_epigraph(save):
    work = speakingparts.read(save("a.txt", f'"Gone for the oars." —Harry\n\n{ROWING}'))
    assert work.turns[0].text == "Gone for the oars."
