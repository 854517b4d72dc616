"""The forms in which the client's methods take documents and lists, and sending documents in batches."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from google.protobuf.json_format import ParseError

from tocsin.v1.common_pb2 import Document
from tocsin_common.documents import batches
from tocsin_common.errors import InvalidArgument
from tocsin_common.pipelining import pipelined
from tocsin_common.rpc.parsing import from_json

R = TypeVar("R")

DocumentLike = Document | Mapping[str, Any] | str
"""A message, a dictionary of its fields, or just its text."""


def as_list(items: str | Iterable[str]) -> list[str]:
    """One string or many, as a list. An empty string is none."""
    return ([items] if items else []) if isinstance(items, str) else list(items)


def as_document(document: DocumentLike) -> Document:
    """A document, in any of the forms that the client takes, as a message."""
    if not isinstance(document, Mapping):
        return Document(text=document) if isinstance(document, str) else document
    try:
        return from_json(dict(document), Document)
    except ParseError as error:
        raise InvalidArgument(f"Not a document: {error}") from None


def as_documents(documents: DocumentLike | Iterable[DocumentLike]) -> Iterator[Document]:
    """One document or many, as messages."""
    return map(as_document, [documents] if isinstance(documents, Document | Mapping | str) else documents)


def each_result(
    send: Callable[[list[Document]], Iterable[R]], documents: DocumentLike | Iterable[DocumentLike]
) -> Iterator[R]:
    """One result a document, in order and streamed, from a function that sends one batch."""
    for results in pipelined(send, batches(as_documents(documents))):
        yield from results
