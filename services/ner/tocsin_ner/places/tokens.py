"""A text as a list of words and of the gaps between them."""

from tocsin_ner.places.gazetteer import NO_WORD, Gazetteer
from tocsin_ner.places.pack import CAPITAL, COMPANY, LOWER, MINOR
from tocsin_ner.places.spelling import WORD

SPACES = frozenset([" ", "\u00a0", "  ", "\u2009", "\u202f"])
HYPHENS = frozenset("-‐‑–")
TIGHT = SPACES | HYPHENS

# Headlines and posts are short. In longer text that has capitals, a word in lower case is no name.
_MAX_POST_LENGTH = 600
_MAX_HEADLINE_LENGTH = 160
_STYLE_WINDOW = 7
_MARGIN, _MARGIN_GAPS = [NO_WORD] * 3, ["\n"] * 3


class PlaceTokens:
    """`gaps[i]` is what stands before `words[i]`. Both may be read a little past either end."""

    __slots__ = ("_counted", "_offset", "_parts", "gaps", "is_title", "text", "words")

    def __init__(self, gazetteer: Gazetteer, text: str, *, is_title: bool) -> None:
        self.text = text
        self.is_title = is_title
        known = gazetteer.informal_words if len(text) <= _MAX_POST_LENGTH or text.islower() else gazetteer.words
        self._parts = parts = WORD.split(text)
        self._counted = self._offset = 0
        self.words = list(map(known.__getitem__, parts[1::2]))
        self.words += _MARGIN
        self.gaps = parts[::2]
        self.gaps += _MARGIN_GAPS

    def written(self, at: int) -> str:
        return self._parts[2 * at + 1] if 2 * at + 1 < len(self._parts) else ""

    def span(self, at: int, stop: int) -> tuple[int, str]:
        """The offset of some words, and their text. `at` may not go back from one call to the next."""
        first = 2 * at + 1
        self._offset += len("".join(self._parts[self._counted : first]))
        self._counted = first
        return self._offset, "".join(self._parts[first : 2 * stop])

    def in_headline(self, at: int) -> bool:
        """Whether the words near one, on its line, are all capitalised, so that its own capital says nothing."""
        words, gaps = self.words, self.gaps
        for near in range(at + 1, min(at + _STYLE_WINDOW, len(words))):
            if "\n" in gaps[near]:
                break
            if words[near].cues & (LOWER | MINOR) == LOWER:
                return False
        for near in range(at - 1, max(at - _STYLE_WINDOW, -1), -1):
            if "\n" in gaps[near + 1]:
                break
            if words[near].cues & (LOWER | MINOR) == LOWER:
                return False
        return True

    def in_capitals(self, at: int) -> bool:
        return not any(word.cues & (LOWER | CAPITAL) for word in self.words[max(at - 2, 0) : at + 3])

    def is_business_headline(self) -> bool:
        return len(self.text) <= _MAX_HEADLINE_LENGTH and any(word.cues & COMPANY for word in self.words)
