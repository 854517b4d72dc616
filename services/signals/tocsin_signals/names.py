"""Asks ner what the names of conditions and places that users type stand for."""

from collections.abc import Iterable
from typing import Any

from tocsin.v1.annotation_pb2 import Event
from tocsin.v1.common_pb2 import Document
from tocsin.v1.ner_pb2 import AnnotateRequest, ResolvedName, ResolveNamesRequest
from tocsin_common.documents import MAX_NAME_CHARACTERS, batches
from tocsin_common.errors import InvalidArgument


class Names:
    """Remembers answers, so make one for each call."""

    def __init__(self, ner: Any) -> None:
        self._ner = ner
        self._known: dict[str, list[ResolvedName]] = {}

    def prefetch(self, phrases: Iterable[str]) -> None:
        for batch in batches(sorted({*phrases} - self._known.keys()), size=len):
            request = ResolveNamesRequest(phrases=[phrase[:MAX_NAME_CHARACTERS] for phrase in batch])
            results = self._ner.ResolveNames(request).results
            self._known |= {phrase: list(result.names) for phrase, result in zip(batch, results, strict=True)}

    def condition(self, phrase: str, field: str) -> ResolvedName:
        return self._one(phrase, "condition", field)

    def country(self, phrase: str, field: str) -> str:
        return self._one(phrase, "country", field).country.code

    def place(self, phrase: str, field: str) -> Event:
        """An event that lies at the place."""
        document = Document(text="An outbreak of cholera has been reported.", place=phrase[:MAX_NAME_CHARACTERS])
        events = self._ner.Annotate(AnnotateRequest(documents=[document])).results[0].annotation.events
        if not events or not events[0].country:
            message = f"Tocsin knows no place {phrase[:80]!r}. Give a country, or a town or region with its country."
            raise InvalidArgument(message, reason="UNKNOWN_PLACE", field=field)
        return events[0]

    def _one(self, phrase: str, kind: Any, field: str) -> ResolvedName:
        self.prefetch([phrase])
        if found := [name for name in self._known[phrase] if name.HasField(kind)]:
            return max(found, key=lambda name: name.end - name.start)
        raise InvalidArgument(f"Tocsin knows no {kind} {phrase[:80]!r}.", reason=f"UNKNOWN_{kind.upper()}", field=field)
