"""Cutting text into words, and the one spelling under which a name is filed and looked up."""

import re
import unicodedata

MOST_WORDS = 12

_LETTER = r"[^\W\d_]"
_MARKS = "\u0300-\u036f"

# Dotted initials are one word ("U.S."), and so is "N'Djamena"; the "s" of a possessive is a word of its own.
WORD = re.compile(
    rf"((?:[A-Z]\.){{2,4}}(?:[A-Z]\b)?|[A-Z]\.[A-Z]\b|\w[\w{_MARKS}]*(?:['’‘`ʼ]{_LETTER}[\w{_MARKS}]+)*|&)"
)

_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "đ": "d", "ð": "d", "ł": "l", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "ħ": "h", "ə": "a", "ǝ": "a"}
    | dict.fromkeys(".'’‘`ʼʻʿʾ")
    | dict.fromkeys(map(chr, range(0x300, 0x370)))
)
_SHORT_FORMS = {"st": "saint", "ste": "sainte", "mt": "mount", "ft": "fort", "&": "and"}


def fold(word: str) -> str:
    """One word without case, accents, apostrophes or full stops."""
    if word.isascii() and word.isalnum():
        plain = word.lower()
    else:
        plain = unicodedata.normalize("NFKD", word).casefold().translate(_PLAIN_LETTERS)
    return _SHORT_FORMS.get(plain, plain)


def key_of(name: str) -> str:
    """A name's folded words, joined by spaces: "St. Étienne-du-Rouvray" is "saint etienne du rouvray"."""
    if name.isalpha():
        return fold(name)
    return " ".join(map(fold, WORD.findall(name)))
