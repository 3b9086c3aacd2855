import pytest
from examples import prose
from hypothesis import given
from hypothesis import strategies as st

from speakingparts.readers.novel.book import lay_out

FILLER = "The rain went on. " * 80


def quotations(text):
    return [span.of(text) for span in lay_out(text).quotations]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_licence_contents_and_preface_are_left_out(line_end):
    text = prose(f"""
        "Terms" of use.
        *** START OF THIS PROJECT GUTENBERG EBOOK RAIN ***
        L. Frank Author
        Chapter I. Wet
        Chapter II. Wetter
        CHAPTER I
        "One." {FILLER}
        2.  Wetter
        "Two." {FILLER}
        End of the Project Gutenberg EBook of Rain
        "Donations" are welcome.
    """).replace("\n", line_end)
    assert quotations(text) == ["One.", "Two."]
    assert [paragraph.chapter for paragraph in lay_out(text).paragraphs] == [1, 2]


def test_a_long_opening_before_the_first_heading_is_kept():
    assert quotations(prose(f'"One." {FILLER}\nII\n"Two." {FILLER}')) == ["One.", "Two."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"Yes," said Ann, "it\'s late."', ["Yes,", "it's late."]),
        ("“Yes,” said Ann.", ["Yes,"]),
        ('"I went on.\n\n"And on."', ["I went on.", "And on."]),
        ('"Wait--" He rose. "No."', ["Wait--", "No."]),
    ],
)
def test_quotations(text, expected):
    assert quotations(text) == expected


@given(st.text(alphabet='ab "“”_.\n\r', max_size=60))
def test_quotations_are_separate_and_in_order(text):
    edges = [edge for span in lay_out(text).quotations for edge in span]
    assert edges == sorted(set(edges))
