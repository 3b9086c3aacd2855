"""A dialogue in any style of cue is read back with the same turns."""

import textwrap
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from speakingparts import Pipeline

PIPELINE = Pipeline()
NAMES = ["Odile", "Mrs. Tarn", "Dr. Quill", "Bram", "Zoë", "First Miller", "O'Dowd"]
SENTENCES = [
    "Yes.",
    "No, Bram.",
    "Odile!",
    "Have you oiled the hinge?",
    "I asked Mrs. Tarn.",
    "Listen: we have until noon.",
    "Act one is always the dullest, I find.",
    "Enter when you like.",
    "My ladder & your rope are in the loft, where the swallows have built again this spring.",
]


def wrapped(text, **options):
    return textwrap.fill(text, 60, break_on_hyphens=False, **options)


STYLES = {
    "own line": lambda n, name, text: f"{name.upper()}.\n{wrapped(text)}\n\n",
    "own line, no stop": lambda n, name, text: f"{name.upper()}\n{wrapped(text)}\n\n",
    "own line, mixed case": lambda n, name, text: f"{name}.\n{wrapped(text)}\n\n",
    "own line, title in mixed case": lambda n, name, text: (
        f"{name.upper().replace('MRS.', 'Mrs.').replace('FIRST', 'First')}\n{wrapped(text)}\n\n"
    ),
    "own line, colon": lambda n, name, text: f"{name.upper()}:\n{wrapped(text)}\n\n",
    "own line, no blank lines": lambda n, name, text: f"{name.upper()}\n{wrapped(text)}\n",
    "space": lambda n, name, text: f"{name.upper()} {text}\n\n",
    "centred": lambda n, name, text: f"{name.upper():^60}\n\n{wrapped(text)}\n\n",
    "centred, with a stop": lambda n, name, text: f"{name.upper() + '.':^60}\n\n{wrapped(text)}\n\n",
    "capitals": lambda n, name, text: wrapped(f"{name.upper()}. {text}") + "\n\n",
    "mixed case": lambda n, name, text: wrapped(f"{name}.  {text}") + "\n\n",
    "italics": lambda n, name, text: wrapped(f"_{name}._ {text}") + "\n\n",
    "italics, stop outside": lambda n, name, text: wrapped(f"_{name}_. {text}") + "\n\n",
    "bold": lambda n, name, text: f"**{name.upper()}:** {text}\n\n",
    "colon": lambda n, name, text: f"{name.upper()}: {text}\n",
    "stop and dash": lambda n, name, text: wrapped(f"{name.upper()}.--{text}") + "\n\n",
    "aside": lambda n, name, text: wrapped(f"{name.upper()} [turning]. {text}") + "\n\n",
    "aside or stop": lambda n, name, text: f"{name.upper()}{' [rising]' if n % 2 else '.'} {text}\n\n",
    "round aside": lambda n, name, text: f"_{name}_ (_turning_). {text}\n\n",
    "hanging": lambda n, name, text: (
        wrapped(f"{name}. {text}", initial_indent="  ", subsequent_indent="    ") + "\n"
    ),
    "column": lambda n, name, text: wrapped(f"{name.upper():16}{text}", subsequent_indent=" " * 16) + "\n",
    "tab": lambda n, name, text: f"{name.upper()}\t{text}\n\n",
    "radio": lambda n, name, text: f"{n}. {name.upper()}:\t{text}\n\n",
}  # fmt: skip
WEB_STYLES = {
    "bold": '<p><b>{name}.</b> {text}</p>',
    "small capitals": '<p><span class="smcap">{name}</span> {text}</p>',
    "line break": '<p class="drama">{capitals}.<br>{text}</p>',
    "centred": '<p class="center">{capitals}</p><p>{text}</p>',
}  # fmt: skip


@st.composite
def dialogues(draw):
    """Two acts, in each of which everyone speaks."""
    names = draw(st.lists(st.sampled_from(NAMES), min_size=2, max_size=4, unique=True))
    speech = st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=3).map(" ".join)
    acts = [[(name, draw(speech)) for name in draw(st.permutations(names)) * 2] for _ in range(2)]
    return [[(names[0], "Are you there?"), *act] for act in acts]


def assert_read_back(path, acts):
    work = PIPELINE.parse(path)
    assert work.kind == "play"
    assert [(t.scene, t.heading, t.speaker.upper(), t.text) for t in work.turns] == [
        (number, f"ACT {number}", name.upper(), text)
        for number, act in enumerate(acts, start=1)
        for name, text in act
    ]
    return work


@pytest.mark.parametrize("style", STYLES)
@settings(max_examples=12)
@given(acts=dialogues(), line_end=st.sampled_from(["\n", "\r\n", " \n"]))
def test_plain_text(tmp_path_factory, style, acts, line_end):
    source = "".join(
        f"\nACT {number}\n\n" + "".join(STYLES[style](n, *turn) for n, turn in enumerate(act, 1))
        for number, act in enumerate(acts, start=1)
    ).replace("\n", line_end)
    path = tmp_path_factory.mktemp("play") / "loft.txt"
    path.write_bytes(source.encode())
    for turn in assert_read_back(path, acts).turns:
        assert source[turn.start : turn.end].split() == turn.text.split()
        assert source.count("\n", 0, turn.start) + 1 == turn.line


@pytest.mark.parametrize("style", WEB_STYLES)
@settings(max_examples=12)
@given(acts=dialogues())
def test_web_page(tmp_path_factory, style, acts):
    body = "".join(
        f"<h2>ACT {number}</h2>"
        + "".join(
            WEB_STYLES[style].format(name=name, capitals=name.upper(), text=escape(text))
            for name, text in act
        )
        for number, act in enumerate(acts, start=1)
    )
    path = tmp_path_factory.mktemp("play") / "loft.html"
    path.write_text(f"<html><body>{body}</body></html>", encoding="utf-8")
    assert_read_back(path, acts)


@settings(max_examples=25)
@given(acts=dialogues(), has_ids=st.booleans())
def test_tei(tmp_path_factory, acts, has_ids):
    def speech(name, text):
        who = f' who="#p{NAMES.index(name)}"' if has_ids else ""
        return f"<sp{who}><speaker>{name}.</speaker><p>{escape(text)}</p></sp>\n"

    body = "".join(
        f'<div type="act">{"".join(speech(*turn) for turn in act)}</div>' for act in acts
    )
    path = tmp_path_factory.mktemp("play") / "loft.xml"
    path.write_text(f"<TEI><text><body>{body}</body></text></TEI>", encoding="utf-8")
    assert_read_back(path, acts)
