"""A pack's date patterns, compiled, and the search for them.

Trying every pattern at every character is slow, so they are tried only just before an anchor: a month, a weekday, a
unit or a year, which one pass of a dictionary matcher and one simple expression find.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ahocorasick_rs import AhoCorasick, MatchKind

NUMBER = "number"

_WHOLE = r"(?![0-9]|[.,:][0-9]{1,3}(?![0-9])|\s?%)"
_YEAR = r"(?:1[0-9]|20)[0-9]{2}" + _WHOLE
_DIGITS = {
    "day": r"(?:3[01]|[12][0-9]|0?[1-9])" + _WHOLE,
    "week": r"(?:5[0-3]|[1-4][0-9]|0?[1-9])" + _WHOLE,
    "year": _YEAR,
    "year_after": _YEAR,
    "short_year": r"[0-9]{2}" + _WHOLE,
    "decade": r"(?:1[0-9]|20)[0-9]",
    "first": r"[0-9]{1,2}",
    "second": r"[0-9]{1,2}",
    "ago": "",
    "span": "",
    "whole_week": "",
}
# In 2024.03.14 the year is no whole number.
_YEAR_IN_NUMBER = r"(?:1[0-9]|20)[0-9]{2}(?![0-9])"
_OR_DIGITS = {"amount": "|[0-9]{1,3}", "month": "|(?<=[0-9]{4}[-/.])(?:1[0-2]|0?[1-9])", "quarter": "|(?<=q)[1-4]"}
_NUMBER_ANCHOR = re.compile(r"[0-9](?:[0-9]{3,}|/[0-9]{1,2}/[0-9])")
_SPACE = r"(?:\s{1,3}(?<!\n\n)(?<!\n\r\n))"
# How far before its anchor a pattern may start, and how far after it end.
_REACH = {
    "month": 36, "weekday": 16, "offset": 10, "unit": 36, "half": 4, "holiday": 14, "feast": 14, "part_of_day": 14,
    "season": 14, NUMBER: 10,
}  # fmt: skip
_MAX_PHRASE_LENGTH = 90


class Phrase:
    """A match: its span, and the fields that its pattern names, as numbers or codes."""

    __slots__ = ("end", "fields", "kind", "start")

    def __init__(self, start: int, end: int, kind: str, fields: dict[str, Any]) -> None:
        self.start = start
        self.end = end
        self.kind = kind
        self.fields = fields


class TimeGrammar:
    def __init__(self, pack_dir: Path) -> None:
        pack = tomllib.loads((pack_dir / "times" / "times.toml").read_text(encoding="utf-8"))
        self.day_first: bool = pack["day_first"]
        self.lists = {name: frozenset(words) for name, words in pack["lists"].items()}
        self._pieces: dict[str, str] = pack["pieces"]
        self._values = {
            field: {
                word: int(value) if value[-1].isdigit() else value for value, words in table.items() for word in words
            }
            for field, table in pack["values"].items()
        }
        self._values["year_shift"] = self._values["week_shift"] = self._values["shift"]
        self._patterns = {kind: self._compile(kind, patterns) for kind, patterns in pack["patterns"].items()}
        anchors = {word: kind for kind in self._patterns if kind != NUMBER for word in self._values[kind]}
        anchors |= {word: kind for kind, words in pack["anchors"].items() for word in words}
        anchors |= dict.fromkeys(self.lists["not_times"], "")
        self._anchor_kinds = list(anchors.values())
        self._anchors = AhoCorasick(list(anchors), matchkind=MatchKind.LeftmostLongest)

    def phrases(self, lower: str) -> Iterator[Phrase]:
        """The matches in a text in lower case, in order and not overlapping."""
        done = 0
        for start, end, kind in self._find_anchors(lower):
            if start < done:
                continue
            if not kind:
                done = end
                continue
            expression, rules = self._patterns[kind]
            match = expression.search(lower, max(done, start - _REACH[kind]), end + _MAX_PHRASE_LENGTH)
            while match and match.end() <= start:
                match = expression.search(lower, match.end(), end + _MAX_PHRASE_LENGTH)
            if match and match.start() <= start:
                done = match.end()
                yield Phrase(match.start(), done, kind, _fields(match, rules[match.lastindex or 0]))

    def _find_anchors(self, lower: str) -> list[tuple[int, int, str]]:
        kinds = self._anchor_kinds
        anchors = [
            (start, end, kinds[number])
            for number, start, end in self._anchors.find_matches_as_indexes(lower)
            if not lower[end : end + 1].isalpha() and not lower[start - 1 : start].isalpha()
        ]
        if numbers := [(*match.span(), NUMBER) for match in _NUMBER_ANCHOR.finditer(lower)]:
            anchors += numbers
            anchors.sort()
        return anchors

    def _compile(
        self, kind: str, patterns: list[str]
    ) -> tuple[re.Pattern[str], dict[int, list[tuple[int, str, dict]]]]:
        """One expression for all of a kind's patterns. Each ends in an empty group, whose number finds its fields."""
        rules: dict[int, list[tuple[int, str, dict]]] = {}
        alternatives = []
        groups = 0
        for pattern in patterns:
            pattern = self._expand(pattern)
            names = re.findall(r"\{([a-z_]+)\}", pattern)
            fields = [(groups + at, name, self._values.get(name, {})) for at, name in enumerate(names, 1)]
            groups += len(names) + 1
            rules[groups] = fields
            alternatives.append(
                re.sub(r"\{([a-z_]+)\}", lambda name: f"({self._field(kind, name[1])})", pattern) + "()"
            )
        # Text taken from a web page often runs on after a date: "1 May 2019Hepatitis".
        ending = r"(?:(?!\w)|(?<=\D[0-9]{4})(?![0-9]))" if kind == "month" else r"(?!\w)"
        source = r"\b(?=\w)(?:" + "|".join(alternatives) + ")" + ending
        return re.compile(source.replace("[- ]", r"[-\s]").replace(" ", _SPACE)), rules

    def _expand(self, pattern: str) -> str:
        def piece(name: re.Match[str]) -> str:
            return self._expand(self._pieces[name[1]]) if name[1] in self._pieces else any_of(self._values[name[1]])

        return re.sub(r"<([a-z_]+)>", piece, pattern)

    def _field(self, kind: str, name: str) -> str:
        name = name.removesuffix("_to")
        if kind == NUMBER and name == "year":
            return _YEAR_IN_NUMBER
        if name in _DIGITS:
            return _DIGITS[name]
        return any_of(self._values[name]) + _OR_DIGITS.get(name, "")


def any_of(words: Iterable[str]) -> str:
    """An expression for any of some words, the longest first."""
    ordered = sorted(words, key=lambda word: (-len(word), word))
    initials = "".join(sorted({re.escape(word[0]) for word in ordered}))
    return f"(?=[{initials}])(?:" + "|".join(re.escape(word).replace("\\ ", " ") for word in ordered) + ")"


def _fields(match: re.Match[str], rule: list[tuple[int, str, dict]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for group, name, values in rule:
        if (written := match[group]) is not None:
            fields[name] = int(written) if written.isdigit() else values.get(" ".join(written.split()), True)
    return fields
