"""The one spelling in which text is indexed and looked for, so that both back ends see the same words."""

import re
import unicodedata

_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_WORD = re.compile(r"[a-z0-9\x80-\U0010ffff]+")
# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no spaces between words, so each letter is indexed as one.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff]")


class _Spellings(dict[int, str]):
    """A table for `str.translate` that fills itself."""

    def __missing__(self, code: int) -> str:
        spelling = self[code] = "".join(map(_plain, unicodedata.normalize("NFKD", chr(code)).casefold()))
        return spelling


def _plain(character: str) -> str:
    if "\u0300" <= character <= "\u036f" or character == "\xad":
        return ""
    if unicodedata.category(character)[0] not in "LNM" or "\ufe00" <= character <= "\ufe0f":
        return " "
    return f" {character} " if _UNSPACED.match(character) else character


_SPELLINGS = _Spellings()


def fold(text: str) -> str:
    """Text in lower case and without accents, in which only ASCII characters separate words."""
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda run: run[0].translate(_SPELLINGS), text)
    return text.lower()


def words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(fold(text)))
