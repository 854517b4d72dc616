"""Where sentences start and end."""

import re

from tocsin_common.phrases import Span
from tocsin_ner.pack import Pack

# The last choice is for text scraped from pages, where paragraphs run together: "was confirmed.The patient".
_END = re.compile(
    r"""[.!?…\n](?:(?<=\n)|["'”’)\]\u200b]{0,3}(?=\s+["'“‘(\[]?[^\sa-z,;])"""
    r"""|(?<=[a-z0-9)\]%\u200b]{2}.)(?=[A-Z][a-z]* ))"""
)
_LAST_WORD = re.compile(r"[^\W\d_]+\Z")
_MAX_ABBREVIATION_LENGTH = 8


class SentenceSplitter:
    def __init__(self, pack: Pack) -> None:
        self._abbreviations = {
            form for word in pack.settings["abbreviations"].split() for form in (word, word.capitalize(), word.upper())
        }
        self._openers = tuple(f"{word} " for word in pack.settings["openers"].split())

    def split(self, text: str) -> list[Span]:
        """The sentences, without the space around them. Every line break ends one, so unwrap the text first."""
        sentences: list[Span] = []
        start = 0
        for match in _END.finditer(text):
            at, end = match.span()
            if text[at] != "." or end > at + 1 or not self._is_abbreviation(text, at):
                sentences += trimmed(text, start, end)
                start = end
        return sentences + trimmed(text, start, len(text))

    def _is_abbreviation(self, text: str, stop: int) -> bool:
        before = text[max(0, stop - _MAX_ABBREVIATION_LENGTH) : stop]
        word = before.rpartition(" ")[2]
        if not word.isalpha():
            last = _LAST_WORD.search(word)
            word = last.group() if last and not word[: last.start()][-1:].isdigit() else ""
        return (len(word) == 1 or word in self._abbreviations) and not text.startswith(self._openers, stop + 2)


def trimmed(text: str, start: int, end: int) -> list[Span]:
    """A stretch of text without the space around it, or nothing if it is all space."""
    rest = text[start:end].lstrip()
    return [(end - len(rest), end - len(rest) + len(rest.rstrip()))] if rest else []
