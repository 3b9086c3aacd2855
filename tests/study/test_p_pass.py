import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from speakingparts.bechdel.p_pass import load_pass_model
from speakingparts.config.schema import EvaluationSettings
from speakingparts.errors import InputError
from speakingparts.study.screenplays.p_pass_training import cross_validate, train_to_file

SETTINGS = EvaluationSettings()


def films(signals):
    rows = [{f"s{i}": value for i, value in enumerate(row)} for row in signals]
    rating = np.resize([3, 1], len(rows))
    return pd.DataFrame(
        {
            "signals": rows,
            "signals_alone": rows,
            "rating": rating,
            "readable": True,
            "dubious": False,
        }
    )


def test_no_film_is_predicted_by_a_model_that_saw_it():
    noise = films(np.random.default_rng(0).normal(size=(60, 200)))
    assert roc_auc_score(noise["rating"] == 3, cross_validate(noise, SETTINGS)["p_pass"]) < 0.7


def test_an_unreadable_script_is_a_predicted_fail():
    rated = films(np.resize([[1], [0]], (40, 1)))
    rated.loc[0, "readable"] = False
    assert (cross_validate(rated, SETTINGS)["p_pass"] >= 0.5).head(3).tolist() == [
        False,
        False,
        True,
    ]


def test_a_model_trained_on_a_users_labels_loads_and_predicts(tmp_path):
    train_to_file(films(np.resize([[9], [7]], (400, 1))), SETTINGS, tmp_path / "model.json")
    model = load_pass_model(tmp_path / "model.json")
    assert model({"s0": 7}) < 0.3 < 0.7 < model({"s0": 9})


def test_too_few_labels_give_a_file_that_says_so(tmp_path):
    train_to_file(films([[1], [0]]), SETTINGS, tmp_path / "model.json")
    with pytest.raises(InputError, match="Needs 5 readable scripts"):
        load_pass_model(tmp_path / "model.json")
