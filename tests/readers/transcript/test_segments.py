import json

import pytest
from examples import said

import speakingparts
from speakingparts.errors import InputError

TALK = [("Ann", "Is it soup?"), ("Bo", "It is stew.")]
WORDS = [(who, word) for who, text in TALK for word in text.split()]


@pytest.mark.parametrize(
    "value",
    [
        {"segments": [{"start": 61.5 * n, "text": f" {t}", "speaker": s, "words": [{"word": w, "speaker": s} for w in t.split()]} for n, (s, t) in enumerate(TALK)]},
        {"segments": [{"speaker": s, "startTime": 20.5 * n, "body": w} for n, (s, w) in enumerate(WORDS)]},
        {"utterances": [{"speaker": s, "start": 61500 * n, "end": 61500 * n + 60000, "text": t} for n, (s, t) in enumerate(TALK)], "words": [{"speaker": s, "text": w} for s, w in WORDS]},
        {"results": {"audio_segments": [{"speaker_label": s, "start_time": str(61.5 * n), "transcript": t} for n, (s, t) in enumerate(TALK)]}},
        {"monologues": [{"speaker": s, "elements": [{"value": t, "ts": 61.5 * n}]} for n, (s, t) in enumerate(TALK)]},
        {"speakers": [{"id": 0, "name": "Ann"}, {"id": 1, "name": "Bo"}], "lines": [{"speaker": n, "time": 61.5 * n, "text": t} for n, (_, t) in enumerate(TALK)]},
        [{"speaker": {"name": s}, "timestamp": f"00:0{n}:01", "text": t} for n, (s, t) in enumerate(TALK)],
        [{"start": 61.5 * n, "text": f">> {s}: {t}"} for n, (s, t) in enumerate(TALK)],
    ],
)  # fmt: skip
@pytest.mark.parametrize("name", ["a.json", "a.txt"])
def test_segments_as_recognisers_write_them(save, name, value):
    work = speakingparts.read(save(name, json.dumps(value)))
    assert said(work) == TALK
    assert work.turns[1].time == "00:01:01"


def test_lists_of_lines_under_scenes(save):
    lines = [{"character": who, "line": text} for who, text in TALK]
    value = {"scenes": [{"location": place, "lines": lines} for place in ("Deck", "Galley")]}
    turns = speakingparts.read(save("a.json", json.dumps(value))).turns
    assert [(t.scene, t.heading) for t in turns] == [(1, "Deck")] * 2 + [(2, "Galley")] * 2


def test_json_lines_in_a_json_file(save):
    text = "\n".join(json.dumps({"speaker": who, "text": text}) for who, text in TALK)
    assert said(speakingparts.read(save("a.json", text))) == TALK


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"segments": [{"start": 0, "text": "Soup?"}]}', "name no speakers"),
        ('{"name": "soup", "version": "1.0"}', "holds no dialogue"),
        ('{"text": "Soup? No."}', "holds no dialogue"),
        ("[1, 2]", "holds no dialogue"),
        ("null", "holds no dialogue"),
        ('{"segments": [', "not valid JSON"),
        ('{"a":' * 300 + "1" + "}" * 300, "nested more than 200 deep"),
        ("[" * 100_000, "nested more than 200 deep"),
    ],
    ids=range(8),
)
def test_json_without_dialogue_is_refused_with_its_cause(save, text, cause):
    with pytest.raises(InputError, match=cause):
        speakingparts.read(save("a.json", text))


def test_seconds_in_json_lines(save):
    path = save("a.jsonl", '{"speaker": "Ann", "text": "Soup?", "start": 61.5}')
    assert speakingparts.read(path).turns[0].time == "00:01:01"
