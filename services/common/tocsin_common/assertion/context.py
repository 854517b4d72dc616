"""Assertion from cues and their scopes.

The method is ConText (Harkema, Dowling, Thornblade and Chapman, 2009). It departs from the paper in that each cue
reaches a set number of words, and that the items of a list use up none of that reach.

A cue file is TOML. Each `[[cues]]` table has `kind`, `direction` ("forward" or "backward"), `reach` in words, `phrases`
and optionally `ends`, phrases that end these cues' scope. At the top, `ends` end every scope, `joiners` link the items
of a list, `pseudo` phrases hide the cues inside them, and `commas_end_scope` stops a scope at a comma outside a list.
In a phrase, "a|b" stands for either word and "{year}" for any year. If several cues cover a span, the first table wins.
"""

import tomllib
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import compress, count
from typing import Any, NamedTuple

from tocsin_common.phrases import Phrases, Sieve, Span, Tokens, expand, keys, unwrap

_SENTENCE_ENDS = frozenset(".;!?\n")
_YEARS = "|".join(map(str, range(1900, 2050)))
_MAX_SCOPE_WORDS = 80
"""Tokens. It keeps the time linear on an endless list."""


class Assertion(NamedTuple):
    """`kind` is "affirmed", or the cue's: "negated", "uncertain", "hypothetical", "historical", "someone_else"."""

    kind: str
    cue: Span | None = None
    scope: Span | None = None


AFFIRMED = Assertion("affirmed")


class _Cue(NamedTuple):
    rank: int
    kind: str
    step: int
    reach: int
    ends: frozenset[str]


def _expand(phrases: Iterable[str]) -> Iterator[str]:
    for phrase in phrases:
        for choice in expand(phrase.replace("{year}", _YEARS)):
            yield from keys(choice)


class Assertions:
    """The cues of one language and kind of text."""

    def __init__(self, table: dict[str, Any]) -> None:
        ends = _SENTENCE_ENDS.union(_expand(table.get("ends", ())))
        self._joiners = frozenset(_expand(table.get("joiners", ())))
        self._commas_end_scope = bool(table.get("commas_end_scope"))
        self._cues: dict[str, list[_Cue]] = {}
        phrases = {*_expand(table.get("pseudo", ())), *ends, *self._joiners}
        for rank, group in enumerate(table["cues"]):
            step = {"forward": 1, "backward": -1}[group["direction"]]
            cue = _Cue(rank, group["kind"], step, group["reach"], ends.union(_expand(group.get("ends", ()))))
            phrases |= cue.ends
            for phrase in _expand(group["phrases"]):
                self._cues.setdefault(phrase, []).append(cue)
        self._phrases = Phrases(phrases | self._cues.keys())
        self._sieve = Sieve(self._cues)

    @staticmethod
    @cache
    def load(name: str) -> "Assertions":
        """A shipped cue file: "clinical" is for English clinical notes."""
        return Assertions(tomllib.loads(files(__package__).joinpath(f"cues/{name}.toml").read_text("utf-8")))

    def assess(self, text: str, spans: Sequence[Span]) -> list[Assertion]:
        """The assertion of each span of the text. Spans may overlap, and come in any order."""
        found = [AFFIRMED] * len(spans)
        if not self._sieve.passes(text):
            return found
        tokens = self._phrases.tokenise(unwrap(text))
        positions = list(compress(count(), map(self._cues.__contains__, tokens.words)))
        if not positions:
            return found
        inside: dict[int, list[int]] = {}
        for number, (start, end) in enumerate(spans):
            for position in range(bisect_right(tokens.ends, start), bisect_left(tokens.starts, end)):
                inside.setdefault(position, []).append(number)
        ranks: dict[int, int] = {}
        for position in positions:
            own = inside.get(position, ())
            cue_span = tokens.starts[position], tokens.ends[position]
            # Words inside a name, such as "unknown" or "history", are no cue. A cue may still overhang a name.
            if any(spans[number][0] <= cue_span[0] and cue_span[1] <= spans[number][1] for number in own):
                continue
            for cue in self._cues[tokens.words[position]]:
                covered = self._scope(tokens, position, cue, inside)
                if not covered:
                    continue
                low, high = sorted((covered[0], covered[-1]))
                assertion = Assertion(cue.kind, cue_span, (tokens.starts[low], tokens.ends[high]))
                for number in {number for place in covered for number in inside.get(place, ())}:
                    if cue.rank <= ranks.get(number, cue.rank):
                        ranks[number], found[number] = cue.rank, assertion
        return found

    def _scope(self, tokens: Tokens, position: int, cue: _Cue, inside: dict[int, list[int]]) -> range:
        """The positions that a cue governs, nearest first."""
        words, step, reach = tokens.words, cue.step, cue.reach
        limit = min(len(words), position + _MAX_SCOPE_WORDS) if step > 0 else max(-1, position - _MAX_SCOPE_WORDS)
        last = position
        for place in range(position + step, limit, step):
            word = words[place]
            if place in inside:
                last = place
            elif word in cue.ends:
                break
            elif word == "," or word in self._joiners:
                in_list = place - step in inside or words[place - step] == ","
                if (
                    word == ","
                    and self._commas_end_scope
                    and not (in_list and self._lists_on(words, place, step, inside))
                ):
                    break
            elif word[0].isalnum():
                reach -= word.count(" ") + 1
                if reach < 0:
                    break
                last = place
        return range(position + step, last + step, step)

    def _lists_on(self, words: list[str], comma: int, step: int, inside: dict[int, list[int]]) -> bool:
        """Whether another item of a list, rather than a new clause, lies beyond a comma."""
        if step < 0:
            return comma - 1 in inside
        after = comma + 1
        if after < len(words) and words[after] in self._joiners:
            after += 1
        if after not in inside:
            return False
        while after in inside and after - comma < _MAX_SCOPE_WORDS:
            after += 1
        return after >= len(words) or not words[after][0].isalnum() or words[after] in self._joiners
