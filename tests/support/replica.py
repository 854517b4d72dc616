"""The signals service in this process, on either back end, with search and the archive."""

import os
from contextlib import closing, contextmanager
from unittest.mock import patch

from tests.support.archive import Archive
from tocsin.client.search import search_request
from tocsin.v1 import archive_pb2, search_pb2
from tocsin.v1.ner_pb2_grpc import NerServiceStub
from tocsin_common.deletions import Deletions
from tocsin_common.rpc.call import Call
from tocsin_common.runtime import Runtime
from tocsin_common.settings import Settings
from tocsin_signals.archive import ArchiveServicer
from tocsin_signals.search.servicer import SearchServicer
from tocsin_signals.search.vocabulary import Vocabulary
from tocsin_signals.service import open_index


class Replica(Archive):
    def __init__(self, runtime, ner):
        index, self.searcher = open_index(runtime)
        super().__init__(index, runtime.records, runtime.leases, ner)
        self.records = runtime.records
        self.search = SearchServicer(index, self.searcher, Vocabulary(ner), self.engine.catch_up)
        self.archive = ArchiveServicer(index, self.documents, self.engine, Deletions(runtime))

    def find_signals(self, query="", **options):
        return self.search.SearchSignals(search_request(search_pb2.SearchSignalsRequest, query, **options), Call())

    def find_documents(self, query="", **options):
        return self.search.SearchDocuments(search_request(search_pb2.SearchDocumentsRequest, query, **options), Call())

    def delete(self, **fields):
        return self.archive.DeleteDocuments(archive_pb2.DeleteDocumentsRequest(**fields), Call())

    def export(self):
        return list(self.archive.ExportIndex(archive_pb2.ExportIndexRequest(), Call()))

    def restore(self, parts):
        return self.archive.ImportIndex((archive_pb2.ImportIndexRequest(part=part) for part in parts), Call())


@contextmanager
def open_replica(variables, folder, client):
    """`variables` choose the back end, and `client` reaches a ner service."""
    with closing(Runtime("signals", Settings(data=str(folder), index=variables.get("TOCSIN_INDEX", "")))) as runtime:
        with patch.dict(os.environ, variables):
            replica = Replica(runtime, NerServiceStub(client.channel))
        yield replica


def counts(response):
    """The facets of a search's answer, as the count of each value by facet."""
    return {facet.name: {value.value: value.count for value in facet.values} for facet in response.summary.facets}
