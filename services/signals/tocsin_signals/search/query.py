"""The query language. Whatever is typed means something: no quote or operator is ever an error."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from typing import NamedTuple

from tocsin_common.errors import InvalidArgument
from tocsin_common.text import STOP_WORDS
from tocsin_signals.search.entries import MENTION
from tocsin_signals.search.folding import words
from tocsin_signals.search.plan import AllOf, AnyOf, Clause, Kind, Not, Terms, Words

MAX_CHARACTERS = 2000
MAX_TERMS = 64

_MAX_PHRASES = 200  # with the terms, well within the 1,024 clauses that a server takes
_TOKEN = re.compile(r'([-−–]*)(?:(\w+):(?=[^\s:]))?(?:"([^"]*)"|([^\s"]+))')
_PUNCTUATION = str.maketrans("“”„«»()", '"""""  ')


class Name(NamedTuple):
    """A condition or country at `start:end` of a phrase. `values` are its own id, then those of narrower ones."""

    start: int
    end: int
    facet: str
    values: tuple[str, ...]
    label: str
    synonyms: tuple[str, ...] = ()


Resolve = Callable[[Sequence[str]], Sequence[Sequence[Name]]]
"""Finds the names in each of some phrases."""


@dataclass
class Query:
    """`phrases` are the words wanted, and `names` the names recognised, each with its text as typed."""

    clause: Clause = field(default_factory=AllOf)
    phrases: list[Words] = field(default_factory=list)
    names: list[tuple[str, Name]] = field(default_factory=list)


@dataclass
class _Part:
    """A quoted phrase, a facet's value, or a run of bare words. The operators apply to its first term."""

    text: str
    quoted: bool
    facet: str
    excluded: bool
    alternative: bool


class _Term(NamedTuple):
    clause: Clause
    phrases: Sequence[Words] = ()
    filler: bool = False


def parse(
    text: str, kind: Kind, resolve: Resolve, facets: Collection[str], select: Callable[[str, Sequence[str]], Clause]
) -> Query:
    """`select` gives the clause for values of one of `facets`. OR binds more tightly than the implied AND."""
    if len(text) > MAX_CHARACTERS:
        raise InvalidArgument(
            f"The query has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}.", field="filter.query"
        )
    query, parts = Query(), _parts(text, facets)
    groups: list[list[_Term]] = []
    for part, names in zip(parts, resolve([part.text for part in parts]) if parts else (), strict=True):
        terms = [_selection(part, names, select)] if part.facet else _terms(part, names, kind, query)
        for number, term in enumerate(terms):
            if part.excluded and not number:
                term = _Term(Not(term.clause))
            if part.alternative and groups and not number:
                groups[-1].append(term)
            else:
                groups.append([term])
    groups = [group for group in groups if len(group) > 1 or not group[0].filler] or groups
    if (size := sum(map(len, groups))) > MAX_TERMS:
        raise InvalidArgument(f"The query has {size} terms; the limit is {MAX_TERMS}.", field="filter.query")
    query.clause = AllOf(tuple(AnyOf(tuple(term.clause for term in group)) for group in groups))
    by_rank = zip_longest(*(term.phrases for group in groups for term in group))  # what was typed, then synonyms
    query.phrases = list(dict.fromkeys(filter(None, chain.from_iterable(by_rank))))[:_MAX_PHRASES]
    return query


def _parts(text: str, facets: Collection[str]) -> list[_Part]:
    parts: list[_Part] = []
    excluded = alternative = in_run = False
    for token in _TOKEN.finditer(text.translate(_PUNCTUATION)):
        minus, prefix, quoted, bare = token.groups(default="")
        facet = prefix.lower() if prefix.lower() in facets else ""
        content = (quoted or bare) if facet or not prefix else f"{prefix} {quoted or bare}"
        if token[0] in ("AND", "OR", "|", "NOT"):
            excluded, alternative = token[0] == "NOT", token[0] in ("OR", "|") or (alternative and token[0] == "NOT")
            in_run = False
        elif words(content):
            if in_run and bare and not (minus or facet):
                parts[-1].text += f" {content}"
            else:
                parts.append(_Part(content.strip(), bool(quoted), facet, excluded or bool(minus), alternative))
            excluded, alternative, in_run = False, False, bool(bare) and not facet
    return parts


def whole_name(text: str, names: Sequence[Name]) -> Name | None:
    """The name that is all of a phrase, if one is."""
    return next((name for name in names if not words(text[: name.start] + " " + text[name.end :])), None)


def _selection(part: _Part, names: Sequence[Name], select: Callable[[str, Sequence[str]], Clause]) -> _Term:
    name = whole_name(part.text, [name for name in names if name.facet == part.facet])
    spellings = dict.fromkeys((part.text, part.text.lower(), part.text.upper()))
    return _Term(select(part.facet, name.values if name else list(spellings)))


def _terms(part: _Part, names: Sequence[Name], kind: Kind, query: Query) -> Iterator[_Term]:
    text = part.text
    # Some function words are also country codes: "in", "no", "to".
    names = [name for name in names if text[name.start : name.end] not in STOP_WORDS]
    if part.quoted:
        whole = whole_name(text, names)
        if whole is None:
            yield _Term(Words(words(text)), [Words(words(text))])
            return
        names = [whole]
    position = 0
    for name in names:
        if name.start >= position:
            yield from _loose_words(text[position : name.start])
            typed, position = text[name.start : name.end], name.end
            query.names.append((typed, name))
            yield _named(typed, name, kind, quoted=part.quoted)
    yield from _loose_words(text[position:])


def _loose_words(text: str) -> Iterator[_Term]:
    for typed in text.split():
        if found := words(typed):
            filler = len(found) == 1 and found[0] in STOP_WORDS and not (typed.isupper() and len(typed) > 1)
            yield _Term(Words(found), [Words(found)], filler)


def _named(typed: str, name: Name, kind: Kind, *, quoted: bool) -> _Term:
    """A bare name finds the signals that are about it, not those whose stories mention it in passing."""
    literal = words(typed)
    meaning = Terms(name.facet, name.values)
    if kind == "documents":
        meaning = Terms(MENTION, tuple(f"{name.facet}:{value}" for value in name.values))
    # Short codes and abbreviations, such as "US" or "IN", are also ordinary words.
    spellings = [found for other in (name.label, *name.synonyms) if len("".join(found := words(other))) > 2]
    if len("".join(literal)) <= 2 and not quoted:
        return _Term(meaning, list(map(Words, spellings)))
    clause = AnyOf((meaning, Words(literal, title_only=kind == "signals" and not quoted)))
    return _Term(clause, list(map(Words, (literal, *spellings))))
