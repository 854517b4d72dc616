"""The stacked tagger's terms: words, their beginnings, and pairs of words.

Each distinct word of a batch is looked up once, and the rest is done on arrays. That is several times quicker than
making a string of every term.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, count, repeat
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from tocsin_common.text import content_words, singular, words
from tocsin_common.tfidf import Vocabulary

MAX_CHARACTERS = 10_000
_FORMS = 3
_UNKNOWN = -1


class Tokens(NamedTuple):
    """The content words of some texts, in order."""

    forms: list[tuple[str, ...]]
    """Those of each distinct word."""
    places: NDArray[np.int32]
    """Each token's place in `forms`."""
    rows: NDArray[np.int32]
    """Each token's text."""
    texts: int

    @classmethod
    def read(cls, texts: Iterable[str]) -> Self:
        seen: defaultdict[str, int] = defaultdict(count().__next__)
        found, ends = array("i"), [0]
        for text in texts:
            found.extend(map(seen.__getitem__, words(text[:MAX_CHARACTERS])))
            ends.append(len(found))
        forms = list(map(_forms_of, seen))
        places, rows = np.asarray(found), np.repeat(np.arange(len(ends) - 1, dtype=np.int32), np.diff(ends))
        content = np.array([bool(own[0]) for own in forms], bool)[places]
        return cls(forms, places[content], rows[content], len(ends) - 1)


@dataclass(frozen=True)
class Terms:
    """The columns are the forms, and then the pairs."""

    forms: Vocabulary
    pairs: NDArray[np.int64]
    """Sorted. Each is its first word's column times the number of forms, plus its second's."""

    @classmethod
    def of(cls, tokens: Tokens) -> Self:
        """Every term of these texts."""
        alone = cls(Vocabulary(sorted(set(chain.from_iterable(tokens.forms)) - {""})), np.empty(0, np.int64))
        return cls(alone.forms, np.unique(alone._pairs(tokens, alone._columns(tokens)[:, 0])[1]))

    def take(self, wanted: NDArray[np.bool_]) -> tuple[Self, NDArray[np.intp]]:
        """The wanted terms with the words of the wanted pairs, and the columns that they had."""
        size, wanted = len(self.forms), wanted.copy()
        firsts, seconds = np.divmod(self.pairs[wanted[size:]], size)
        wanted[firsts] = wanted[seconds] = True
        forms = Vocabulary([self.forms.terms[column] for column in np.flatnonzero(wanted[:size]).tolist()])
        moved = np.cumsum(wanted[:size], dtype=np.int64) - 1
        return type(self)(forms, moved[firsts] * len(forms) + moved[seconds]), np.flatnonzero(wanted)

    def beginnings(self) -> NDArray[np.bool_]:
        """Which columns are the beginnings of words."""
        return np.array([*(form.endswith("-") for form in self.forms.terms), *repeat(False, len(self.pairs))], bool)

    def count(self, tokens: Tokens) -> csr_matrix:
        """Texts by terms."""
        forms = self._columns(tokens)
        pair_rows, pairs = self._pairs(tokens, forms[:, 0])
        places = np.searchsorted(self.pairs, pairs)
        known = np.append(self.pairs, _UNKNOWN)[places] == pairs
        rows = np.concatenate([np.repeat(tokens.rows, _FORMS)[forms.ravel() >= 0], pair_rows[known]])
        columns = np.concatenate([forms[forms >= 0], (len(self.forms) + places[known]).astype(np.int32)])
        shape = tokens.texts, len(self.forms) + len(self.pairs)
        return csr_matrix((np.ones(len(rows), np.float32), (rows, columns)), shape=shape)

    def _columns(self, tokens: Tokens) -> NDArray[np.int32]:
        """Tokens by forms."""
        found = map(self.forms.columns.get, chain.from_iterable(tokens.forms), repeat(_UNKNOWN))
        return np.fromiter(found, np.int32).reshape(-1, _FORMS)[tokens.places]

    def _pairs(self, tokens: Tokens, stems: NDArray) -> tuple[NDArray, NDArray]:
        """The row and code of each two known words that follow each other."""
        firsts = np.flatnonzero((tokens.rows[:-1] == tokens.rows[1:]) & (stems[:-1] >= 0) & (stems[1:] >= 0))
        return tokens.rows[firsts], stems[firsts].astype(np.int64) * len(self.forms) + stems[firsts + 1]


@lru_cache(maxsize=1 << 17)
def _forms_of(word: str) -> tuple[str, ...]:
    """A word's singular and two beginnings, which let "genetic" count toward "genetics" with no stemmer.

    A form that it lacks is "".
    """
    if not content_words(word):
        return ("",) * _FORMS
    stem = singular(word)
    return stem, f"{stem[:4]}-", f"{stem[:6]}-" if len(stem) > 4 else ""
