"""What a title of the classification asks of a text.

"Diabetes mellitus without mention of complication, type II or unspecified type" asks only for diabetes.
"""

import re
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from tocsin_icd9.matching.concepts import Thesaurus

_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_UNSAID = re.compile(
    r"\b(?:without mention|no mention|not stated|not specified|not otherwise|not elsewhere|unspecified as to"
    r"|unspecified whether|except|excluding|other than|not having|not intractable|without residual)\b[^,]*"
    r"|,[^,]*\b(?:or unspecified|unspecified or|unspecified examination|unspecified state)\b[^,]*"
    r"|\b(?:other (?:and|or) )?unspecified(?: (?:site|type|nature|cause|origin|organism|agent|degree|severity|side|eye"
    r"|ear|location|trimester|stage|laterality|extent|etiology|duration|behavior|part|body region)s?\b)?"
    r"|\b(?:site|organism|cause|part|type|agent|stage|degree) unspecified\b|\b(?:uncomplicated|alone|closed)\b",
    re.IGNORECASE,
)
_WITHOUT = re.compile(r"\b(?:with or without|without|with no|not(?! carried| available))\b[^,]*", re.IGNORECASE)
_OTHER = re.compile(r"\b(?:other|nec)\b", re.IGNORECASE)
_DEFAULT = re.compile(r"\b(?:unspecified|nos|not otherwise|without mention|not stated|uncomplicated)\b", re.IGNORECASE)
_LIST = re.compile(r"[\w'-]+(?:, [\w'-]+)*,? (?:and/or|and|or) (?:other )?[\w'-]+")
_LIST_MARKS = re.compile(r",? (?:and/or|and|or) (?:other )?|, ")
_AFTER_HEAD = re.compile(r",| (?:of|in|with|without|due|by|to|from|following|and|or|complicating|involving|at|on) ")
_LEANING = re.compile(r"^(?:Other|Unspecified)\b|\b(?:injury|except)\b")
_MAX_READINGS = 9


class Reading(NamedTuple):
    """One way to satisfy a title."""

    required: frozenset[str]
    optional: frozenset[str]
    absent: frozenset[str]  # what the title says the condition is without
    residual: bool  # "Other ...": for a named kind that has no code of its own
    default: bool  # "unspecified": for a text that says no more
    split: bool  # it takes one item of a list in the title
    joined: bool  # the title itself has "and", "or" or "with"


def readings(title: str, thesaurus: Thesaurus) -> Iterator[Reading]:
    """The title whole, then with each choice of one item from its lists: "A and B" means either, in ICD."""
    concepts = thesaurus.concepts
    optional = frozenset(concepts(" ".join(_BRACKETS.findall(title) + _said_optionally(title))))
    rest = _UNSAID.sub(" ", _BRACKETS.sub("", title))
    absent = frozenset(concepts(" ".join(_WITHOUT.findall(rest))))
    rest = " ".join(_WITHOUT.sub("", rest).split())
    residual = bool(_OTHER.search(rest)) or "not elsewhere" in title
    default = bool(_DEFAULT.search(title))
    between = _LIST.split(rest)
    choices = product(*(_LIST_MARKS.split(found) for found in _LIST.findall(rest))) if len(between) > 1 else ()
    texts = [
        " ".join(part for pair in zip(between, (*choice, ""), strict=True) for part in pair)
        for choice in islice(choices, _MAX_READINGS)
    ]
    whole = frozenset(concepts(_OTHER.sub("", rest)))
    for number, text in enumerate([rest, *texts]):
        if required := frozenset(concepts(_OTHER.sub("", text))) if number else whole:
            joined = bool(re.search(r"\b(?:and|or|with)\b", text))
            yield Reading(required, (optional | whole) - required, absent, residual, default, number > 0, joined)


def head(title: str, thesaurus: Thesaurus) -> list[str]:
    """The last concept of a title's first phrase, if it has one: the kind of condition."""
    first = _AFTER_HEAD.split(_BRACKETS.sub("", title), maxsplit=1)[0]
    return thesaurus.concepts(first)[-1:] if _LEANING.search(title) is None else []


def _said_optionally(title: str) -> list[str]:
    """Parts such as "type II or unspecified type", which a text may state or leave out."""
    return [
        part for part in _UNSAID.findall(title) if part.startswith(",") or part.lower() in ("closed", "uncomplicated")
    ]
