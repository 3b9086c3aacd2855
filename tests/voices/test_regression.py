import numpy as np
import pytest
from scipy import sparse
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from speakingparts.voices.regression import fit_regression, standardised

from speakingparts.voices.features import features_of


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_matrix])
@pytest.mark.parametrize(("classes", "balanced"), [(2, False), (2, True), (5, True)])
@pytest.mark.parametrize("gap", [0.3, 30])  # at 30, the classes do not overlap
def test_the_optimum_is_scikit_learns(form, classes, balanced, gap):
    random = np.random.default_rng(0)
    labels = random.geometric(0.4, 300) % classes
    features = random.poisson(0.3, (300, 20)) + gap * np.eye(20)[labels]
    weights, bias = fit_regression(form(features), labels, 0.5, balanced)
    weighting = "balanced" if balanced else None
    model = LogisticRegression(C=0.5, class_weight=weighting, solver="newton-cg", tol=1e-8)
    expected = model.fit(features, labels).predict_proba(features)
    np.testing.assert_allclose(softmax(features @ weights + bias, axis=1), expected, atol=0.002)


def test_features_that_say_nothing_give_the_shares_of_the_classes():
    scaled, _, _ = standardised(np.full((8, 3), 0.1, np.float32))
    weights, bias = fit_regression(scaled, np.array([0, 0, 1, 1, 1, 1, 1, 1]), 1)
    assert not weights.any()
    np.testing.assert_allclose(softmax(bias), [0.25, 0.75], atol=0.001)


def test_a_line_has_each_of_its_terms_once_and_none_of_its_neighbours():
    features = features_of(["Go", "no no", "Go", ""])
    go, no_no, again, empty = (set(features.terms[row.indices]) for row in features.has)
    assert go == again
    assert {term for term in go if term.startswith("s:")} == {
        f"s:{letters}" for letters in (" G", "Go", "o ", " Go", "Go ", " Go ")
    }
    assert {term[2:] for term in no_no if term.startswith("w:")} == {
        *("^", "no", "$", "^ no", "no no", "no $", "^ no no", "no no $")
    }
    assert empty == {"w:^", "w:$", "w:^ $", "s:  "}
    assert features.has.max() == 1
