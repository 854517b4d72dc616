"""Text as tokens with offsets, in which each phrase of a dictionary is a single token."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import accumulate, compress, count, pairwise, product
from typing import NamedTuple

# The letters, marks and digits of the world's scripts. Ranges match faster than `\w`, which also lacks marks.
_LETTERS = (
    r"a-z0-9\u00df-\u00f6\u00f8-\u02af\u0300-\u060b\u0620-\u06d3\u06d5-\u0963\u0966-\u1fff\u3040-\ud7ff\uf900-\ufdff"
)
# Hyphens, apostrophes and quotation marks only separate, so "bird-flu" is "bird flu". So do footnote marks.
_TOKEN = re.compile(
    rf"(https?://\S{{0,2000}}[^\s.,;)]|[a-z][{_LETTERS}]*|[0-9]+(?:[.,][0-9]+)+|[{_LETTERS}]+"
    r"|[.,;:!?()\[\]%$€£/=|—\n]|[-–](?= )(?<= .))"
)
_ASCII_WORDS = bytes(code if chr(code).isalnum() else 32 for code in range(256)).lower()
_PUNCTUATION = str.maketrans(dict.fromkeys("‘’“”–—…®™\u00a0", " "))
_SOFT_BREAK = re.compile(r"\n(?=[ \t]*[a-z])")
_SINGLE_BREAK = re.compile(r"(?<!\n)(?<!\n\r)\n(?!\r?\n)")

Span = tuple[int, int]
"""Where something starts and ends, in code points, with the end excluded."""


class Tokens(NamedTuple):
    """Three parallel lists: each token in lower case, and where it starts and ends in the text."""

    words: list[str]
    starts: list[int]
    ends: list[int]


def unwrap(text: str) -> str:
    """The text at the same offsets, with single line breaks as spaces if its lines are wrapped in mid-sentence."""
    if "\n" in text and _SOFT_BREAK.search(text):
        return _SINGLE_BREAK.sub(" ", text)
    return text


def lowered(text: str) -> str:
    """The text in lower case, with every offset kept: İ is the one letter that would grow."""
    return text.replace("İ", "I").lower()


def tokenise(text: str) -> Tokens:
    """Words, numbers, web addresses, punctuation and line breaks."""
    parts = _TOKEN.split(lowered(text))
    offsets = list(accumulate(map(len, parts)))
    return Tokens(parts[1::2], offsets[0:-1:2], offsets[1::2])


def key(phrase: str) -> str:
    """The token that a phrase becomes."""
    # A dash is a token only between spaces.
    return " ".join(_TOKEN.findall(lowered(f" {phrase} ")))


def keys(phrase: str) -> set[str]:
    """The tokens that a phrase may become: with its accents composed, decomposed or left out."""
    if phrase.isascii():
        return {key(phrase)}
    decomposed = unicodedata.normalize("NFD", phrase)
    bare = "".join(character for character in decomposed if not unicodedata.combining(character))
    return {key(unicodedata.normalize("NFC", phrase)), key(decomposed), key(bare)}


def expand(phrase: str) -> list[str]:
    """Every phrase that one written with choices stands for: "bird|avian flu" is "bird flu" and "avian flu"."""
    if "|" not in phrase:
        return [phrase]
    return [" ".join(words) for words in product(*(word.split("|") for word in phrase.split(" ")))]


def join(tokens: Tokens, runs: Sequence[tuple[int, int, str]]) -> Tokens:
    """Tokens in which each run (first position, position after, word) is one token. The runs are in order."""
    if not runs:
        return tokens
    words: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    done = 0
    for first, after, word in runs:
        words += tokens.words[done:first]
        words.append(word)
        starts += tokens.starts[done : first + 1]
        ends += tokens.ends[done:first]
        ends.append(tokens.ends[after - 1])
        done = after
    return Tokens(words + tokens.words[done:], starts + tokens.starts[done:], ends + tokens.ends[done:])


class Sieve:
    """A quick test of whether a text may hold any of some phrases, given as keys. It errs only by saying yes."""

    def __init__(self, phrase_keys: Iterable[str]) -> None:
        # A phrase is filed under its longest word, which tends to be its rarest.
        self._phrases: dict[bytes, list[frozenset[bytes]]] = {}
        for phrase in filter(str.isascii, phrase_keys):
            words = _ascii_words(phrase)
            self._phrases.setdefault(max(words, key=len, default=b""), []).append(frozenset(words))
        self._words = frozenset(self._phrases)

    def passes(self, text: str) -> bool:
        if b"" in self._words or not (text.isascii() or (text := text.translate(_PUNCTUATION)).isascii()):
            return True
        words = _ascii_words(text)
        if found := self._words.intersection(words):
            holds = set(words).issuperset
            for word in found:
                if any(map(holds, self._phrases[word])):
                    return True
        return False


def _ascii_words(text: str) -> list[bytes]:
    return text.encode().translate(_ASCII_WORDS).split()


class Phrases:
    """A dictionary of phrases, given as keys. Where two overlap, the leftmost and then the longest wins."""

    def __init__(self, phrase_keys: Iterable[str]) -> None:
        self._keys = set()
        lengths: dict[tuple[str, str], set[int]] = {}
        for phrase in phrase_keys:
            words = phrase.split(" ")
            if len(words) > 1:
                self._keys.add(phrase)
                lengths.setdefault((words[0], words[1]), set()).add(len(words))
        self._lengths = {pair: sorted(found, reverse=True) for pair, found in lengths.items()}

    def tokenise(self, text: str) -> Tokens:
        """The tokens of a text, with each phrase joined into one."""
        tokens = tokenise(text)
        words = tokens.words
        joined = []
        free = 0
        for first in compress(count(), map(self._lengths.__contains__, pairwise(words))):
            if first < free:
                continue
            for length in self._lengths[words[first], words[first + 1]]:
                phrase = " ".join(words[first : first + length])
                if phrase in self._keys:
                    free = min(first + length, len(words))
                    joined.append((first, free, phrase))
                    break
        return join(tokens, joined)
