"""The job that adds a GeoNames file."""

import gzip
import hashlib
from collections.abc import Iterator

from tocsin.v1.terms_pb2 import AddGazetteerRequest, Term
from tocsin_common.errors import InvalidArgument
from tocsin_common.operations.job import Job
from tocsin_ner.annotator import shipped_locator
from tocsin_ner.pack import DEFAULT_LANGUAGE, Pack
from tocsin_ner.places import OwnPlace
from tocsin_ner.terms.meanings import GAZETTEER
from tocsin_ner.terms.store import TermStore, gazetteer_file

_REPORT_EVERY = 5000


def add_gazetteer(job: Job) -> Term:
    """Store the file, check and index its places, and only then make it a term."""
    store = TermStore(job.runtime)
    name, digest, lines = "", hashlib.sha256(), 1
    for request in job.requests(AddGazetteerRequest):
        name = name or request.name
        digest.update(request.content)
        lines += request.content.count(b"\n")
    term = Term(id=GAZETTEER + name, name=name, gazetteer={"digest": digest.hexdigest()})

    def reported(start: float, share: float, stage: str) -> Iterator[OwnPlace]:
        for number, place in enumerate(store.places_of(term)):
            if number % _REPORT_EVERY == 0:
                job.progress(start + share * number / lines, stage)
            yield place

    try:
        job.progress(0, "Storing the file")
        with (
            job.runtime.store.open(gazetteer_file(term.gazetteer.digest), "wb") as file,
            gzip.open(file, "wb", 1) as packed,
        ):
            packed.writelines(request.content for request in job.requests(AddGazetteerRequest))
        term.gazetteer.places = _count(reported(0.05, 0.25, "Checking places"))
        locator = shipped_locator(Pack.shipped()[DEFAULT_LANGUAGE])
        locator.with_places(reported(0.3, 0.7, "Indexing places"), key=term.gazetteer.digest)
        store.put_gazetteer(term)
    finally:
        store.drop_file(term.gazetteer.digest)
    return term


def _count(places: Iterator[OwnPlace]) -> int:
    try:
        found = sum(1 for _ in places)
    except UnicodeDecodeError:
        raise InvalidArgument("The file is not UTF-8 text, as GeoNames' files are.", field="content") from None
    if not found:
        raise InvalidArgument("The file holds no settlement, division, island or lake.", field="content")
    return found
