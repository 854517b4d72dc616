"""Clusters as people see them: pruned by quartile (section 5.2.3), with a name, word clouds and sentences."""

import heapq
import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeVar

from tocsin_common.text import words
from tocsin_topics.clustering.surrogates import ENTITY_KINDS, Edits, Surrogate

T = TypeVar("T")

Quartile = Literal["high", "low", "all"]

_MAX_TERMS = 60
_FEWEST_TERMS = 8
_SAMPLES = 5
_SENTENCES = 4
_NAMING_SHARE = 0.4
_NAMING_TERMS = 3


class Term(NamedTuple):
    text: str
    kind: str
    mentions: int


def quartile(ranked: Sequence[T], which: Quartile) -> Sequence[T]:
    """The top or bottom quarter, rounded up, of items that come highest first."""
    size = math.ceil(len(ranked) / 4)
    return {"high": ranked[:size], "low": ranked[len(ranked) - size :], "all": ranked}[which]


def clouds(documents: Sequence[Surrogate], edits: Edits) -> tuple[list[Term], list[Term]]:
    """The term frequency cloud and the named entity cloud."""

    def total(counts: Iterable[dict[str, int]]) -> dict[str, int]:
        summed: Counter[str] = Counter()
        for own in counts:
            summed.update(own)
        return edits.recount(summed)

    every_word = total(
        own for document in documents for own in (document.mentions.get("word", {}), document.entity_words)
    )
    entities = [
        Term(text, "condition" if kind == "symptom" else kind, count)
        for kind in ENTITY_KINDS
        for text, count in total(document.mentions.get(kind, {}) for document in documents).items()
    ]
    kinds = {term.text.casefold(): term.kind for term in entities}
    terms = [Term(text, kinds.get(text.casefold(), "word"), count) for text, count in every_word.items()]
    return _pruned(terms), _pruned(entities)


def _pruned(terms: list[Term]) -> list[Term]:
    """The top quartile. A small cloud keeps more, since two words are no picture."""
    terms.sort(key=lambda term: (-term.mentions, term.text))
    return terms[: min(max(len(quartile(terms, "high")), _FEWEST_TERMS), _MAX_TERMS)]


def samples(rows: Sequence[int], documents: Sequence[Surrogate]) -> list[int]:
    """The first few of the rows, passing over copies."""
    firsts: dict[tuple[str, ...], int] = {}
    for row in rows:
        firsts.setdefault((documents[row].headline, *documents[row].sentences[:1]), row)
        if len(firsts) == _SAMPLES:
            break
    return list(firsts.values())


def representative(document: Surrogate, terms: Collection[Term]) -> list[str]:
    """The first sentences that hold one of the terms."""
    wanted = {" ".join(words(term.text)) for term in terms}
    padded = (f" {' '.join(words(sentence))} " for sentence in document.sentences)
    return [
        sentence
        for sentence, plain in zip(document.sentences, padded, strict=True)
        if any(f" {term} " in plain for term in wanted)
    ][:_SENTENCES]


def names(clusters: Sequence[Sequence[Surrogate]]) -> list[str]:
    """Each cluster's disease or else its symptoms, with its country; failing those, its most telling words."""
    holders = [_holders(documents, "word") for documents in clusters]
    spread = Counter(word for own in holders for word in own)
    found = []
    for documents, own in zip(clusters, holders, strict=True):
        enough = _NAMING_SHARE * len(documents)
        subject = _shared(Counter(document.condition for document in documents), enough)[:1]
        subject = subject or _shared(_holders(documents, "symptom"), enough)
        if not subject:
            subject = _shared({word: n * math.log1p(len(clusters) / spread[word]) for word, n in own.items()}, 0)
        first, *rest = subject or _shared(_holders(documents, "location"), 0) or ["no terms"]
        name = ", ".join([first, *(term.lower() if term == term.capitalize() else term for term in rest)])
        if country := _shared(Counter(document.country for document in documents), enough):
            name += f" in {country[0]}"
        found.append(name[0].upper() + name[1:])
    return found


def _holders(documents: Sequence[Surrogate], kind: str) -> Counter[str]:
    return Counter(term for document in documents for term in document.mentions.get(kind, ()))


def _shared(counts: Mapping[str, float], enough: float) -> list[str]:
    commonest = heapq.nlargest(_NAMING_TERMS, counts, key=counts.__getitem__)
    return [term for term in commonest if term and counts[term] >= enough]
