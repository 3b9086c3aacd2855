"""What DOCX, ODT and RTF files give as text."""

import office_files as write
import pytest
from office_files import P, docx_of_xml, odt_of_xml

import speakingparts
from speakingparts.errors import InputError
from speakingparts.files.documents import read_document


@pytest.fixture
def text_of(save):
    return lambda content: read_document(save("work.bin", content)).text


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def test_tracked_changes_are_accepted_in_docx(text_of):
    gone = "<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>"
    body = (
        f"<w:p>{run('We ')}<w:del>{run('row')}</w:del><w:ins>{run('sail.')}</w:ins></w:p>"
        f"<w:p><w:moveFrom>{run('At noon.')}</w:moveFrom></w:p>"
        f"<w:p>{gone}{run('Bring ')}</w:p><w:p>{run('tea.')}{run('Secret.', '<w:vanish/>')}</w:p>"
        f"<w:sdt><w:sdtContent><w:p><w:moveTo>{run('At noon.')}</w:moveTo></w:p></w:sdtContent></w:sdt>"
    )
    assert text_of(docx_of_xml(body)) == "We sail.\n\nBring tea.\n\nAt noon.\n"


def test_a_text_box_is_read_once(text_of):
    box = f"<w:txbxContent><w:p>{run('Boxed.')}</w:p></w:txbxContent>"
    twice = f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    assert text_of(docx_of_xml(f"<w:p><w:r>{twice}</w:r>{run('Host.')}</w:p>")) == (
        "Host.\n\nBoxed.\n"
    )


@pytest.mark.parametrize(
    "namespace", [write.WORD, "http://purl.oclc.org/ooxml/wordprocessingml/main"]
)
def test_capitals_and_indents_are_inherited_in_docx(save, namespace):
    styles = (
        '<w:style w:styleId="A"><w:basedOn w:val="B"/><w:name w:val="Cue"/></w:style>'
        '<w:style w:styleId="B"><w:basedOn w:val="A"/><w:pPr><w:ind w:start="36pt"/></w:pPr><w:rPr><w:caps/></w:rPr></w:style>'
    )
    off = run(" (off)", '<w:caps w:val="0"/>')
    body = f'<w:p><w:pPr><w:pStyle w:val="A"/></w:pPr>{run("ann")}{off}</w:p>'
    document = read_document(save("a.docx", docx_of_xml(body, styles, namespace)))
    assert (document.text, document.styles) == ("     ANN (off)\n", {1: "Cue"})


def test_odt_without_its_notes_and_deletions(text_of):
    common = '<style:style style:name="Loud" style:family="text"><style:text-properties fo:text-transform="uppercase"/></style:style>'
    body = (
        "<text:tracked-changes><text:deletion><text:p>Cut.</text:p></text:deletion></text:tracked-changes>"
        "<text:h>The Shed</text:h><text:list><text:list-item><text:p>\n "
        '<text:span text:style-name="Loud">Ann</text:span><text:note><text:p>A note.</text:p></text:note>'
        '<text:s text:c="2"/>rows.<text:line-break/>Far.'
        "<draw:frame><draw:text-box><text:p>Boxed.</text:p></draw:text-box></draw:frame>"
        "</text:p></text:list-item></text:list>"
    )
    assert text_of(odt_of_xml(body, common=common)) == "# The Shed\n\nANN  rows.\nFar.\n\nBoxed.\n"


def test_a_flat_odt(text_of):
    root = (
        f'<office:document {write.ODF} office:mimetype="application/vnd.oasis.opendocument.text">'
    )
    body = "<office:body><office:text><text:p>Rain.</text:p></office:text></office:body>"
    assert text_of(f"{root}{body}</office:document>") == "Rain.\n"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (r"Caf\'e9 \ldblquote no\rdblquote  \{x\}", "Café “no” {x}"),
        (r"\ansicpg1250 \'a3", "Ł"),
        (r"\mac \'8e", "é"),
        (r"Zo\u235\'eb {\uc0\u8217 s} \u-10179?\u-8704?", "Zoë ’s \U0001f600"),
        (r"{\info{\title T}}{\header Page 1\par}{\*\unknown x}A{\footnote n}.", "A."),
        (r"{\field{\*\fldinst HYPERLINK x}{\fldrslt here}}", "here"),
        (r"{\pict\bin3 }}}}A", "A"),
        (r"{\caps ann} and{\deleted  not}{\v  nor} Al\-ice", "ANN and Alice"),
        ("One.\\\nTw\r\no.\\line Three.", "One.\n\nTwo.\nThree."),
        (r"{\pard\li720 Set in.}\par", "     Set in."),
        (r"{\shp{\*\shpinst{\sp{\sn a}}{\shptxt Boxed.\par}}{\shprslt Boxed.\par}}", "Boxed."),
    ],
)
def test_rtf(text_of, body, expected):
    assert text_of(f"{{\\rtf1\\ansi {body}}}") == expected + "\n"


def docx_table(rows):
    cells = ("".join(f"<w:tc><w:p>{run(cell)}</w:p></w:tc>" for cell in row) for row in rows)
    return docx_of_xml(f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>")


def odt_table(rows):
    cell = "<table:table-cell><text:p>{}</text:p></table:table-cell>"
    body = (f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    return odt_of_xml(f"<table:table>{''.join(body)}</table:table>")


def rtf_table(rows):
    cells = ("".join(rf"\pard\intbl {cell}\cell " for cell in row) for row in rows)
    return r"{\rtf1 " + "".join(rf"\trowd {row}\row " for row in cells) + r"\pard\par}"


@pytest.mark.parametrize("table", [docx_table, odt_table, rtf_table])
@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            [["Ann:", "Tea?"], ["", "(She pours.)"], ["BEA", "No."]],
            "Ann: Tea?|(She pours.)|BEA: No.",
        ),
        ([["Time", "Speaker", "Text"], ["01:05", "Ann", "Tea?"]], "[01:05] Ann: Tea?"),
        ([["1.", "Ann", "Tea?"], ["2.", "Bea", "No."]], "Ann: Tea?|Bea: No."),
        ([["It rained all day.", "We stayed in."]], "It rained all day.|We stayed in."),
    ],
)
def test_a_row_of_name_and_speech(text_of, table, rows, expected):
    assert text_of(table(rows)) == expected.replace("|", "\n\n") + "\n"


@pytest.mark.parametrize("writer", [write.docx, write.odt, write.rtf])
@pytest.mark.parametrize(
    ("paragraphs", "expected"),
    [
        (
            ["It rained and", "it rained.", "", "We left."],
            "It rained and\nit rained.\n\nWe left.\n",
        ),
        (["“Tea?”", "“No.”", "", "We left."], "“Tea?”\n\n“No.”\n\nWe left.\n"),
        ([P("Rain 3", "toc 1"), P("Rain", "Heading 1"), "It fell."], "# Rain\n\nIt fell.\n"),
        ([P("ANN", "Heading 2"), "Oh."] * 2, "ANN\n\nOh.\n\nANN\n\nOh.\n"),
    ],
)
def test_paragraphs_typed_lines_and_headings(text_of, writer, paragraphs, expected):
    assert text_of(writer(paragraphs)) == expected


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (write.docx([""]), "It has no text"),
        (write.docx(["Rain."])[:-30], "not a whole zip archive"),
        (write.docx(["Rain."]).replace(b"Rai", b"Sno"), "not a whole DOCX"),
        (write.rtf(["Rain."])[:-3], "cut short"),
        (write.zipped({"mimetype": "", "content.xml": "<a><body/></a>"}), "spreadsheet"),
        (
            write.zipped({"content.xml": "x", "META-INF/manifest.xml": "<encryption-data/>"}),
            "password",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(text_of, content, reason):
    with pytest.raises(InputError, match=reason):
        text_of(content)


def spoken_in(save, name, content):
    return [(turn.speaker, turn.text) for turn in speakingparts.read(save(name, content)).turns]


def table(*rows):
    def cell(text):
        return "<w:tc>" + "".join(f"<w:p><w:r><w:t>{p}</w:t></w:r></w:p>" for p in text.split("|")) + "</w:tc>"  # fmt: skip

    return "<w:tbl>" + "".join(f"<w:tr>{''.join(map(cell, row))}</w:tr>" for row in rows) + "</w:tbl>"  # fmt: skip


def test_a_heading_beats_a_longer_column_of_notes(save):
    note = "She asks herself why, and looks out over the harbour!"
    rows = [("Speaker", "Dialogue", "Notes"), ("Ann", "Tea?", note), ("Bo", "No.", note)]
    assert spoken_in(save, "a.docx", write.docx_of_xml(table(*rows))) == [("Ann", "Tea?"), ("Bo", "No.")]  # fmt: skip


def test_dual_dialogue_in_two_cells(save):
    text = read_document(save("a.docx", write.docx_of_xml(table(("ANN|Look out", "BO|Hold on!"))))).text  # fmt: skip
    assert text.split() == ["ANN", "Look", "out", "BO", "Hold", "on!"]


def test_an_rtf_fonts_character_set_beats_the_code_page(save):
    fonts = r"{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset238 B;}{\f2\fcharset77 C;}}"
    rtf = r"{\rtf1\ansi\ansicpg1252" + fonts + r"\f0 \'b3{\f1 \'b3}\'b3\f2 \'d2\par}"
    assert read_document(save("a.rtf", rtf.encode())).text.strip() == "³ł³“"


def test_fade_in_4_names_its_styles_otherwise(save):
    parts = [("Character", "ANN"), ("Dialogue", "Tea?"), ("Action", "BO NODS"), ("Action", "Rain.")]
    paragraphs = "".join(f'<para><style basestyle="{s}"/><text>{t}</text></para>' for s, t in parts)
    xml = f"<document><paragraphs>{paragraphs}</paragraphs></document>"
    assert spoken_in(save, "a.fadein", write.zipped({"document.xml": xml})) == [("ANN", "Tea?")]


def test_a_templates_own_type_under_a_cue_is_speech(save):
    parts = [("Character", "ANN"), ("Parenthetical", "(low)"), ("Singing", "La."), ("Note", "Cut?")]
    paragraphs = "".join(f'<Paragraph Type="{s}"><Text>{t}</Text></Paragraph>' for s, t in parts)
    xml = f"<FinalDraft><Content>{paragraphs}</Content></FinalDraft>"
    assert spoken_in(save, "a.fdx", xml) == [("ANN", "La.")]


@pytest.mark.parametrize("cue", ["{}: ", "{}. "])
@pytest.mark.parametrize("suffix", ["docx", "rtf"])
def test_a_direction_in_italics_is_not_spoken(save, suffix, cue):
    talk = [("ANN", "Is it tea?"), ("BO", "It is not, I fear.")] * 2
    lines = [(cue.format(who), "Looking for ", "his hat. ", words) for who, words in talk]
    run = '<w:r><w:rPr>{}</w:rPr><w:t xml:space="preserve">{}</w:t></w:r>'.format
    docx = (f"<w:p>{run('', a)}{run('<w:i/>', b)}{run('<w:i/>', c)}{run('', d)}</w:p>" for a, b, c, d in lines)  # fmt: skip
    rtf = "{\\rtf1 " + "".join(f"{a}{{\\i {b}{c}}}{d}\\par " for a, b, c, d in lines) + "}"
    content = write.docx_of_xml("".join(docx)) if suffix == "docx" else rtf.encode()
    assert spoken_in(save, f"a.{suffix}", content) == talk
