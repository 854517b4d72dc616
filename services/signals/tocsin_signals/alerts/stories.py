"""Stories: which documents of a series are copies or rewrites of an earlier one.

Candidates are found by prefix filtering (Chaudhuri, Ganti and Kaushik, "A primitive operator for similarity joins in
data cleaning", 2006). Unlike hashing it misses no pair, so the result does not depend on which days were read.
"""

import re
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from importlib.resources import files
from itertools import chain
from typing import NamedTuple

from tocsin_common.text import STOP_WORDS, singular, words
from tocsin_signals.alerts.model import Fingerprint, Report

COPY_DAYS = 7
"""A document can be a copy of one published at most this many days before it."""

LOOK_BACK = 2 * COPY_DAYS
"""The days to read before a day to fold it: those it can copy, and those that can exclude them."""

_SHARED, _OF = 3, 5  # the share of their words that two documents must have in common
_SHORT = 300  # characters: a headline or a post
_LEAD = 700  # characters: the part that a shortened wire copy keeps
_TELLING_HEADLINE = 4  # words
_HAS, _RAREST = range(2)
_SCANNED = 20_000  # characters searched for numbers

_TAGS = "|".join(files("tocsin_signals").joinpath("data/wire_tags.txt").read_text("utf-8").splitlines())
_WIRE_TAGS = re.compile(rf"\s*(?:\(?(?:{_TAGS}) ?\d{{0,2}}\)? ?[-:–—]+ ?)+", re.IGNORECASE)
_REPOSTING = re.compile(r"https?://\S+|(?:\bRT |\bvia )?@\w+")
_NUMBER = re.compile(r"(?<!\w)\d+(?:[,.]\d+)*")


def fingerprint(
    title: str, text: str, *, place: str = "", places: Iterable[str] = (), totals: Sequence[int | None] = ()
) -> Fingerprint:
    """The fingerprint of a document whose event is at `place`, with `totals`, and which names `places`."""
    title, text = _bare(title), _bare(text[:_SCANNED])
    numbers = frozenset(number.replace(",", "") for number in _NUMBER.findall(f"{title} {text}"))
    short = len(text) <= _SHORT
    headline = _stems(title or (text if short else ""))
    return Fingerprint(
        facts=f"{place} {list(totals)} {sorted(numbers)}" if short else str(list(totals)),
        words=headline | _stems(text[:_LEAD]),
        headline=f"{list(totals)} {' '.join(sorted(headline))}" if len(headline) >= _TELLING_HEADLINE else "",
        details=numbers.union(filter(None, places)),
    )


def resembles(one: Fingerprint, other: Fingerprint) -> bool:
    """Whether two documents share their headline or most of their words, and agree on numbers and places."""
    if not (one.details <= other.details or other.details <= one.details):
        return False
    if one.headline and one.headline == other.headline:
        return True
    if not (shared := len(one.words & other.words)):
        return one == other
    return one.facts == other.facts and shared * _OF >= (len(one.words) + len(other.words) - shared) * _SHARED


def in_order(reports: Iterable[Report]) -> list[Report]:
    """Reports by day and key, without those that an analyst took out of the series or that copy such a one."""
    kept: list[Report] = []
    excluded: list[Report] = []
    for report in sorted(reports, key=lambda report: (report.day, not report.excluded, report.key)):
        if report.excluded:
            excluded = [earlier for earlier in excluded if report.day - earlier.day <= COPY_DAYS]
            excluded.append(report)
        elif not any(
            report.day - earlier.day <= COPY_DAYS and resembles(report.fingerprint, earlier.fingerprint)
            for earlier in excluded
        ):
            kept.append(report)
    return kept


def fold(reports: Sequence[Report]) -> list[int]:
    """For each of the reports, which are in order, the position of the first report of its story."""
    if len(reports) == 1:
        return [0]
    recent = _Recent([report.fingerprint for report in reports])
    firsts: list[int] = []
    for position, report in enumerate(reports):
        earlier = recent.match_and_add(position, report.day)
        firsts.append(position if earlier is None else firsts[earlier])
    return firsts


class _Recent:
    """The fingerprints of the last COPY_DAYS, listed by what any that resembles them must share with them.

    Reposts have one fingerprint, which is listed once, under its first position.
    """

    def __init__(self, fingerprints: Sequence[Fingerprint]) -> None:
        self._fingerprints = fingerprints
        frequency = Counter(chain.from_iterable(chain(each.words, each.details) for each in fingerprints))
        self._rank = {word: rank for rank, word in enumerate(sorted(frequency, key=frequency.__getitem__))}.__getitem__
        self._lists: dict[Hashable, set[int]] = defaultdict(set)
        self._listed: OrderedDict[Fingerprint, tuple[int, int, list[set[int]]]] = OrderedDict()

    def match_and_add(self, position: int, day: int) -> int | None:
        """The position of an earlier fingerprint that this one resembles."""
        self._forget(day - COPY_DAYS)
        mine = self._fingerprints[position]
        if twin := self._listed.pop(mine, None):
            self._listed[mine] = (day, *twin[1:])
            return twin[1]
        by_word, by_headline, by_detail = self._by_word(mine), self._by_headline(mine), self._by_detail(mine)
        if mine.details and sum(map(len, by_detail.probed)) < sum(map(len, by_word + by_headline)):
            candidates = set().union(*by_detail.probed)
        else:
            candidates = (_in_two(by_word) if len(mine.words) > 1 else set().union(*by_word)).union(*by_headline)
        match = next((each for each in sorted(candidates) if resembles(mine, self._fingerprints[each])), None)
        lists = [*by_word, *by_headline, *by_detail.joined]
        for each in lists:
            each.add(position)
        self._listed[mine] = (day, position, lists)
        return match

    def _forget(self, oldest: int) -> None:
        while self._listed and next(iter(self._listed.values()))[0] < oldest:
            _, (_, position, lists) = self._listed.popitem(last=False)
            for each in lists:
                each.discard(position)

    def _by_word(self, mine: Fingerprint) -> list[set[int]]:
        """Two that have enough words in common have two among their rarest."""
        spare = len(mine.words) * (_OF - _SHARED) // _OF
        return [self._lists[mine.facts, word] for word in sorted(mine.words, key=self._rank)[: spare + 2]]

    def _by_headline(self, mine: Fingerprint) -> list[set[int]]:
        return [self._lists[mine.headline]] if mine.headline else []

    def _by_detail(self, mine: Fingerprint) -> "_Lists":
        """Of two that agree, one has the other's rarest detail. This sifts the many reports of one template."""
        lists, rarest = self._lists, min(mine.details, key=self._rank, default="")
        return _Lists(
            probed=[lists[_HAS, rarest], *(lists[_RAREST, detail] for detail in ("", *mine.details))],
            joined=[lists[_RAREST, rarest], *(lists[_HAS, detail] for detail in mine.details)],
        )


class _Lists(NamedTuple):
    probed: list[set[int]]
    joined: list[set[int]]


def _in_two(lists: list[set[int]]) -> set[int]:
    """What is in at least two of the lists, of which the last tend to be the longest."""
    once: set[int] = set()
    twice: set[int] = set()
    for each in lists[:-1]:
        twice |= once & each
        once |= each
    return twice | (once & lists[-1])


def _bare(text: str) -> str:
    """Text without what wires and reposters add."""
    if "@" in text or "://" in text:
        text = _REPOSTING.sub(" ", text)
    tags = _WIRE_TAGS.match(text)
    return text[tags.end() :] if tags else text


def _stems(text: str) -> frozenset[str]:
    return frozenset(filter(None, map(_stem, words(text))))


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    if word in STOP_WORDS or len(word) < 2 or word.isdigit():
        return ""
    word = singular(word)
    for ending in ("ing", "ed", "e"):
        if word.endswith(ending) and len(word) > len(ending) + 2:
            return word[: -len(ending)]
    return word
