"""A stack's features are made from the word lists, so it must keep the edition that it was trained with."""

import hashlib
import tarfile
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from tocsin_common.runtime import Runtime
from tocsin_common.settings import Settings
from tocsin_icd9.matching.concepts import EDITION, word_list
from tocsin_icd9.matching.lexicon import lexicon
from tocsin_icd9.servicer import build_coder
from tocsin_icd9.training import KIND


@pytest.mark.parametrize(("edition", "digest"), [(1, "c040f080570d7144"), (2, "bb7b098cac69ebb1")])
def test_an_edition_never_changes(edition, digest):
    terms = lexicon(edition)
    whole = "\n".join(terms.concepts + terms.texts).encode() + terms.codes.tobytes() + terms.required.indices.tobytes()
    assert hashlib.sha256(whole).hexdigest()[:16] == digest, "put new words and terms in a new edition"


def test_a_stack_of_the_first_release_scores_as_it_did(tmp_path):
    with tarfile.open(Path(__file__).parents[1] / "formats" / "1.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    with closing(Runtime("icd9", Settings(data=str(tmp_path / "data")))) as runtime:
        coder = runtime.models.load("a-coder", KIND, build_coder).value
    text = "Fever and cough. Quinsy, testicular pain and a lesion of the pancreas. Kala-azar in 2009."
    scores = coder.code(text).scores
    assert (np.count_nonzero(scores), scores.sum()) == (62, pytest.approx(1.294555))


def test_no_clinical_term_has_two_codes():
    rows = [line.split("\t") for line in word_list("clinical_terms.tsv", EDITION).splitlines() if line[0] != "#"]
    pairs = {(name, code) for code, names in rows for name in names.split("; ")}
    assert len(pairs) == len(dict(pairs))
