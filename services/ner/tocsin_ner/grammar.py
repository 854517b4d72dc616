"""Patterns over classes of words.

Each token is reduced to one character, its tag, which stands for the set of classes that the word is in. A pattern
compiles to a regular expression over tags, so matching runs in C. No pattern repeats without a bound, which keeps the
time linear in the length of the text.

A pattern is a row of elements, each of which matches one token:

    CLASS  word  two_words    a word of a class, or just this word or phrase
    A|b                       either
    !A|b                      any token but these; `_` is any token. Neither matches a BREAK.
    x?  x{3}  x*              at most once, three times, six times
    #  #A|b                   the token in focus, for rules that are asked about one token
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress

from tocsin_common.phrases import Phrases, Tokens, join, key

BREAK = "BREAK"
REACH = 26
"""How many tokens a rule can see on either side of its focus."""

_BREAKS = ".;!?|\n"
_ELEMENT = re.compile(r"(#?)(!?)(.*?)(\?|\*|\{\d+\})?")
_MAX_REMEMBERED_WORDS = 200_000
_MAX_REMEMBERED_LENGTH = 40


def terms_of(patterns: Iterable[str]) -> set[str]:
    """The classes and words that patterns name."""
    elements = {element for pattern in patterns for element in pattern.split()}
    return {term for element in elements for term in _parse(element)[2].split("|")} - {"", "_"}


def _parse(element: str) -> tuple[str, ...]:
    match = _ELEMENT.fullmatch(element)
    assert match
    return match.groups("")


class _Tags(dict[str, str]):
    """The tag of each word. That of an unlisted word follows from its shape, and is remembered."""

    def __init__(
        self, listed: Mapping[str, str], shapes: Mapping[str, str], shape_tags: Mapping[str, str], other: str
    ) -> None:
        super().__init__(listed)
        self._shapes = re.compile("|".join(f"(?P<{name}>{shape})" for name, shape in shapes.items()))
        self._shape_tags, self._other = shape_tags, other

    def __missing__(self, word: str) -> str:
        if len(word) > _MAX_REMEMBERED_LENGTH:
            return self._other
        match = self._shapes.fullmatch(word)
        tag = self._shape_tags[match.lastgroup or ""] if match else self._other
        if len(self) < _MAX_REMEMBERED_WORDS:
            self[word] = tag
        return tag


class Reading:
    """A text's tokens and their tags."""

    __slots__ = ("_backwards", "_padded", "ends", "starts", "tags", "tokens", "words")

    def __init__(self, tokens: Tokens, tags: str, padding: str) -> None:
        self.tokens = tokens
        self.words, self.starts, self.ends = tokens
        self.tags = tags
        self._padded = tags + padding
        self._backwards = tags[::-1] + padding

    def position(self, offset: int) -> int:
        """The position of the token at this offset, or else of the next one."""
        return bisect_right(self.ends, offset)

    def window(self, position: int) -> str:
        """What a rule sees: the tags before the focus, nearest first, then those from the focus on."""
        mirrored = len(self.tags) - position
        return self._backwards[mirrored : mirrored + REACH] + self._padded[position : position + REACH]


class Grammar:
    """`classes` gives each class's words as keys, and `shapes` a regular expression for unlisted words of a class."""

    def __init__(self, classes: Mapping[str, Iterable[str]], shapes: Mapping[str, str]) -> None:
        memberships: dict[str, list[str]] = {word: [BREAK] for word in _BREAKS}
        for name, words in classes.items():
            for word in words:
                memberships.setdefault(word, []).append(name)
        alphabet: dict[tuple[str, ...], str] = {}

        def tag_of(*names: str) -> str:
            return alphabet.setdefault(names, chr(len(alphabet)))

        self.other = tag_of()
        self._padding = tag_of(BREAK) * REACH
        listed = {word: tag_of(*names) for word, names in memberships.items()}
        self._tags = _Tags(listed, shapes, {name: tag_of(name) for name in shapes}, self.other)
        self._members: dict[str, set[str]] = {name: set() for name in classes}
        for names, tag in alphabet.items():
            for name in names:
                self._members.setdefault(name, set()).add(tag)
        self._phrases = Phrases(listed)

    def read(self, text: str) -> Reading:
        tokens = self._phrases.tokenise(text)
        return Reading(tokens, "".join(map(self._tags.__getitem__, tokens.words)), self._padding)

    def joined(self, reading: Reading, runs: Sequence[tuple[int, int, str]]) -> Reading:
        """A reading in which each run (first position, position after, word) is one token. The runs are in order."""
        if not runs:
            return reading
        tags: list[str] = []
        done = 0
        for first, after, word in runs:
            tags += reading.tags[done:first], self._tags[word]
            done = after
        return Reading(join(reading.tokens, runs), "".join(tags) + reading.tags[done:], self._padding)

    def tags_of(self, *names: str) -> frozenset[str]:
        """The tags of the words in any of these classes."""
        return frozenset().union(*(self._members[name] for name in names))

    def searcher(self, *patterns: str) -> re.Pattern[str]:
        """An expression that finds any of these patterns, which have no focus, in a reading's tags."""
        return re.compile("|".join(self.expression(pattern.split()) for pattern in patterns))

    def expression(self, elements: Iterable[str]) -> str:
        return "".join(map(self._element, elements))

    def _element(self, element: str) -> str:
        focus, negated, body, repeat = _parse(element)
        if focus and not body:
            return "."
        if body == "_":
            negated, body = "!", BREAK
        tags = self.tags_of(*body.split("|"), *([BREAK] if negated else []))
        bound = {"": "", "?": "?", "*": "{0,6}"}.get(repeat, "{0," + repeat[1:])
        return f"[{'^' if negated else ''}{''.join(_ranges(sorted(tags)))}]{bound}"


def _ranges(tags: Sequence[str]) -> Iterator[str]:
    """Sorted tags as the items of a character class, with each run written as a range."""
    first = 0
    for position, tag in enumerate(tags):
        if position + 1 == len(tags) or ord(tags[position + 1]) != ord(tag) + 1:
            yield re.escape(tag) if first == position else f"{re.escape(tags[first])}-{re.escape(tag)}"
            first = position + 1


def literal_classes(terms: Iterable[str]) -> dict[str, list[str]]:
    """A class of its own for each word that patterns name."""
    return {term: [key(term.replace("_", " "))] for term in terms if not term.isupper()}


class Rules:
    """Named lists of patterns with a focus. They compile on first use, since a short text needs few of them."""

    def __init__(self, grammar: Grammar, patterns: Mapping[str, Sequence[str]]) -> None:
        self._grammar, self._patterns = grammar, patterns
        self._names = list(patterns)

    def first(self, window: str) -> str:
        """The first name with a pattern that fits, or ""."""
        match = self._first.match(window)
        return self._names[match.lastindex - 1] if match and match.lastindex else ""

    def all(self, window: str) -> set[str]:
        """Every name with a pattern that fits."""
        match = self._all.match(window)
        assert match
        return set(compress(self._names, match.groups()))

    @cached_property
    def _first(self) -> re.Pattern[str]:
        return re.compile("|".join(f"(?:{self._any(group)})()" for group in self._patterns.values()), re.DOTALL)

    @cached_property
    def _all(self) -> re.Pattern[str]:
        tests = (f"(?=(?={self._any(group)})(.)|)" for group in self._patterns.values())
        return re.compile("".join(tests), re.DOTALL)

    def _any(self, patterns: Sequence[str]) -> str:
        skip = f".{{{REACH}}}"
        with_left, right_only = [], []
        for pattern in patterns:
            elements = pattern.split()
            focus = next((n for n, element in enumerate(elements) if element[0] == "#"), None)
            if focus is None:
                raise ValueError(f"The pattern {pattern!r} has no focus (#).")
            left = self._grammar.expression(reversed(elements[:focus]))
            right = self._grammar.expression(elements[focus:])
            if not left:
                right_only.append(right)
            else:
                with_left.append(left if right == "." else f"(?={left}){skip}{right}")
        return "|".join([*with_left, f"{skip}(?:{'|'.join(right_only)})"] if right_only else with_left)
