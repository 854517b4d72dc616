"""Words out of running text, for the models that treat a document as a bag of them."""

import re
import unicodedata
from functools import lru_cache
from importlib.resources import files

STOP_WORDS = frozenset(files("tocsin_common").joinpath("data/stop_words.txt").read_text("utf-8").split())
"""English function words. They include "no" and "not": a model that needs negation should use `words`."""

_WORD = re.compile(r"[^\W_]+")
_ASCII_WORD = re.compile(r"[a-z0-9]+")
_ES_PLURALS = ("sses", "shes", "tches", "xes", "viruses", "fetuses")
_NOT_PLURAL = ("ss", "us", "is")


def words(text: str) -> list[str]:
    """Every run of letters and digits, in lower case: "H5N1's spread" gives h5n1, s, spread."""
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    return _WORD.findall(unicodedata.normalize("NFKC", text).lower())


def content_words(text: str) -> list[str]:
    """The words that say what a text is about: no stop words, bare numbers or single characters."""
    return [word for word in words(text) if word not in STOP_WORDS and len(word) > 1 and not word.isdigit()]


@lru_cache(maxsize=1 << 17)
def singular(word: str) -> str:
    """A lower-case word without its plural ending, after Harman's S stemmer.

    The result is a key for matching, not for display: "measles" gives "measle".
    """
    if len(word) < 4 or word[-1] != "s" or word.endswith(_NOT_PLURAL):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(_ES_PLURALS) else word[:-1]


def clipped(text: str, most: int) -> str:
    """The text on one line, cut at a word if it is long."""
    text = " ".join(text.lstrip()[: 4 * most].split())
    return text if len(text) <= most else text[: most - 1].rsplit(" ", 1)[0] + "…"
