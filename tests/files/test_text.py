import pytest

from speakingparts.errors import InputError
from speakingparts.files.folders import find_works
from speakingparts.files.formats import TEXT_SUFFIXES
from speakingparts.files.text import read_text

TEXT = "“Café?” asked Zoë. “It’s late, but there’s one by the harbour.”\r\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac-roman"]
)
def test_usual_encodings_give_the_same_text_with_its_line_ends(save, encoding):
    assert read_text(save("a.txt", TEXT.encode(encoding))) == TEXT


def test_binary_data_is_refused_with_file_cause_and_remedy(save):
    with pytest.raises(InputError, match=r"a\.txt: .*binary.*Save it"):
        read_text(save("a.txt", bytes(range(256)) * 4))


def test_two_works_with_one_name_are_refused(save, tmp_path):
    save("x/a.txt", "."), save("y/a.txt", ".")
    with pytest.raises(InputError, match="same name"):
        find_works([tmp_path], TEXT_SUFFIXES)


def test_a_file_given_twice_is_one_work(save, tmp_path):
    path = save("a.txt", ".")
    assert find_works([tmp_path, path], TEXT_SUFFIXES) == [path]
