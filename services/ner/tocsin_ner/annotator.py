"""The whole pipeline: language, sentences, entities, events."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from functools import cache, cached_property

from msgspec import Struct

from tocsin_common.phrases import unwrap
from tocsin_ner.entities import Annotated, Passage
from tocsin_ner.events import EventFinder
from tocsin_ner.language import LanguageDetector
from tocsin_ner.lexicon import Lexicon
from tocsin_ner.pack import DEFAULT_LANGUAGE, Name, Pack
from tocsin_ner.places import Locator, Place
from tocsin_ner.reader import EntityReader
from tocsin_ner.times import TimeFinder
from tocsin_ner.vocabulary import Vocabulary


class Document(Struct, gc=False):
    """`place` is one that came with it, and `country` that of its source."""

    text: str
    title: str = ""
    published: date | None = None
    place: str = ""
    country: str = ""


@cache
def shipped_locator(pack: Pack) -> Locator:
    return Locator.load(pack.folder)


@cache
def _time_finder(pack: Pack) -> TimeFinder:
    return TimeFinder.load(pack.folder)


class Pipeline:
    """The parts for one language, each made on first use."""

    def __init__(
        self, pack: Pack, vocabulary: Vocabulary, own_names: Iterable[Name], locate: Callable[[Pack], Locator]
    ) -> None:
        self.pack, self._vocabulary, self._own_names, self._locate = pack, vocabulary, own_names, locate

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.pack, self._vocabulary, self._own_names)

    @cached_property
    def locator(self) -> Locator:
        return self._locate(self.pack)

    @cached_property
    def countries(self) -> dict[str, Place]:
        return {place.country: place for place in shipped_locator(self.pack).countries()}

    @cached_property
    def entities(self) -> EntityReader:
        return EntityReader(self.lexicon, self.locator, self.countries, _time_finder(self.pack))

    @cached_property
    def events(self) -> EventFinder:
        return EventFinder(self.lexicon, self.countries)

    def place_of(self, document: Document) -> Place | None:
        """The place that came with a document, or else its source's country."""
        given = []
        if document.place:
            given = self.locator.look_up(document.place, document.country) or self.locator.look_up(document.place)
        return next((place for place in given if place.country), None) or self.countries.get(document.country.upper())


class Annotator:
    """It holds no state of a document, so threads may share one. `locate` gives each pack's gazetteer."""

    def __init__(
        self,
        packs: Mapping[str, Pack],
        vocabulary: Vocabulary,
        own_names: Iterable[Name] = (),
        locate: Callable[[Pack], Locator] = shipped_locator,
    ) -> None:
        self.vocabulary, self.own_names = vocabulary, list(own_names)
        self._detector = LanguageDetector(packs, shipped_locator(packs[DEFAULT_LANGUAGE]))
        self._pipelines = {name: Pipeline(pack, vocabulary, self.own_names, locate) for name, pack in packs.items()}
        self.default = self._pipelines[DEFAULT_LANGUAGE]

    @staticmethod
    @cache
    def load() -> "Annotator":
        """The annotator as shipped, without users' terms."""
        return Annotator(Pack.shipped(), Vocabulary.shipped())

    def annotate(
        self,
        text: str,
        *,
        title: str = "",
        published: date | None = None,
        place: str = "",
        country: str = "",
        only_with_condition: bool = False,
    ) -> Annotated:
        """One document. The arguments are those of `Document`."""
        return self.annotate_all([Document(text, title, published, place, country)], only_with_condition)[0]

    def annotate_all(self, documents: Sequence[Document], only_with_condition: bool = False) -> list[Annotated]:
        """Each stage takes all the documents in turn, which keeps its tables in the processor's cache.

        With `only_with_condition`, a document that can have no event gets only its language and sentences.
        """
        results = [self._start(document) for document in documents]
        jobs = [
            (self._pipelines[result.language], document, result)
            for document, result in zip(documents, results, strict=True)
            if not result.unreadable
        ]
        for pipeline, _, result in jobs:
            pipeline.entities.read_sentences(result.title, result.body)
        if only_with_condition:
            jobs = [
                (pipeline, document, result)
                for pipeline, document, result in jobs
                if pipeline.entities.may_have_event(f"{document.title} {document.text}")
            ]
        eventful = [pipeline.entities.read_conditions(one.title, one.body, one.published) for pipeline, _, one in jobs]
        waiting = []
        for (pipeline, document, result), has_event in zip(jobs, eventful, strict=True):
            if has_event or not only_with_condition:
                assumed = pipeline.place_of(document)
                pipeline.entities.read_rest(
                    result.title, result.body, document.published, assumed.country if assumed else ""
                )
                if has_event:
                    waiting.append((pipeline, result, assumed))
        for pipeline, result, assumed in waiting:
            result.events = pipeline.events.find(result.title, result.body, assumed)
        return results

    def _start(self, document: Document) -> Annotated:
        language = self._detector.detect(document.title, document.text)
        title, body = (
            Passage(document.title.replace("\n", " "), is_title=True),
            Passage(unwrap(document.text), is_title=False),
        )
        return Annotated(language, document.published, title, body, unreadable=language not in self._pipelines)
