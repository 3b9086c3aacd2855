import textwrap

import pytest
from examples import parse_text, prose, said
from hypothesis import given
from hypothesis import strategies as st

import speakingparts
from speakingparts.errors import InputError
from speakingparts.readers.novel.book import lay_out

STYLES = [
    '"{}" said {}.',
    "“{}” said {}.",
    "‘{}’ said {}.",
    "«{}» said {}.",
    "»{}« said {}.",
    "‹{}› said {}.",
    "„{}“ said {}.",
    "「{}」 said {}.",
    "「{}」said {}.",
    "『{}』 said {}.",
    "—{} said {}.",
    "— {} — said {}.",
    "—{} —said {}.",
    "-- {} said {}.",
    "- {} - said {}.",
    "- {} said {}.",
    "-{} {} said.",
]
WORDS = st.sampled_from(["rope", "the", "tide", "is", "not", "well-worn", "we", "sail", "isn't"])
SPEECHES = st.lists(st.lists(WORDS, min_size=1, max_size=20), min_size=4, max_size=10)
TALK = [
    "Anna and Ruth came down to the boathouse before it was light, and lit the stove.",
    '"Is the hull still letting in water, or did the tar hold through the night?" asked Anna.',
    '"It held by the bow, but there is a little by the stern," said Ruth. "Not much."',
    '"Then we shall give it a second coat and leave it until the weekend," said Anna.',
    '"I will warm the pot while you look for the brushes and a clean rag," said Ruth.',
    '"They are in the locker under the window, behind the spare oars," said Anna.',
]


def quotations(text):
    return [span.of(text) for span in lay_out(text).quotations]


@given(SPEECHES, st.sampled_from(STYLES), st.sampled_from(["\n\n", "\n", "\r\n\r\n"]))
def test_a_dialogue_in_each_style_is_read_back(speeches, style, paragraph_break):
    turns = [(("Anna", "Ruth")[i % 2], f"So {' '.join(w)},") for i, w in enumerate(speeches)]
    paragraphs = ["Chapter 1", TALK[0], *(style.format(text, name) for name, text in turns)]
    assert said(parse_text(paragraph_break.join(paragraphs), "novel")) == turns


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- Wait, - said Anna, - the tide is out.", ["Wait,", "the tide is out."]),
        ("—Wait —said Anna—. It is out.", ["Wait", "It is out."]),
        ("- Is it? - She turned away. - Go.", ["Is it?", "Go."]),
        ("- It was late - I told you so.", ["It was late - I told you so."]),
        ("- Ready? said Anna.\n\n– Yes.\n\n- flour", ["Ready?", "Yes."]),
        ("「He wrote 『Gone』 on it,」 said Anna.", ["He wrote 『Gone』 on it,"]),
    ],
)
def test_narration_within_speech(text, expected):
    assert quotations(text) == expected


@pytest.mark.parametrize("bullet", ["-", "–"])
def test_a_list_is_no_dialogue(bullet):
    items = "\n".join(f"{bullet} {item}" for item in ("Flour.", "Two eggs.", "A lamp", "Rope."))
    assert quotations(prose(f"Anna made a list.\n{items}")) == []
    assert quotations(prose(f'Anna made a list.\n{items}\n"Is that all?" said Ruth.')) == [
        "Is that all?"
    ]


@pytest.mark.parametrize(
    "text",
    [
        " ".join(TALK),
        textwrap.fill(" ".join(TALK), 60),
        "\n".join(textwrap.fill(p, 60) for p in TALK),
        "\n".join(textwrap.fill(p, 60, initial_indent="   ") for p in TALK),
        "\n\n".join(textwrap.fill(p, 60) for p in TALK).replace("\n", "\n\n"),
        "Chapter 1\n\n" + "\n".join(TALK),
    ],
    ids=["one line", "filled", "wrapped", "indented", "double-spaced", "blank after the heading"],
)
def test_speakers_survive_the_loss_of_blank_lines(text):
    assert said(parse_text(text, "novel")) == said(parse_text("\n\n".join(TALK), "novel"))


def test_a_verdict_on_guessed_paragraphs_without_names_is_doubtful(save):
    text = " ".join(TALK).replace("said Ruth", "Ruth went on")
    work = speakingparts.read(save("a.txt", text))
    assert "paragraph breaks are lost" in work.notes[-1]
    assert max(turn.confidence for turn in work.turns if turn.speaker == "Ruth") < 0.9
    assert speakingparts.score_bechdel(work).doubtful


def test_lost_paragraphs_whose_speakers_run_together_are_refused():
    untagged = '"Is the tar warm?" "It is nearly there." "Then stir it." "I am stirring it." ' * 3
    with pytest.raises(InputError, match="paragraph breaks are lost"):
        parse_text(f"{TALK[1]} {untagged}", "novel")


def test_turns_have_their_chapters_headings():
    headings = ["CHAPTER I. The Slipway", "## Low Water", "Epilogue"]
    text = "\n\n".join(f"{heading}\n\n{TALK[0] * 3}\n\n{TALK[1]}" for heading in headings)
    turns = parse_text(text, "novel").turns
    assert [turn.heading for turn in turns] == ["CHAPTER I. The Slipway", "Low Water", "Epilogue"]
    assert parse_text(TALK[1], "novel").turns[0].heading == ""


def test_headings_are_found_in_a_text_without_line_breaks():
    text = " ".join(["Chapter 1", *TALK, "Chapter 2", *TALK])
    turns = parse_text(text, "novel").turns
    assert [(t.scene, t.heading) for t in turns] == [(1, "Chapter 1")] * 6 + [(2, "Chapter 2")] * 6


def test_someone_who_handles_a_boat_is_no_boat():
    text = 'Maren pushed the boat out.\n\n"It will rain," she said.\n\n"Then row," said Ilse.\n'
    assert [turn.speaker for turn in parse_text(text, "novel").turns] == ["Maren", "Ilse"]


def test_a_fail_is_in_doubt_if_one_speaker_has_both_sides_of_the_talk(save):
    text = (
        'You find Odile among the figs.\n\n"Late again, Marguerite," she says.\n\n'
        '"The bus broke down," you say.\n\n"Hand me the trowel."\n\n"Will they fruit?"\n'
    )
    result = speakingparts.score_bechdel(speakingparts.read(save("a.txt", text)))
    assert result.doubtful and "both sides" in result.reason


def test_a_speech_of_many_paragraphs_raises_no_doubt():
    tale = '"We sailed at dawn," said Ruth. "The wind rose.\n\n' + '"It rose again.\n\n' * 4
    assert not parse_text(f'{tale}"Then it fell."\n', "novel").doubt


@pytest.mark.parametrize("who", ["Gran", "Abuela"])
def test_a_relative_who_goes_by_that_word_can_speak(who):
    text = (
        f'"We are late," said Ruth.\n\n"I know," Ben said.\n\n{who} came in. "The post is here."\n'
    )
    assert who.lower() in parse_text(text, "novel").turns[-1].speaker
