"""What holds for our parsers on any text."""

import textwrap
from unicodedata import normalize

from examples import parse_text, prose, said, screenplay
from hypothesis import given
from hypothesis import strategies as st

from speakingparts import Pipeline
from speakingparts.errors import InputError
from speakingparts.files.text import read_text
from speakingparts.model import Kind, Method

PIECES = st.sampled_from(
    [
        "\n",
        "\n\n",
        "\r\n",
        "   ",
        "\t",
        '"',
        "“",
        "”",
        "—",
        "e\u0301",
        "ANN",
        "Ann: ",
        "said Mr. Hale",
        "INT. HUT",
        "(low)",
        "Yes.",
        "speaker,text\n",
        ",",
    ]
)
WORDS = st.lists(
    st.sampled_from(["rope", "the", "tide", "is", "not", "here", "we", "sail"]),
    min_size=2,
    max_size=7,
)
SPEECHES = st.lists(WORDS.map(lambda words: " ".join(words).capitalize()), min_size=8, max_size=14)


@given(
    st.lists(PIECES | st.text(max_size=6), max_size=40),
    st.sampled_from([*Kind, None]),
    st.sampled_from(Method),
)
def test_nothing_crashes_and_spans_point_at_their_text(tmp_path_factory, pieces, kind, method):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_bytes("".join(pieces).encode())
    try:
        turns = Pipeline(method).parse(path, kind).turns
    except InputError:
        return
    for turn in (turn for turn in turns if turn.start is not None):
        found = read_text(path)[turn.start : turn.end]
        assert normalize("NFC", found).split() == normalize("NFC", turn.text).split()


@given(SPEECHES, st.integers(0, 12), st.integers(4, 15), st.integers(6, 15))
def test_reindenting_a_script_changes_no_turn(speeches, margin, dialogue, cue):
    lines = [f"{('ANN', 'BO')[i % 2]}: {speech}." for i, speech in enumerate(speeches)]
    shorthand = "\n".join(["INT. HUT - DAY", "The door bangs in the wind.", *lines])
    text = textwrap.indent(
        screenplay(shorthand, (0, dialogue, dialogue + 3, dialogue + cue)), " " * margin
    )
    work = parse_text(text, Kind.SCREENPLAY)
    assert said(work) == [tuple(line.split(": ")) for line in lines]


@given(SPEECHES, st.sampled_from(["“”", "‘’", "''", "«»"]))
def test_a_novels_quote_style_changes_no_turn(speeches, marks):
    def turns(start, end):
        names = ("Anna", "Mr. Hale")
        text = prose(
            "\n".join(f"{start}{s},{end} said {names[i % 2]}." for i, s in enumerate(speeches))
        )
        return said(parse_text(text, Kind.NOVEL))

    assert turns(*marks) == turns('"', '"') != []
