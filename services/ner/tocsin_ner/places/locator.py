"""The one object that the rest of the service uses."""

import hashlib
import threading
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tocsin_common.phrases import Span
from tocsin_ner.places import world
from tocsin_ner.places.evidence import PlaceMention
from tocsin_ner.places.gazetteer import Gazetteer
from tocsin_ner.places.index import Entry, Index
from tocsin_ner.places.links import Linker, lies_in
from tocsin_ner.places.mentions import find_mentions
from tocsin_ner.places.model import REGION, Location, Place
from tocsin_ner.places.own import MAX_NAME_LENGTH, OwnPlace
from tocsin_ner.places.pack import COMMON, PlaceWords
from tocsin_ner.places.resolution import HOPELESS, Resolver
from tocsin_ner.places.spelling import key_of
from tocsin_ner.places.tokens import PlaceTokens

Spans = Sequence[Span]

_EVERYDAY_LOG_FREQUENCY = -12.5


class Locator:
    """Finds and resolves places in one language. Threads may share it. The gazetteer opens when first needed."""

    def __init__(self, pack: PlaceWords, indexes: Sequence[Index] = ()) -> None:
        self._pack = pack
        self._indexes = indexes
        self._lock = threading.Lock()
        self._opened: tuple[Gazetteer, Linker] | None = None

    @classmethod
    def load(cls, pack_dir: Path) -> "Locator":
        return cls(PlaceWords(pack_dir))

    def with_places(self, places: Iterable[OwnPlace], *, key: str = "") -> "Locator":
        """A locator that also knows these places.

        With a `key` that changes whenever they do, their index is kept in the cache folder, and they are read only
        if it is not there yet.
        """
        self._open()
        if key:
            digest = hashlib.sha256(f"{world.digest()} {key}".encode()).hexdigest()[:20]
            index = Index.cached(digest, lambda: self._entries(places), can_repeat=False)
        else:
            index = Index.in_memory(self._entries(places))
        return Locator(self._pack, [*self._indexes, index])

    def find(
        self, text: str, *, title: str = "", country: str = "", masked: Spans = (), title_masked: Spans = ()
    ) -> tuple[list[Location], list[Location]]:
        """The locations of the title and of the text, resolved together.

        `country` is the one that the source reports on. `masked` holds the sorted spans of diseases, such as
        "West Nile virus", which no location overlaps.
        """
        in_title = self._mentions(title, title_masked, is_title=True) if title else []
        in_text = self._mentions(text, masked, is_title=False) if text else []
        mentions = in_title + in_text
        if all(mention.score < HOPELESS for mention in mentions):
            return [], []
        resolver = Resolver(mentions, self._likely_country(mentions, country.upper(), title, text), self._open()[0])
        return resolver.locations(in_title), resolver.locations(in_text)

    def look_up(self, name: str, country: str = "") -> list[Place]:
        """The places that an id, a country's code or a name such as "Paris, Texas" can mean, likeliest first."""
        name, country = name.strip(), country.upper()
        if len(name) > 2 * MAX_NAME_LENGTH:
            return []
        code = name.upper()
        by_code = [
            self._pack.countries[key] for key, facts in world.countries().items() if code in (key, facts.alpha_3)
        ]
        places = by_code if by_code and (len(name) == 2 or name.isupper()) else [*self._named(name), *by_code]
        return [place for place in dict.fromkeys(places) if country in ("", place.country)]

    def is_frequent(self, word: str) -> bool:
        """Whether the language often uses a word, be it a common word or a name."""
        return key_of(word) in self._pack.uses

    def everyday_words(self) -> Iterator[str]:
        """The ten thousand or so common words that the language uses most."""
        uses = self._pack.uses
        return (word for word, (cues, log) in uses.items() if cues & COMMON and log >= _EVERYDAY_LOG_FREQUENCY)

    def countries(self) -> list[Place]:
        return list(self._pack.countries.values())

    def country_names(self) -> dict[str, list[str]]:
        """Each country's names, the one that is shown first."""
        return self._pack.country_names

    def country_demonyms(self) -> dict[str, list[str]]:
        return self._pack.country_demonyms

    def _open(self) -> tuple[Gazetteer, Linker]:
        with self._lock:
            if not self._opened:
                self._indexes = self._indexes or [world.built_in_index()]
                self._opened = Gazetteer(self._pack, self._indexes), Linker(self._pack)
            return self._opened

    def _mentions(self, text: str, masked: Spans, *, is_title: bool) -> list[PlaceMention]:
        gazetteer, linker = self._opened or self._open()
        mentions = find_mentions(gazetteer, PlaceTokens(gazetteer, text, is_title=is_title), masked)
        if len(mentions) > 1:
            linker.link(text, mentions)
        return mentions

    def _likely_country(self, mentions: list[PlaceMention], source_country: str, title: str, text: str) -> str:
        """The source's or, for a name such as Georgia, the one that the document's other words point to."""
        signs = self._pack.signs
        for mention in {each.name.key: each for each in mentions if each.name.key in signs}.values():
            country, phrases = signs[mention.name.key]
            is_at_home = any(place.country == source_country for _, place in mention.name.candidates[:1])
            if not is_at_home and (phrases.search(title) or phrases.search(text)):
                return country
        return source_country

    def _named(self, name: str) -> list[Place]:
        gazetteer, _ = self._open()
        if place := gazetteer.with_id(name) or gazetteer.with_id(name.upper()):
            return [place]
        key = key_of(name)
        words = key.split()
        pack = self._pack
        for each in (key.upper(), key):
            if candidates := gazetteer.names[each].candidates:
                return [place for _, place in candidates]
        if "," in name:
            inner, outer = (part.strip() for part in name.rsplit(",", 1))
            outers = [place for _, place in gazetteer.short_forms.get(outer.rstrip("."), ())] + self.look_up(outer)
            return [place for place in self.look_up(inner) if any(lies_in(place, each) for each in outers[:8])]
        if len(words) > 1 and words[0] in pack.lists["cues"]["article"]:
            return self._named(" ".join(words[1:]))
        if len(words) > 1 and (kind := pack.division_kinds.get(words[-1])):
            return sorted(self._named(" ".join(words[:-1])), key=lambda place: place.kind != kind)
        return []

    def _entries(self, places: Iterable[OwnPlace]) -> Iterator[Entry]:
        regions: dict[tuple[str, str], str] = {}
        for place in places:
            where = place.region, place.country
            if where not in regions:
                found = self.look_up(*where) if place.region else []
                regions[where] = next((each.region_id for each in found if each.kind == REGION), "")
            yield place.entry(regions[where])
