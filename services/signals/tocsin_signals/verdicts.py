"""What analysts have said about the relevance of documents, kept in order for the filter to learn from."""

from collections.abc import Sequence
from itertools import islice

import msgspec

from tocsin.v1 import signals_pb2 as pb
from tocsin_common.errors import AlreadyExists, InvalidArgument
from tocsin_common.records import Records, Table
from tocsin_signals.index.interface import Index
from tocsin_signals.store import timestamp

_DIGITS = 10
_PAGE_BYTES = 8_000_000


class _Verdict(msgspec.Struct):
    key: str
    relevant: bool
    basis: str
    user: str
    time: float


class Verdicts:
    """Verdicts are numbered without gaps, so a reader's cursor never passes one that is still being written."""

    def __init__(self, records: Records, index: Index) -> None:
        self._table, self._index = Table(records, "verdict", _Verdict), index

    def add(self, keys: Sequence[str], *, relevant: bool, basis: str, user: str, time: float) -> None:
        number = self._table.count()
        for key in keys:
            while True:
                number += 1
                try:
                    self._table.create(f"{number:0{_DIGITS}}", _Verdict(key, relevant, basis, user, time))
                except AlreadyExists:
                    continue
                break

    def page(self, cursor: str, size: int) -> pb.ListVerdictsResponse:
        if cursor and not (len(cursor) == _DIGITS and cursor.isdecimal()):
            raise InvalidArgument("cursor is not one that ListVerdicts gave.", reason="BAD_CURSOR", field="cursor")
        found = list(islice(self._table.items(after=cursor), size + 1))
        rows = self._index.get_documents([verdict.key for _, verdict in found[:size]])
        response, room = pb.ListVerdictsResponse(cursor=cursor), _PAGE_BYTES
        for number, verdict in found[:size]:
            if room < 0:
                break
            response.cursor = number
            if row := rows.get(verdict.key):
                room -= row.message.document.ByteSize()
                response.verdicts.add(
                    document_key=verdict.key,
                    document=row.message.document,
                    relevant=verdict.relevant,
                    basis=verdict.basis,
                    user=verdict.user,
                    time=timestamp(verdict.time),
                )
        response.more = bool(found) and response.cursor != found[-1][0]
        return response
