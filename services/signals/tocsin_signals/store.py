"""Storing, replacing and deleting documents. Every write leaves a mark for the engine."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from google.protobuf.timestamp_pb2 import Timestamp

from tocsin.v1 import signals_pb2 as pb
from tocsin_common.documents import check_document
from tocsin_common.errors import Aborted, InvalidArgument, NotFound, TocsinError
from tocsin_common.slices import slices
from tocsin_signals.index.interface import DocumentRow, Index, Mark
from tocsin_signals.reports import IDENTITY_LENGTH, document_key, to_row

Result = tuple[str, "pb.StoreStatus"] | TocsinError
"""A document's key and what happened to it, or why it was rejected."""

ATTEMPTS = 20
_CHUNK = 1000


def timestamp(seconds: float) -> Timestamp:
    instant = Timestamp()
    instant.FromMicroseconds(round(seconds * 1e6))
    return instant


class DocumentStore:
    def __init__(self, index: Index, clock: Callable[[], float] = time.time) -> None:
        self._index, self._clock = index, clock

    def store(
        self, messages: Sequence[pb.StoredDocument], *, replace: bool = False, reannotate: bool = False
    ) -> list[Result]:
        """Store documents as StoreDocuments describes. The messages are changed in place."""
        now = timestamp(self._clock())
        prepared = [_prepare(message, now) for message in messages]
        rows = [row for row in prepared if isinstance(row, DocumentRow)]
        distinct = list({row.key: row for row in reversed(rows)}.values())[::-1]
        if reannotate:
            statuses = self._overwrite(distinct)
        else:
            statuses = self._replace(rows) if replace else self._create(distinct)
        results: list[Result] = []
        for row in prepared:
            if not isinstance(row, DocumentRow):
                results.append(row)
            elif row.key in statuses:
                results.append((row.key, statuses[row.key]))
                statuses[row.key] = pb.STORE_STATUS_DUPLICATE
            else:
                results.append(NotFound("The document is not stored, so it cannot be annotated again."))
        return results

    def restore(self, messages: Sequence[pb.StoredDocument]) -> int:
        """Store exported documents as they were, and return how many were new."""
        rows = list({message.key: to_row(message) for message in messages}.values())
        return sum(self._index.create_documents(rows, _mark(rows)))

    def delete(self, keys: Sequence[str]) -> int:
        """Delete documents, and return how many there were."""
        deleted = 0
        for part in slices(keys, _CHUNK):
            if rows := self._index.get_documents(part):
                deleted += self._index.delete_documents(list(rows), _mark(rows.values()))
        return deleted

    def edit(self, keys: Sequence[str], change: Callable[[pb.StoredDocument], object]) -> dict[str, bool]:
        """Let `change` edit stored documents in place. Says, for each that exists, whether it changed."""
        changed = {}
        for _ in range(ATTEMPTS):
            olds, news = [], []
            for key, old in self._index.get_documents(keys).items():
                message = pb.StoredDocument()
                message.CopyFrom(old.message)
                change(message)
                new = to_row(message)
                changed[key] = message != old.message or new.reports.keys() != old.reports.keys()
                if changed[key]:
                    new.version = old.version
                    olds.append(old)
                    news.append(new)
            written = self._index.update_documents(news, _mark([*olds, *news])) if news else []
            if not (keys := [row.key for row, done in zip(news, written, strict=True) if not done]):
                return changed
        raise Aborted("Too many others are changing these documents. Try again.", reason="CONTENDED")

    def _create(self, rows: Sequence[DocumentRow]) -> dict[str, "pb.StoreStatus"]:
        created = self._index.create_documents(rows, _mark(rows)) if rows else []
        return {
            row.key: pb.STORE_STATUS_ACCEPTED if new else pb.STORE_STATUS_DUPLICATE
            for row, new in zip(rows, created, strict=True)
        }

    def _overwrite(self, rows: Sequence[DocumentRow]) -> dict[str, "pb.StoreStatus"]:
        sent = {row.key: row.message for row in rows}

        def take(message: pb.StoredDocument) -> None:
            kept = pb.StoredDocument(corrections=message.corrections, store_time=message.store_time)
            message.CopyFrom(sent[message.key])
            message.ClearField("store_time")
            message.MergeFrom(kept)

        changed = self.edit(list(sent), take)
        return {key: pb.STORE_STATUS_UPDATED if did else pb.STORE_STATUS_DUPLICATE for key, did in changed.items()}

    def _replace(self, rows: Sequence[DocumentRow]) -> dict[str, "pb.StoreStatus"]:
        """Of several rows with one id the last stands. Each is stored before what it replaces is deleted."""
        latest = {row.key[:IDENTITY_LENGTH]: row for row in rows}
        stored = defaultdict(list)
        for key in self._index.find_keys(list(latest)):
            stored[key[:IDENTITY_LENGTH]].append(key)
        outdated = [key for prefix, keys in stored.items() for key in keys if key != latest[prefix].key]
        statuses = self._overwrite([row for prefix, row in latest.items() if row.key in stored.get(prefix, ())])
        for key, old in self._index.get_documents(outdated).items():
            heir = latest[key[:IDENTITY_LENGTH]].message
            if old.message.corrections and not heir.corrections:
                heir.corrections.extend(old.message.corrections)
                latest[key[:IDENTITY_LENGTH]] = to_row(heir)
        statuses |= self._create([row for row in latest.values() if row.key not in statuses])
        self.delete(outdated)
        statuses |= {latest[key[:IDENTITY_LENGTH]].key: pb.STORE_STATUS_UPDATED for key in outdated}
        return {row.key: statuses.get(row.key, pb.STORE_STATUS_DUPLICATE) for row in rows}


def _prepare(message: pb.StoredDocument, now: Timestamp) -> DocumentRow | TocsinError:
    try:
        check_document(message.document)
        message.key = document_key(message.document)
        message.ClearField("corrections")
        message.store_time.CopyFrom(now)
        return to_row(message)
    except InvalidArgument as error:
        return error


def _mark(rows: Iterable[DocumentRow]) -> Mark:
    series: dict[str, str] = {}
    days = set()
    for row in rows:
        days.add(row.day)
        for name in row.reports:
            series[name] = min(row.day, series.get(name, row.day))
    return Mark(series, sorted(days))
