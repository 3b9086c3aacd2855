"""The measures of one work, and of groups of works with their intervals."""

import random
from dataclasses import replace

import pytest
from examples import work_of

from speakingparts import Pipeline
from speakingparts.bechdel.comparison import WorkGroup
from speakingparts.bechdel.measures import WORDS, Measured, Part, measure
from speakingparts.characters.traits import read_traits

SCENES = """
    Ann: The pump is leaking again this morning.
    Bea: Then fetch a washer.
    ==
    Ann: Have you one?
    Tom: Not here.
    ==
    Tom: Have you?
    Zorbel: I have two.
"""


def measured(traits=(), **confidences):
    work = work_of(SCENES, women=["Ann", "Bea"], men=["Tom"])
    cast = [replace(one, confidence=confidences.get(one.name)) for one in work.characters]
    return measure(Pipeline().assess(replace(work, characters=cast)), traits)


def test_shares_are_of_everything_and_the_bounds_take_in_the_unknown():
    found = measured()
    assert found.lead.name == "Ann"
    assert found.parts[WORDS] == (14, 21, 14, 17)
    assert found.parts["womens_share_of_lines"] == (3, 6, 3, 4)
    assert found.parts["womens_share_of_speakers"] == (2, 4, 2, 3)
    assert found.parts["womens_share_of_known_speakers"] == (2, 3, 2, 2)
    assert found.parts["woman_leads"] == (1, 1, 1, 1)
    assert found.parts["balanced_cast"] == (0, 1, 0, 1)  # it is, if Zorbel is a man


def test_a_doubtful_gender_counts_both_ways():
    found = measured(Ann=0.75, Tom=0.8, Bea=0.99)
    assert found.parts[WORDS] == (14, 21, 4, 21)
    assert found.parts["woman_leads"] == (1, 1, 0, 1)


def test_the_network():
    parts = measured().parts
    # Ann talks with two of the three others and Bea with one. Zorbel, with one, would lower that.
    assert parts["womens_centrality"].shares() == pytest.approx((1 / 2, 4 / 9, 1 / 2))
    assert parts["mens_centrality"].shares() == pytest.approx((2 / 3, 1 / 2, 2 / 3))
    assert parts["womens_talk_with_women"].shares()[0] == pytest.approx(2 / 3)


def test_a_column_of_the_users_own_gets_the_same_shares(save):
    table = save(
        "cast.csv", "character,gender,Age,notes\nANN,f,old,tall\nTom,m,Old,\nBea,,young,\n"
    )
    parts = measured(read_traits(table)).parts
    assert parts["share_of_words: Age = old"] == (14, 21, 14, 17)
    assert parts["share_of_speakers: Age = young"] == (1, 4, 1, 2)
    assert parts["share_of_lines: Age = not given"] == (1, 6, 1, 1)
    assert not any("notes" in key for key in parts)


def test_ages_go_in_tens_and_a_column_of_names_is_no_trait_unless_asked_for(save):
    table = save("cast.csv", "character,age,actor\n" + "".join(f"C{n},{n},A{n}\n" for n in range(5, 25)))  # fmt: skip
    assert [trait.values for trait in read_traits(table)] == [["0 to 9", "10 to 19", "20 to 29"]]
    assert [trait.by for trait in read_traits(table, ["Actor"])] == ["age", "actor"]


def group_of(amounts, key=WORDS):
    units = [Measured(None, None, {key: Part(part, whole, part, part)}) for part, whole in amounts]
    return WorkGroup("by", "name", units)


def test_a_groups_share_is_over_all_its_words_and_a_small_group_has_no_interval():
    row = group_of([(90, 100), (100, 900)]).measures[WORDS]
    assert (row.value, row.low, row.high) == (0.19, None, None)
    assert "Too few" in row.note


def test_works_that_all_pass_still_get_a_wide_interval():
    row = group_of([(1, 1)] * 6, "pass_rate").measures["pass_rate"]
    assert row.low < 0.65 < row.high == 1


@pytest.mark.parametrize("works", [16, 60])
def test_the_interval_of_a_difference_covers_zero_between_random_halves(works):
    chance, covered = random.Random(works), 0
    for _ in range(200):
        sizes = [chance.lognormvariate(9, 0.4) for _ in range(works)]
        amounts = [(size * chance.betavariate(1.5, 4), size) for size in sizes]
        (difference,) = group_of(amounts[::2]).less(group_of(amounts[1::2]))
        covered += not difference.is_clear
    assert 0.92 <= covered / 200 <= 0.98


def test_a_real_difference_is_found_and_is_a_less_b():
    high, low = (group_of([(base + n, 100) for n in range(8)]) for base in (50, 20))
    (difference,) = low.less(high)
    assert difference.low < difference.difference == pytest.approx(-0.3)
    assert difference.difference < difference.high < -0.2
