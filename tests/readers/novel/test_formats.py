import html
import re

import pytest
from examples import SAMPLE, said
from office_files import P, odt, rtf, zipped

import speakingparts
from speakingparts.errors import InputError
from speakingparts.readers.novel.book import lay_out

STORY = SAMPLE / "novels/the_orchard_map.txt"
TEXT = STORY.read_text(encoding="utf-8")
PARAGRAPHS = [" ".join(paragraph.split()) for paragraph in TEXT.strip().split("\n\n")]


def outline(work):
    return [(t.scene, t.speaker, re.sub(r"\W", "", t.text)) for t in work.turns]


def page():
    blocks = (
        f"<h2>The {n}</h2>" if p.startswith("CHAPTER") else f"<p>{html.escape(p)}</p>"
        for n, p in enumerate(PARAGRAPHS)
    )
    return f"<html><head><title>“Title”</title></head><body>{''.join(blocks)}</body></html>"


def epub(front_page, guide=""):
    items = '<item id="a" href="front.xhtml"/><item id="b" href="the%20text.xhtml"/>'
    spine = '<spine><itemref idref="a"/><itemref idref="b"/></spine>'
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="b/book.opf"/></container>',
            "b/book.opf": f'<package xmlns="urn:opf"><manifest>{items}</manifest>{spine}{guide}</package>',
            "b/front.xhtml": front_page.format(
                "<h2>Praise</h2>" + "<p>“Splendid,” said Mrs. Critic.</p>" * 40
            ),
            "b/the text.xhtml": page(),
        }
    )


def docx():
    style = '<w:pPr><w:pStyle w:val="Heading1"/></w:pPr>'
    body = "".join(
        f"<w:p>{style * p.startswith('CHAPTER')}<w:r><w:t>{p[:9]}</w:t></w:r><w:r><w:t>{p[9:]}</w:t></w:r></w:p>"
        for p in map(html.escape, PARAGRAPHS)
    )
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return zipped({"word/document.xml": f'<w:document xmlns:w="{namespace}">{body}</w:document>'})


STYLED = [P(p, "Heading 1" if p.startswith("CHAPTER") else "") for p in PARAGRAPHS]
EDITIONS = {
    "straight.txt": re.sub("[“”]", '"', TEXT),
    "curly_single.txt": TEXT.replace("“", "‘").replace("”", "’"),
    "straight_single.txt": re.sub("[“”’]", "'", TEXT),
    "backticks.txt": re.sub("[”’]", "'", TEXT).replace("“", "`"),
    "a_line_a_paragraph.txt": "\n".join(PARAGRAPHS),
    "markdown.md": re.sub(r"CHAPTER (\w+)", r"## The part called \1", TEXT),
    "page.html": page(),
    "three.epub": epub('<body epub:type="frontmatter">{}</body>'),
    "two.epub": epub(
        "<body>{}</body>", '<guide><reference type="title-page" href="front.xhtml"/></guide>'
    ),
    "word.docx": docx(),
    "writer.odt": odt(STYLED),
    "rich.rtf": rtf(STYLED),
    "pasted_with_its_line_breaks.rtf": rtf(TEXT.splitlines()),
}


@pytest.mark.parametrize("name", EDITIONS)
def test_every_edition_gives_the_same_turns(save, name):
    assert outline(speakingparts.read(save(name, EDITIONS[name]))) == outline(
        speakingparts.read(STORY)
    )


def test_a_broken_ebook_is_unreadable(save):
    with pytest.raises(InputError, match="not a whole zip archive"):
        speakingparts.read(save("a.epub", EDITIONS["two.epub"][:400]))


def test_dash_dialogue(save):
    text = "Ruth met Tom.\n\n—Is it late? asked Ruth. I have no watch.\n\n—Very, Tom said.\n"
    expected = [("Ruth", "Is it late?"), ("Ruth", "I have no watch."), ("Tom", "Very,")]
    assert said(speakingparts.read(save("a.txt", text))) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("'The boys' boots aren't dry,' said Ann, with 'em on.", ["The boys' boots aren't dry,"]),
        ("\"He said 'No' to me,\" said Ann.", ["He said 'No' to me,"]),
        ('"Yes." They called him "Red" after reading "Old Tales".', ["Yes."]),
        ('"It is late, said Ann. She left.\n\nIt rained.', ["It is late,"]),
    ],
)
def test_apostrophes_nested_quotes_titles_and_a_missing_mark(text, expected):
    assert [span.of(text) for span in lay_out(text).quotations] == expected


def test_a_scene_break_starts_a_scene_and_a_preface_is_left_out():
    rain = "It rained. " * 40
    book = lay_out(
        f'PREFACE\n\n"No."\n\nCHAPTER I\n\nThe Wet Day\n\n"One." {rain}\n\n* * *\n\n"Two."'
    )
    assert [(p.chapter, p.scene, len(p.quotations)) for p in book.paragraphs] == [
        (1, 1, 1),
        (1, 2, 1),
    ]
