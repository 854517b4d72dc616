"""A language pack: the folder of names, words and patterns that lets the rules read one language."""

import re
import tomllib
from collections.abc import Iterator
from datetime import date
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from msgspec import Struct

from tocsin_common.assertion import Assertions
from tocsin_common.phrases import expand, keys
from tocsin_ner.vocabulary import Vocabulary

LANGUAGES = Path(__file__).with_name("languages")
DEFAULT_LANGUAGE = "en"


class Name(Struct, frozen=True):
    """One way to write a condition."""

    written: str
    condition_id: str
    subtype: str = ""
    exact: bool = False
    """It counts only in just these capitals."""
    ambiguous: bool = False
    """It has other meanings, so the document must show that this one is meant."""
    period: tuple[date, date] | None = None
    """It had this meaning only between these days."""


class Group(Struct, frozen=True):
    """What an organism's name stands for."""

    kind: str
    host: str
    name: str


def _entries(path: Path) -> Iterator[tuple[str, str]]:
    for line in path.read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            head, _, rest = line.partition(": ")
            yield head, rest


def _phrases(listed: str) -> Iterator[str]:
    for item in listed.split("; "):
        if item.endswith("+"):
            yield from (item[:-1], item[:-1] + "s")
        else:
            yield from expand(item)


class Pack:
    """Each part is read on first use."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.language = folder.name
        self.settings = self._toml("pack.toml")

    @staticmethod
    @cache
    def shipped() -> dict[str, "Pack"]:
        """The packs by language."""
        return {path.parent.name: Pack(path.parent) for path in sorted(LANGUAGES.glob("*/pack.toml"))}

    @cached_property
    def rules(self) -> dict[str, Any]:
        return self._toml("rules.toml")

    @cached_property
    def assertions(self) -> Assertions:
        return Assertions(self._toml("assertion.toml"))

    @cached_property
    def names(self) -> list[Name]:
        """The names of the shipped conditions. Of two that fit a text, the earlier wins."""
        names = [
            Name(written, period["condition"], period=(period["from"], period["until"]))
            for period in self.settings.get("periods", ())
            for written in _phrases(period["names"])
        ]
        for condition_id, listed in _entries(self.folder / "conditions.txt"):
            for item in listed.split("; "):
                mark = item[0] if item[0] in "^?~" else ""
                phrase, _, subtype = item.removeprefix(mark).partition(">")
                exact, ambiguous = mark in ("^", "?"), mark in ("?", "~")
                names += [Name(written, condition_id, subtype, exact, ambiguous) for written in expand(phrase)]
        marked = {name.written.lower() for name in names if name.ambiguous}
        return names + [
            Name(entry.name, entry.id) for entry in Vocabulary.shipped() if entry.name.lower() not in marked
        ]

    @cached_property
    def organisms(self) -> dict[str, Group]:
        groups = {}
        for head, listed in _entries(self.folder / "organisms.txt"):
            group = Group(*head.split("/"))
            groups.update({word: group for phrase in _phrases(listed) for word in keys(phrase)})
        return groups

    @cached_property
    def classes(self) -> dict[str, set[str]]:
        """The words of each class, as keys."""
        listed = {name: list(_phrases(words)) for name, words in _entries(self.folder / "words.txt")}

        def words_of(name: str) -> set[str]:
            return set().union(*(words_of(item) if item in listed else keys(item) for item in listed[name]))

        return {name: words_of(name) for name in listed}

    def spellings(self, written: str) -> set[str]:
        """The keys of a name in all its spellings."""
        found = keys(written)
        if self._respelt.search(written.lower()):
            for letters, others in self.settings["spellings"].items():
                found |= {spelling.replace(letters, others) for spelling in found}
        return found

    @cached_property
    def _respelt(self) -> re.Pattern[str]:
        return re.compile("|".join(map(re.escape, self.settings["spellings"])))

    def _toml(self, name: str) -> dict[str, Any]:
        return tomllib.loads((self.folder / name).read_text("utf-8"))
