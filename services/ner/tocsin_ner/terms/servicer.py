"""TermService."""

from collections.abc import Iterator
from itertools import chain

from google.longrunning.operations_proto_pb2 import Operation

from tocsin.v1 import terms_pb2 as pb
from tocsin_common.documents import check_batch
from tocsin_common.errors import InvalidArgument, ResourceExhausted
from tocsin_common.names import check_name
from tocsin_common.rpc.call import Call
from tocsin_common.rpc.status import to_status
from tocsin_common.runtime import Runtime
from tocsin_ner.terms import meanings
from tocsin_ner.terms.current import Editions
from tocsin_ner.terms.store import TermStore

GAZETTEER_JOB = "add-gazetteer"
MAX_GAZETTEER_BYTES = 4_000_000_000


class TermServicer:
    def __init__(self, runtime: Runtime, store: TermStore, editions: Editions) -> None:
        self._runtime, self._store, self._editions = runtime, store, editions

    def AddTerms(self, request: pb.AddTermsRequest, call: Call) -> pb.AddTermsResponse:
        check_batch(request.terms, "terms")
        names = self._editions.latest(recheck=True).names
        response = pb.AddTermsResponse()
        ids: set[str] = set()
        for given in request.terms:
            try:
                ids.add(response.results.add(term=meanings.checked(given, names, ids)).term.id)
            except InvalidArgument as error:
                response.results.add(error=to_status(error))
        accepted = [result for result in response.results if result.HasField("term")]
        self._store.check_room([result.term for result in accepted])
        try:
            new = self._store.add_new([result.term for result in accepted])
            for result in (result for at, result in enumerate(accepted) if at not in new):
                call.check()
                try:
                    result.term.CopyFrom(self._store.add(result.term))
                except InvalidArgument as error:
                    result.CopyFrom(pb.AddTermResult(error=to_status(error)))
        finally:
            self._store.announce()
        self._editions.latest(recheck=True)
        return response

    def AddGazetteer(self, requests: Iterator[pb.AddGazetteerRequest], call: Call) -> Operation:
        first = next(requests, pb.AddGazetteerRequest())
        check_name(first.name)
        return self._runtime.operations.start(GAZETTEER_JOB, _within_limit(chain([first], requests)))

    def ListTerms(self, request: pb.ListTermsRequest, call: Call) -> pb.ListTermsResponse:
        terms, token = self._store.table.page(request)
        return pb.ListTermsResponse(terms=terms, next_page_token=token)

    def DeleteTerm(self, request: pb.DeleteTermRequest, call: Call) -> pb.Term:
        term = self._store.delete(request.id)
        self._editions.latest(recheck=True)
        return term


def _within_limit(requests: Iterator[pb.AddGazetteerRequest]) -> Iterator[pb.AddGazetteerRequest]:
    size = 0
    for request in requests:
        if (size := size + len(request.content)) > MAX_GAZETTEER_BYTES:
            message = f"A gazetteer may be at most {MAX_GAZETTEER_BYTES // 10**9} GB. Add it a country at a time."
            raise ResourceExhausted(message, field="content")
        yield request
