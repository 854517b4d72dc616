"""What the jobs that learn from a stream of examples share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from tocsin.v1.common_pb2 import Document, Example
from tocsin.v1.labelling_pb2 import LabellingOptions
from tocsin.v1.relevance_pb2 import FilterOptions
from tocsin_common import embeddings
from tocsin_common.documents import check_document
from tocsin_common.errors import InvalidArgument
from tocsin_common.yes_no import single_yes_no


@contextmanager
def naming(noun: str, number: int, document: Document) -> Iterator[None]:
    """Say which of a stream's documents an error is about."""
    try:
        yield
    except InvalidArgument as error:
        name = f"{noun} {number:,}" + (f" ({document.id[:80]!r})" if document.id else "")
        raise InvalidArgument(f"{name}: {error.message}", reason=error.reason, field=error.field) from None


def labelled(examples: Iterable[Example], *, needed: bool = True) -> tuple[list[Document], NDArray[np.bool_]]:
    """The documents that have a label, and their labels."""
    documents, labels = [], []
    for number, example in enumerate(examples, 1):
        with naming("Example", number, example.document):
            check_document(example.document)
            label = single_yes_no(example.labels)
        if label is not None:
            documents.append(example.document)
            labels.append(label)
    if needed and not documents:
        raise InvalidArgument("No example has a label. Label some yes and some no.", reason="NO_LABELS")
    return documents, np.array(labels, bool)


def places_of(ids: Iterable[str], documents: Sequence[Document]) -> list[int]:
    """Where the one document with each of the known ids stands."""
    places: dict[str, list[int]] = {wanted: [] for wanted in ids}
    for place, document in enumerate(documents):
        if document.id in places:
            places[document.id].append(place)
    for wanted, found in places.items():
        if len(found) != 1:
            problem = f"{len(found)} examples have" if found else "No labelled example has"
            raise InvalidArgument(f"{problem} the known id {wanted[:80]!r}.", reason="BAD_KNOWN_ID", field="known")
    return [found[0] for found in places.values()]


def use_embeddings(options: FilterOptions | LabellingOptions) -> bool:
    """As asked, or else whenever they can be had."""
    return options.embeddings if options.HasField("embeddings") else embeddings.available()
