"""The names of conditions and countries, which the ner service knows, and their completion."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tocsin.v1 import ner_pb2
from tocsin.v1.ner_pb2_grpc import NerServiceStub
from tocsin_signals.search.folding import words
from tocsin_signals.search.query import Name

_MAX_SYNONYMS = 60
_CANDIDATES = 200


class Candidate(NamedTuple):
    facet: str
    value: str
    label: str
    synonym: str = ""


class Vocabulary:
    def __init__(self, ner: NerServiceStub) -> None:
        self._ner = ner

    def resolve(self, phrases: Sequence[str]) -> list[list[Name]]:
        if not phrases:
            return []
        results = self._ner.ResolveNames(ner_pb2.ResolveNamesRequest(phrases=phrases)).results
        return [[_name(found) for found in result.names] for result in results]

    def complete(self, prefix: str) -> Iterator[Candidate]:
        """The conditions, then the countries, with a name in which a word starts so; each kind the best first."""
        conditions = self._ner.ListConditions(ner_pb2.ListConditionsRequest(prefix=prefix, page_size=_CANDIDATES))
        for condition in conditions.conditions:
            yield Candidate("condition", condition.id, condition.name, _synonym(condition, prefix))
        countries = self._ner.ListCountries(ner_pb2.ListCountriesRequest(prefix=prefix, page_size=_CANDIDATES))
        for country in countries.countries:
            yield Candidate("country", country.code, country.name, _synonym(country, prefix))


def spaced(text: str) -> str:
    """A name's folded words, each after a space. A word of a name starts with a prefix if one holds the other."""
    return "".join(f" {word}" for word in words(text))


def _synonym(entry: ner_pb2.Condition | ner_pb2.Country, prefix: str) -> str:
    start = spaced(prefix)
    return "" if start in spaced(entry.name) else next((name for name in entry.synonyms if start in spaced(name)), "")


def _name(found: ner_pb2.ResolvedName) -> Name:
    entry: ner_pb2.Condition | ner_pb2.Country
    if found.HasField("condition"):
        entry, facet, values = found.condition, "condition", (found.condition.id, *found.narrower_ids)
    else:
        entry, facet, values = found.country, "country", (found.country.code,)
    return Name(found.start, found.end, facet, values, entry.name, tuple(entry.synonyms[:_MAX_SYNONYMS]))
