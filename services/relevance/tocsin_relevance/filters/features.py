"""The features of sentences, made for a whole batch at once so that no Python runs for each word.

Entities are replaced by their types, as in the thesis (3.1.2), and words are also seen as their classes. A feature is
one number that packs a template with the one or two symbols that fill it.
"""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from tocsin_relevance.filters.hashing import Index, find_tokens, plain
from tocsin_relevance.reading import Reading

_UNKNOWN, _START, _END = 0, 1, 2
_RESERVED = ("<unknown>", "<start>", "<end>")
_REACH = 4  # how many classed tokens apart two may be to count as a pair
_WORD, _CLASS, _WORD_PAIR, _CLASS_PAIR, _NEARBY, _ASSERTION, _SHAPE, _STEM = range(8)
_STEM_LETTERS = 5
_ENTITY_CLASSES = {
    "<condition": "[illness]",
    "<condition:symptom>": "[symptom]",
    "<count": "[number]",
    "<count:none>": "[not]",
    "<time:old>": "[past]",
    "<time:future>": "[will]",
    "<time:year>": "<year>",
}
_DOUBTS = ("<negated>", "<hypothetical>", "<historical>")
_EMPHASIS = {_CLASS: 2, _NEARBY: 0.6, _ASSERTION: 3}


def word_classes() -> tuple[dict[str, str], list[str]]:
    """The class of each word that has one, and the words that make a document worth reading."""
    text = re.sub(r"(?m)^#.*", "", files("tocsin_relevance").joinpath("data/word_classes.txt").read_text("utf-8"))
    classes: dict[str, str] = {}
    triggers: list[str] = []
    for name, star, words in re.findall(r"\[(\w+)( \*)?\]([^[]*)", text):
        classes = dict.fromkeys(words.split(), f"[{name}]") | classes
        triggers += words.split() if star else []
    return classes, triggers


class Features(NamedTuple):
    """Every occurrence of a feature in a batch. Sentences and tokens are numbered through the whole batch."""

    keys: NDArray[np.int64]
    tokens: NDArray[np.intp]
    """For each key, the token that it begins at."""
    partners: NDArray[np.intp]
    """For each key, the token that it ends at."""
    token_sentences: NDArray[np.intp]
    token_starts: NDArray[np.intp]
    """In the token's own reading, as are `token_ends`."""
    token_ends: NDArray[np.intp]
    scales: NDArray[np.float64]
    """For each sentence, the value of one occurrence, which is less in a long one."""
    names_condition: NDArray[np.bool_]
    """For each sentence, whether it does."""


class Lexicon:
    """Numbers for the words, stems, classes and entity types that a filter knows."""

    def __init__(self, words: Sequence[str], others: Sequence[str], classes: dict[str, str]) -> None:
        self.words, self.others, self.classes = words, others, classes
        self.symbols = [*_RESERVED, *words, *others]
        self._words = Index(find_tokens(" ".join(words))[2])
        self._numbers = {symbol: number for number, symbol in enumerate(self.symbols)}
        self._class_of = self._number(classes.get(symbol, _type_of(symbol)) for symbol in self.symbols)
        self._stem_of = self._number(map(_stem, self.symbols))
        self._is_condition = np.array([symbol.startswith("<condition:") for symbol in self.symbols])
        self._doubts = [self._numbers[doubt] for doubt in _DOUBTS if doubt in self._numbers]

    @classmethod
    def fit(cls, readings: Sequence[Reading], classes: dict[str, str], *, min_count: int = 1) -> Self:
        counts = Counter(word for reading in readings for word in _words(reading.text))
        words = {word for word, count in counts.items() if count >= min_count} | classes.keys()
        marks = {mark[2:] for reading in readings for mark in reading.marks}
        entities = {_entity(kind, detail) for kind, detail, _ in marks} | {
            _assertion(said) for *_, said in marks if said
        }
        derived = {*map(_stem, words), *map(_type_of, entities), *classes.values()} - {""}
        return cls(sorted(words), sorted(entities | derived), classes)

    def _number(self, symbols: Iterable[str]) -> NDArray[np.int64]:
        return np.fromiter(map(self._numbers.get, symbols, itertools.repeat(_UNKNOWN)), np.int64)

    def features(self, readings: Sequence[Reading]) -> Features:
        bases = np.cumsum([0, *(len(reading.text) + 1 for reading in readings)])[:-1]
        text = plain("\n".join([reading.text for reading in readings]))
        starts, ends, hashes = find_tokens(text)
        found = self._words.find(hashes)
        words = np.where(found < 0, _UNKNOWN, found + len(_RESERVED))
        symbols, said, kept = self._mask(readings, bases, starts, ends, words)

        spans = np.array([span for reading in readings for span in reading.sentences], np.intp).reshape(-1, 2)
        sentence_bases = np.repeat(bases, [len(reading.sentences) for reading in readings])
        spans += sentence_bases[:, None]
        sentences = np.searchsorted(spans[:, 0], starts, "right") - 1
        kept &= starts < np.append(spans[:, 1], 0)[sentences]
        starts, ends, words, symbols, said, sentences = (
            a[kept] for a in (starts, ends, words, symbols, said, sentences)
        )

        lengths = np.bincount(sentences, minlength=len(spans))
        closed = np.array([text[end - 1 : end] in '."' for end in spans[:, 1].tolist()], bool)
        shapes = 1 + 2 * np.log2(lengths + 1).astype(np.int64) + closed
        filled = self._templates(words, symbols, said, sentences, shapes)
        keys, tokens, partners = (np.concatenate(column) for column in zip(*filled, strict=True))
        base = sentence_bases[sentences]
        named = np.bincount(sentences, self._is_condition[symbols], len(spans)) > 0
        return Features(keys, tokens, partners, sentences, starts - base, ends - base, (lengths + 8.0) ** -0.5, named)

    def _mask(
        self, readings: Sequence[Reading], bases: NDArray, starts: NDArray, ends: NDArray, words: NDArray
    ) -> tuple[NDArray, NDArray, NDArray]:
        """Each token's symbol and assertion, and whether it stays: an entity's first token grows to stand for all."""
        symbols, said, kept = words.copy(), np.zeros_like(words), np.ones(len(words), bool)
        marks = [mark for reading in readings for mark in reading.marks]
        if not marks:
            return symbols, said, kept
        mark_starts, mark_ends, kinds, details, assertions = zip(*marks, strict=True)
        base = np.repeat(bases, [len(reading.marks) for reading in readings])
        first, after = np.searchsorted(ends, base + mark_starts, "right"), np.searchsorted(starts, base + mark_ends)
        types = self._number(map(_entity, kinds, details))
        known = (first < after) & (types != _UNKNOWN)
        first, after = first[known], after[known]
        depth = np.zeros(len(words) + 1, np.intp)
        np.add.at(depth, first + 1, 1)
        np.add.at(depth, after, -1)
        kept = np.cumsum(depth)[:-1] == 0
        kept[first] = True
        # Backwards, so that of two entities that begin together the one listed first wins.
        symbols[first[::-1]] = types[known][::-1]
        said[first[::-1]] = self._number(map(_assertion, assertions))[known][::-1]
        words[first] = words[after - 1]
        ends[first] = ends[after - 1]
        return symbols, said, kept

    def _templates(
        self, words: NDArray, symbols: NDArray, said: NDArray, sentences: NDArray, shapes: NDArray
    ) -> Iterable[tuple[NDArray, NDArray, NDArray]]:
        places = np.arange(len(words))
        classes = self._class_of[symbols]
        opens = np.diff(sentences, prepend=-1) != 0
        closes = np.diff(sentences, append=-1) != 0
        named = np.where(self._is_condition[symbols], words, _UNKNOWN)
        # A condition that is denied or only imagined must not pair up with "cases" as a real one does.
        classes = np.where(np.isin(said, self._doubts), said, classes)
        for template, fillers in (
            (_WORD, symbols),
            (_WORD, named),
            (_CLASS, self._class_of[named] * (self._class_of[named] != classes)),
            (_STEM, self._stem_of[symbols]),
            (_CLASS, classes),
            (_ASSERTION, said),
            (_SHAPE, shapes[sentences] * opens),
        ):
            at = np.flatnonzero(fillers)
            yield _keys(template, fillers[at], 0), at, at
        for template, line in ((_WORD_PAIR, symbols), (_CLASS_PAIR, np.where(classes, classes, symbols))):
            yield _keys(template, line, np.where(closes, _END, np.roll(line, -1))), places, places + ~closes
            yield _keys(template, _START, line[opens]), places[opens], places[opens]
        classed = np.flatnonzero(classes)
        for gap in range(1, _REACH + 1):
            left, right = classed[:-gap], classed[gap:]
            together = sentences[left] == sentences[right]
            left, right = left[together], right[together]
            yield _keys(_NEARBY, classes[left], classes[right]), left, right


def emphasis(keys: NDArray[np.int64]) -> NDArray[np.float64]:
    """How freely each feature's weight may grow. Classes and assertions are few, and can be trusted further."""
    return np.array([_EMPHASIS.get(template, 1) for template in range(_STEM + 1)], float)[keys >> 56]


def _keys(template: int, first: NDArray | int, second: NDArray | int) -> NDArray[np.int64]:
    return np.asarray(template << 56 | first << 28 | second, np.int64)


def is_single(keys: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Whether each feature is of one token, and not of a pair."""
    return ~np.isin(keys >> 56, (_WORD_PAIR, _CLASS_PAIR, _NEARBY))


def _words(text: str) -> list[str]:
    text = plain(text)
    starts, ends, _ = find_tokens(text)
    return [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


@lru_cache(maxsize=256)
def _entity(kind: str, detail: str) -> str:
    return f"<{kind}:{detail}>"


@lru_cache(maxsize=256)
def _assertion(said: str) -> str:
    return f"<{said}>"


def _stem(word: str) -> str:
    return f"{word[:_STEM_LETTERS]}-" if len(word) >= _STEM_LETTERS and word.isalpha() else ""


def _type_of(symbol: str) -> str:
    """The class of an entity's symbol, which it shares with the words that could stand in its place."""
    kind, colon, _ = symbol.partition(":")
    return _ENTITY_CLASSES.get(symbol) or _ENTITY_CLASSES.get(kind, f"{kind}>") if colon else ""
