"""Past a limit, a quick refusal. Each file is read under a cap on memory and processor time."""

import gzip
import io
import resource
import zipfile
from pathlib import Path

import pypdfium2
import pytest
from examples import SAMPLE, command
from office_files import docx_of_xml, odt_of_xml

import speakingparts
from speakingparts.errors import InputError
from speakingparts.files import limits
from speakingparts.files.atomic import replacing
from speakingparts.files.documents import read_document

MEGABYTE = 2**20
MEMORY_CAP = 1500 * MEGABYTE


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


def archive(name, *blocks, beside="mimetype"):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        packed.writestr(beside, "")
        with packed.open(name, "w") as member:
            member.writelines(blocks)
    return file.getvalue()


def too_much():
    return [b" " * MEGABYTE] * (limits.MOST_BYTES // MEGABYTE + 1)


def many_pages():
    document, file = pypdfium2.PdfDocument.new(), io.BytesIO()
    for _ in range(limits.MOST_PDF_PAGES + 1):
        document.new_page(9, 9)
    document.save(file)
    return file.getvalue()


ENTITIES = '<!DOCTYPE a [<!ENTITY b "c">]><FinalDraft>&b;</FinalDraft>'
FILES = {
    "line.txt": (lambda: b"a " * limits.MOST_LINE_CHARACTERS, "Line 1 has more than"),
    "packed.txt.gz": (lambda: gzip.compress(b" " * MEGABYTE) * 4000, "unpacks to more than"),
    "packed.docx": (lambda: archive("word/document.xml", *too_much()), "unpacks to more than"),
    "packed.epub": (lambda: archive("META-INF/container.xml", *too_much()), "unpacks to more than"),
    "packed.xlsx": (lambda: archive("xl/sharedStrings.xml", *too_much()), "unpacks to more than"),
    "packed.odt": (lambda: archive("content.xml", *too_much()), "unpacks to more than"),
    "packed.fadein": (lambda: archive("document.xml", *too_much()), "unpacks to more than"),
    "packed.highland": (lambda: archive("text.fountain", *too_much()), "unpacks to more than"),
    "packed.celtx": (
        lambda: archive("script-a.html", *too_much(), beside="project.rdf"),
        "unpacks to more than",
    ),
    "nested.rtf": (lambda: b"{\\rtf1" + b"{" * 100_000, "nested more than"),
    "nested.odt": (lambda: archive("content.xml", b"<a>" * 100_000), "nested more than"),
    "nested.fadein": (lambda: archive("document.xml", b"<a>" * 100_000), "nested more than"),
    "entities.odt": (lambda: archive("content.xml", ENTITIES.encode()), "declares entities"),
    "paragraphs.rtf": (lambda: b"{\\rtf1 " + b"\\\n" * 20_000_000, "1,000,000 paragraphs"),
    "paragraphs.celtx": (
        lambda: archive("script-a.html", b"<p>" * 20_000_000, beside="project.rdf"),
        "1,000,000 paragraphs",
    ),
    "elements.docx": (
        lambda: archive("word/document.xml", b"<a>", b"<p/>" * 20_000_000),
        "5,000,000 XML elements",
    ),
    "elements.tei": (lambda: b"<TEI>" + b"<a/>" * 6_000_000 + b"</TEI>", "5,000,000 XML elements"),
    "elements.html": (lambda: b"<html>" + b"<br>\n" * 6_000_000, "5,000,000 XML elements"),
    "pages.pdf": (many_pages, "more than 5,000 pages"),
    "nested.fdx": (lambda: b"<FinalDraft>" + b"<a>" * 100_000, "nested more than"),
    "entities.fdx": (ENTITIES.encode, "declares entities"),
    "entities.docx": (
        lambda: archive("word/document.xml", ENTITIES.encode("utf-16")),
        "declares entities",
    ),
    "entities.xlsx": (lambda: archive("xl/workbook.xml", ENTITIES.encode()), "declares entities"),
    "nested.jsonl": (lambda: b'{"a":' + b"[" * 100_000, "not a JSON object"),
}


@pytest.mark.parametrize("name", FILES)
def test_refusals(name, save):
    make, message = FILES[name]
    done = command("parse", save(name, make()), preexec_fn=capped)
    assert (done.returncode, message in done.stderr, "Traceback" in done.stderr) == (1, True, False)


MANY = limits.MOST_PARAGRAPHS + 1
# Each is also broken at its start, so a parser that got to see it would refuse it for that.
PARAGRAPHS = {
    "rtf": lambda: b"{\\rtf1" + b"{" * 999 + b"\\pard A\\par " * MANY,
    "odt": lambda: archive("content.xml", b"<<", b"<text:p>A</text:p>" * MANY),
    "docx": lambda: archive("word/document.xml", b"<<", b"<w:p><w:pPr/></w:p>" * MANY),
    "fadein": lambda: archive("document.xml", b"<<", b"<para/>" * MANY),
    "fdx": lambda: b"<FinalDraft><<" + b'<Paragraph Type="Action"/>' * MANY,
    "trelby": lambda: b"#Version 3\n.?" + b"\n..A" * MANY,
}


@pytest.mark.parametrize("suffix", PARAGRAPHS)
def test_paragraphs_are_counted_before_any_is_parsed(suffix, save):
    with pytest.raises(InputError, match="1,000,000 paragraphs"):
        speakingparts.read(save(f"a.{suffix}", PARAGRAPHS[suffix]()), "screenplay")


def test_the_pages_of_an_epub_share_the_limit_on_elements(save):
    path = save("a.epub", archive("META-INF/container.xml", b'<a><rootfile full-path="a"/></a>'))
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as book:
        items = (f'<item id="{name}" href="{name}"/><itemref idref="{name}"/>' for name in "bc")
        book.writestr("a", f"<package>{''.join(items)}</package>")
        for name in "bc":
            book.writestr(name, "<br/>" * 3_000_000)
    with pytest.raises(InputError, match="5,000,000 XML elements"):
        read_document(path)


def test_nesting_within_the_limit_is_read(save):
    depth = limits.MOST_XML_DEPTH // 3 - 3
    tables = "<w:tbl><w:tr><w:tc>" * depth + "<w:p><w:r><w:t>A</w:t></w:r></w:p>"
    tables += "</w:tc></w:tr></w:tbl>" * depth
    assert read_document(save("a.docx", docx_of_xml(tables))).text == "A\n"


def test_a_number_in_a_file_cannot_blow_up_its_text(save):
    spaces = odt_of_xml('<text:p>A<text:s text:c="999999999999"/>B</text:p>')
    indent = rb"{\rtf1\li2000000000 A}"
    assert all(len(read_document(save("a.bin", one)).text) < 100 for one in (spaces, indent))


@pytest.mark.parametrize("run", ["/* ", "[[", "INT. A\n", "# A\n", "  \n"])
def test_a_long_run_of_fountain_marks_takes_linear_time(run, save):
    path = save("a.fountain", "ANN\nTea?\n\n" + run * 30_000)
    assert command("parse", path, preexec_fn=capped).returncode == 0


def test_a_huge_file_is_not_even_read(save):
    path = save("huge.txt", "")
    with path.open("wb") as file:
        file.truncate(MEMORY_CAP + MEGABYTE)
    done = command("parse", path, preexec_fn=capped)
    path.unlink()  # not every file system stores it sparsely
    assert "more than 200 MB" in done.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_a_clear_error_and_spoils_nothing(save):
    path = save("out/table.csv", "as it was")
    with pytest.raises(InputError, match=r"table\.csv: The disk is full"), replacing(path) as draft:
        draft.symlink_to("/dev/full")
        draft.write_text("new")
    assert [file.read_text() for file in path.parent.iterdir()] == ["as it was"]


@pytest.mark.parametrize("run", ["\n", " ", "("])
def test_a_long_run_of_one_character_takes_linear_time(run, save):
    for work in ("novels/the_orchard_map.txt", "films/scripts/mile_forty.txt"):
        text = (SAMPLE / work).read_text()
        done = command(
            "parse", save("a.txt", text + run * 300_000 + "x\n" + text), preexec_fn=capped
        )
        assert done.returncode in (0, 1)
        assert "Traceback" not in done.stderr
