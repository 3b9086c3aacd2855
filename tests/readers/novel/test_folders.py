"""A folder of chapters is one work, and a folder of stories is several."""

import json

import pytest
from examples import command, prose, rows_of, screenplay

import speakingparts
from speakingparts.errors import InputError
from speakingparts.study.survey import survey


def story(first="Ruth", second="Clara", heading=""):
    return prose(f"""
        {heading}
        At noon {first} went down to the quay, where {second} was mending a net.
        "Is the boat ready for the race?" asked {first}.
        "The mast is cracked, so we need a new one," said {second}.
    """).lstrip()


@pytest.fixture
def folder(save, tmp_path):
    def make(files):
        for name in files:
            save(f"my.book/{name}", files[name] if isinstance(files, dict) else story())
        return tmp_path / "my.book"

    return make


def files_of(work):
    return list(dict.fromkeys(turn.heading.partition(":")[0] for turn in work.turns))


@pytest.mark.parametrize(
    "names",
    [
        ["prologue.md", "ch1.md", "ch2.txt", "ch10.md", "epilogue.md"],
        ["Chapter Two.txt", "Chapter Nine.txt", "Chapter Twenty-One.txt"],
        ["part-iv.md", "part-v.md", "part-ix.md"],
        ["Part 1/01.md", "Part 1/02.md", "Part 2/01.md"],
        ["chapters/2 The Quay.md", "chapters/11 A Mast.md"],
    ],
)
def test_chapters_are_one_work_in_their_order(folder, names):
    (work,) = speakingparts.read_all(folder([*names, "notes.md"]))
    assert (work.name, files_of(work)) == ("my.book", names)
    assert len({turn.scene for turn in work.turns}) == len(names)


def test_a_verdict_cites_the_chapters_file_and_its_own_line(folder):
    book = folder({"ch1.md": story("Tom", "Ruth"), "ch2.md": story(heading="# The Mast")})
    (verdict,) = json.loads(command("bechdel", book, "--json").stdout)
    assert (verdict["work"], verdict["score"]) == ("my.book", 3)
    assert "line 5 (ch2.md: The Mast)" in verdict["reason"]
    assert len(rows_of(command("parse", book).stdout)) == 4
    assert len(json.loads(command("bechdel", book, "--json", "--folders", "separate").stdout)) == 2


STORIES = {"1-quay.md": story(), "2-yard.md": story("Tom", "Edwin")}
SCRIPT = screenplay("INT. SHED - DAY\nANN: Is it lit?\nBETH: Since six.\n" * 3)


@pytest.mark.parametrize(
    "files",
    [
        STORIES,
        ["quay.md", "yard.md"],
        ["story1.md", "story2.md"],
        ["novel_v1.md", "novel_v2.md"],
        ["chapter1_old.md", "chapter1_new.md"],
        {"part1.txt": SCRIPT, "part2.txt": SCRIPT},
    ],
)
def test_stories_drafts_and_scripts_stay_separate(folder, files):
    assert len(speakingparts.read_all(folder(files))) == 2


def test_the_user_can_say_that_a_folder_is_a_book(folder):
    book = folder(STORIES)
    with pytest.raises(InputError, match="--folders book"):
        speakingparts.read(book)
    for options in ({"folders": "book"}, {"config": {"novels": {"folders": "book"}}}):
        (work,) = speakingparts.read_all(book, **options)
        assert files_of(work) == list(STORIES)


def test_each_book_on_a_shelf_is_a_work(folder):
    shelf = folder(["a/ch1.md", "a/ch2.md", "b/ch1.md", "b/ch2.md", "alone.md"])
    assert sorted(work.name for work in speakingparts.read_all(shelf)) == ["a", "alone", "b"]
    (corpus,) = survey(shelf)
    assert sorted(file.name for file in corpus.files) == ["a", "alone.md", "b"]


@pytest.mark.parametrize(
    ("other", "why"), [("ch2.docx", "chapter ch2.docx cannot be read"), ("ch1.txt", "in two files")]
)
def test_a_book_gets_no_score_without_all_its_chapters(folder, other, why):
    book = folder({"ch1.md": story(), other: b"PK\x03\x04", "ch3.md": story()})
    (unreadable,) = speakingparts.read_all(book).unreadable
    assert why in unreadable.reason
