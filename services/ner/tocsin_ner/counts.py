"""Finds what the numbers of a text count."""

from tocsin_ner.entities import Count
from tocsin_ner.grammar import Reading
from tocsin_ner.lexicon import Lexicon
from tocsin_ner.numbers import Number
from tocsin_ner.people import ListedPeople

_MAX_ELLIPSIS_LENGTH = 70
"""How far back a bare number may look for what it counts, as the second of "9 cases in Peru and 4 in Chad" does."""
_IMPLIED_VALUES = {"articles": 1, "persons": 1, "zeros": 0}


class CountFinder:
    def __init__(self, lexicon: Lexicon) -> None:
        self._cardinals, self._ordinals = lexicon.rules("counts"), lexicon.rules("ordinals")
        self._traits, self._lists = lexicon.rules("count_traits"), ListedPeople(lexicon)
        self._implied = [
            (lexicon.grammar.searcher(*patterns), lexicon.rules(form), _IMPLIED_VALUES[form])
            for form, patterns in lexicon.pack.rules["implied"].items()
        ]

    def find(self, reading: Reading, numbers: dict[int, Number]) -> list[Count]:
        """The counts in order. `numbers` gives the number at each position of the reading that holds one."""
        counts: list[Count] = []

        def add(position: int, window: str, kind: str, value: int, max_value: int | None, form: str) -> None:
            kind = kind.partition("_")[0]
            if kind == "same":
                is_near = counts and reading.starts[position] - counts[-1].end <= _MAX_ELLIPSIS_LENGTH
                kind = counts[-1].kind if is_near else ""
            if kind and kind != "none":
                traits = self._traits.all(window)
                traits.add(form)
                counts.append(Count(reading.starts[position], reading.ends[position], kind, value, max_value, traits))

        for position, number in numbers.items():
            if number.value is not None:
                window = reading.window(position)
                rules, form = (self._ordinals, "ordinal") if number.ordinal else (self._cardinals, "cardinal")
                add(position, window, rules.first(window), number.value, number.max_value, form)
        for searcher, rules, value in self._implied:
            for match in searcher.finditer(reading.tags):
                window = reading.window(match.start())
                add(match.start(), window, rules.first(window), value, None, "implied")
        counts.sort(key=lambda count: count.start)
        return self._lists.summed(reading, numbers, counts) if counts else counts
