"""Where terms are kept: in the shared records, and gazetteers' files in the file store."""

import gzip
from collections.abc import Iterator, Sequence

from tocsin.v1.terms_pb2 import Term
from tocsin_common.errors import DataLoss, ResourceExhausted
from tocsin_common.names import new_id
from tocsin_common.records import Table
from tocsin_common.runtime import Runtime
from tocsin_ner.places import OwnPlace, read_geonames
from tocsin_ner.terms import meanings

MAX_TERMS = 20_000

_REVISION = "current"


def gazetteer_folder(digest: str) -> str:
    return f"gazetteers/{digest}"


def gazetteer_file(digest: str) -> str:
    return f"{gazetteer_folder(digest)}/geonames.txt.gz"


class TermStore:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self.table = Table(runtime.records, "term", Term)
        self._revisions = Table(runtime.records, "term-revision", str)

    def revision(self) -> str:
        """It changes whenever the terms do. It is empty until the first is added."""
        return self._revisions.find(_REVISION) or ""

    def announce(self) -> None:
        """Tell every replica that the terms have changed."""
        self._revisions.put(_REVISION, new_id())

    def check_room(self, terms: Sequence[Term]) -> None:
        if self.table.count() + len(terms) > MAX_TERMS and any(not self.table.find(term.id) for term in terms):
            raise ResourceExhausted(
                f"An installation holds at most {MAX_TERMS:,} terms. Add long lists of places as a GeoNames file.",
                reason="TOO_MANY_TERMS",
            )

    def add_new(self, terms: Sequence[Term]) -> set[int]:
        """Store in one write the terms that need no merging, and return their positions. The rest are for `add`."""
        firsts = {term.id: at for at, term in reversed(list(enumerate(terms)))}
        fitting = {id_: terms[at] for id_, at in firsts.items() if len(terms[at].synonyms) <= meanings.MAX_SYNONYMS}
        return {firsts[id_] for id_ in self.table.create_many(fitting)}

    def add(self, term: Term) -> Term:
        return self.table.update(term.id, lambda stored: meanings.merge(stored, term), default=Term)

    def put_gazetteer(self, term: Term) -> None:
        replaced = self.table.find(term.id)
        self.table.put(term.id, term)
        self.announce()
        if replaced:
            self.drop_file(replaced.gazetteer.digest)

    def delete(self, term_id: str) -> Term:
        term = self.table.get(term_id)
        self.table.delete(term_id)
        self.announce()
        if term.HasField("gazetteer"):
            self.drop_file(term.gazetteer.digest)
        return term

    def drop_file(self, digest: str) -> None:
        """Delete a gazetteer's file, unless a term uses it."""
        if all(term.gazetteer.digest != digest for term in self.table.values(meanings.GAZETTEER)):
            self._runtime.store.delete(gazetteer_folder(digest))

    def places_of(self, term: Term) -> Iterator[OwnPlace]:
        try:
            file = self._runtime.store.open(gazetteer_file(term.gazetteer.digest), "rb")
        except FileNotFoundError:
            cure = f"Add it again, or remove it with `tocsin terms remove {term.id}`."
            raise DataLoss(f"The file of the gazetteer {term.name} is missing. {cure}") from None
        with file, gzip.open(file, "rt", encoding="utf-8-sig", newline="\n") as lines:
            yield from read_geonames(lines)
