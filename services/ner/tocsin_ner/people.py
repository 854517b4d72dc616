"""Adds up the people who are listed in one clause, as in "two men and a woman have died"."""

from bisect import bisect_left
from collections.abc import Iterator
from re import Match

from tocsin_ner.entities import Count
from tocsin_ner.grammar import Reading
from tocsin_ner.lexicon import Lexicon
from tocsin_ner.numbers import MAX_VALUE, Number


class ListedPeople:
    def __init__(self, lexicon: Lexicon) -> None:
        patterns, searcher = lexicon.pack.rules["people"], lexicon.grammar.searcher
        self._sign, self._member, self._joint, self._comma = (
            searcher(*patterns[name]) for name in ("sign", "member", "joint", "comma")
        )
        self._members = lexicon.rules("members")

    def summed(self, reading: Reading, numbers: dict[int, Number], counts: list[Count]) -> list[Count]:
        """The counts, with one for each list of people that is the subject or the object of a counting verb."""
        if not self._sign.search(reading.tags):
            return counts
        starts = [count.start for count in counts]
        absorbed: set[int] = set()
        for members in self._lists(reading):
            start, end = reading.starts[members[0].start()], reading.ends[members[-1].end() - 1]
            inside = counts[bisect_left(starts, start) : bisect_left(starts, end)]
            if len({count.kind for count in inside}) != 1:
                continue
            traits = [self._members.all(reading.window(member.start())) for member in members]
            values = [_value(numbers.get(member.start()), own) for member, own in zip(members, traits, strict=True)]
            is_subject = inside[0].start >= reading.starts[members[-1].start()] and "opens_clause" in traits[0]
            is_object = inside[0].start < reading.starts[members[1].start()] and "ends_clause" in traits[-1]
            if all(values) and (is_subject or is_object) and sum(values) <= MAX_VALUE:
                count = inside[0]
                count.start, count.end, count.value = start, end, sum(values)
                count.traits = count.traits - {"implied"} | {"cardinal"}
                absorbed.update(other.start for other in inside[1:])
        return [count for count in counts if count.start not in absorbed]

    def _lists(self, reading: Reading) -> Iterator[list[Match[str]]]:
        """Commas join single people only, since "7 people, 4 adults and 3 children" is a total and its parts."""
        tags = reading.tags
        run: list[Match[str]] = []
        for member in self._member.finditer(tags):
            gap = (tags, run[-1].end(), member.start()) if run else None
            if gap and self._joint.fullmatch(*gap):
                yield [*run, member]
                run = []
            elif gap and self._comma.fullmatch(*gap) and "single" in self._members.all(reading.window(run[-1].start())):
                run.append(member)
            else:
                run = [member]


def _value(number: Number | None, traits: set[str]) -> int:
    """How many people a member is, or 0 if it does not say."""
    if number and "numbered" in traits:
        return 0 if number.max_value else number.value or 0
    return int("single" in traits)
