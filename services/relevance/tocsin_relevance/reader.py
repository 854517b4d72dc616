"""Having documents annotated and parsed by the ner service, ready for a filter."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tocsin.v1.common_pb2 import Document
from tocsin.v1.ner_pb2 import AnnotateRequest, AnnotateResult
from tocsin.v1.ner_pb2_grpc import NerServiceStub
from tocsin.v1.syntax_pb2 import ParseRequest, ParseResult
from tocsin.v1.syntax_pb2_grpc import SyntaxServiceStub
from tocsin_common.documents import batches
from tocsin_common.rpc.status import from_status
from tocsin_relevance.messages import to_reading
from tocsin_relevance.reading import Node, Parse, Reading
from tocsin_relevance.trees.shapes import Token, dependency_tree, phrase_tree

_LANGUAGE_SAMPLE = 2000
_LANGUAGE_CHARACTERS = 1000
_PARSED_CHARACTERS = 500  # of a sentence, as in the thesis
_PARSED_AT_ONCE = 500


class Reader:
    def __init__(self, channel: Any) -> None:
        self._ner, self._syntax = NerServiceStub(channel), SyntaxServiceStub(channel)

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
        """The readings with their sentences' parses."""
        texts = (one.text[start:end][:_PARSED_CHARACTERS] for one in readings for start, end in one.sentences)
        requests = (
            ParseRequest(texts=batch, one_sentence=True) for batch in batches(texts, size=len, most=_PARSED_AT_ONCE)
        )
        parses = (_parse_of(result) for request in requests for result in self._syntax.Parse(request).results)
        return [one._replace(parses=[next(parses) for _ in one.sentences]) for one in readings]


def _parse_of(result: ParseResult) -> Parse:
    if result.error.code:
        raise from_status(result.error)
    if not result.sentences:
        return Parse(Node(""), Node(""))
    sentence = result.sentences[0]
    tokens = [
        Token(Node(one.text.lower(), (), one.start, one.end), one.tag, one.relation, one.head)
        for one in sentence.tokens
    ]
    nodes = [
        (one.label, one.parent, tokens[one.token].word if one.HasField("token") else None) for one in sentence.phrases
    ]
    return Parse(phrase_tree(nodes), dependency_tree(tokens))
