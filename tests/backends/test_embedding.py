import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest

from speakingparts import embed
from speakingparts.backends.embedding.cache import EmbeddingCache
from speakingparts.backends.embedding.settings import DEFAULT_MODEL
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
        database.execute("DROP TABLE checksums")  # as in a cache of the first release
    old, new = embed(["Yes.", "No."], cache=tmp_path)
    assert not old.any()
    np.testing.assert_allclose(new, embed(["No."])[0], atol=1e-5)


MANY = [f"The tide turns at {n}, " + "and so we sail, " * (n % 7) for n in range(80)]


@pytest.mark.parametrize(("int8", "least"), [(False, 0.9999), (True, 0.95)])
def test_onnx_runtime_agrees_with_the_library(int8, least):
    from sentence_transformers import SentenceTransformer

    expected = SentenceTransformer(DEFAULT_MODEL).encode(MANY + TEXTS)
    assert (embed(MANY + TEXTS, int8=int8) * expected).sum(axis=1).min() >= least


def test_a_prefix_and_int8_have_their_own_entries_in_the_cache(tmp_path):
    plain = embed(["Yes."], cache=tmp_path)
    np.testing.assert_allclose(
        embed(["Yes."], cache=tmp_path, prefix="So: "), embed(["So: Yes."]), atol=1e-5
    )
    assert not np.allclose(embed(["Yes."], cache=tmp_path, int8=True), plain, atol=1e-4)


def test_a_changed_vector_and_a_ruined_file_are_noticed_and_rebuilt(tmp_path):
    expected = embed(["Yes."], cache=tmp_path)
    (file,) = tmp_path.glob("*.sqlite")
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE vectors SET vector = zeroblob(length(vector))")
    np.testing.assert_allclose(embed(["Yes."], cache=tmp_path), expected, atol=1e-6)
    file.write_bytes(b"ruined" * 999)
    np.testing.assert_allclose(embed(["Yes."], cache=tmp_path), expected, atol=1e-6)


def test_two_writers_share_a_cache(tmp_path):
    def fill(name):
        with closing(EmbeddingCache(tmp_path, "model", 2)) as cache:
            for n in range(40):
                cache.put({f"{name}{n}": np.array([n, n])})

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(fill, "ab"))
    with closing(EmbeddingCache(tmp_path, "model", 2)) as cache:
        assert all(cache.get(f"{name}{n}")[0] == n for name in "ab" for n in range(40))


def test_no_texts_give_no_rows():
    assert embed([]).shape == (0, 384)


def test_one_string_is_not_taken_for_a_list_of_letters():
    with pytest.raises(TypeError, match="list of texts"):
        embed("Yes.")


def test_a_folder_without_a_model_is_a_clear_error(tmp_path):
    with pytest.raises(InputError, match="cannot be loaded"):
        embed(["Yes."], model=str(tmp_path))
