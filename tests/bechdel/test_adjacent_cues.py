import pytest
from examples import work_of

from speakingparts import score_bechdel
from speakingparts.bechdel.exchange import conversations, scene_partners
from speakingparts.bechdel.ties import character_network
from speakingparts.study.screenplays.measures import (
    bag_of_words,
    linguistic_features,
    network_features,
)


def cast(shorthand):
    women = ["Ann", "Bea Hale", "Cat", "Nurse"]
    return work_of(shorthand, women, men=["Tom Hale"], unnamed=["Nurse"])


CASES = {
    "a role is not a named woman": ("Ann: Hi.\nNurse: Hi.", ["Ann", "Nurse"], 0),
    "one woman twice is no exchange": ("Ann: Hi.\nAnn: Hi.", ["Ann", "Cat"], 1),
    "a man between them": ("Ann: Hi.\nTom: Hi.\nCat: Hi.", ["Ann", "Cat"], 1),
    "action between them": ("Ann: Hi.\n--\nCat: Hi.", ["Ann", "Cat"], 1),
    "a new scene": ("Ann: Hi.\n==\nCat: Hi.", ["Ann", "Cat"], 1),
    "a male pronoun": ("Ann: He's late.\nCat: Yes.", ["Ann", "Cat"], 2),
    "a man's name": ("Ann: Is it Tom's?\nCat: Yes.", ["Ann", "Cat"], 2),
    "one free exchange": ("Ann: Him?\nCat: No.\n==\nAnn: Tea?\nCat: Yes.", ["Ann", "Cat"], 3),
}


@pytest.mark.parametrize(("shorthand", "women", "score"), CASES.values(), ids=CASES)
def test_score(shorthand, women, score):
    assert score_bechdel(work_of(shorthand, women, ["Tom"], ["Nurse"])).score == score


@pytest.mark.parametrize(("name", "score"), [("Mr. Hale", 2), ("Mrs. Hale", 3), ("Hale", 3)])
def test_a_shared_surname_is_a_man_only_with_his_title(name, score):
    assert score_bechdel(cast(f"Ann: Ask {name}.\nCat: Yes.")).score == score


def test_a_pass_cites_its_exchange():
    verdict = score_bechdel(cast("Ann: Him?\nCat: No.\n==\nAnn: Tea?\nCat: Yes."))
    assert [speech.text for speech in verdict.deciding.speeches] == ["Tea?", "Yes."]
    assert "line 4" in verdict.reason


def test_conservative_and_liberal_partners_as_in_section_3_5():
    turns = work_of("A: x\nB: x\n--\nC: x\nA: x").turns
    assert {pair for pair, _ in conversations(turns)} == {frozenset("AB"), frozenset("AC")}
    assert scene_partners(turns) == {frozenset("AB"), frozenset("AC"), frozenset("BC")}


def test_features():
    work = cast("Cat: Tea now?\nAnn: Yes.\nTom Hale: No.\n==\nAnn: Is he?\nBea Hale: Yes.")
    verdict = score_bechdel(work)
    ling, sna = linguistic_features(verdict), network_features(character_network(work))
    assert bag_of_words(verdict) == ["he", "is", "now", "tea", "yes"]
    assert (len(ling), len(sna)) == (16, 20)
    assert (ling["ling_words_mean"], ling["ling_man_in_all_mean"]) == (3, 0.5)
    assert (sna["sna_betweenness_max"], sna["sna_women_max"], sna["sna_men_min"]) == (1, 2, 0)
