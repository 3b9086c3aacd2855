"""Whoever follows the remedy of a refusal gets a verdict."""

import json

import pytest

import speakingparts
from speakingparts.errors import InputError

TALK = [("Ann", "Is it dry?"), ("Eve", "Not yet, so mind your sleeve."), ("Ann", "Shall I wait?")] * 2  # fmt: skip
NAMED = "".join(f"{who}: {words}\n" for who, words in TALK)
BARE = "".join(f"{words}\n" for _, words in TALK)
SCRIPT = "".join(f"INT. LOFT - DAY\n\n{who.upper()}\n{words}\n\n" for who, words in TALK)


def subtitles(text):
    lines = enumerate(text.splitlines(), start=1)
    return "".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n},800\n{line}\n\n" for n, line in lines)


@pytest.mark.parametrize(
    ("name", "text", "kind", "remedy", "mended", "mended_kind"),
    [
        ("a.txt", BARE, None, "Put the speaker before each line", NAMED, None),
        ("a.txt", BARE.replace("\n", " "), None, "Put the speaker before each line", NAMED, None),
        ("a.srt", subtitles(BARE), None, "put `Name:` before every speech", subtitles(NAMED), None),
        ("a.txt", BARE, "transcript", "Write each speech as `Name: words`", NAMED, "transcript"),
        ("a.txt", NAMED, "novel", "Leave out --kind", NAMED, None),
        ("a.txt", SCRIPT, "play", "Give --kind screenplay", SCRIPT, "screenplay"),
        ("a.csv", "speaker,text\nAnn,Dry?\n", "play", "Leave out --kind", "speaker,text\nAnn,Dry?\n", None),
        ("a.csv", "x,text\nAnn,Dry.\n", None, "Call that column 'speaker'", "speaker,text\nAnn,Dry.\n", None),
        ("a.json", json.dumps({"text": BARE}), None, "objects with a `speaker` and a `text`", json.dumps([{"speaker": s, "text": t} for s, t in TALK]), None),
        ("a.txt", "INT. LOFT - DAY\n\nAnn paints.\n\n" * 3, None, "Give the full script", SCRIPT, None),
    ],
    ids=range(10),
)  # fmt: skip
def test_the_remedy_works(save, name, text, kind, remedy, mended, mended_kind):
    with pytest.raises(InputError, match=remedy):
        speakingparts.read(save(name, text), kind)
    assert speakingparts.read(save(name, mended), mended_kind).turns
