"""Finds the entities of a document in one language."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from datetime import date

from tocsin_common.phrases import Sieve, Span
from tocsin_ner import lexicon as stand_in
from tocsin_ner.conditions import ConditionFinder
from tocsin_ner.counts import CountFinder
from tocsin_ner.dating import SentenceDater
from tocsin_ner.entities import Mention, Organism, Passage
from tocsin_ner.grammar import Reading
from tocsin_ner.lexicon import Lexicon
from tocsin_ner.numbers import NumberReader
from tocsin_ner.pack import Group
from tocsin_ner.places import Location, Locator, Place
from tocsin_ner.sentences import SentenceSplitter, trimmed
from tocsin_ner.successions import as_of
from tocsin_ner.times import TimeFinder

_MAX_SIEVED_LENGTH = 1000


class EntityReader:
    """Fills in a title and a text in three steps, so that a caller can stop at one that finds nothing."""

    def __init__(self, lexicon: Lexicon, locator: Locator, countries: Mapping[str, Place], times: TimeFinder) -> None:
        self._countries = countries
        self._lexicon, self._locator, self._times = lexicon, locator, times
        self._sentences = SentenceSplitter(lexicon.pack)
        self._conditions = ConditionFinder(lexicon, locator.is_frequent)
        self._numbers = NumberReader(lexicon)
        self._counts = CountFinder(lexicon)
        self._dater = SentenceDater(lexicon)
        self._organisms = lexicon.grammar.searcher("ORGANISM")
        self._unnamed = [lexicon.grammar.searcher(*patterns) for patterns in lexicon.pack.rules["unnamed"].values()]
        self._sieve = Sieve([*lexicon.names, *lexicon.pack.classes["CASE"]])
        self._virus = re.compile("|".join(lexicon.pack.classes["VIRUS"]))
        self._peoples = tuple(lexicon.pack.settings["peoples"].split())

    def read_sentences(self, title: Passage, body: Passage) -> None:
        title.sentences = trimmed(title.text, 0, len(title.text)) if title.text else []
        body.sentences = self._sentences.split(body.text)

    def may_have_event(self, text: str) -> bool:
        """A test that spares most short texts from being read at all."""
        return len(text) > _MAX_SIEVED_LENGTH or self._sieve.passes(text) or bool(self._virus.search(text.lower()))

    def read_conditions(self, title: Passage, body: Passage, published: date | None) -> bool:
        """Fills in the conditions, and says whether there may be an event."""
        readings = [(passage, self._lexicon.grammar.read(passage.text)) for passage in (title, body) if passage.text]
        for passage, reading in readings:
            passage.reading = reading
        tags = "".join([reading.tags for _, reading in readings])
        if self._conditions.candidates.search(tags):
            found = self._conditions.find([(passage.text, reading) for passage, reading in readings], published)
            for (passage, _), mentions in zip(readings, found, strict=True):
                passage.conditions = mentions
            if any(found):
                return True
        return all(sign.search(tags) for sign in self._unnamed)

    def read_rest(self, title: Passage, body: Passage, published: date | None, country: str) -> None:
        """Fills in all else. `country` is where the document is likely to be about."""
        title.locations, body.locations = self._locator.find(
            body.text,
            title=title.text,
            country=country,
            masked=[(mention.start, mention.end) for mention in body.conditions],
            title_masked=[(mention.start, mention.end) for mention in title.conditions],
        )
        for passage in (title, body):
            if passage.reading:
                if published:
                    passage.locations = as_of(published, passage.locations, self._countries)
                passage.times = self._times.find(passage.text, published)
                self._read_tokens(passage, passage.reading)
                self._dater.fill_in(passage, published)
                self._assess(passage)

    def _read_tokens(self, passage: Passage, reading: Reading) -> None:
        """Makes one token of each entity, so that patterns can name them, then finds organisms and counts."""
        runs: list[tuple[int, int, str]] = []
        taken: set[int] = set()
        for start, end, word in self._stand_ins(passage, reading):
            positions = range(bisect_right(reading.ends, start), bisect_left(reading.starts, end))
            if positions and taken.isdisjoint(positions):
                taken.update(positions)
                runs.append((positions.start, positions.stop, word))
        numbers = {}
        for number in self._numbers.read(passage.text, reading, taken):
            if number.after == number.first + 1 or taken.isdisjoint(range(number.first, number.after)):
                runs.append((number.first, number.after, stand_in.ORDINAL if number.ordinal else stand_in.NUMBER))
                numbers[reading.starts[number.first]] = number
        runs.sort()
        passage.reading = joined = self._lexicon.grammar.joined(reading, runs)
        passage.counts = self._counts.find(joined, {bisect_left(joined.starts, at): n for at, n in numbers.items()})
        groups = self._lexicon.pack.organisms
        positions_found = [match.start() for match in self._organisms.finditer(joined.tags)]
        passage.organisms = [
            Organism(joined.starts[at], joined.ends[at], groups[joined.words[at]])
            for at in positions_found
            if joined.words[at] in groups
        ]
        if peoples := [location for location in passage.locations if self._is_people(passage.text, location)]:
            passage.organisms += [
                Organism(at.start, at.end, Group("geography", "human", at.place.name)) for at in peoples
            ]
            passage.organisms.sort(key=lambda organism: organism.start)

    def _stand_ins(self, passage: Passage, reading: Reading) -> Iterator[tuple[int, int, str]]:
        for mention in passage.conditions:
            word = reading.words[bisect_left(reading.starts, mention.start)]
            yield mention.start, mention.end, self._lexicon.stand_ins.get(word, stand_in.CONDITION)
        for time in passage.times:
            yield time.start, time.end, stand_in.TIME
        for location in passage.locations:
            demonym = stand_in.PEOPLE if self._is_people(passage.text, location) else stand_in.DEMONYM
            yield location.start, location.end, demonym if location.demonym else stand_in.PLACE

    def _is_people(self, text: str, location: Location) -> bool:
        return location.demonym and text[location.start : location.end].lower().endswith(self._peoples)

    def _assess(self, passage: Passage) -> None:
        assertions = self._lexicon.pack.assertions
        for number, mentions in passage.by_sentence(passage.conditions):
            start, end = passage.sentences[number]
            spans = [(mention.start - start, mention.end - start) for mention in mentions]
            for mention, found in zip(mentions, assertions.assess(passage.text[start:end], spans), strict=True):
                mention.suspected = found.kind == "uncertain"
                if found.cue and found.scope and not mention.suspected:
                    _assert(mention, found.kind, _moved(found.cue, start), _moved(found.scope, start))
                elif cue := passage.past.get(number):
                    _assert(mention, "historical", cue, (start, end))


def _assert(mention: Mention, kind: str, cue: Span, scope: Span) -> None:
    mention.assertion, mention.cue, mention.scope = kind, cue, scope


def _moved(span: Span, by: int) -> Span:
    return span[0] + by, span[1] + by
