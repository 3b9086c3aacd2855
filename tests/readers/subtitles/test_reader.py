import pytest
from examples import said

import speakingparts
from speakingparts.errors import InputError

TALK = [("Ann", "Is it soup?"), ("Bo", "It is stew.")]


def srt(*cues, every=2):
    starts = [f"00:{every * n // 60:02}:{every * n % 60:02}" for n in range(len(cues))]
    return "".join(f"{n + 1}\n{at},000 --> {at},900\n{cues[n]}\n\n" for n, at in enumerate(starts))


@pytest.mark.parametrize(
    "cues",
    [
        ["Ann: Is it soup?", "Bo: It is stew."],
        ["Ann:\nIs it\nsoup?", "Bo (on radio): It is stew."],
        ["[Ann] Is it soup?", "[Bo, softly]\nIt is stew."],
        ["(Ann) Is it soup?", "[Bo whispers] It is stew."],
        ["- Ann: Is it soup?\n- Bo: It is stew."],
        ["-[Ann] Is it soup? -[Bo] It is stew."],
        [">> Ann: Is it soup? >> Bo: It is stew."],
        ["<v Ann>Is it soup?</v> <v.loud Bo>It is stew."],
        ["Ann: Is it", "soup?", "Bo: It is", "Bo: stew."],
        ["{\\an8}<i>Ann: Is it soup?</i>", '<font color="red">Bo:</font> It&nbsp;is stew.'],
        ["[DOOR\nSLAMS]", "Ann: [sighs] Is it soup?", "♪ La la ♪", "[LAUGHS] Bo: It is (coughs) stew.", "Subtitles by Al"],
        ["Ann\nIs it", "Ann\nsoup?", "Bo\nIt is stew."],
    ],
)  # fmt: skip
@pytest.mark.parametrize("name", ["a.srt", "a.txt"])
def test_ways_to_name_a_speaker(save, name, cues):
    work = speakingparts.read(save(name, srt(*cues)))
    assert (work.kind, said(work)) == ("transcript", TALK)


def test_webvtt_with_its_other_blocks(save):
    text = (
        "WEBVTT - Lunch\nKind: captions\n\nSTYLE\n::cue { color: red }\n\n"
        "first\n00:01.000 --> 00:02.000 align:start line:0\n<v Ann>Is <00:01.500><c>it</c> soup?\n\n"
        "NOTE\nEve: not spoken\n\nsecond\n00:03.000 --> 00:04.000\n<v Bo>It is stew.</v>"
    )
    work = speakingparts.read(save("a.vtt", text))
    assert said(work) == TALK
    assert [(turn.line, turn.time) for turn in work.turns] == [(9, "00:01.000"), (16, "00:03.000")]
    assert text[work.turns[1].start : work.turns[1].end] == "It is stew."


def test_a_label_holds_where_every_change_of_speaker_has_one(save):
    work = speakingparts.read(
        save("a.srt", srt("Ann: Soup?", "Or stew?", "Bo: Stew.", "Ann: Good."))
    )
    assert said(work) == [("Ann", "Soup? Or stew?"), ("Bo", "Stew."), ("Ann", "Good.")]
    assert "until the next label" in work.notes[0]


def test_a_speech_without_a_label_is_nobodys(save):
    cues = ["Ann: Is the soup hot yet?\n- No.", "Eve: The soup is as cold as the sea."]
    work = speakingparts.read(save("a.srt", srt(*cues)))
    assert [turn.speaker for turn in work.turns] == ["Ann", "", "Eve"]
    assert [character.name for character in work.characters] == ["Ann", "Eve"]


def test_a_long_silence_ends_a_scene(save):
    work = speakingparts.read(save("a.srt", srt("Ann: Soup?", "Eve: Stew.", every=40)))
    assert [turn.scene for turn in work.turns] == [1, 2]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (srt("Is it soup?", "- It is stew.\n- Good."), "name no speakers"),
        (srt("[SIGHS] Is it soup?", "[Door slams] It is stew."), "name no speakers"),
        (srt("[MUSIC]"), "without any speech"),
        ("Is it soup?\n", "no subtitle cue"),
    ],
    ids=range(4),
)
def test_subtitles_without_speakers_are_refused(save, text, cause):
    with pytest.raises(InputError, match=cause):
        speakingparts.read(save("a.srt", text))


@pytest.mark.parametrize(
    "cues",
    [
        ["ANN: Is the soup hot?", "EVE: The stew is.", *["Is it hot?", "It is."] * 5],
        ["Ann: is it soup", *["no it is stew", "is it hot"] * 20],
        ["ANN: Soup?", "No, it is stew."] * 4,
    ],
)
def test_subtitles_that_name_some_speakers_are_scored_with_doubt(save, cues):
    assert speakingparts.score_bechdel(speakingparts.read(save("a.srt", srt(*cues)))).doubtful
