"""What e-books and web pages give as text."""

import pytest
from office_files import epub_of_pages

from speakingparts.errors import InputError
from speakingparts.files.documents import read_document
from speakingparts.files.formats.webpages import text_of_page

STORY = "<body><p>It rained.</p></body>"
GUIDE = '<reference type="title-page" href="page%200.xhtml"/>'


@pytest.fixture
def words_of(save):
    return lambda content: " ".join(read_document(save("a.epub", content)).text.split())


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>Mar&shy;ga\u00adret</p>", "Margaret"),
        (
            '<p>Ann<a epub:type="noteref">1</a>.</p><aside role="doc-footnote"><p>N</p></aside>',
            "Ann.",
        ),
        (
            '<p>the <span epub:type="pagebreak">12</span>sail<i role="doc-pagebreak"/></p>',
            "the sail",
        ),
        ('<p>the <span class="pagenum"><a id="p"></a>[Pg xii]</span>sail</p>', "the sail"),
        ('<span epub:type="pagebreak"><p>Never closed.</p>', "Never closed."),
        ("<div epub:type='frontmatter'><div>Praise</div><hr/>More</div><p>Rain.</p>", "Rain."),
        (
            '<body epub:type="frontmatter">By<div epub:type="prologue">Rain.</div>Fin</body>',
            "Rain.",
        ),
        ("<p>Rain<![Sighs]>.<![ ]></p>", "Rain."),
        ("<table><tr><td><b>Ann</b></td>\n<td>\n<p>Tea?</p></td></tr></table>", "Ann: Tea?"),
        (
            "<table><tr><td>It was late.</td><td>We left.</td></tr></table>",
            "It was late.\n\nWe left.",
        ),
    ],
)
def test_markup(markup, expected):
    assert text_of_page(markup).text == expected + "\n"


def test_the_guide_leaves_out_a_title_page_but_never_the_story(words_of):
    assert words_of(epub_of_pages("<body>By Anon</body>", STORY, guide=GUIDE)) == "It rained."
    assert words_of(epub_of_pages(STORY, guide=GUIDE)) == "It rained."
    assert words_of(epub_of_pages(STORY * 600, STORY, guide=GUIDE)).count("rained") == 601


def encrypted(algorithm):
    xml = f'<encryption><EncryptedData><EncryptionMethod Algorithm="{algorithm}"/></EncryptedData></encryption>'
    return {"META-INF/encryption.xml": xml}


@pytest.mark.parametrize(
    "algorithm", ["http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC"]
)
def test_obfuscated_fonts_are_harmless(words_of, algorithm):
    assert words_of(epub_of_pages(STORY, more=encrypted(algorithm))) == "It rained."


def test_a_statement_of_rights_is_no_lock(words_of):
    more = {"META-INF/rights.xml": "<rights>Free to share</rights>"}
    assert words_of(epub_of_pages(STORY, more=more)) == "It rained."


def test_a_locked_book_is_refused(words_of):
    lock = encrypted("http://www.w3.org/2001/04/xmlenc#aes128-cbc")
    with pytest.raises(InputError, match="DRM"):
        words_of(epub_of_pages(STORY, more=lock))


def test_a_book_of_pictures_is_refused(words_of):
    with pytest.raises(InputError, match="no text"):
        words_of(epub_of_pages('<body><img src="1.png"/></body>', ""))
