"""Real screenplays as PDFs, and a real novel set as one."""

import re
from difflib import SequenceMatcher

import pypdfium2
import pytest
from typesetting import LAYOUTS, typeset

import speakingparts

pytestmark = pytest.mark.real_data


def letters(text):
    return re.sub(r"\W", "", text)


@pytest.mark.parametrize(
    ("film", "least_turns"),
    [("anora", 1186), ("past_lives", 621), ("september_5", 944), ("the_substance", 454)],
)
def test_turns_start_on_the_page_that_they_cite(data_dir, film, least_turns):
    path = data_dir / f"films/pdf/{film}_screenplay.pdf"
    with pypdfium2.PdfDocument(path) as pdf:
        pages = [letters(page.get_textpage().get_text_bounded()) for page in pdf]
    turns = speakingparts.Pipeline().parse(path).turns
    right = sum(letters(turn.text)[:15] in pages[turn.page - 1] for turn in turns)
    print(f"{film}: {right} of {len(turns)}")
    assert len(turns) >= least_turns
    assert right >= 0.98 * len(turns)


def share_of_speakers_kept(text_turns, pdf_turns):
    """Of the text's turns, those that the PDF has with the same words and the same speaker."""
    words = ([letters(turn.text) for turn in turns] for turns in (text_turns, pdf_turns))
    kept = sum(
        text_turns[block.a + i].speaker == pdf_turns[block.b + i].speaker
        for block in SequenceMatcher(None, *words, autojunk=False).get_matching_blocks()
        for i in range(block.size)
    )
    return kept / len(text_turns)


@pytest.mark.parametrize("layout", ["indented", "block"])
def test_a_novel_keeps_its_speakers_as_a_pdf(data_dir, save, layout):
    book = (data_dir / "novels/hard/little_brother.txt").read_text(encoding="utf-8")
    text = book[book.index("\nChapter 1\n") : book.index("\nChapter 4\n")]
    pdf, _ = typeset(re.split(r"\n\s*\n", text.strip()), LAYOUTS[layout])
    from_text, from_pdf = map(speakingparts.read, (save("a.txt", text), save("a.pdf", pdf)))
    assert len(from_text.turns) > 150
    assert share_of_speakers_kept(from_text.turns, from_pdf.turns) >= 0.95
