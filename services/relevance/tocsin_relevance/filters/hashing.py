"""Finding and looking up words with array operations alone, which is several times faster than a loop in Python."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from tocsin_relevance.tokens import SIGNS, fold

_OTHER, _LETTER, _SIGN = 0, 1, 2
_TABLED = 0x1FB00  # the code points up to the last emoji
_SCATTER = np.uint64(0x9E3779B97F4A7C15)
_PLACE_FACTORS = np.cumprod(np.full(64, _SCATTER))
_EMPTY, _SHARED = -1, -2


@cache
def _kinds() -> NDArray[np.uint8]:
    kinds = np.strings.isalnum(np.arange(_TABLED + 1, dtype=np.uint32).view("U1")).astype(np.uint8)
    for first, last in SIGNS:
        kinds[ord(first) : ord(last) + 1] = _SIGN
    return kinds


def plain(text: str) -> str:
    """The text folded, and with every digit as 0."""
    return fold(text).encode().translate(bytes.maketrans(b"123456789", b"000000000")).decode()


def find_tokens(text: str) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.int64]]:
    """The start, end and hash of each word or sign in a `plain` text. An apostrophe within a word is part of it."""
    codes = np.frombuffer(f" {text} ".encode("utf-32-le"), "<u4")
    kinds = _kinds().take(codes, mode="clip")
    letters, signs = kinds == _LETTER, kinds[1:-1] == _SIGN
    letters[1:-1] |= (codes[1:-1] == ord("'")) & letters[:-2] & letters[2:]
    starts = np.flatnonzero(letters[1:-1] & ~letters[:-2] | signs)
    ends = np.flatnonzero(letters[1:-1] & ~letters[2:] | signs) + 1
    if not len(starts):
        return starts, ends, np.zeros(0, np.int64)
    lengths = ends - starts
    firsts = np.cumsum(lengths) - lengths
    places = np.arange(lengths.sum()) - np.repeat(firsts, lengths)
    terms = codes[1:-1][letters[1:-1] | signs] * _PLACE_FACTORS[places & 63]
    return starts, ends, np.add.reduceat(terms, firsts).view(np.int64)


class Index:
    """The places of some distinct numbers: a hash table that falls back on a search where two share a slot."""

    def __init__(self, numbers: NDArray[np.int64]) -> None:
        self._numbers, self._order = np.append(numbers, 0), np.argsort(numbers)
        self._sorted = numbers[self._order]
        bits = len(numbers).bit_length() + 4
        self._shift = np.uint64(64 - bits)
        self._table = np.full(1 << bits, _EMPTY, np.int32)
        slots, places = self._slots(numbers), np.arange(len(numbers))
        self._table[slots] = places
        self._table[slots[self._table[slots] != places]] = _SHARED

    def find(self, wanted: NDArray[np.int64]) -> NDArray[np.intp]:
        """The place of each wanted number, or -1 if it is not there."""
        places = self._table.take(self._slots(wanted)).astype(np.intp)
        shared = np.flatnonzero(places == _SHARED)
        places[shared] = self._order.take(np.searchsorted(self._sorted, wanted[shared]), mode="clip")
        return np.where(self._numbers.take(places) == wanted, places, _EMPTY)

    def _slots(self, numbers: NDArray[np.int64]) -> NDArray[np.int64]:
        return (numbers.view(np.uint64) * _SCATTER >> self._shift).view(np.int64)
