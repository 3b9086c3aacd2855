from dataclasses import replace

import pytest
from examples import SAMPLE, prose, rows_of, work_of

import speakingparts
from speakingparts import score_bechdel
from speakingparts.errors import InputError
from speakingparts.model import Method


@pytest.fixture
def read(save):
    return lambda text, **options: speakingparts.read(
        save("story.txt", prose(text)), "novel", **options
    )


def speakers(work):
    return [turn.speaker for turn in work.turns]


def names_of(work, name):
    (character,) = (c for c in work.characters if name in c.names)
    return set(character.names)


TALK = """
    Ruth found Mr. Hale and Tom Lowe in the yard. Tom went indoors.
    "Is the cart ready?" asked Ruth.
    "Nearly," said Mr. Hale.
    "And the horse?"
    "Shod this morning."
    "Then we start at noon."
    "As you like," he said, "but it will rain."
"""


def test_a_conversation_is_followed_through_untagged_lines(read):
    work = read(TALK)
    assert speakers(work) == ["Ruth", "Mr. Hale"] * 3 + ["Mr. Hale"]
    assert work.turns[0].confidence > work.turns[4].confidence > 0.5


def test_whoever_is_addressed_answers(read):
    company = '"Rain," said Tom.\n"Snow," said Mr. Hale.\n"Sleet," said Tom.\n"Hail," said Mr. Hale.\nRuth came out to them.\n'
    for name in ("Tom", "Mr. Hale"):
        assert (
            speakers(read(f'{company}"Bring the rope, {name}," said Ruth.\n"Which rope?"'))[-1]
            == name
        )


def test_a_speech_over_two_paragraphs_has_one_speaker(read):
    work = read(TALK + '    "Listen," said Ruth. "It was a wet year.\n    "The next was wetter."')
    assert speakers(work)[-3:] == ["Ruth"] * 3


def test_a_speaker_known_by_a_description_speaks_but_is_not_named(read):
    work = read(
        '"A ticket, please," said Ruth.\n"Single or return?" asked the clerk.\n"Single," said Ruth.\n"Two shillings," said the clerk.'
    )
    assert speakers(work)[1] == "the clerk"
    assert {c.name: c.named for c in work.characters} == {"Ruth": True, "the clerk": False}


def test_the_narrator_gets_the_name_by_which_people_address_her(read):
    work = read(
        'I met Tom at the gate.\n"You are late, Ruth," said Tom.\n"I know," said I.\n"Come in, Ruth."\n"Thank you," I said.'
    )
    assert speakers(work) == ["Tom", "Ruth"] * 2
    assert {c.name: c.gender for c in work.characters}["Ruth"] == "female"


def test_a_family_is_told_apart(read):
    work = read("""
        Mr. Hale sat. Mrs. Hale sewed. Then Margaret Hale came in, and Edith Hale followed.
        "Good day, Miss Hale," said Captain Hale.
        "Good day," said Margaret.
        "You look well, Miss Hale."
        Margaret smiled.
        "Do sit, Peggy," said Mrs. Hale.
    """)
    assert {"Margaret", "Peggy", "Margaret Hale"} <= names_of(work, "Margaret")
    for name in ("Mr. Hale", "Mrs. Hale", "Captain Hale"):
        assert names_of(work, name) == {name}
    assert "Edith Hale" not in names_of(work, "Margaret")


def test_ships_animals_and_places_are_not_women(read):
    work = read("""
        Tom sailed in the Mary, and she leaked. His dog Daisy barked, and she was sick.
        They saw Georgia, and then America.
        "Bail," said Tom.
    """)
    assert score_bechdel(work).women == ()


def test_a_given_list_joins_a_description_to_a_name(read, save):
    known = save("known.csv", "character,aliases,gender\nDr. Lowe,The Doctor,F\n")
    work = read(TALK + '    "Wait," said the doctor.', characters=known)
    assert speakers(work)[-1] == "Dr. Lowe"


def test_another_language_is_refused(read):
    with pytest.raises(InputError, match="English"):
        read("Marie ouvrit la porte du jardin et regarda longtemps tomber la pluie. " * 30)


@pytest.mark.parametrize(
    "story", rows_of(SAMPLE / "novels/expected.csv"), ids=lambda story: story["file"]
)
def test_the_samples_stories_get_their_labels(story):
    assert score_bechdel(speakingparts.read(SAMPLE / "novels" / story["file"])).score == int(
        story["score"]
    )


def verdict(shorthand, confidences):
    work = work_of(shorthand, ["Ann", "Cat"], method=Method.BEST)
    turns = (replace(t, confidence=c) for t, c in zip(work.turns, confidences, strict=True))
    return score_bechdel(replace(work, turns=tuple(turns)))


EXCHANGE = "Ann: Is the pump fixed?\nCat: It needs a washer.\n"


@pytest.mark.parametrize(
    ("shorthand", "confidences", "score", "doubtful"),
    [
        (f"{EXCHANGE}==\n{EXCHANGE}", [0.95] * 4, 3, False),
        (EXCHANGE, [0.95, 0.95], 3, True),
        (EXCHANGE, [0.99, 0.7], 1, True),
        (EXCHANGE, [0.99, 0.8], 3, True),
        (EXCHANGE + "==\nTom: Hm.\n" * 200, [0.99, 0.8, *[0.99] * 200], 1, True),
        (EXCHANGE, [0.99, 0.3], 1, False),
        ("==\n".join([EXCHANGE] * 4), [0.99, 0.7] * 4, 3, True),
        (f"{EXCHANGE}Ann: Good.", [0.99, 0.7, 0.99], 1, True),
    ],
)
def test_one_doubtful_attribution_makes_no_pass(shorthand, confidences, score, doubtful):
    found = verdict(shorthand, confidences)
    assert (found.score, found.doubtful) == (score, doubtful)
