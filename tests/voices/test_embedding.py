import sqlite3
from contextlib import closing

import numpy as np
import pytest

from speakingparts import embed
from speakingparts.embedding.settings import DEFAULT_MODEL
from speakingparts.errors import InputError

TEXTS = ["Yes.", "The tide turns at four, so we sail at three.", "Yes.", "", "No.", "word " * 600]


def test_rows_are_the_librarys_own_vectors_in_order():
    from sentence_transformers import SentenceTransformer

    expected = SentenceTransformer(DEFAULT_MODEL).encode(TEXTS)
    np.testing.assert_allclose(embed(TEXTS), expected, atol=1e-5)


def test_cached_vectors_are_read_back_and_only_new_lines_are_encoded(tmp_path):
    embed(["Yes."], cache=tmp_path)
    (file,) = tmp_path.glob("*.sqlite")
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE vectors SET vector = zeroblob(length(vector))")
    old, new = embed(["Yes.", "No."], cache=tmp_path)
    assert not old.any()
    np.testing.assert_allclose(new, embed(["No."])[0], atol=1e-5)


def test_no_texts_give_no_rows():
    assert embed([]).shape == (0, 384)


def test_one_string_is_not_taken_for_a_list_of_letters():
    with pytest.raises(TypeError, match="list of texts"):
        embed("Yes.")


def test_a_folder_without_a_model_is_a_clear_error(tmp_path):
    with pytest.raises(InputError, match="cannot be loaded"):
        embed(["Yes."], model=str(tmp_path))
