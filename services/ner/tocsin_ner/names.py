"""Looks up and completes the names of conditions and countries, for search. It needs no grammar or gazetteer."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from tocsin_common.phrases import Phrases, key, keys
from tocsin_ner.pack import Name, Pack
from tocsin_ner.places import Place
from tocsin_ner.vocabulary import Condition, Vocabulary


class Names:
    def __init__(
        self,
        pack: Pack,
        vocabulary: Vocabulary,
        own_names: Iterable[Name],
        countries: Mapping[str, Place],
        country_names: Mapping[str, list[str]],
    ) -> None:
        self.vocabulary, self.countries, self.country_names = vocabulary, countries, country_names
        self._pack = pack
        self._names = [name for name in (*own_names, *pack.names) if not name.period]

    def resolve(self, phrase: str) -> Iterator[tuple[int, int, Condition | Place]]:
        """What a phrase names, with the offsets. An id or a country code counts only as the whole phrase."""
        whole = phrase.strip()
        meaning = self.countries.get(whole) or self.condition(whole) or self.country(whole)
        if meaning:
            start = phrase.index(whole)
            yield start, start + len(whole), meaning
            return
        for word, start, end in zip(*self._phrases.tokenise(phrase), strict=True):
            if meaning := self._conditions.get(word) or self._countries.get(word):
                yield start, end, meaning

    def condition(self, name: str) -> Condition | None:
        """The condition with this id or name."""
        return self.vocabulary[name] if name in self.vocabulary else self._conditions.get(key(name))

    def country(self, name: str) -> Place | None:
        """The country with this code or name."""
        return self.countries.get(name.upper()) or self._countries.get(key(name))

    def complete_condition(self, prefix: str) -> list[Condition]:
        named = {entry.id: [entry.name, *self.synonyms[entry.id]] for entry in self.vocabulary}
        return [self.vocabulary[condition_id] for condition_id in _completed(prefix, named)]

    def complete_country(self, prefix: str) -> list[Place]:
        return [self.countries[code] for code in _completed(prefix, self.country_names)]

    @cached_property
    def synonyms(self) -> dict[str, list[str]]:
        """Each condition's other names."""
        found: dict[str, dict[str, None]] = {entry.id: {} for entry in self.vocabulary}
        for name in self._names:
            if name.written.lower() != self.vocabulary[name.condition_id].name.lower():
                found[name.condition_id][name.written] = None
        return {condition_id: list(names) for condition_id, names in found.items()}

    @cached_property
    def _conditions(self) -> dict[str, Condition]:
        return {
            spelling: self.vocabulary[name.condition_id]
            for name in reversed(self._names)
            for spelling in self._pack.spellings(name.written)
        }

    @cached_property
    def _countries(self) -> dict[str, Place]:
        listed = self.country_names.items()
        return {spelling: self.countries[code] for code, names in listed for name in names for spelling in keys(name)}

    @cached_property
    def _phrases(self) -> Phrases:
        return Phrases([*self._conditions, *self._countries])


def _completed(prefix: str, named: Mapping[str, list[str]]) -> list[str]:
    """The keys whose first name starts so, then those with another name that does, then those with such a word."""
    start = key(prefix)
    ranks = {}
    for item, names in named.items():
        fits = (
            (not spelling.startswith(start), number > 0)
            for number, name in enumerate(names if start else names[:1])
            for spelling in keys(name)
            if f" {start}" in f" {spelling}"
        )
        if best := min(fits, default=None):
            ranks[item] = best, min(keys(names[0]))
    return sorted(ranks, key=ranks.__getitem__)
