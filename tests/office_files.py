"""Short ways to write the files of word processors, e-books and screenwriting programs.

A paragraph is its text, or a `P` with a style and an indent in tenths of an inch.
"""

import io
import zipfile
from html import escape
from typing import NamedTuple

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
ODF = " ".join(
    f'xmlns:{name}="urn:odf:{name}"' for name in ("office", "text", "style", "fo", "table", "draw")
)


class P(NamedTuple):
    text: str
    style: str = ""
    indent: int = 0
    centred: bool = False


def as_paragraphs(paragraphs):
    return [P(one) if isinstance(one, str) else one for one in paragraphs]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def docx_of_xml(body, styles="", namespace=WORD):
    names = f'xmlns:w="{namespace}" xmlns:mc="urn:mc"'
    return zipped(
        {
            "word/document.xml": f"<w:document {names}><w:body>{body}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {names}>{styles}</w:styles>",
        }
    )


def docx(paragraphs):
    paragraphs = as_paragraphs(paragraphs)
    names = sorted({p.style for p in paragraphs})
    body = ""
    for p in paragraphs:
        centring = '<w:jc w:val="center"/>' if p.centred else ""
        look = f'<w:pStyle w:val="S{names.index(p.style)}"/><w:ind w:left="{144 * p.indent}"/>{centring}'
        runs = "".join(f"<w:r><w:t>{escape(part)}</w:t></w:r>" for part in (p.text[:3], p.text[3:]))
        body += f"<w:p><w:pPr>{look}</w:pPr>{runs.replace(chr(9), '</w:t><w:tab/><w:t>')}</w:p>"
    styles = (
        f'<w:style w:styleId="S{number}"><w:name w:val="{name or "Normal"}"/></w:style>'
        for number, name in enumerate(names)
    )
    return docx_of_xml(body, "".join(styles))


def odt_of_xml(body, automatic="", common=""):
    content = f"<office:automatic-styles>{automatic}</office:automatic-styles><office:body><office:text>{body}</office:text></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "content.xml": f"<office:document-content {ODF}>{content}</office:document-content>",
            "styles.xml": f"<office:document-styles {ODF}><office:styles>{common}</office:styles></office:document-styles>",
        }
    )


def odt(paragraphs):
    body = automatic = ""
    for number, p in enumerate(as_paragraphs(paragraphs)):
        parent = (p.style or "Standard").replace(" ", "_20_")
        look = f'fo:margin-left="{p.indent * 0.254:.3f}cm" fo:text-align="{"center" if p.centred else "start"}"'
        automatic += f'<style:style style:name="P{number}" style:family="paragraph" style:parent-style-name="{parent}"><style:paragraph-properties {look}/></style:style>'
        text = escape(p.text).replace("\t", "<text:tab/>")
        body += f'<text:p text:style-name="P{number}">{text}</text:p>'
    return odt_of_xml(body, automatic)


def rtf(paragraphs):
    def coded(letter):
        if letter in "\\{}":
            return "\\" + letter
        if letter == "\t":
            return "\\tab "
        return letter if letter.isascii() else f"\\u{ord(letter)}?"

    paragraphs = as_paragraphs(paragraphs)
    names = sorted({p.style for p in paragraphs})
    sheet = "".join(f"{{\\s{number} {name or 'Normal'};}}" for number, name in enumerate(names))
    body = ""
    for p in paragraphs:
        look = f"\\s{names.index(p.style)}\\li{144 * p.indent}\\q{'c' if p.centred else 'l'}"
        body += f"\\pard\\plain{look} {''.join(map(coded, p.text))}\\par\r\n"
    return (
        f"{{\\rtf1\\ansi{{\\fonttbl{{\\f0 Courier;}}}}{{\\stylesheet{sheet}}}\r\n{body}}}".encode()
    )


def epub_of_pages(*bodies, guide="", more=None):
    numbers = range(len(bodies))
    items = "".join(f'<item id="i{n}" href="page%20{n}.xhtml"/>' for n in numbers)
    spine = "".join(f'<itemref idref="i{n}"/>' for n in numbers)
    pages = {
        f"b/page {n}.xhtml": f"<html><head><title>T</title></head>{body}</html>"
        for n, body in enumerate(bodies)
    }
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="b/book.opf"/></container>',
            "b/book.opf": f'<package xmlns="urn:opf"><manifest>{items}</manifest><spine>{spine}</spine><guide>{guide}</guide></package>',
            **pages,
            **(more or {}),
        }
    )


def epub(paragraphs):
    blocks = (f"<p>{escape(p.text)}</p>" for p in as_paragraphs(paragraphs))
    return epub_of_pages(f"<body>{''.join(blocks)}</body>")


def celtx(paragraphs):
    classes = {"Scene Heading": "sceneheading", "Dialogue": "dialog"}
    blocks = (
        f'<p class="{classes.get(p.style, p.style.lower())}">{escape(p.text)}<br>\n</p>'
        for p in paragraphs
    )
    return zipped({"project.rdf": "<RDF/>", "script-Ab1.html": f"<body>{''.join(blocks)}</body>"})


def fade_in(paragraphs):
    paras = (
        f'<para><style baseStyleName="{p.style}"/><text>{escape(p.text[:3])}</text><text bold="1">{escape(p.text[3:])}</text></para>'
        for p in paragraphs
    )
    xml = f'<document type="Open Screenplay Format document"><paragraphs>{"".join(paras)}</paragraphs></document>'
    return zipped({"document.xml": xml})


def trelby(paragraphs):
    marks = {"Scene Heading": "\\", "Action": ".", "Character": "_", "Dialogue": ":"}
    lines = ["\ufeff#Version 3", "#Begin-Config ", "FontSize:12", "#End-Config ", "#Start-Script "]
    for p in paragraphs:
        mark, (start, space, end) = marks.get(p.style, "("), p.text.rpartition(" ")
        lines += [f">{mark}{start}", f".{mark}{end}"] if space else [f".{mark}{end}"]
    return "\n".join(lines).encode()


def fountain(paragraphs):
    in_speech = ("Dialogue", "Parenthetical")
    lines = (("\n" if p.style in in_speech else "\n\n") + p.text for p in paragraphs)
    return "".join(lines).lstrip().encode()


def highland(paragraphs):
    return zipped({"Shed.textbundle/text.fountain": fountain(paragraphs)})
