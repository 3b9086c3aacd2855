import io
from dataclasses import replace

import pypdfium2
import pytest
from examples import said, screenplay
from fpdf import FPDF
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from typesetting import LAYOUTS, typeset

import speakingparts
from speakingparts.errors import InputError
from speakingparts.files.documents import read_document

SCRIPT = screenplay("""
    INT. BOATHOUSE - DAY
    Rain drums on the roof.
    ANNA: Is the hull still letting in water?
    RUTH: A little, by the stern.
    ANNA: Hand me the tar.
    RUTH: It is behind you.
""").splitlines()
NARRATION = "The tide went out over the flats and the gulls came down to see what it had left."


def pdf_of(*pages, font="Courier", shifts=(0,), turned=0):
    """Print each line where its spaces put it, once for each of the shifts."""
    pdf = FPDF(unit="pt", format=(800, 800))
    pdf.core_fonts_encoding = "cp1252"
    pdf.set_font(font, size=12)
    for lines in pages:
        pdf.add_page()
        with pdf.rotation(turned, 400, 400):
            for number, line in enumerate(lines):
                for shift in shifts:
                    left = 72 + 7.2 * (len(line) - len(line.lstrip())) + shift
                    pdf.text(left, 72 + 12 * number, line.strip())
    return bytes(pdf.output())


@pytest.fixture
def text_of(save):
    return lambda pdf: read_document(save("a.pdf", pdf)).text


def paragraphs_of(text):
    return [" ".join(paragraph.split()) for paragraph in text.strip().split("\n\n")]


def test_blank_pages_count(save):
    work = speakingparts.read(save("a.pdf", pdf_of([], SCRIPT, [], [], SCRIPT, [])))
    assert [turn.page for turn in work.turns] == [2] * 4 + [5] * 4


@pytest.mark.parametrize(("turned", "rotate"), [(90, 90), (180, 180), (270, 270), (0, 90), (90, 0)])
def test_a_turned_page_reads_like_an_upright_one(text_of, turned, rotate):
    file = io.BytesIO()
    with pypdfium2.PdfDocument(pdf_of(SCRIPT, turned=turned)) as document:
        document[0].set_rotation(rotate)
        document.save(file)
    assert text_of(file.getvalue()) == text_of(pdf_of(SCRIPT))


@pytest.mark.parametrize("font", ["Courier", "Times"])
@pytest.mark.parametrize("shifts", [(0, 0), (0, 0.3), (0, 1), (0, 1.5), (0, 0.5, 1)])
def test_bold_that_is_printed_twice_is_read_once(text_of, font, shifts):
    assert text_of(pdf_of(SCRIPT, font=font, shifts=shifts)) == text_of(pdf_of(SCRIPT, font=font))


def test_bold_that_is_printed_twice_letter_by_letter_is_read_once(text_of):
    line, pdf = "Anna will see the little hull that Ruth took off", FPDF(unit="pt")
    pdf.add_page()
    pdf.set_font("Courier", size=12)
    for index, letter in enumerate(line):
        for shift in (0, 1):
            pdf.text(72 + 7.2 * index + shift, 72, letter)
    assert text_of(bytes(pdf.output())).strip() == line


def test_a_scan_with_a_typed_title_page_is_refused(text_of):
    pdf = FPDF(unit="pt")
    pdf.set_font("Courier", size=12)
    pdf.add_page()
    pdf.text(72, 72, NARRATION)
    for _ in range(4):
        pdf.add_page()
        pdf.image(Image.new("L", (8, 8)), w=400)
    with pytest.raises(InputError, match="4 of the PDF's pages have no text layer"):
        text_of(bytes(pdf.output()))


def test_glyphs_without_a_character_map_are_refused(text_of):
    names = b" ".join(b"/g%d" % number for number in range(128))
    encoding = b"<</Differences [0 %s]>>" % names
    shifted = "".join(chr(ord(letter) - 29) for letter in NARRATION)
    pdf = pdf_of([shifted] * 5).replace(b"/WinAnsiEncoding", encoding)
    with pytest.raises(InputError, match="no character map"):
        text_of(pdf)


def test_a_scripts_heads_go_and_the_cue_that_opens_each_page_stays(save):
    def page(number):
        head = [f"THE BOATHOUSE (Blue){number:>30}.", "", ""]
        speeches = screenplay(f"ANNA (CONT'D): That makes {number}.\nRUTH: So it does.")
        return [*head, *speeches.splitlines(), "", "", "          PROPERTY OF SLIPWAY FILMS"]

    path = save("a.pdf", pdf_of(SCRIPT, *map(page, range(2, 8))))
    assert "Blue" not in read_document(path).text
    assert "SLIPWAY" not in read_document(path).text
    assert said(speakingparts.read(path))[4:] == [
        turn
        for n in range(2, 8)
        for turn in [("ANNA", f"That makes {n}."), ("RUTH", "So it does.")]
    ]


def test_a_plays_cue_that_stands_apart_at_the_top_of_each_page_stays(text_of):
    pages = [
        ["ANNA.", "", f"It is the {nth} time,", "and so I say.", "", "RUTH.", "", "Is it?", "I wonder.", "", "ANNA.", "", f"Yes, the {nth}."]
        for nth in ("first", "second", "third", "fourth", "fifth")
    ]  # fmt: skip
    assert text_of(pdf_of(*pages)).count("ANNA.") == 10


def test_the_heading_of_a_chapter_of_one_page_is_no_page_number(text_of):
    pages = [[f"Chapter {n}", "", "", *(f"{NARRATION[:-1]} {n + i}0 times." for i in range(3))] for n in range(1, 6)]  # fmt: skip
    assert text_of(pdf_of(*pages)).count("Chapter") == 5


def test_broken_words_are_mended_and_compounds_keep_their_hyphens(text_of):
    lines = [
        "The well-worn path ran down to the har-",
        "bour, where Anna met her only sister Mar-",
        "garet. Margaret had come along the well-",
        "worn road with a basket and an Anglo-",
        "Saxon grammar.",
    ]
    assert paragraphs_of(text_of(pdf_of(lines))) == [
        "The well-worn path ran down to the harbour, where Anna met her only sister Margaret. "
        "Margaret had come along the well-worn road with a basket and an Anglo-Saxon grammar."
    ]


def test_ligatures_are_undone(text_of):
    encoding = b"<</BaseEncoding /WinAnsiEncoding /Differences [35 /fi /fl]>>"
    pdf = pdf_of(["The #rst boat $oated off, and the #sh went with it."], font="Times")
    text = text_of(pdf.replace(b"/WinAnsiEncoding", encoding))
    assert text.strip() == "The first boat floated off, and the fish went with it."


def test_a_drop_capital_joins_its_word(text_of):
    pdf = FPDF(unit="pt")
    pdf.add_page()
    pdf.set_font("Courier", size=36)
    pdf.text(72, 84, "M")
    pdf.set_font("Courier", size=12)
    pdf.text(95, 72, "argaret came down to the quay")
    pdf.text(95, 84, "with a basket of eggs and sat")
    pdf.text(72, 96, "on the wall.")
    assert paragraphs_of(text_of(bytes(pdf.output()))) == [
        "Margaret came down to the quay with a basket of eggs and sat on the wall."
    ]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_books_paragraphs_come_back_without_its_heads(text_of, layout):
    def chapter(number):
        story = [f"{NARRATION} " * (n % 4) + f"“That makes {n},” said Anna." for n in range(24)]
        return [f"Chapter {number}", *story]

    paragraphs = [*chapter(1), *chapter(2)]
    pdf, _ = typeset(paragraphs, replace(LAYOUTS[layout], rows_per_page=20))
    assert [p.removeprefix("# ") for p in paragraphs_of(text_of(pdf))] == paragraphs


WORDS = st.lists(st.sampled_from(NARRATION[4:-1].split()), min_size=2, max_size=30)


@settings(max_examples=20)
@given(st.lists(WORDS, min_size=6, max_size=25), st.sampled_from(sorted(LAYOUTS)))
def test_a_dialogue_as_a_pdf_is_read_back_with_its_pages(tmp_path_factory, speeches, layout):
    turns = [(("Anna", "Ruth")[i % 2], f"So {' '.join(w)},") for i, w in enumerate(speeches)]
    story = [f"“{text}” said {speaker}." for speaker, text in turns]
    pdf, pages = typeset(
        ["Chapter 1", f"{NARRATION} " * 4, *story], replace(LAYOUTS[layout], rows_per_page=16)
    )
    path = tmp_path_factory.getbasetemp() / "dialogue.pdf"
    path.write_bytes(pdf)
    work = speakingparts.read(path)
    assert said(work) == turns
    assert [(turn.page, turn.heading) for turn in work.turns] == [
        (page, "Chapter 1") for page in pages[1:]
    ]
