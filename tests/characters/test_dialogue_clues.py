import time
from dataclasses import replace

import pytest
from examples import work_of
from hypothesis import given
from hypothesis import strategies as st

from speakingparts import Pipeline
from speakingparts.characters.dialogue_clues import add_dialogue_clues
from speakingparts.model import Character, Clue, ClueKind, Gender, Turn, Work


def clues(dialogue, of="VOSK"):
    """Return a character's clues that have a gender. VOSK speaks in a scene apart, if nowhere else."""
    work = add_dialogue_clues(work_of(f"{dialogue}\n==\n{of}: Hm."))
    (character,) = (one for one in work.characters if one.name == of)
    return {(c.kind, c.word) for c in character.clues if c.gender is not Gender.UNKNOWN}


@pytest.mark.parametrize(
    ("dialogue", "kind", "word"),
    [
        ("TARN: Vosk says she is ready.", ClueKind.SPOKEN_OF, "she"),
        ("TARN: Find Major Vosk. I need her.", ClueKind.SPOKEN_OF, "her"),
        ("TARN: Where is Vosk?\nORL: He left.", ClueKind.SPOKEN_OF, "he"),
        ("TARN: VOSK SAYS SHE IS READY.", ClueKind.SPOKEN_OF, "she"),
        ("TARN: vosk says she is ready", ClueKind.SPOKEN_OF, "she"),
        ("TARN: Vosk’s late, and\u00a0she’s cross.", ClueKind.SPOKEN_OF, "she"),
        ("TARN: He told Vosk that he would come.", ClueKind.PERHAPS_SPOKEN_OF, "he"),
        ("TARN: Ask Ms. Vosk.", ClueKind.SPOKEN_TITLE, "ms"),
        ("TARN: Ask Ruth Vosk.", ClueKind.FULL_NAME, "Ruth"),
        ("TARN: This is my sister Vosk.", ClueKind.DESCRIBED, "sister"),
        ("TARN: Vosk is a hard woman to please.", ClueKind.DESCRIBED, "woman"),
        ("TARN: You're a good man.\nVOSK: Perhaps.", ClueKind.DESCRIBED, "man"),
        ("VOSK: Sit.\nTARN: Yes, ma’am.", ClueKind.SIR, "ma'am"),
        ("VOSK: Sit.\nTARN: Yes sir.\nORL: Why?", ClueKind.SIR, "sir"),
        ("VOSK: Sit.\nTARN: At once, my good lord.", ClueKind.CALLED, "lord"),
        ("TARN: Mother, may I go?\nVOSK: No.", ClueKind.CALLED, "mother"),
        ("ORL: Late.\nTARN: Mother, may I go?\nVOSK: No.", ClueKind.PERHAPS_CALLED, "mother"),
        ("TARN: Come in, Mrs. Vosk.\nVOSK: Thanks.", ClueKind.CALLED, "mrs"),
        ("TARN: Come in, Ruth.\nVOSK: Thanks.", ClueKind.CALLED_BY_NAME, "Ruth"),
        ("VOSK: I'm an old woman.", ClueKind.SELF, "woman"),
        ("VOSK: My name is Harold.", ClueKind.SELF, "Harold"),
    ],
)
def test_what_a_speech_shows(dialogue, kind, word):
    assert clues(dialogue) == {(kind, word)}


@pytest.mark.parametrize(
    "dialogue",
    [
        "TARN: Vosk, he is here.",
        "TARN: Look, Vosk. She is here.",
        "TARN: Vosk hit him.",
        "TARN: Vosk has a brother, and he is tall.",
        "TARN: Vosk met Harold when he was ill.",
        "TARN: Where is Vosk?\n==\nORL: He left.",
        "TARN: Mrs. Vosk says she is ready.",
        "TARN: Ruth Vosk says she is ready.\nRUTH: I am.",
        "TARN: Tonight Vosk sings.",
        "VOSK: It broke.\nTARN: Oh, Lord.",
        "VOSK: Who was it?\nTARN: My father.",
        "VOSK: It broke.\nTARN: Come, Ruth.\n==\nRUTH: Yes.",
        "VOSK: I am not a man who waits.",
        "VOSK: I am your mother's lawyer.",
        "VOSK: I am a friend of the girl.",
    ],
)
def test_what_is_about_someone_else(dialogue):
    assert clues(dialogue) == set()


def test_a_first_name_belongs_to_whoever_is_called_by_it_most():
    dialogue = "TARN: Ask Harold Orl.\nORL: Yes?\n==\nVOSK: Look.\nTARN: Come, Harold."
    assert clues(dialogue) == set()


def test_a_title_that_the_reader_counted_is_not_counted_again():
    known = (Clue(ClueKind.ADDRESS, Gender.MALE, "mr"),)
    work = replace(work_of("TARN: Ask Mr. Vosk."), characters=[Character("VOSK", clues=known)])
    assert ClueKind.SPOKEN_TITLE not in {
        c.kind for c in add_dialogue_clues(work).characters[0].clues
    }


def test_the_published_step_ignores_the_dialogue():
    work = add_dialogue_clues(work_of("TARN: Ms. Vosk says she is ready.\nVOSK: I am a woman."))
    assert Pipeline("published").identify(work).characters[1].gender is Gender.UNKNOWN
    assert Pipeline("best").identify(work).characters[1].gender is Gender.FEMALE


PIECES = ["Vosk", "Mr.", "Ruth", "I'm", "a", "she", "her", "sir", "my", "lord", "(", ")", ",", ".", "É", "\n", " "]  # fmt: skip


@given(
    st.lists(
        st.tuples(st.sampled_from(["VOSK", "MR.", "#", ""]), st.lists(st.sampled_from(PIECES)))
    )
)
def test_any_speeches_only_add_clues_and_only_once(speeches):
    turns = [Turn("w", 1, 0, who, " ".join(words), line=1) for who, words in speeches]
    work = Work("w", "transcript", turns=turns)
    once = add_dialogue_clues(work)
    assert once.turns == work.turns
    assert add_dialogue_clues(once) == once


@pytest.mark.parametrize("piece", ["Vosk said so, sir. ", "Vosk ", "(", "I'm a ", "Mr. ", "a-"])
def test_time_grows_in_step_with_a_speech(piece):
    def seconds(times):
        work = work_of(f"VOSK: Hm.\nTARN: So {piece * times} she said to the man.")
        start = time.process_time()
        add_dialogue_clues(work)
        return time.process_time() - start

    seconds(1)
    assert seconds(10_000) < 30 * seconds(1000) + 0.1
