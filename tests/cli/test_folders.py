"""Each thing in a folder is read, or is said to be passed over."""

import pytest
from in_process import invoke

from speakingparts import read_all
from speakingparts.errors import SpeakingPartsError

TALK = "Anna: Is the kite in the attic?\nMaria: Yes, since the morning.\n"


def test_what_is_not_read_is_named(save, tmp_path):
    others = ["talk.csv", "talk.json", "old/draft.doc", "novel.pages", "book.scriv/1.rtf"]
    for name in ("a.txt", ".hidden.doc", *others):
        save(f"works/{name}", TALK)
    table = save("works/people.csv", "character,gender\nAnna,f\n")
    (tmp_path / "works/gone.txt").symlink_to("nowhere.txt")
    done = invoke("bechdel", tmp_path / "works", "--characters", table)
    assert done.returncode == 0 and done.stdout.startswith("a: passes")
    for name in (*others[:-1], "book.scriv", "gone.txt"):
        assert done.stderr.count(name) == 1
    assert "hidden" not in done.stderr and "people.csv" not in done.stderr


def test_a_linked_folder_is_read_once_and_a_link_upwards_not_at_all(save, tmp_path, caplog):
    for name in ("works/a.txt", "elsewhere/b.txt", "private.txt"):
        save(name, TALK)
    for name, target in {"more": "../elsewhere", "again": "../elsewhere", "up": "..", "self": "."}.items():  # fmt: skip
        (tmp_path / "works" / name).symlink_to(target)
    assert [work.name for work in read_all(tmp_path / "works")] == ["a", "b"]
    assert "Passed over up." in caplog.text


@pytest.mark.parametrize(
    "arguments",
    [["bechdel", ""], ["bechdel", "a.txt", "--out", ""], ["voices", "a.txt", "--out="], ["review", ""], ["init", ""]],
)  # fmt: skip
def test_an_empty_path_is_a_usage_error(arguments, save, tmp_path):
    save("a.txt", TALK)
    done = invoke(*arguments, cwd=tmp_path)
    assert done.returncode == 2 and "empty" in done.stderr
    assert [file.name for file in tmp_path.iterdir()] == ["a.txt"]


def test_an_empty_path_is_an_error_in_python():
    with pytest.raises(SpeakingPartsError, match="empty"):
        read_all("")
