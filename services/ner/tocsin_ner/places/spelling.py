"""Cutting text into words, and the one spelling under which a name is filed and looked up."""

import re
import unicodedata
from itertools import groupby

MAX_WORDS = 12

# Anything but punctuation, symbols and emoji. This is twice as quick as \w, and keeps accents with their letters.
_NOT_IN_WORDS = r"\x00-%'-/:-@\[-`{-\xbf×÷\u2000-\u2bff\u3000-\u303f\ufe00-\uff0f\ufff0-\uffff\U0001f000-\U0001faff"
_IN_WORD = f"[^{_NOT_IN_WORDS}]"
# Dotted initials are one word ("U.S."), and so is "N'Djamena"; the "s" of a possessive is a word of its own.
_INITIALS = r"\.(?<=\b[A-Z]\.)[A-Z]\b(?:\.[A-Z]\b){0,2}\.?"
WORD = re.compile(rf"({_IN_WORD}{_IN_WORD}*+(?:{_INITIALS}|['’‘`]{_IN_WORD}{{2,}}+|))")

_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "đ": "d", "ð": "d", "ł": "l", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "ħ": "h", "ə": "a", "ǝ": "a"}
    | dict.fromkeys(".'’‘`ʼʻʿʾ")
    | dict.fromkeys(map(chr, range(0x300, 0x370)))
)
_ARTICLE = re.compile(r"^(?:a[dlnrstz]|ash|el) ")
_CONSONANTS = str.maketrans("qcj", "kkg", "aeiouhwy ")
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


def outline(key: str) -> str:
    """A key's consonants, on which transliterations tend to agree: "sharkia" and "ash sharqiyah" are "srk"."""
    consonants = _ARTICLE.sub("", key).translate(_CONSONANTS)
    return "".join(letter for letter, _ in groupby(consonants))
