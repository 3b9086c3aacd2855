from speakingparts.voices.features import features_of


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
