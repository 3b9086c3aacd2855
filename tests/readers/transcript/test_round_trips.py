"""A dialogue written in each format is read back with the same turns."""

import html
import json

import pytest
from examples import said
from hypothesis import given, settings
from hypothesis import strategies as st

from speakingparts import Pipeline

NAMES = st.sampled_from(["Ann", "Bo Lee", "Mrs. O'Hara", "Zoë", "Jean-Luc", "GUARD #2"])
WORDS = st.sampled_from(
    ["soup", "the", "Ann,", "isn't", "café", "10:30", "&", "scene", "well -", "42"]
)
SENTENCES = st.builds(
    lambda first, words, stop: " ".join([first, *words, "now"]) + stop,
    st.sampled_from(["Yes", "Look:", "Act", "I", '"No"']),
    st.lists(WORDS, max_size=12),
    st.sampled_from(".?!…"),
)
DIALOGUES = st.lists(st.tuples(NAMES, SENTENCES), min_size=2, max_size=8)


def lines(pattern, above="", below="", escape=str):
    def write(talk):
        speeches = (pattern.format(n=n, who=w, words=escape(t)) for n, (w, t) in enumerate(talk))
        return above + "".join(speeches) + below

    return write


def objects(talk):
    return [{"start": n, "speaker": who, "text": text} for n, (who, text) in enumerate(talk)]


FORMATS = {
    "plain.txt": lines("{who}: {words}\r\n"),
    "timed.txt": lines("[00:00:0{n}] {who}: {words}\n"),
    "otter.txt": lines("{who}  0:0{n}\n{words}\n\n"),
    "rev.txt": lines("{who} (00:0{n}):\n{words}\n\n"),
    "bold.md": lines("**{who}:** {words}\n\n"),
    "table.md": lines("| {who} | {words} |\n", above="| Speaker | Line |\n|---|---|\n"),
    "wiki.txt": lines(":'''{who}''': {words}\n"),
    "table.html": lines("<tr><th>{who}</th><td>{words}</td></tr>", "<table>", "</table>", html.escape),
    "bold.html": lines("<p><b>{who}:</b> {words}</p>", escape=html.escape),
    "labels.srt": lines("{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{who}: {words}\n\n"),
    "voices.vtt": lines("00:0{n}.000 --> 00:0{n}.900\n<v {who}>{words}\n\n", "WEBVTT\n\n", escape=html.escape),
    "segments.json": lambda talk: json.dumps({"segments": objects(talk)}),
    "rows.jsonl": lambda talk: "\n".join(map(json.dumps, objects(talk))),
}  # fmt: skip


@pytest.mark.parametrize("name", FORMATS)
@settings(max_examples=25)
@given(talk=DIALOGUES)
def test_a_dialogue_is_read_back(tmp_path_factory, name, talk):
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(FORMATS[name](talk).encode())
    work = Pipeline().parse(path)
    assert (work.kind, said(work)) == ("transcript", talk)
