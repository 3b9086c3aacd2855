import html

import pytest
from examples import SAMPLE, said
from fpdf import FPDF

import speakingparts
from speakingparts.errors import InputError

PLAIN = SAMPLE / "films/scripts/mile_forty.txt"


def pdf_of(lines):
    """Typeset as a writing program does: margins are positions, not spaces."""
    pdf = FPDF(unit="pt", format="letter")
    pdf.set_font("Courier", size=12)
    for number, line in enumerate(lines):
        if number % 200 == 0:
            pdf.add_page(format=(612, 2600))
        pdf.text(
            108 + 7.2 * (len(line) - len(line.lstrip())), 72 + 12 * (number % 200), line.strip()
        )
    return pdf


def test_a_pdf_reads_like_its_text_despite_a_watermark(save):
    pdf = pdf_of(PLAIN.read_text().splitlines())
    with pdf.rotation(45, 200, 400):
        pdf.text(200, 400, "PROPERTY OF THE STUDIO")
    work = speakingparts.read(save("script.pdf", bytes(pdf.output())))
    assert said(work) == said(speakingparts.read(PLAIN))
    assert work.turns[0].start is None


@pytest.mark.parametrize(
    ("content", "reason"),
    [(bytes(pdf_of([""]).output()), "probably a scan"), (b"%PDF-1.4\nbroken", "damaged")],
)
def test_a_pdf_without_text_is_unreadable(save, content, reason):
    with pytest.raises(InputError, match=reason):
        speakingparts.read(save("script.pdf", content))


def test_a_saved_web_page_gives_only_the_script(save):
    script = html.escape(PLAIN.read_text()).replace("JULIA\n", "<b>JULIA\n</b>")
    page = f"<html><script>x = 1</script><p>MENU</p><p>Home</p><pre>{script}</pre><p>Comments</p></html>"
    assert said(speakingparts.read(save("page.html", page))) == said(speakingparts.read(PLAIN))


def test_fountain_marks_are_trusted(save):
    text = (
        "Title: SHED\nAuthor: ANON\n\n.THE SHED\n\n!BANG\nA door falls.\n\n"
        "@McCoy\n(dry)\nHold this.[[too short?]]\n  \nHigher.\n\n/* ANN\nCut line.\n*/\n\n"
        "# Act two\n\n> BURN TO WHITE\n\nint. yard\n\nBEA ^\nTea?\n"
    )
    work = speakingparts.read(save("shed.fountain", text))
    assert [(t.scene, t.speaker) for t in work.turns] == [(1, "MCCOY"), (1, "MCCOY"), (2, "BEA")]
    assert [text[t.start : t.end] for t in work.turns] == ["Hold this.", "Higher.", "Tea?"]


def test_final_draft_types_are_trusted(save):
    def paragraph(kind, *runs):
        return (
            f'<Paragraph Type="{kind}">{"".join(f"<Text>{run}</Text>" for run in runs)}</Paragraph>'
        )

    dual = (
        paragraph("Character", "Ann")
        + paragraph("Dialogue", "Ho", "ld it.")
        + paragraph("Character", "BEA")
        + paragraph("Dialogue", "INT. jokes?")
    )
    body = (
        paragraph("Scene Heading", "Shed")
        + f"<Paragraph><DualDialogue>{dual}</DualDialogue></Paragraph>"
    )
    xml = (
        f'<?xml version="1.0" encoding="UTF-8"?><FinalDraft><Content>{body}</Content></FinalDraft>'
    )
    assert said(speakingparts.read(save("shed.fdx", xml))) == [
        ("ANN", "Hold it."),
        ("BEA", "INT. jokes?"),
    ]
    with pytest.raises(InputError, match="not valid XML"):
        speakingparts.read(save("cut.fdx", xml[:-20]))
