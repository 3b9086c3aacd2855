import numpy as np
import pytest
from examples import SAMPLE

import speakingparts
from speakingparts.errors import InputError
from speakingparts.files import store
from speakingparts.model import Unreadable

BROKEN = Unreadable("broken", "It is empty.")
FILES = ["novels/the_orchard_map.txt", "films/scripts/mile_forty.txt", "tv/night_ferry.csv"]


@pytest.mark.parametrize("files", [FILES, []])
def test_works_come_back_as_they_were_saved(tmp_path, files):
    works = [BROKEN, *(speakingparts.read(SAMPLE / file) for file in files)]
    store.save_works(works, tmp_path / "works", tmp_path / "turns")
    assert list(store.StoredWorks(tmp_path / "works", tmp_path / "turns")) == works


def test_vectors_come_back_as_they_were_saved(tmp_path):
    vectors = np.random.default_rng(0).normal(size=(5, 3)).astype("float32")
    store.save_vectors(vectors, tmp_path / "v")
    np.testing.assert_array_equal(store.load_vectors(tmp_path / "v"), vectors)


def test_a_file_from_a_later_release_is_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(store, "FORMAT_VERSION", store.FORMAT_VERSION + 1)
        store.save_objects([1], int, tmp_path / "t")
    with pytest.raises(InputError, match="Upgrade"):
        store.load_frame(tmp_path / "t")


def test_a_stored_work_keeps_its_elements(tmp_path):
    work = speakingparts.read(SAMPLE / "films/scripts/mile_forty.txt")
    store.save_works([work], tmp_path / "works", tmp_path / "turns")
    [stored] = list(store.StoredWorks(tmp_path / "works", tmp_path / "turns"))
    assert stored.elements == work.elements
    assert {element.kind for element in stored.elements} >= {"heading", "action", "speech"}
