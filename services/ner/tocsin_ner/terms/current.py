"""The annotator that goes with the terms as they now stand."""

import threading
import time
from concurrent.futures import Future, TimeoutError
from functools import cached_property

from tocsin.v1.terms_pb2 import Term
from tocsin_ner.annotator import Annotator, shipped_locator
from tocsin_ner.names import Names
from tocsin_ner.pack import Pack
from tocsin_ner.places import Locator
from tocsin_ner.terms import meanings
from tocsin_ner.terms.store import TermStore

CHECK_SECONDS = 1.0
_PATIENCE_SECONDS = 5.0


class Edition:
    """The annotator and the names for one revision of the terms."""

    def __init__(self, store: TermStore, revision: str) -> None:
        self.revision, self._store = revision, store
        self._terms: list[Term] = list(store.table.values()) if revision else []
        vocabulary, own_names = meanings.own_conditions(term for term in self._terms if term.HasField("condition"))
        self.annotator = Annotator(Pack.shipped(), vocabulary, own_names, self._locator)

    @cached_property
    def names(self) -> Names:
        annotator, pipeline = self.annotator, self.annotator.default
        country_names = shipped_locator(pipeline.pack).country_names()
        return Names(pipeline.pack, annotator.vocabulary, annotator.own_names, pipeline.countries, country_names)

    def _locator(self, pack: Pack) -> Locator:
        locator = shipped_locator(pack)
        for term in self._terms:
            if term.HasField("gazetteer"):
                locator = locator.with_places(self._store.places_of(term), key=term.gazetteer.digest)
        own = [meanings.own_place(term) for term in self._terms if term.HasField("place")]
        return locator.with_places(own) if own else locator


class Editions:
    """Follows the stored terms, looking for a change at most once in CHECK_SECONDS."""

    def __init__(self, store: TermStore) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._latest: Edition | None = None
        self._checked = 0.0
        self._ready: Edition | None = None
        self._opening: tuple[Edition, Future[None], float] | None = None

    def latest(self, *, recheck: bool = False) -> Edition:
        with self._lock:
            if recheck or self._latest is None or time.monotonic() - self._checked > CHECK_SECONDS:
                revision, self._checked = self._store.revision(), time.monotonic()
                if self._latest is None or self._latest.revision != revision:
                    self._latest = Edition(self._store, revision)
            return self._latest

    def annotator(self) -> Annotator:
        """The latest or, in the minutes that a replica may need to index a large gazetteer, the one before."""
        edition = self.latest()
        if edition is self._ready:
            return edition.annotator
        with self._lock:
            if self._opening is None or self._opening[0] is not edition:
                self._opening = edition, _open_in_background(edition), time.monotonic() + _PATIENCE_SECONDS
            _, opened, deadline = self._opening
            fallback = self._ready
        try:
            opened.result(max(0.0, deadline - time.monotonic()) if fallback else None)
        except TimeoutError:
            assert fallback
            return fallback.annotator
        except Exception:
            self._opening = None
            raise
        self._ready = edition
        return edition.annotator


def _open_in_background(edition: Edition) -> Future[None]:
    opened: Future[None] = Future()

    def open_gazetteers() -> None:
        try:
            edition.annotator.default.locator  # noqa: B018 (the property opens them)
        except Exception as error:
            opened.set_exception(error)
        else:
            opened.set_result(None)

    threading.Thread(target=open_gazetteers, daemon=True).start()
    return opened
