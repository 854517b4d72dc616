"""Having documents annotated by the ner service, ready for a filter."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tocsin.v1.common_pb2 import Document
from tocsin.v1.ner_pb2 import AnnotateRequest, AnnotateResult
from tocsin.v1.ner_pb2_grpc import NerServiceStub
from tocsin_common.documents import batches
from tocsin_common.rpc.status import from_status
from tocsin_relevance.messages import to_reading
from tocsin_relevance.reading import Reading

_LANGUAGE_SAMPLE = 2000
_LANGUAGE_CHARACTERS = 1000


class Reader:
    def __init__(self, channel: Any) -> None:
        self._channel = channel
        self._ner = NerServiceStub(channel)

    def annotate(self, documents: Iterable[Document]) -> Iterator[AnnotateResult]:
        for batch in batches(documents):
            yield from self._ner.Annotate(AnnotateRequest(documents=batch, only_with_condition=True)).results

    def read(self, documents: Sequence[Document]) -> Iterator[tuple[Reading, str]]:
        """Each document's reading and language. It has no sentences if ner cannot read the language."""
        for document, result in zip(documents, self.annotate(documents), strict=True):
            if result.error.code:
                raise from_status(result.error)
            reading = to_reading(document, result.annotation)
            yield Reading(reading.text) if result.annotation.unreadable else reading, result.annotation.language

    def languages(self, documents: Sequence[Document]) -> set[str]:
        """The languages in an even sample of the documents."""
        sample = documents[:: 1 + len(documents) // _LANGUAGE_SAMPLE]
        openings = (Document(title=one.title, text=one.text[:_LANGUAGE_CHARACTERS]) for one in sample)
        return {result.annotation.language for result in self.annotate(openings) if not result.error.code}

    def parse(self, readings: Sequence[Reading]) -> list[Reading]:
        raise NotImplementedError
