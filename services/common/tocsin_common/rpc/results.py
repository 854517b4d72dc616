"""A result for each document of a batch."""

from collections.abc import Sequence
from typing import Any

from tocsin.v1.common_pb2 import Document
from tocsin_common.documents import check_batch, check_document
from tocsin_common.errors import InvalidArgument
from tocsin_common.rpc.status import to_status


def open_results(documents: Sequence[Document], results: Any, **fields: Any) -> tuple[list[Document], list[Any]]:
    """Add a result with `fields` for each document, and a bad one's error. Returns the good ones and their results."""
    check_batch(documents)
    good, waiting = [], []
    for document in documents:
        result = results.add(id=document.id, **fields)
        try:
            check_document(document)
        except InvalidArgument as error:
            result.error.CopyFrom(to_status(error))
        else:
            good.append(document)
            waiting.append(result)
    return good, waiting
