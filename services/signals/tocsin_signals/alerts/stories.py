"""Stories: which documents of a series are copies or rewrites of an earlier one.

Candidates are found by prefix filtering (Chaudhuri, Ganti and Kaushik, "A primitive operator for similarity joins in
data cleaning", 2006). Unlike hashing it misses no pair, so the result does not depend on which days were read.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from importlib.resources import files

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
        numbers=numbers,
        places=frozenset(places),
    )


def resembles(one: Fingerprint, other: Fingerprint) -> bool:
    """Whether two documents share their headline or most of their words, and agree on numbers and places."""
    if not (_nested(one.numbers, other.numbers) and _nested(one.places, other.places)):
        return False
    if one.headline and one.headline == other.headline:
        return True
    shared = len(one.words & other.words)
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
    frequency = Counter(word for report in reports for word in report.fingerprint.words)
    firsts: list[int] = []
    # Reposts share a fingerprint, so each is listed once, by its first position, however often it comes.
    position_of: dict[Fingerprint, int] = {}
    last_day: dict[int, int] = {}
    listed: dict[Hashable, set[int]] = defaultdict(set)
    for position, report in enumerate(reports):
        mine, oldest = report.fingerprint, report.day - COPY_DAYS
        twin = position_of.get(mine)
        if twin is not None and last_day[twin] >= oldest:
            firsts.append(firsts[twin])
            last_day[twin] = report.day
            continue
        lists = [listed[key] for key in _lookup_keys(mine, frequency)]
        first = position
        for candidate in sorted(set().union(*lists)):
            if last_day[candidate] < oldest:
                for candidates in lists:
                    candidates.discard(candidate)
            elif resembles(mine, reports[candidate].fingerprint):
                first = firsts[candidate]
                break
        firsts.append(first)
        position_of[mine], last_day[position] = position, report.day
        for candidates in lists:
            candidates.add(position)
    return firsts


def _lookup_keys(mine: Fingerprint, frequency: Counter[str]) -> list[Hashable]:
    """Keys of which any fingerprint that resembles this one has at least one."""
    rarest_first = sorted(mine.words, key=lambda word: (frequency[word], word)) or [""]
    needed = -(-len(rarest_first) * _SHARED // _OF)
    keys: list[Hashable] = [(mine.facts, word) for word in rarest_first[: len(rarest_first) - needed + 1]]
    return [*keys, mine.headline] if mine.headline else keys


def _nested(one: frozenset[str], other: frozenset[str]) -> bool:
    return one <= other or other <= one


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
