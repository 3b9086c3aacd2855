"""Past a limit, a quick refusal. Each file is read under a cap on memory and processor time."""

import gzip
import io
import resource
import zipfile
from pathlib import Path

import pypdfium2
import pytest
from examples import SAMPLE, command

from speakingparts.errors import InputError
from speakingparts.files import limits
from speakingparts.files.atomic import replacing

MEGABYTE = 2**20
MEMORY_CAP = 1500 * MEGABYTE


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


def archive(name, *blocks):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed,
        packed.open(name, "w") as member,
    ):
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
