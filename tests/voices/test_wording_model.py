import numpy as np
import pandas as pd
import pytest
from examples import work_of
from scipy.special import softmax
from tiny_models import tiny_model

from speakingparts.backends.embedding.settings import EmbeddingModel
from speakingparts.voices.features import features_of
from speakingparts.voices.folds import make_folds
from speakingparts.voices.held_out import hold_out
from speakingparts.voices.lines import select_lines
from speakingparts.voices.settings import VoicesSettings
from speakingparts.voices.wording_model import Guesser, fit

SETTINGS = VoicesSettings(resamples=100)


def series(say, speakers=("Ann", "Bo"), episodes=10):
    """Lines in which `say(speaker, episode)` is all that tells the speakers apart."""
    rows = [
        (str(e), who, f"Well, {say(who, e)}.") for e in range(episodes) for who in speakers * 12
    ]
    lines = pd.DataFrame(rows, columns=["episode", "speaker", "text"]).astype(
        {"speaker": "category"}
    )
    noise = np.random.default_rng(0).normal(size=(len(lines), 8)).astype(np.float32)
    return lines.assign(work="w", scene=0, masked="Well, Someone."), noise, noise


def by_method(*corpus):
    return hold_out(*corpus, SETTINGS)[0].held_out.set_index("method")


def test_wording_is_learnt_and_masking_takes_it_away():
    results = by_method(*series(lambda who, _: "Bo" if who == "Ann" else "Ann"))
    assert results.loc["best", "balanced_accuracy"] == 1
    for method in ("published", "best_names_masked"):
        assert results.loc[method, "auc_low"] < 0.6
        assert (
            results.loc[method, "auc_low"]
            < results.loc[method, "auc"]
            < results.loc[method, "auc_high"]
        )


def test_words_alone_miss_what_only_the_embedding_shows():
    lines, vectors, _ = series(lambda who, _: "soup")
    vectors[lines["speaker"] == "Ann"] += 2
    auc = by_method(lines, vectors, vectors)["auc"]
    assert auc["best"] > 0.99 and auc["words_only"] == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize("shares", [[0.7, 0.3], [0.9, 0.09, 0.01]])
def test_every_speaker_weighs_the_same_however_few_their_lines(shares):
    random = np.random.default_rng(0)
    speaker = random.choice(len(shares), 1000, p=shares)
    features = features_of([f"w{word}" for word in random.integers(0, 5, 1000) + speaker])
    vectors = np.zeros((1000, 2), np.float32)
    chances = softmax(
        fit(features, vectors, speaker, len(shares)).logits(features, vectors), axis=1
    )
    given = pd.DataFrame(chances).groupby(speaker).mean().mean()
    np.testing.assert_allclose(given, 1 / len(shares), atol=0.002)


def test_what_holds_only_within_an_episode_is_not_credited():
    def password(who, episode):
        return chr(0x4E00 + 2 * episode + (who == "Ann")) * 3

    assert by_method(*series(password)).loc["best", "auc"] < 0.65


@pytest.mark.parametrize(
    ("episodes", "scenes", "unit"),
    [(6, 1, "episodes"), (2, 7, "scenes"), (1, 1, "stretches of lines")],
)
def test_the_largest_unit_that_there_are_enough_of_is_held_out(episodes, scenes, unit):
    lines = pd.DataFrame(
        {"work": "w", "episode": np.arange(84) % episodes, "scene": np.arange(84) % scenes}
    )
    folds = make_folds(lines, 5, seed=0)
    assert folds.unit == unit
    assert all(set(folds.group[train]).isdisjoint(folds.group[test]) for train, test in folds)


def test_a_speaker_who_is_in_one_episode_only_is_never_guessed_there():
    lines, *vectors = series(lambda who, _: who, ("Ann", "Bo", "Cy"))
    kept = ((lines["speaker"] != "Cy") | (lines["episode"] == "0")).to_numpy()
    tables, _ = hold_out(lines[kept].reset_index(), *(v[kept] for v in vectors), SETTINGS)
    assert tables.confusion.set_index(["speaker", "taken_for"])["share"]["Cy", "Cy"] == 0


def test_a_saved_model_guesses_as_it_did(tmp_path):
    lines, *vectors = series(lambda who, _: {"Ann": "soup", "Bo": "rope"}[who])
    guesser = Guesser(["Ann", "Bo"], EmbeddingModel(), hold_out(lines, *vectors, SETTINGS)[1])
    guesser.save(tmp_path / "model.json")
    new = ["More rope, please!", "Any soup?"], vectors[0][:2]
    chances = Guesser.load(tmp_path / "model.json").probabilities(*new)
    np.testing.assert_allclose(chances, guesser.probabilities(*new), atol=1e-3)
    assert chances.argmax(axis=1).tolist() == [1, 0]


def test_names_are_masked_but_not_words_that_look_like_them():
    work = work_of("Will: Ann, will you?\nAnn: Will you? I will, Bo.\nBo: No.")
    assert select_lines([work])["masked"][:2].tolist() == [
        "Someone, will you?",
        "Will you? I will, Someone.",
    ]


@pytest.mark.parametrize("stored_as", ["float32", "float16"])
def test_fine_tuning_learns_the_voices(stored_as, tmp_path, monkeypatch):
    from transformers import AutoModel

    from speakingparts.voices import fine_tuning

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(fine_tuning, "_ENCODER_RATE", 0.02)  # random weights have far to go
    lines, *_ = series(lambda who, _: {"Ann": "soup", "Bo": "rope"}[who])
    model = EmbeddingModel(name=tiny_model(tmp_path / "model"))
    AutoModel.from_pretrained(model.name, dtype=stored_as).save_pretrained(model.name)
    logits = fine_tuning.fine_tuned_logits(
        lines, model, VoicesSettings(folds=2, fine_tune_epochs=8)
    )
    assert (logits.argmax(axis=1) == lines["speaker"].cat.codes).all()


def test_rounding_error_does_not_move_the_model():
    """Another processor adds in another order, as shuffled lines do."""
    random = np.random.default_rng(0)
    speaker = random.choice(6, 4000, p=[0.4, 0.2, 0.2, 0.1, 0.05, 0.05])
    words = random.zipf(1.3, (len(speaker), 8)) % 3000 + (speaker % 3)[:, None]
    features = features_of([" ".join(f"w{word}" for word in line) for line in words])
    vectors = random.normal(speaker[:, None] / 20, 1, (len(speaker), 64)).astype(np.float32)
    first, second = (
        fit(features.of(rows), vectors[rows], speaker[rows], 6).logits(features, vectors)
        for rows in (np.arange(len(speaker)), random.permutation(len(speaker)))
    )
    assert np.abs(first - second).max() < 0.001
