"""NerService."""

import threading
from collections.abc import Iterator
from contextlib import nullcontext

from tocsin.v1 import ner_pb2 as pb
from tocsin.v1.annotation_pb2 import Annotation
from tocsin_common.documents import BATCH_BYTES, batches, check_batch, check_document, day_of
from tocsin_common.errors import InvalidArgument
from tocsin_common.paging import page_of
from tocsin_common.rpc.call import Call
from tocsin_common.rpc.contract import check_answer_size
from tocsin_common.rpc.status import to_status
from tocsin_ner.annotator import Document
from tocsin_ner.messages import to_message
from tocsin_ner.names import Names
from tocsin_ner.places import Place
from tocsin_ner.terms.current import Editions
from tocsin_ner.vocabulary import Condition

MAX_PHRASES = 1000
MAX_PHRASE_LENGTH = 2000

_PART_CHARACTERS = 30_000
_LARGE_CHARACTERS = 1_000_000  # below this, no answer can be too large to send
_BULK_DOCUMENTS = 200


class NerServicer:
    def __init__(self, editions: Editions) -> None:
        self._editions, self._turn = editions, threading.Lock()

    def Annotate(self, request: pb.AnnotateRequest, call: Call) -> pb.AnnotateResponse:
        check_batch(request.documents)
        annotator = self._editions.annotator()
        response = pb.AnnotateResponse()
        accepted = []
        for document in request.documents:
            result = response.results.add()
            result.annotation.id = document.id
            try:
                check_document(document)
                published = day_of(document.published)
            except InvalidArgument as error:
                result.error.CopyFrom(to_status(error))
            else:
                plain = Document(document.text, document.title, published, document.place, document.source.country)
                accepted.append((plain, result.annotation))
        is_large = sum(len(plain.title) + len(plain.text) for plain, _ in accepted) > _LARGE_CHARACTERS
        size = 0
        # Batches that shared the interpreter would all end together, and leave the next service idle until then.
        # A small request does not wait for its turn, and a very large one makes nobody wait.
        with self._turn if len(accepted) >= _BULK_DOCUMENTS and not is_large else nullcontext():
            for part in _parts(accepted):
                call.check()
                annotated = annotator.annotate_all([plain for plain, _ in part], request.only_with_condition)
                for one, (_, message) in zip(annotated, part, strict=True):
                    to_message(one, message)
                if is_large:
                    check_answer_size(size := size + sum(message.ByteSize() for _, message in part))
        return response

    def ResolveNames(self, request: pb.ResolveNamesRequest, call: Call) -> pb.ResolveNamesResponse:
        if len(request.phrases) > MAX_PHRASES or any(len(phrase) > MAX_PHRASE_LENGTH for phrase in request.phrases):
            limits = f"at most {MAX_PHRASES:,} phrases, of at most {MAX_PHRASE_LENGTH:,} characters each"
            raise InvalidArgument(f"Send {limits}.", reason="BATCH_TOO_LARGE", field="phrases")
        names = self._editions.latest().names
        response = pb.ResolveNamesResponse()
        for phrase in request.phrases:
            call.check()
            found = response.results.add().names
            for start, end, meaning in names.resolve(phrase):
                if isinstance(meaning, Condition):
                    narrower = names.vocabulary.descendants(meaning.id)
                    found.add(start=start, end=end, condition=_condition(meaning, names), narrower_ids=narrower)
                else:
                    found.add(start=start, end=end, country=_country(meaning, names))
        return response

    def ListConditions(self, request: pb.ListConditionsRequest, call: Call) -> pb.ListConditionsResponse:
        names = self._editions.latest().names
        page, token = page_of(names.complete_condition(request.prefix[:MAX_PHRASE_LENGTH]), request)
        return pb.ListConditionsResponse(conditions=[_condition(one, names) for one in page], next_page_token=token)

    def ListCountries(self, request: pb.ListCountriesRequest, call: Call) -> pb.ListCountriesResponse:
        names = self._editions.latest().names
        page, token = page_of(names.complete_country(request.prefix[:MAX_PHRASE_LENGTH]), request)
        return pb.ListCountriesResponse(countries=[_country(one, names) for one in page], next_page_token=token)


def _parts(accepted: list[tuple[Document, Annotation]]) -> Iterator[list[tuple[Document, Annotation]]]:
    """Runs that are small enough to stay in the processor's cache, and to notice soon that the caller has gone."""
    weight = BATCH_BYTES // _PART_CHARACTERS
    return batches(accepted, size=lambda item: weight * (len(item[0].text) + len(item[0].title)))


def _condition(condition: Condition, names: Names) -> pb.Condition:
    return pb.Condition(
        id=condition.id,
        name=condition.name,
        kind=condition.kind,
        parent=condition.parent,
        icd9=condition.icd9,
        concern=condition.concern,
        hosts=condition.hosts,
        synonyms=names.synonyms[condition.id],
    )


def _country(place: Place, names: Names) -> pb.Country:
    return pb.Country(
        code=place.country,
        name=place.name,
        who_region=place.who_region,
        latitude=place.latitude,
        longitude=place.longitude,
        synonyms=names.country_names[place.country][1:],
    )
