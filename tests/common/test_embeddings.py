import sqlite3
from contextlib import closing

import numpy as np
import pytest

from tocsin_common import embeddings
from tocsin_common.errors import FailedPrecondition

TEXTS = ["Cholera has killed twelve people.", "A dozen died of a waterborne disease.", "Shares rose in Tokyo.", ""]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """The file of cached vectors in an empty folder, with the model already loaded from the real one."""
    if not embeddings.available():
        pytest.skip("embeddings are not installed")
    monkeypatch.setenv("TOCSIN_CACHE", str(tmp_path))
    return tmp_path / "all-MiniLM-L6-v2" / "vectors-1.sqlite"


def test_like_texts_are_near_and_nothing_is_kept_unless_asked(cache):
    vectors = embeddings.embed(TEXTS)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=0.01)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.2
    assert not cache.exists()


def test_a_vector_depends_on_neither_the_batch_nor_the_cache(cache):
    alone = np.concatenate([embeddings.embed([text]) for text in TEXTS])
    for _ in range(2):
        assert (embeddings.embed(TEXTS + TEXTS, cache=True) == np.tile(alone, (2, 1))).all()


def test_two_layers_start_with_the_usual_vector_and_are_cached_apart(cache):
    usual, both = (embeddings.embed(TEXTS, cache=True, two_layers=two) for two in (False, True))
    last, middle = np.split(both, 2, axis=1)
    assert last * 5**0.5 == pytest.approx(usual, abs=0.01)
    assert np.linalg.norm(middle, axis=1) == pytest.approx(2 / 5**0.5, abs=0.01)


def test_the_cache_is_bounded(cache, monkeypatch):
    monkeypatch.setattr(embeddings, "MAX_CACHED_VECTORS", 2)
    embeddings.embed(TEXTS, cache=True)
    with closing(sqlite3.connect(cache)) as database:
        assert database.execute("SELECT count(*) FROM vectors").fetchone() == (2,)


def test_a_damaged_cache_only_costs_time(cache):
    cache.parent.mkdir()
    cache.write_bytes(b"not a database" * 100)
    assert (embeddings.embed(TEXTS, cache=True) == embeddings.embed(TEXTS)).all()


def test_a_folder_without_the_model_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("TOCSIN_EMBEDDINGS", str(tmp_path))
    with pytest.raises(FailedPrecondition, match=r"tokenizer\.json is missing"):
        embeddings._model_file("tokenizer.json")
