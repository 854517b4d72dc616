"""The whole pipeline: language, sentences, entities, events."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from functools import cache, cached_property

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
        self._detector = LanguageDetector(packs)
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
        """`place` is one that came with the document, and `country` that of its source."""
        result = Annotated(
            self._detector.detect(title, text),
            published,
            Passage(title.replace("\n", " "), is_title=True),
            Passage(unwrap(text), is_title=False),
        )
        pipeline = self._pipelines.get(result.language)
        if pipeline is None:
            result.unreadable = True
            return result
        pipeline.entities.read_sentences(result.title, result.body)
        if only_with_condition and not pipeline.entities.may_have_event(f"{title} {text}"):
            return result
        has_condition = pipeline.entities.read_conditions(result.title, result.body, published)
        if only_with_condition and not has_condition:
            return result
        given = (pipeline.locator.look_up(place, country) or pipeline.locator.look_up(place)) if place else []
        assumed = next((one for one in given if one.country), None) or pipeline.countries.get(country.upper())
        pipeline.entities.read_rest(result.title, result.body, published, assumed.country if assumed else "")
        if has_condition:
            result.events = pipeline.events.find(result.title, result.body, assumed)
        return result
