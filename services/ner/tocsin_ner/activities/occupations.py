"""Occupations' titles: finding them in a sentence, and telling from a profile who holds the job now."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick, MatchKind

from tocsin_common.errors import InvalidArgument
from tocsin_common.phrases import lowered

MAX_OCCUPATIONS = 200
MAX_TITLES = 50
MAX_TITLE_LENGTH = 100
MAX_PROFILE_LENGTH = 2000

_PHRASE_END = re.compile(r"[,;|/•·\n!?]|\.(?!\w)|\s[-–—]\s|[\U0001f300-\U0001faff]")
_WORD = re.compile(r"[^\W_]+|[&+]")
_AS_SPACES = str.maketrans("-‐‑\u00a0", "    ")


class Title(NamedTuple):
    start: int
    end: int
    occupation: str


class ActivityWords:
    """A pack's folder `activities`."""

    def __init__(self, pack_dir: Path) -> None:
        folder = pack_dir / "activities"
        cues = tomllib.loads((folder / "cues.toml").read_text("utf-8"))
        self._plurals: list[list[str]] = cues["plurals"]
        self.not_titles: list[str] = cues["not_titles"]
        self.lists = {
            name: frozenset(words)
            for table in cues.values()
            if isinstance(table, dict)
            for name, words in table.items()
        }
        lines = (folder / "occupations.txt").read_text("utf-8").splitlines()
        listed = [line.split(", ") for line in lines if line and not line.startswith("#")]
        self.titles = {titles[0]: titles for titles in listed}

    def forms(self, title: str) -> tuple[str, str]:
        """A title in the singular and the plural, as it is matched."""
        title = " ".join(plain(title).split())
        ending, plural = next(rule for rule in self._plurals if title.endswith(rule[0]))
        return title, title.removesuffix(ending) + plural


class Occupations:
    """The occupations asked for, each with its titles. With none asked for, those of the pack."""

    def __init__(self, words: ActivityWords, asked: Mapping[str, Sequence[str]]) -> None:
        _check(asked)
        self._lists = words.lists
        self.names = list(asked or words.titles)
        known = {form: name for name, titles in words.titles.items() for title in titles for form in words.forms(title)}
        # Later entries win: an occupation's own name and titles outrank the synonyms of another.
        owners = {form: "" for phrase in words.not_titles for form in words.forms(phrase)}
        for name in self.names:
            if pack_name := known.get(words.forms(name)[0]):
                owners |= {form: name for title in words.titles[pack_name] for form in words.forms(title)}
        for name, titles in asked.items():
            owners |= {form: name for title in (*titles, name) for form in words.forms(title)}
        self._owners = owners
        self._all = _Matcher(known | owners)

    def owner(self, title: str) -> str | None:
        """The occupation asked for that a title in lower case belongs to."""
        return self._owners.get(title) or None

    def titles_in(self, text: str) -> list[Title]:
        """The titles of the occupations asked for, and of the others that the pack knows."""
        return list(self._all.find(text))

    def held_by(self, profile: str) -> set[str]:
        """The occupations that a profile's author holds now, whether asked for or only known to the pack."""
        held = set()
        for phrase in _PHRASE_END.split(profile[:MAX_PROFILE_LENGTH]):
            for start, end, occupation in self._all.find(phrase):
                if self._is_held(_words(phrase[:start]), _words(phrase[end:])):
                    held.add(occupation)
        return held

    def _is_held(self, before: list[str], after: list[str]) -> bool:
        lists = self._lists
        before = _after_last(before, lists["fresh_start"])
        phrases = {" ".join(before[at : at + size]) for at in range(len(before)) for size in (1, 2)}
        if phrases & lists["not_held"]:
            return False
        if lists["another_person"].intersection(_after_last(before, lists["conjunctions"] | lists["own_job"])):
            return False
        return not any(" ".join(after[:size]) in lists["not_held_after"] for size in range(1, 5))


class _Matcher:
    def __init__(self, owners: Mapping[str, str]) -> None:
        self._owners = list(owners.values())
        self._automaton = AhoCorasick(list(owners), matchkind=MatchKind.LeftmostLongest)

    def find(self, text: str) -> Iterator[Title]:
        for number, start, end in self._automaton.find_matches_as_indexes(plain(text)):
            if self._owners[number] and not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
                yield Title(start, end, self._owners[number])


def plain(text: str) -> str:
    """A text in lower case with spaces for hyphens, and every offset kept."""
    return text.replace("-", " ").lower() if text.isascii() else lowered(text.translate(_AS_SPACES))


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _after_last(words: list[str], marks: Iterable[str]) -> list[str]:
    return words[max((at + 1 for at, word in enumerate(words) if word in marks), default=0) :]


def _check(asked: Mapping[str, Sequence[str]]) -> None:
    if len(asked) > MAX_OCCUPATIONS:
        raise _invalid(f"{len(asked)} occupations were given; the limit is {MAX_OCCUPATIONS}.")
    for name, titles in asked.items():
        if len(titles) > MAX_TITLES:
            raise _invalid(f"{name[:MAX_TITLE_LENGTH]!r} has {len(titles)} titles; the limit is {MAX_TITLES}.")
        for title in (name, *titles):
            if not any(map(str.isalpha, title)) or len(title) > MAX_TITLE_LENGTH:
                shown = title[:MAX_TITLE_LENGTH]
                raise _invalid(f"A title needs a letter and at most {MAX_TITLE_LENGTH} characters; got {shown!r}.")


def _invalid(message: str) -> InvalidArgument:
    return InvalidArgument(message, reason="INVALID_OCCUPATION", field="options.occupations")
