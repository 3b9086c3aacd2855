import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest

from speakingparts import embed
from speakingparts.backends.embedding.encoder import Encoder
from speakingparts.backends.embedding.settings import EmbeddingModel
from speakingparts.backends.embedding.vectors import EmbeddingCache, embed_with
from speakingparts.errors import InputError

TEXTS = ["Yes.", "The tide turns at four, so we sail at three.", "Yes.", "", "No.", "word " * 600]


@pytest.fixture(scope="module")
def encoder():
    return Encoder(EmbeddingModel())


def test_rows_are_the_librarys_own_vectors_in_order(encoder):
    expected = encoder.network.encode(TEXTS, batch_size=1)
    np.testing.assert_allclose(embed_with(encoder, TEXTS, None), expected, atol=1e-5)


def test_int8_is_close_to_them(encoder):
    cosines = (embed(TEXTS[:5], int8=True) * embed_with(encoder, TEXTS[:5], None)).sum(axis=1)
    assert cosines.min() >= 0.95


def test_many_batches_on_many_threads_keep_their_order(encoder, monkeypatch):
    texts = ["so " * n for n in (11, 2, 7, 0, 9, 4, 1, 10, 3, 8, 5, 6)]
    expected = [embed_with(encoder, [text], None)[0] for text in texts]
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    np.testing.assert_allclose(embed_with(encoder, texts, None), expected, atol=1e-5)


def test_cached_vectors_are_read_back_and_only_new_lines_are_encoded(encoder, tmp_path):
    embed_with(encoder, ["Yes."], tmp_path)
    (file,) = tmp_path.glob("*.sqlite")
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE vectors SET vector = zeroblob(length(vector))")
        database.execute("DROP TABLE checksums")  # as in a cache of the first release
    old, new = embed_with(encoder, ["Yes.", "No."], tmp_path)
    assert not old.any()
    np.testing.assert_allclose(new, embed_with(encoder, ["No."], None)[0], atol=1e-5)


def test_a_changed_vector_and_a_ruined_file_are_noticed_and_rebuilt(encoder, tmp_path):
    expected = embed_with(encoder, ["Yes."], tmp_path)
    (file,) = tmp_path.glob("*.sqlite")
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE vectors SET vector = zeroblob(length(vector))")
    np.testing.assert_allclose(embed_with(encoder, ["Yes."], tmp_path), expected, atol=1e-6)
    file.write_bytes(b"ruined" * 999)
    np.testing.assert_allclose(embed_with(encoder, ["Yes."], tmp_path), expected, atol=1e-6)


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
