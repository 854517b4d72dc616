"""Grouping the citations that different databases give for one paper.

Joining two papers hides one from the screeners, while missing a duplicate costs a minute, so doubt keeps them apart.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple, Self

from tocsin_common.text import words

_DOI = re.compile(r"10\.\d{4,9}/\S+")
_MARKUP = re.compile(r"</?[a-z]{1,6}>|&[a-z]{2,6};", re.IGNORECASE)
_TELLING_TITLE = 40
_TELLING_ABSTRACT = 100
_MAX_COMPARED = 50


class Identity(NamedTuple):
    """What is compared of a citation. Any part may be unknown."""

    title: tuple[str, ...]
    abstract: str
    doi: str
    year: int
    author: frozenset[str]
    """The words of the first author's name, without initials."""
    pmid: str

    @classmethod
    def of(
        cls, title: str, abstract: str = "", doi: str = "", year: str = "", author: str = "", pmid: str = ""
    ) -> Self:
        found, dated = _DOI.search(doi.lower()), re.search(r"\b[12]\d{3}\b", year)
        opening = "".join(_plain(abstract[: 4 * _TELLING_ABSTRACT]))[:_TELLING_ABSTRACT]
        names = _plain(author)
        return cls(
            tuple(_plain(title)),
            opening if len(opening) == _TELLING_ABSTRACT else "",
            found[0].rstrip(".,;") if found else "",
            int(dated[0]) if dated else 0,
            frozenset([name for name in names if len(name) > 2] or names[:1]),
            pmid,
        )


class Groups:
    """Citations arrive one by one. A group, once made, keeps its number and is never merged with another."""

    def __init__(self) -> None:
        self.size = 0
        self._members: list[list[Identity]] = []
        self._holders: defaultdict[str, list[int]] = defaultdict(list)

    def place(self, identity: Identity, group: int | None = None) -> int:
        """Put a citation into `group`, or else into the one that it matches or a new one."""
        keys = list(_keys(identity))
        if group is None:
            candidates = (held for key in keys for held in self._holders.get(key, ())[:_MAX_COMPARED])
            group = next((held for held in candidates if self._accepts(held, identity)), self.size)
        if group == self.size:
            self.size += 1
            self._members.append([])
        if len(self._members[group]) < _MAX_COMPARED:
            self._members[group].append(identity)
            for key in keys:
                self._holders[key].append(group)
        return group

    def _accepts(self, group: int, identity: Identity) -> bool:
        members = self._members[group]
        other_doi = any(identity.doi and member.doi not in ("", identity.doi) for member in members)
        other_pmid = any(identity.pmid and member.pmid not in ("", identity.pmid) for member in members)
        return not (other_doi or other_pmid) and any(_same_paper(member, identity) for member in members)


def _plain(text: str) -> list[str]:
    """The words without markup or accents."""
    text = _MARKUP.sub("", text)
    if not text.isascii():
        text = "".join(mark for mark in unicodedata.normalize("NFKD", text) if not unicodedata.combining(mark))
    return words(text)


def _keys(identity: Identity) -> Iterator[str]:
    return filter(None, (identity.doi, "".join(identity.title), identity.abstract))


def _same_paper(one: Identity, other: Identity) -> bool:
    title = "".join(one.title)
    same_title = title == "".join(other.title)
    same_abstract = bool(one.abstract) and one.abstract == other.abstract
    shared = len({*one.title} & {*other.title}) / max(len({*one.title, *other.title}), 1)
    if one.doi and one.doi == other.doi:  # which all the abstracts of a conference may share
        return same_title or same_abstract or shared >= 0.5
    same_author = bool(one.author & other.author)
    if (one.author and other.author and not same_author) or (
        one.year and other.year and abs(one.year - other.year) > 1
    ):
        return False
    if not same_title:
        # "Part I" and "Part II" may open alike, so only an addition to the title is allowed, such as its language.
        shorter, longer = sorted((one.title, other.title), key=len)
        return same_abstract and len("".join(shorter)) >= _TELLING_TITLE and longer[: len(shorter)] == shorter
    if one.abstract and other.abstract:
        return same_abstract or (same_author and len(title) >= _TELLING_TITLE)
    return len(title) >= _TELLING_TITLE
