from dataclasses import replace

import pytest
from examples import SAMPLE, work_of
from pydantic import TypeAdapter

from speakingparts import Pipeline
from speakingparts.characters.dialogue_clues import add_dialogue_clues
from speakingparts.characters.series import (
    Profile,
    SharedClues,
    profile_of,
    shared_clues,
    with_shared_clues,
)
from speakingparts.model import Character, Clue, ClueKind, Gender

REGULARS = "VOSK: Ready?\nTARN: Ready.\n==\n"
VOSK_IS_A_WOMAN = "TARN: Ms. Vosk says she is ready."


def works(*texts, name="e{}", kind="transcript"):
    return [
        add_dialogue_clues(replace(work_of(text), name=name.format(number), kind=kind))
        for number, text in enumerate(texts)
    ]


def pooled(episodes, method="best"):
    shared = shared_clues([profile_of(work) for work in episodes])
    return [
        Pipeline(method).identify(with_shared_clues(w, shared[w.name]) if w.name in shared else w)
        for w in episodes
    ]


def person(work, name):
    return next(character for character in work.characters if character.name == name)


def test_what_one_episode_shows_holds_in_the_others():
    first, second = pooled(works(REGULARS + VOSK_IS_A_WOMAN, REGULARS + "TARN: Go."))
    assert person(second, "VOSK").gender is Gender.FEMALE
    assert "pronoun in speech (other episodes): she ×1" in person(second, "VOSK").evidence
    assert "one of 2 episodes" in second.notes[-1]
    assert "other episodes" not in person(first, "VOSK").evidence


def test_a_full_name_in_one_episode_holds_in_the_others():
    first, second = works(REGULARS, REGULARS + "TARN: Go.")
    first = replace(first, characters=[Character("VOSK", aliases=("RUTH VOSK",))])
    assert person(pooled([first, second])[1], "VOSK").gender is Gender.FEMALE


def test_the_published_step_ignores_other_episodes():
    first, second = works(REGULARS, REGULARS + "TARN: Go.")
    seen = (Clue(ClueKind.PRONOUN, Gender.FEMALE, "she"),)
    first = replace(first, characters=[Character("VOSK", clues=seen)])
    assert person(pooled([first, second], "published")[1], "VOSK").gender is Gender.UNKNOWN


@pytest.mark.parametrize(
    "names",
    [
        ["JOHN", "MARY", "TOM", "ANNA"],
        ["VOSK", "JOHN", "MARY"],
        ["SMITH", "JONES", "MILLER"],
        ["A", "B", "C"],
        ["DOCTOR", "MAN", "NURSE", "CAPTAIN"],
    ],
)
def test_ordinary_names_make_no_series(names):
    text = "\n".join(f"{name}: Hello." for name in names)
    talks = works(text, text + "\nORL: Hi.", name="talk {}")
    assert shared_clues([profile_of(work) for work in talks]) == {}


def test_small_parts_make_no_series():
    texts = (REGULARS + "DREXLER: Go.\n" + f"{lead}: Hello.\n" * 20 for lead in ("ORL", "KESH"))
    assert shared_clues([profile_of(work) for work in works(*texts, name="talk {}")]) == {}


@pytest.mark.parametrize(
    ("name", "kind", "cast", "count", "is_series"),
    [
        ("S01E0{}", "screenplay", "VOSK TARN", 2, True),
        ("S01E0{}", "transcript", "JOHN MARY TOM", 2, True),
        ("S01E0{}", "transcript", "VOSK MARY", 2, False),
        ("show{}_S01E01", "transcript", "VOSK TARN", 2, False),
        ("talk {}", "transcript", "VOSK TARN", 6, False),
        ("talk {}", "transcript", "VOSK TARN ORL", 2, True),
        ("film {}", "screenplay", "VOSK TARN ORL", 3, False),
        ("film {}", "screenplay", "VOSK TARN ORL", 4, True),
        ("10{}", "screenplay", "VOSK TARN", 2, False),
    ],
)
def test_what_makes_a_series(name, kind, cast, count, is_series):
    texts = ("".join(f"{who}: Hello.\n" for who in [*cast.split(), *["VOSK"] * n]) for n in range(count))  # fmt: skip
    assert bool(shared_clues([profile_of(w) for w in works(*texts, name=name, kind=kind)])) is is_series  # fmt: skip


def test_an_episodes_own_text_beats_the_others_and_is_in_doubt():
    man = REGULARS + "TARN: Mr. Vosk says he is late. Find Vosk. He has my coat.\n"
    *_, last = pooled(works(man, man * 2, man * 3, REGULARS + VOSK_IS_A_WOMAN))
    vosk = person(last, "VOSK")
    assert vosk.gender is Gender.FEMALE and vosk.confidence < 0.9
    assert "(other episodes): mr" in vosk.evidence.partition("against")[2]


def test_drafts_of_an_episode_lend_each_other_nothing_and_count_once():
    text = "VOSK: The tide turns at six, and the pump is in pieces.\nTARN: Then we mend the pump first and argue later.\n==\n"
    old, new, other = pooled(works(text + VOSK_IS_A_WOMAN, text + "TARN: Go.", REGULARS))
    assert person(new, "VOSK").gender is Gender.UNKNOWN
    assert person(other, "VOSK").gender is person(old, "VOSK").gender is Gender.FEMALE


def test_the_sample_holds_no_series():
    pipeline = Pipeline()
    files = pipeline.find_files([SAMPLE / "films/scripts", SAMPLE / "novels"])
    assert shared_clues([profile_of(add_dialogue_clues(pipeline.parse(f))) for f in files]) == {}


@pytest.mark.parametrize("guest", ["Kesh", "Morgan"])
def test_a_guest_who_reuses_a_name_keeps_their_own_gender(guest):
    man = f"TARN: Mr. {guest} says he is late. Find {guest}. He has my coat.\n{guest}: Hm."
    woman = f"TARN: Ms. {guest} says she is early.\n{guest}: Hm."
    first, second, third = pooled(works(REGULARS + man, REGULARS + woman, REGULARS + man * 2))
    assert [person(one, guest).gender for one in (first, second)] == [Gender.MALE, Gender.FEMALE]
    assert person(third, guest).gender is Gender.MALE


def test_guests_with_an_ordinary_name_share_nothing():
    man = "TARN: Mr. Casey says he is late.\nCasey: Hm."
    fillers = [REGULARS + "TARN: Go.\n" * count for count in (1, 2, 3)]
    episodes = pooled(works(REGULARS + man, REGULARS + "Casey: Hm.", *fillers))
    assert person(episodes[1], "Casey").clues == ()


def test_a_copy_of_an_episode_shows_nothing_new():
    first, _ = pooled(works(*[REGULARS + VOSK_IS_A_WOMAN] * 2))
    assert "other episodes" not in person(first, "VOSK").evidence


def test_two_series_stay_apart_in_any_order_and_can_be_stored():
    others = "ORL: Now?\nKESH: Now.\n==\n"
    texts = [REGULARS + VOSK_IS_A_WOMAN, others, REGULARS, others + "VOSK: Hm.", "JOHN: Hm."]
    profiles = [profile_of(work) for work in works(*texts)]
    shared = shared_clues(profiles)
    assert {name: entry.works for name, entry in shared.items()} == dict.fromkeys(
        ["e0", "e1", "e2", "e3"], 2
    )
    assert shared["e3"].clues == {}
    assert shared_clues(profiles[::-1]) == shared
    for kind, value in ((Profile, profiles[0]), (SharedClues, shared["e2"])):
        assert TypeAdapter(kind).validate_json(TypeAdapter(kind).dump_json(value)) == value
