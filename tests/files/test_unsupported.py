"""A file that is not read is named for what it is, and damage never gives a traceback."""

import contextlib

import office_files as write
import pytest
from hypothesis import given
from hypothesis import strategies as st
from office_files import P, zipped

from speakingparts.errors import InputError
from speakingparts.files.documents import read_document

OFFICE = b"\xd0\xcf\x11\xe0" + bytes(20)
SCRIPT = "<p class='dialog'>Tea?</p>"
FILES = {
    "a.doc": (OFFICE + "WordDocument".encode("utf-16-le"), "old Word file.*Save it as DOCX"),
    "a.docx": (OFFICE + "EncryptedPackage".encode("utf-16-le"), "locked with a password"),
    "a.azw3": (bytes(60) + b"BOOKMOBI", "Kindle book.*EPUB"),
    "a.pages": (zipped({"Index/Document.iwa": ""}), "Pages.*DOCX"),
    "a.scrivx": (b"<?xml version='1.0'?>\n<ScrivenerProject/>", "Scrivener.*Compile"),
    "backup.zip": (zipped({"a.scriv/a.scrivx": ""}), "Scrivener.*Compile"),
    "a.highland": (zipped({"a.textbundle/text.md": ""}), "Highland.*Fountain"),
    "a.fdr": (bytes(9), "Final Draft 7"),
    "two.celtx": (
        zipped({"project.rdf": "", "script-a.html": SCRIPT, "script-b.html": SCRIPT}),
        "Celtx project with 2 scripts",
    ),
    "a.fadein": (zipped({"document.xml": "<a/>"}), "not a script as Fade In writes it"),
    "a.trelby": (b"#Version 3\n..Rain.\nRain.\n", "Line 3 is not as Trelby writes it"),
    "photos.zip": (zipped({"a.pdf": "%PDF-1.4"}), "zip archive, but not an EPUB.*Unpack it"),
    "empty.zip": (zipped({}), "zip archive"),
}


@pytest.mark.parametrize("name", FILES)
def test_the_format_is_named_with_what_to_give(save, name):
    content, reason = FILES[name]
    with pytest.raises(InputError, match=reason):
        read_document(save(name, content))


def test_content_counts_before_the_name(save):
    assert read_document(save("a.doc", write.rtf(["Rain."]))).text == "Rain.\n"


@given(
    st.sampled_from([write.docx, write.odt, write.rtf, write.epub, write.fade_in, write.trelby]),
    st.floats(0, 1),
    st.binary(min_size=1, max_size=4),
)
def test_damage_gives_a_text_or_a_refusal(tmp_path_factory, writer, where, damage):
    data = writer([P("ANN", "Character"), P("Tea?", "Dialogue")])
    at = int(where * len(data))
    path = tmp_path_factory.getbasetemp() / "damaged.bin"
    path.write_bytes(data[:at] + damage + data[at + len(damage) :])
    with contextlib.suppress(InputError):
        assert read_document(path).text.strip()
