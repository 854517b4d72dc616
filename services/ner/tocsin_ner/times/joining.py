"""Joining neighbouring phrases into ranges ("28 December to 5 January") and lists ("3, 5 and 8 May")."""

import re

from tocsin_ner.times.grammar import Phrase, TimeGrammar, any_of
from tocsin_ner.times.resolution import Fields, lacks_year
from tocsin_ner.times.screening import word_after, word_before

_MAX_JOINT_LENGTH = 14
_RANGE_ENDS = {"day_to": "day", "week_to": "week", "year_to": "year"}
_DAY = r"((3[01]|[12][0-9]|0?[1-9])(?:[^\W\d]{2})?)"
_SHARED_BY_DAYS = ("month", "year", "year_shift")
_ON_A_DAY = frozenset(["day", "offset", "weekday"])


class Item:
    """A time before it is resolved. `until` holds the fields of a range's end."""

    __slots__ = ("fields", "listed", "phrase", "until")

    def __init__(self, phrase: Phrase) -> None:
        self.phrase = phrase
        self.fields = fields = phrase.fields
        self.listed = False  # It and the next item are members of one list.
        self.until: Fields | None = None
        for name, field in _RANGE_ENDS.items():
            if name in fields:
                self.until = fields | {field: fields[name]}


class Joiner:
    def __init__(self, grammar: TimeGrammar) -> None:
        self._lists = grammar.lists
        conjunction = any_of(self._lists["conjunction"])
        self._day_before = re.compile(rf"(?<![\w.,/:-]){_DAY} ?{conjunction} $")
        self._day_after = re.compile(rf" {conjunction} {_DAY}(?![\w%]|[.,:][0-9])")

    def join(self, phrases: list[Phrase], lower: str) -> list[Item]:
        items: list[Item] = []
        for phrase, following in zip(phrases, [*phrases[1:], None], strict=True):
            members = [phrase]
            if phrase.kind == "month" and "day" in phrase.fields:
                floor, ceiling = items[-1].phrase.end if items else 0, following.start if following else len(lower)
                members = [*self._days_before(phrase, lower, floor), phrase, *self._day_next(phrase, lower, ceiling)]
            for item in map(Item, members):
                if not (items and self._link(items[-1], item, lower)):
                    items.append(item)
        _share_years(items)
        return [item for item in items if "doubtful" not in item.fields]

    def _days_before(self, phrase: Phrase, lower: str, floor: int) -> list[Phrase]:
        """The "3" and "5" of "3, 5 and 8 May"."""
        days = [phrase]
        while lower[days[-1].start].isdigit():
            match = self._day_before.search(lower, max(floor, days[-1].start - _MAX_JOINT_LENGTH), days[-1].start)
            if not match or int(match[2]) >= days[-1].fields["day"]:
                break
            days.append(_other_day(phrase, match))
        return days[:0:-1]

    def _day_next(self, phrase: Phrase, lower: str, ceiling: int) -> list[Phrase]:
        """The "25" of "April 24 and 25", unless it counts something."""
        if "year" in phrase.fields or not lower[phrase.start].isalpha():
            return []
        match = self._day_after.match(lower, phrase.end)
        if not match or match.end() > ceiling or int(match[2]) <= phrase.fields["day"]:
            return []
        return (
            []
            if word_after(lower, match.end()) not in ("", *self._lists["before_time"])
            else [_other_day(phrase, match)]
        )

    def _link(self, first: Item, second: Item, lower: str) -> bool:
        """Join two neighbours if they are a range, and say so, or mark them as members of a list."""
        if second.phrase.start - first.phrase.end > _MAX_JOINT_LENGTH or first.until or second.until:
            return False
        joint = " ".join(lower[first.phrase.end : second.phrase.start].split())
        is_list, is_range = joint in self._lists["conjunction"], joint in self._lists["range"]
        if not (is_list or is_range) or not _are_alike(first.fields, second.fields):
            return False
        first.fields.pop("doubtful", None)
        second.fields.pop("doubtful", None)
        if is_range or word_before(lower, first.phrase.start) in self._lists["range_opener"]:
            first.until = second.fields
            first.phrase.end = second.phrase.end
            return True
        first.listed = True
        return False


def _other_day(phrase: Phrase, match: re.Match[str]) -> Phrase:
    shared = {name: phrase.fields[name] for name in _SHARED_BY_DAYS if name in phrase.fields}
    return Phrase(*match.span(1), phrase.kind, shared | {"day": int(match[2])})


def _are_alike(first: Fields, second: Fields) -> bool:
    """Whether two times can be the ends of one range. "A revision Friday to December's figures" has none."""
    if "span" in first or "span" in second:
        return False
    if "month" in first and "month" in second:
        return True
    if "doubtful" in first or "doubtful" in second:
        return False
    if "year" in first and "year" in second:
        return True
    on_days = not _ON_A_DAY.isdisjoint(first), not _ON_A_DAY.isdisjoint(second)
    return all(on_days) or (not any(on_days) and first.keys() - {"year"} == second.keys() - {"year"})


def _share_years(items: list[Item]) -> None:
    """In "March and April 2019", March has April's year."""
    for at in range(len(items) - 2, -1, -1):
        fields, following = items[at].fields, items[at + 1].fields
        if (
            items[at].listed
            and lacks_year(fields)
            and "year" in following
            and "month" in fields
            and "month" in following
        ):
            fields["year"] = following["year"] - (fields["month"] > following["month"])
