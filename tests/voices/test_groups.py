"""Groups are told apart by what their speakers share, and never by knowing a person."""

import json
from dataclasses import replace

import numpy as np
import pytest
from examples import SAMPLE, rows_of
from in_process import invoke

import speakingparts
from speakingparts import Character, Turn, Work
from speakingparts.characters.traits import Grouping
from speakingparts.errors import InputError, NotEnoughDataError
from speakingparts.voices.group_lines import select_group_lines
from speakingparts.voices.groups import Contest, compare_groups
from speakingparts.voices.settings import VoicesSettings

WOMEN, MEN = ["Ada", "Bea", "Cleo", "Dora"], ["Abe", "Bert", "Carl", "Dan"]
FILLER = ["rope", "sail", "tide", "deck", "mast", "salt", "wind", "hull"]
SETTINGS = VoicesSettings(folds=2, resamples=100)


def series(women=WOMEN, men=MEN, word_of=lambda name: name[::-1].lower() * 2, lines=12):
    """Everyone has a catchword, and speaks in each of three episodes."""
    random = np.random.default_rng(0)
    turns = [
        Turn("show", n, 0, name, " ".join([word_of(name), *random.choice(FILLER, 3)]), n, episode=str(n % 3))
        for n in range(lines)
        for name in (*women, *men)
    ]  # fmt: skip
    cast = [Character(name, gender="female" if name in women else "male") for name in women + men]
    return Work("show", "transcript", turns=turns, characters=cast)


def chosen_of(work, grouping=None):
    return select_group_lines([work], grouping or Grouping("gender"), seed=0)


def noise(chosen):
    return np.random.default_rng(0).normal(size=(len(chosen.lines), 2))


def test_what_a_group_shares_is_found():
    chosen = chosen_of(series(word_of=lambda name: "indeed" if name in WOMEN else "yeah"))
    found = compare_groups(chosen, noise(chosen), SETTINGS)
    (pair,) = found.pairs.itertuples()
    assert (pair.group_a, pair.group_b, pair.held_out) == (
        "female",
        "male",
        "speakers and episodes",
    )
    assert 0.9 < pair.low <= pair.auc <= pair.high
    assert found.words.groupby("group")["word"].first().tolist() == ["indeed", "yeah"]
    assert (found.speakers["auc"] > 0.9).all()


def test_with_groups_shuffled_among_distinct_speakers_the_auc_is_near_a_half():
    work = series()
    lead = [replace(turn, id=-1) for turn in work.turns if turn.speaker == "Ada"] * 50
    chosen = chosen_of(replace(work, turns=[*work.turns, *lead]))
    contest, random = Contest.of(chosen.lines, noise(chosen), 0), np.random.default_rng(0)
    shuffles = (random.permutation(8) % 2 for _ in range(10))
    aucs = [np.nanmean(contest.aucs(groups, 2, random)) for groups in shuffles]
    assert np.mean(aucs) == pytest.approx(0.5, abs=0.06)
    assert chosen.lines["speaker"].value_counts()["Ada"] == 150


def test_training_shares_neither_a_speaker_nor_an_episode_with_the_test():
    chosen = chosen_of(series())
    splits = list(Contest.of(chosen.lines, noise(chosen), 0).splits(np.arange(8) % 2))
    assert sorted(np.concatenate([test for _, test in splits])) == list(range(96))
    for train, test in splits:
        for column in ("speaker", "episode"):
            assert not set(chosen.lines[column][train]) & set(chosen.lines[column][test])


def test_names_and_directions_do_not_give_a_speaker_away():
    chosen = chosen_of(series(word_of=lambda name: "(shakes her head) Cleo, [off]"))
    assert {text.split()[0] for text in chosen.texts} == {"Someone,"}
    assert not any("off" in text for text in chosen.texts)


def test_too_few_speakers_are_said_to_be_too_few(tmp_path):
    with pytest.raises(
        NotEnoughDataError, match=r"each need 3 speakers .* male has 4, female has 2"
    ):
        speakingparts.compare_groups(series(women=WOMEN[:2]))
    done = invoke("voices", SAMPLE / "tv/night_ferry.csv", "--by", "gender", "--out", tmp_path)
    assert done.returncode == 2 and "Too few speakers" in done.stderr


def test_any_column_of_a_characters_table(save, tmp_path):
    rows = "".join(f'{t.episode},{t.speaker},"{t.text}"\n' for t in series().turns)
    crews = (
        "Ada,deck\nABE,Deck\nBea,deck\nBert,galley\nCleo,galley\nCarl,galley\nDora,bridge\nDan,\n"
    )
    table = save("people.csv", f"name,Crew\n{crews}")
    config = save("quick.yaml", "voices: {folds: 2}")
    options = ["--characters", table, "--config", config, "--out", tmp_path / "out", "--json"]
    done = invoke("voices", save("show.csv", f"episode,speaker,text\n{rows}"), "--by", "crew", *options)  # fmt: skip
    compared, left_out = json.loads(done.stdout)
    assert [compared[key] for key in ("by", "group_a", "group_b", "speakers_a", "lines")] == ["crew", "deck", "galley", 3, 72]  # fmt: skip
    assert (left_out["group_a"], left_out["auc"], left_out["note"][:16]) == ("bridge", None, "Too few speakers")  # fmt: skip
    assert len(rows_of(tmp_path / "out/group_speakers.csv")) == 6
    assert "group_voices_plot.png" in (tmp_path / "out/index.html").read_text()
    with pytest.raises(InputError, match="no rank column"):
        Grouping.read("rank", table)
