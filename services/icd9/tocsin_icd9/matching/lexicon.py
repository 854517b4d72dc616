"""Every term that stands for a code, as sets of concepts. Building it takes seconds, so the cache folder keeps it."""

import hashlib
import re
import threading
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from tocsin_common import icd9, phrases, text
from tocsin_common.files import atomic_write
from tocsin_common.settings import cache_folder
from tocsin_icd9.gems import table_rows
from tocsin_icd9.matching.concepts import DATA, EDITION, Thesaurus, thesaurus, word_list
from tocsin_icd9.matching.titles import Reading, head, readings
from tocsin_icd9.sparse import indicator, pack_matrix, unpack_matrix
from tocsin_icd9.tree import icd9_tree

SOURCES = ("clinical", "title", "heading", "inclusion", "icd10", "reference", "broad")
"""Where a term is from, most trusted first. A "broad" one heads codes that all say more than it does."""
FLAGS = ("residual", "default", "split", "joined")

_SETS = ("required", "optional", "absent")
_ACRONYM = re.compile(r"[A-Z]{2,4}(?: NOS)?")
_VAGUE = (
    "disease examination observation screening procedure growth wound erosion death strain ganglion pressure area "
    "lesion mass effect syndrome symptom finding complication reaction state change loss level organ allergy "
    "donor dye acute chronic axis"
)
_NEVER_VAGUE = "neoplasm malignant injury fracture wound hemorrhage infection"
_SITE = re.compile(
    r"(?:(?:Malignant|Benign) neoplasm of|Injury to|Closed fracture of) ([^,(\[]*?)(?: with.*|[,(\[].*)?$"
)
_loading = threading.Lock()


class Lexicon:
    """Terms are rows, concepts are columns, and a term's code is its number in `icd9_tree`."""

    def __init__(self, arrays: Mapping[str, Any], edition: int) -> None:
        self.thesaurus = thesaurus(edition)
        self.concepts: list[str] = arrays["concepts"].tobytes().decode().split("\n")
        self.columns = {concept: column for column, concept in enumerate(self.concepts)}
        self.texts: list[str] = arrays["texts"].tobytes().decode().split("\n")
        self.codes: NDArray[np.int32] = arrays["codes"]
        self.sources: NDArray[np.int8] = arrays["sources"]
        self.residual, self.default, self.split, self.joined = arrays["flags"].T
        self.fragment: NDArray[np.bool_] = arrays["fragment"]
        self.required, self.optional, self.absent = (unpack_matrix(name, arrays) for name in _SETS)
        self.sizes = np.diff(self.required.indptr)
        # A concept tells the more, the fewer categories use it.
        self.categories = _category_numbers()
        users = np.bincount(self.pooled(self.categories[self.codes]).indices, minlength=len(self.concepts))
        self.weights = np.log(1500 / (users + 0.5)).clip(0.3)
        self.masses = self.required @ self.weights

    @cached_property
    def holders(self) -> csr_matrix:
        """For each concept, the terms that require it."""
        return self.required.T.tocsr()

    def pooled(self, owners: NDArray[np.integer], terms: NDArray[np.bool_] | None = None) -> csr_matrix:
        """For each node of the tree, how many of the terms that it owns hold each concept."""
        kept = np.arange(len(owners)) if terms is None else np.flatnonzero(terms)
        owned = csr_matrix((np.ones(len(kept), np.float32), (owners[kept], kept)), (len(self.categories), len(owners)))
        return owned @ (self.required + self.optional)


def lexicon(edition: int = EDITION) -> Lexicon:
    """The lexicon of the shipped tables."""
    with _loading:
        return _load(edition)


@cache
def _load(edition: int) -> Lexicon:
    path = cache_folder() / "icd9" / f"lexicon-{_fingerprint(edition)}.npz"
    with suppress(OSError, ValueError, EOFError, zipfile.BadZipFile), np.load(path) as arrays:
        return Lexicon(dict(arrays), edition)
    built = _build(edition)
    with suppress(OSError), atomic_write(path) as file:
        np.savez(file, **built)
    return Lexicon(built, edition)


def _fingerprint(edition: int) -> str:
    """It changes with any table or rule that the lexicon is made from."""
    lists = "".join(word_list(name, edition) for name in ("clinical_terms.tsv", "words.txt")).encode()
    rules = [Path(__file__).with_name(f"{name}.py") for name in ("lexicon", "titles", "concepts")]
    rules += [Path(phrases.__file__), Path(text.__file__)]
    files = b"".join(file.read_bytes() for file in (DATA / "terms.tsv.gz", *rules))
    return hashlib.sha256(lists + files).hexdigest()[:16]


def _terms(edition: int) -> Iterator[list[str]]:
    for line in word_list("clinical_terms.tsv", edition).splitlines():
        if not line.startswith("#"):
            code, names = line.split("\t")
            yield from ([code, "clinical", name] for name in names.split("; "))
    yield from table_rows("terms")


def _build(edition: int) -> dict[str, Any]:
    numbers = icd9_tree().index
    found = [
        (numbers[code], SOURCES.index(source), title, reading)
        for code, source, title in _terms(edition)
        for reading in readings(title, thesaurus(edition))
    ]
    # An everyday name has one code, whatever ICD-10-CM's terms map to.
    everyday = {reading.required for _, source, _, reading in found if SOURCES[source] == "clinical"}
    found = [row for row in found if SOURCES[row[1]] in ("clinical", "title") or row[3].required not in everyday]
    distinct: dict[object, tuple[int, int, str, Reading]] = {}
    for number, source, title, one in sorted(found, key=lambda row: (row[3].split, row[1])):
        # "Confused" and "confusion" read alike, and each must stay as a word that names the code on its own.
        spelling = title if SOURCES[source] == "clinical" and " " not in title else ""
        distinct.setdefault((number, *one[:4], spelling), (number, source, title, one))
    codes, sources, texts, kept = zip(*distinct.values(), strict=True)
    concepts = sorted({concept for reading in kept for name in _SETS for concept in getattr(reading, name)})
    columns = {concept: column for column, concept in enumerate(concepts)}
    arrays: dict[str, Any] = {
        "concepts": np.frombuffer("\n".join(concepts).encode(), np.uint8),
        "texts": np.frombuffer("\n".join(texts).encode(), np.uint8),
        "codes": np.array(codes, np.int32),
        "sources": np.array(sources, np.int8),
        "flags": np.array([[getattr(reading, flag) for flag in FLAGS] for reading in kept]),
    }
    arrays["fragment"] = _fragments(texts, kept, thesaurus(edition)) & (arrays["sources"] > 0)
    for name in _SETS:
        rows = [[columns[concept] for concept in getattr(reading, name)] for reading in kept]
        arrays |= pack_matrix(name, indicator(rows, len(concepts)))
    return arrays


def _fragments(texts: Sequence[str], kept: Sequence[Reading], rules: Thesaurus) -> NDArray[np.bool_]:
    """The terms that name no condition, such as "lower" or "pulmonary artery", which lean on a heading above them.

    A term names a condition if one of its concepts heads a diagnosis's title and is no site of the body, or is seldom
    in any title. A short acronym could be anything.
    """
    concepts = rules.concepts
    heads: set[str] = set()
    sites: set[str] = set()
    categories: dict[str, set[str]] = {}
    for node in icd9.table().values():
        if node.billable and node.code[0].isdigit():
            heads.update(head(node.title, rules))
        if site := _SITE.match(node.title):
            sites.update(concepts(site[1]))
        for concept in concepts(node.title):
            categories.setdefault(concept, set()).add(node.category)
    plain = {concept for concept, users in categories.items() if len(users) > 1} - heads
    vague = sites.union(concepts(_VAGUE)).difference(concepts(_NEVER_VAGUE))

    def is_fragment(title: str, required: frozenset[str]) -> bool:
        leans = len(required) == 1 and (required <= vague or (title[0].islower() and required <= categories.keys()))
        short = len(required) <= 3 and all(one in plain or (one in vague and one in sites) for one in required)
        return leans or short or bool(_ACRONYM.fullmatch(title))

    return np.array([is_fragment(title, one.required) for title, one in zip(texts, kept, strict=True)])


def _category_numbers() -> NDArray[np.int32]:
    tree = icd9_tree()
    return np.array([tree.index[code.partition(".")[0]] for code in tree.ids], np.int32)
