"""Whole numbers, in digits or words."""

import re
from collections.abc import Iterator

from msgspec import Struct

from tocsin_ner.grammar import Reading
from tocsin_ner.lexicon import Lexicon

MAX_VALUE = 2**31 - 1

_GROUP_SPACES = " \u00a0\u202f\u2009'’"
_MAX_NUMBER_WORDS = 12
_MAX_CODE_LENGTH = 3


class Number(Struct, gc=False):
    """The tokens from `first` up to `after`. `value` is None for a fraction, or a number too large to be a count."""

    first: int
    after: int
    value: int | None
    ordinal: bool = False
    max_value: int | None = None


class NumberReader:
    def __init__(self, lexicon: Lexicon) -> None:
        settings = lexicon.pack.settings["numbers"]
        self._numerals = lexicon.grammar.searcher("NUMERAL")
        self._range, self._between = lexicon.grammar.tags_of("RANGE"), lexicon.grammar.tags_of("BETWEEN")
        self._change, self._version = lexicon.grammar.tags_of("CHANGE"), lexicon.grammar.tags_of("VERSION")
        self._scales: dict[str, int] = settings["scales"]
        self._joiner: str = settings["joiner"]
        self._ordinals = _valued(settings["ordinals"], 1, 1) | _valued(settings["ordinal_tens"], 20, 10)
        self._values = _valued(settings["cardinals"], 1, 1) | _valued(settings["tens"], 20, 10) | self._ordinals
        self._values[settings["zero"]] = 0
        group, decimal = re.escape(settings["group_separator"]), re.escape(settings["decimal_separator"])
        endings = "|".join(settings["ordinal_endings"].split())
        # Reports from abroad group digits with either mark, and Indian ones in twos.
        self._digits = re.compile(
            rf"(?P<whole>\d{{1,3}}(?:{group}\d{{2,3}})*{group}\d{{3}}|[1-9]\d{{0,2}}(?:{decimal}\d{{3}})+|\d{{1,12}})"
            rf"(?P<ordinal>{endings})?|(?P<units>\d{{1,6}}){decimal}(?P<fraction>\d{{1,6}})"
        )

    def read(self, text: str, reading: Reading, taken: set[int]) -> Iterator[Number]:
        """The numbers and ranges that do not start at a position in `taken`."""
        free = 0
        for numeral in self._numerals.finditer(reading.tags):
            first = numeral.start()
            if first < free or first in taken or self._ends_code(text, reading, first):
                continue
            if (number := self._number(text, reading, first)) is None:
                continue
            self._widen_to_range(text, reading, number, taken)
            free = number.after
            yield number

    @staticmethod
    def _ends_code(text: str, reading: Reading, position: int) -> bool:
        """Whether this token is the "11" of "E-11"."""
        start = reading.starts[position]
        if not position or text[start - 1] != "-" or not text[start].isdigit():
            return False
        letters = text[reading.starts[position - 1] : start - 1]
        return len(letters) <= _MAX_CODE_LENGTH and letters.isalpha() and letters.isupper()

    def _widen_to_range(self, text: str, reading: Reading, low: Number, taken: set[int]) -> None:
        words, tags, after = reading.words, reading.tags, low.after
        if after >= len(words) or low.value is None or low.ordinal:
            return
        before = tags[low.first - 1] if low.first else ""
        if before in self._version:
            return  # "UPDATE 1-3 die of cholera"
        if text[reading.ends[after - 1] : reading.starts[after]] in ("-", "–"):
            second = after
        elif (tags[after] in self._range and before not in self._change) or (
            words[after] == self._joiner and before in self._between
        ):
            second = after + 1
        else:
            return
        high = self._number(text, reading, second) if second < len(words) and second not in taken else None
        if high and high.value and not high.ordinal and high.value > low.value:
            scale = self._scales.get(words[high.after - 1], 1)
            # "2 to 3 million" starts at two million. "Rose by 5 to 212" is no range.
            start = low.value * scale if low.value * scale < high.value else low.value
            if high.value <= 10 * max(start, 1):
                low.after, low.value, low.max_value = high.after, start, high.value

    def _number(self, text: str, reading: Reading, first: int) -> Number | None:
        words = reading.words
        word = words[first]
        if word in self._values or word in self._scales:
            return self._in_words(words, first)
        digits = self._digits.fullmatch(word)
        if not digits:
            return None
        after = first + 1
        value: float
        if digits["whole"]:
            value = int(word) if word.isdigit() else int(re.sub(r"\D", "", word))
            if digits["ordinal"]:
                return Number(first, after, int(value) if value <= MAX_VALUE else None, ordinal=True)
            while len(word) <= 3 and after - first < 4 and self._is_next_group(text, reading, after):
                value, after = value * 1000 + int(words[after]), after + 1
        else:
            value = float(f"{digits['units']}.{digits['fraction']}")
        if after < len(words) and words[after] in self._scales:
            value, after = round(value * self._scales[words[after]]), after + 1
        return Number(first, after, value if isinstance(value, int) and value <= MAX_VALUE else None)

    @staticmethod
    def _is_next_group(text: str, reading: Reading, position: int) -> bool:
        """Whether this token is the "120" of "4 120"."""
        if position >= len(reading.words) or len(word := reading.words[position]) != 3:
            return False
        gap = text[reading.ends[position - 1] : reading.starts[position]]
        return word.isascii() and word.isdigit() and len(gap) == 1 and gap in _GROUP_SPACES

    def _in_words(self, words: list[str], first: int) -> Number:
        total = current = 0
        room = 100
        after = first
        while after < min(len(words), first + _MAX_NUMBER_WORDS):
            word = words[after]
            if word in self._scales:
                current, room = (current or 1) * self._scales[word], 100
                if self._scales[word] >= 1000:
                    total, current = total + current, 0
            elif self._values.get(word, room) < room:
                current += self._values[word]
                if word in self._ordinals:
                    return Number(first, after + 1, min(total + current, MAX_VALUE), ordinal=True)
                room = 10 if self._values[word] >= 20 else 0
            elif not (
                word == self._joiner
                and room == 100
                and words[after + 1 : after + 2]
                and words[after + 1] in self._values
            ):
                break
            after += 1
        return Number(first, after, total + current if total + current <= MAX_VALUE else None)


def _valued(words: str, first: int, step: int) -> dict[str, int]:
    return {word: first + step * number for number, word in enumerate(words.split())}
