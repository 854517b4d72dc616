"""The other tools that more than one benchmark runs beside Tocsin."""

from collections.abc import Sequence
from typing import Any

from benchmarks.measuring import cpu_seconds


def spacy_seconds(texts: Sequence[str], *, one_in: int) -> float:
    """The CPU time that spaCy's small pipeline would take on all the texts, from a sample. Loading is not counted."""
    import spacy

    pipeline, sample = spacy.load("en_core_web_sm"), texts[::one_in] if len(texts) > 2 * one_in else texts
    characters = sum(map(len, sample))
    batch_size = 256 if characters < 200 * len(sample) else 8
    return cpu_seconds(lambda: list(pipeline.pipe(sample, batch_size=batch_size))) * sum(map(len, texts)) / characters


def tfidf_svm() -> Any:
    """The usual supervised baseline of a filter."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    return make_pipeline(TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True), LinearSVC(class_weight="balanced"))
