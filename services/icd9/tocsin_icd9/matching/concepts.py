"""Words as concepts, so that "renal calculi" and "stone in the kidney" are the same two things."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from tocsin_common.phrases import Phrases, key
from tocsin_common.text import singular

DATA = files("tocsin_icd9") / "data"

EDITION = 2
"""Of the word lists. A trained coder's features are made from one edition, so a released edition never changes.

Each later edition adds files, such as `words.2.txt`, to those of the editions before it.
"""

JOINERS = frozenset({"and", "or", "with", "/"})
NEGATORS = frozenset({"without", "no", "not"})
SENTENCE_ENDS = frozenset(".;!?\n|")

_BRITISH = re.compile(r"[ao](?=e(?!s$).)|(?<=...o)u(?=rs?$)")
_ENDINGS = re.compile(
    r"(?<=....)(?:ically|ical|ious|eous|ial|eal|ous|ary|ium|ion|ive|ing|ic|al|ar|ia|um|us|is|ae|ed|[aeiy])$"
)
_IRREGULAR = (("itide", "itis"), ("itic", "itis"), ("otic", "osis"), ("omata", "oma"), ("omatous", "oma"))
_NOT_AFTER_ABBREVIATION = re.compile(r":| \d{5}\b")
_MAX_WORD_LENGTH = 40


class Word(NamedTuple):
    """A word, phrase or mark of a text."""

    text: str  # in lower case
    start: int
    end: int
    means: tuple[str, ...]
    implies: tuple[str, ...] = ()  # broader concepts: a carcinoma is a malignant neoplasm


class Thesaurus:
    """The rules of `data/words.txt`."""

    def __init__(self, rules: str) -> None:
        self._same: dict[str, str] = {}
        self._same_in_capitals: dict[str, str] = {}
        self._broader: dict[str, list[str]] = {}
        for line in rules.splitlines():
            if rule := re.fullmatch(r"([^#=<]*)([=<])(.*)", line):
                for entry in rule[3].split(","):
                    if rule[2] == "<":
                        self._broader.setdefault(key(entry), []).append(rule[1])
                    else:
                        (self._same_in_capitals if entry.isupper() else self._same)[key(entry)] = rule[1]
        self._phrases = Phrases([*self._same, *self._broader])
        self._senses = lru_cache(1 << 16)(self._find_senses)

    def read(self, text: str) -> list[Word]:
        """Every word and mark of the text, with its concepts."""
        found: list[Word] = []
        for word, start, end in zip(*self._phrases.tokenise(text), strict=True):
            if word in self._same_in_capitals and _is_abbreviation(text, start, end):
                word = key(self._same_in_capitals[word])
            if found and found[-1].text == "non" and word[0].isalpha():
                word, start = "non" + word, found.pop().start
            found.append(Word(word, start, end, *self._senses(word)))
        return found

    def concepts(self, text: str) -> list[str]:
        """What the words of a text mean, in order."""
        return [concept for word in self.read(text) for concept in word.means]

    def is_named_by(self, word: Word, term: str) -> bool:
        """Whether a word is a term's own or a listed synonym. A shared stem is too little: "burning" is no burn."""
        plain = _plain(word.text)
        return bool(word.implies) or plain in self._same or " " in plain or plain in map(_plain, key(term).split())

    def _find_senses(self, word: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        if word in JOINERS or word in NEGATORS or not word[0].isalnum() or len(word) > 3 * _MAX_WORD_LENGTH:
            return (), ()
        means = self._meaning(word)
        parts = {word, *word.split(), *key(self._same.get(word, "")).split()}
        broader = [phrase for part in parts for phrase in self._broader.get(_plain(part), self._broader.get(part, ()))]
        implied = {concept for phrase in broader for part in phrase.split() for concept in self._meaning(part)}
        return means, tuple(sorted(implied.difference(means)))

    def _meaning(self, word: str, within: frozenset[str] = frozenset()) -> tuple[str, ...]:
        """A rule's result is itself read by the rules, though never by one that led to it."""
        if word in JOINERS or word in NEGATORS:
            return ()
        entry = _plain(word) if word not in self._same and self._same.get(_plain(word), "").strip() else word
        if entry in self._same and entry not in within:
            parts = self._phrases.tokenise(self._same[entry]).words
        elif " " in word:
            parts = word.split()
        else:
            return (stem(word),)
        return tuple(dict.fromkeys(concept for part in parts for concept in self._meaning(part, within | {entry})))


@cache
def thesaurus(edition: int = EDITION) -> Thesaurus:
    """The shipped rules."""
    return Thesaurus(word_list("words.txt", edition))


def word_list(name: str, edition: int) -> str:
    """A file of the first edition, followed by what each later one adds to it."""
    names = [name, *(name.replace(".", f".{later}.") for later in range(2, edition + 1))]
    return "".join((DATA / one).read_text("utf-8") for one in names)


def stem(word: str) -> str:
    """A word without the endings that turn a medical noun into its plural or adjective."""
    word = _plain(word)
    for ending, regular in _IRREGULAR:
        if word.endswith(ending):
            word = word.removesuffix(ending) + regular
    return _ENDINGS.sub("", word[:_MAX_WORD_LENGTH])


def _plain(word: str) -> str:
    """The singular, in American spelling and without accents."""
    if not word.isascii():
        word = "".join(letter for letter in unicodedata.normalize("NFKD", word) if not unicodedata.combining(letter))
    return singular(_BRITISH.sub("", word))


def _is_abbreviation(text: str, start: int, end: int) -> bool:
    """Whether a word is in capitals, and is neither a heading such as "PE:" nor a state before its postal code."""
    return text[start:end].isupper() and not _NOT_AFTER_ABBREVIATION.match(text, end)
