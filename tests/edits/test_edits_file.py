import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from speakingparts import Pipeline
from speakingparts.edits.file import EditsFile, read_edits
from speakingparts.errors import InputError
from speakingparts.model import Gender
from speakingparts.model.edits import (
    GiveLine,
    KeepApart,
    Merge,
    RuleOn,
    SetGender,
    SetNamed,
    Split,
)

HEAD = '"format": "speakingparts edits", "version": 1'
TYPED = '{"kind": "gender", "work": "lock", "character": "Okoro", "gender": "Female "}'


@pytest.fixture
def file(tmp_path):
    return EditsFile(tmp_path / "notes" / "edits.json")


def woman(name):
    return SetGender(character=name, gender=Gender.FEMALE)


def test_every_kind_comes_back_as_it_was_saved_and_can_be_undone(file, lock, who):
    ruth, okoro = who(lock, "RUTH"), who(lock, "OKORO")
    edits = (
        SetGender.of(lock, okoro, "non-binary"),
        SetNamed.of(lock, okoro, False),
        KeepApart.of(lock, okoro, ruth),
        Merge.of(lock, okoro, ruth),
        Split.of(lock, ruth, "ZOË", lock.turns[:2]),
        GiveLine.of(lock, lock.turns[3], "NEW"),
        RuleOn.of(lock, (0, 3), "passes", reason="About the flood"),
    )
    assert file.read() == ()
    assert file.add(*edits) == file.read() == edits
    assert "ZOË is another person than RUTH" in file.path.read_text(encoding="utf-8")
    assert file.remove(edits[0].id, "gone already") == file.read() == edits[1:]


def test_a_double_click_saves_one_edit_but_a_change_of_mind_saves_all(file):
    man = SetGender(character="SAM", gender=Gender.MALE)
    assert len(file.add(woman("SAM"), woman("SAM"))) == 1
    assert len(file.add(man, woman("SAM"))) == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_typed_edit_needs_no_id_or_landmarks(save, script, who, encoding):
    path = save("edits.json", f'{{{HEAD},\r\n"edits": [{TYPED}]}}'.encode(encoding))
    work = Pipeline(edits=path).read(save("lock.fountain", script))
    assert who(work, "OKORO").gender is Gender.FEMALE
    assert EditsFile(path).remove(work.edits[0].id) == ()


def test_a_name_with_accents_is_the_same_as_a_mac_stores_it(save, script):
    path = save("edits.json", f'{{{HEAD}, "edits": [{TYPED.replace("lock", "écluse")}]}}')
    assert Pipeline(edits=path).read(save("e\u0301cluse.fountain", script)).edits


def test_unknown_keys_links_and_permissions_survive(save, tmp_path):
    path = save("edits.json", f'{{{HEAD}, "by": "Jo", "edits": [{TYPED[:-1]}, "why": "p. 3"}}]}}')
    path.chmod(0o600)
    (link := tmp_path / "link.json").symlink_to(path)
    EditsFile(link).add(woman("SAM"))
    content = json.loads(path.read_text())
    assert (content["by"], content["edits"][0]["why"], len(content["edits"])) == ("Jo", "p. 3", 2)
    assert link.is_symlink() and path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": "speakingparts edits", "version": 3}', "A later release wrote it"),
        (f'{{{HEAD}, "edits": [{TYPED}', "no whole file of edits"),
        ("character,gender\nSAM,female\n", "goes to --characters"),
        ('{"name": "some other JSON"}', "It is no file of edits"),
        ('{"format": "speakingparts edits"}', "`version`"),
        (f'{{{HEAD}, "edits": {{}}}}', "`edits` is not a list"),
        (f'{{{HEAD}, "edits": [{{"kind": "age"}}]}}', "entry 1 of `edits` has the kind 'age'"),
        (f'{{{HEAD}, "edits": [{TYPED.replace("Female", "x")}]}}', "`gender`: Input should be"),
        (f'{{{HEAD}, "works": [1]}}', "in `works`"),
        (f'{{{HEAD}, "edits": [{TYPED.replace("lock", "a #0123abcd")}]}}', "which `works` lacks"),
        pytest.param("[" * 100_000, "no whole file of edits", id="deep"),
    ],
)
def test_a_bad_file_is_refused_and_never_overwritten(save, text, message):
    file = EditsFile(save("edits.json", text))
    for use in (file.read, lambda: file.add(woman("SAM")), lambda: file.remove("1")):
        with pytest.raises(InputError, match=message):
            use()
    assert file.path.read_text() == text


def test_a_file_that_a_user_names_has_to_exist(file):
    with pytest.raises(InputError, match="no such file of edits"):
        read_edits(file.path)


def test_tabs_that_write_at_once_lose_nothing(file):
    names = [f"GUARD {number}" for number in range(16)]
    with ThreadPoolExecutor(4) as tabs:
        list(tabs.map(lambda name: EditsFile(file.path).add(woman(name)), names))
    assert {edit.character for edit in file.read()} == set(names)


KEEP_ADDING = """
import sys, time
from speakingparts.edits.file import EditsFile
from speakingparts.model.edits import SetNamed
for number in range(1000):
    EditsFile(sys.argv[1]).add(SetNamed(character=f"{sys.argv[2]}{number}", named=True))
    print(f"{sys.argv[2]}{number}", flush=True)
    time.sleep(0.02)  # or one writer may never get the lock
"""


def test_processes_that_are_killed_lose_nothing_that_was_saved_and_leave_no_lock(file):
    command = [sys.executable, "-c", KEEP_ADDING, file.path]
    writers = [subprocess.Popen([*command, n], stdout=subprocess.PIPE, text=True) for n in "AB"]
    saved = {writer.stdout.readline().strip() for writer in writers for _ in range(3)}
    for writer in writers:
        writer.kill()
        with writer:
            saved.update(writer.stdout.read().split())
    assert saved <= {edit.character for edit in file.add(woman("SAM"))}


def test_a_new_file_is_private_and_a_read_only_one_is_left_alone(file):
    file.add(woman("SAM"))
    assert file.path.stat().st_mode & 0o777 == 0o600
    file.path.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        file.add(woman("JO"))
    assert len(file.read()) == 1


DIE_WHILE_SAVING = """
import os, sys
from speakingparts.edits.file import EditsFile
os.fsync = os._exit
EditsFile(sys.argv[1]).remove("1")
"""


def test_the_next_save_clears_what_a_killed_one_left(file):
    subprocess.run([sys.executable, "-c", DIE_WHILE_SAVING, file.path])
    [left] = file.path.parent.glob(".*.part.json")
    assert left.stat().st_mode & 0o777 == 0o600
    file.add(woman("SAM"))
    assert not left.exists()


def test_undoing_the_last_edit_of_a_work_leaves_none_of_its_phrases(file, lock, who):
    [edit] = file.add(SetGender.of(lock, who(lock, "OKORO"), "female"))
    assert "sluice" in file.path.read_text()
    file.remove(edit.id)
    assert "sluice" not in file.path.read_text()
