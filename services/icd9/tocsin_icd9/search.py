"""Searching the ICD-9-CM tree by the start of a code, or by words."""

import re
from functools import cache

from tocsin_common import icd9
from tocsin_common.errors import InvalidArgument
from tocsin_common.text import words
from tocsin_icd9.matching.coder import MatchingCoder

MAX_QUERY_CHARACTERS = 1000

_CODE_START = re.compile(r"[VE]?\d{1,3}(?:\.\d*|\d{0,2}|-[VE]?\d*)")
_LEAST_CHANCE = 0.02


def search(query: str, matcher: MatchingCoder) -> list[icd9.Code]:
    """The codes that the words mean, best first; then all nodes with a title word that starts with each of them."""
    if len(query) > MAX_QUERY_CHARACTERS:
        raise InvalidArgument(f"A query has at most {MAX_QUERY_CHARACTERS:,} characters.", field="query")
    nodes, start = icd9.table(), icd9.dotted(query)
    if _CODE_START.fullmatch(start):
        return [node for code, node in nodes.items() if code.startswith(start)] or [icd9.lookup(query)]
    nearest = matcher.nearest(matcher.lexicon.thesaurus.read(query))
    meant = [matcher.tree.ids[near.code] for near in nearest if near.chance >= _LEAST_CHANCE]
    starts = [f" {word}" for word in words(query)]
    titled = [code for code, title in _titles().items() if starts and all(start in title for start in starts)]
    return [nodes[code] for code in dict.fromkeys(meant + titled)]


@cache
def _titles() -> dict[str, str]:
    return {code: " " + " ".join(words(node.title)) for code, node in icd9.table().items()}
