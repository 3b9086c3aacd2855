"""The screenplay reader's fit and headings, and the word processors' formats, on real works."""

from collections import Counter

import office_files as write
import pytest
from examples import said

from speakingparts import Pipeline
from speakingparts.files.documents import read_document
from speakingparts.files.markup import parse_xml
from speakingparts.readers.survey import kind_of

pytestmark = pytest.mark.real_data

# Scripts with no INT. or EXT., whose cues have colons or are not in capitals.
UNUSUAL = ["tt0089469", "tt1403865", "tt0077402"]


def test_the_kinds_of_real_texts(data_dir):
    scripts = sorted((data_dir / "films/scripts").iterdir())[::10]
    kinds = Counter(kind_of(read_document(file)) for file in scripts)
    assert kinds.keys() <= {"screenplay", "transcript"}  # a few were typed from their films
    assert kinds["screenplay"] >= 0.95 * len(scripts)
    for kind, files in {
        "screenplay": [data_dir / f"films/scripts/{name}.txt" for name in UNUSUAL],
        "novel": data_dir.glob("novels/hard/*.txt"),
        "transcript": data_dir.glob("films/as_filmed/*.txt"),
    }.items():
        assert {kind_of(read_document(file)) for file in files} == {kind}


@pytest.mark.parametrize("method", ["best", "published"])
def test_the_formats_of_a_screenplay_cite_the_same_slug_lines(data_dir, method):
    files = (data_dir / f"formats/screenplays/big_fish.{end}" for end in ("fdx", "fountain", "pdf"))
    cited = [{turn.heading for turn in Pipeline(method).parse(file).turns} for file in files]
    assert len(set.intersection(*cited)) >= 0.9 * len(set.union(*cited))


@pytest.mark.parametrize("writer", [write.docx, write.odt, write.rtf])
def test_a_feature_by_styles_and_by_indents(data_dir, save, writer):
    file = data_dir / "formats/screenplays/big_fish.fdx"
    styled = [
        write.P("".join(run.text or "" for run in one.findall("Text")), one.get("Type", ""))
        for one in parse_xml(file, file.read_bytes()).iterfind("Content/Paragraph")
    ]
    indents = {"Character": 22, "Parenthetical": 16, "Dialogue": 10, "Transition": 45}
    indented = [write.P(one.text, indent=indents.get(one.style, 0)) for one in styled]
    expected = set(said(Pipeline().parse(file)))
    for paragraphs in (styled, indented):
        found = set(said(Pipeline().parse(save("big_fish.bin", writer(paragraphs)))))
        assert len(found & expected) >= 0.98 * len(found | expected)
