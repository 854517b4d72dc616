"""ArchiveService: tagging, deleting, exporting and importing what the index holds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from google.rpc.status_pb2 import Status

from tocsin.v1 import archive_pb2 as pb
from tocsin.v1.signals_pb2 import StoredDocument
from tocsin_common.deletions import Deletions
from tocsin_common.documents import MAX_NAME_CHARACTERS, batches, check_batch, check_document
from tocsin_common.errors import Aborted, InvalidArgument, NotFound, TocsinError
from tocsin_common.rpc.call import Call
from tocsin_common.rpc.status import to_status
from tocsin_signals.engine import Engine
from tocsin_signals.index.interface import FIRST_DAY, LAST_DAY, DocumentRow, Index, Mark, SignalRow
from tocsin_signals.reports import day_in, document_key, identity
from tocsin_signals.state import joined, read_state, seal
from tocsin_signals.store import ATTEMPTS, DocumentStore

MAX_TAGS = 1000

_ROWS_A_READ = 1000
_READ_BYTES = 16_000_000


class ArchiveServicer:
    def __init__(self, index: Index, store: DocumentStore, engine: Engine, deletions: Deletions) -> None:
        self._index, self._store, self._engine, self._deletions = index, store, engine, deletions

    def finish_deletions(self) -> None:
        """Finish any deletion that was cut short."""
        if self._deletions.finish():
            self._engine.update()
            self._index.scrub()

    def TagDocuments(self, request: pb.TagDocumentsRequest, call: Call) -> pb.TagDocumentsResponse:
        check_batch(request.documents)
        added: defaultdict[str, list[str]] = defaultdict(list)
        removed = set(request.remove)
        for item in request.documents:
            added[item.key] += item.tags
        errors: dict[str, TocsinError] = {}

        def retag(message: StoredDocument) -> None:
            tags = dict.fromkeys([*(tag for tag in message.tags if tag not in removed), *added[message.key]])
            if len(tags) > MAX_TAGS or not all(0 < len(tag) <= MAX_NAME_CHARACTERS for tag in tags):
                limits = f"A document holds at most {MAX_TAGS:,} tags, of 1 to {MAX_NAME_CHARACTERS} characters each."
                errors[message.key] = InvalidArgument(limits, field="tags")
            else:
                message.tags[:] = tags

        stored: dict[str, bool] = {}
        for keys in batches(added, size=len):
            call.check()
            stored |= self._store.edit(keys, retag)
        errors |= {key: NotFound(f"There is no document {key[:60]!r}.") for key in added.keys() - stored}
        results = [to_status(errors[item.key]) if item.key in errors else Status() for item in request.documents]
        return pb.TagDocumentsResponse(results=results)

    def DeleteDocuments(self, request: pb.DeleteDocumentsRequest, call: Call) -> pb.DeleteDocumentsResponse:
        if not (request.ids or request.source or request.before):
            raise InvalidArgument("Say which documents to delete: by id, by source or by age.", reason="NOTHING_CHOSEN")
        check_batch(request.ids, "ids")
        until = LAST_DAY
        if request.before:
            until = str(date.fromordinal(max(date.fromisoformat(day_in(request.before, "before")).toordinal() - 1, 1)))
        source = request.source or None
        pages = self._named(request.ids, source, until) if request.ids else self._pages(source, until)
        documents = 0
        for rows in pages:
            call.check()
            if not request.validate_only:
                self._deletions.begin({row.key: row.message.document for row in rows})
            documents += len(rows) if request.validate_only else self._store.delete([row.key for row in rows])
        if request.validate_only:
            return pb.DeleteDocumentsResponse(documents=documents)
        changed = self._engine.update(call.check)
        self._deletions.finish()
        self._index.scrub()
        return pb.DeleteDocumentsResponse(documents=documents, changed_signals=changed)

    def ExportIndex(self, request: pb.ExportIndexRequest, call: Call) -> Iterator[pb.IndexPart]:
        for documents in batches(row.message for rows in self._pages() for row in rows):
            yield pb.IndexPart(documents=documents)
        series = batches(self._index.list_series(), size=len, most=100)
        for signals in batches(_archived(row) for names in series for row in self._index.read_signals(names)):
            yield pb.IndexPart(signals=signals)

    def ImportIndex(self, requests: Iterable[pb.ImportIndexRequest], call: Call) -> pb.ImportIndexResponse:
        response = pb.ImportIndexResponse()
        # Signals computed from half of the documents would get ids and alerts of their own.
        with self._engine.alone(call.check):
            for request in requests:
                part = request.part
                for message in part.documents:
                    _check_exported(message)
                documents = self._store.restore(part.documents) if part.documents else 0
                signals = self._restore_signals([_row(signal) for signal in part.signals]) if part.signals else 0
                response.documents += documents
                response.signals += signals
                response.kept += len(part.documents) + len(part.signals) - documents - signals
            # The alert policy may have come with the import.
            self._index.add_mark(Mark(dict.fromkeys(self._index.list_series(), FIRST_DAY)))
        self._engine.update(call.check)
        return response

    def _restore_signals(self, rows: Sequence[SignalRow]) -> int:
        self._index.add_mark(Mark({row.series: FIRST_DAY for row in rows}))
        waiting, created = {row.id: row for row in rows}, 0
        for _ in range(ATTEMPTS):
            stored = self._index.get_signals(list(waiting))
            writes = [write for row in waiting.values() if (write := _combined(row, stored.get(row.id)))]
            written = self._index.write_signals(writes) if writes else []
            created += sum(done and row.id not in stored for row, done in zip(writes, written, strict=True))
            if not (
                waiting := {row.id: waiting[row.id] for row, done in zip(writes, written, strict=True) if not done}
            ):
                return created
        raise Aborted("Signals kept changing during the import. Run it again.", reason="CONTENDED")

    def _pages(self, source: str | None = None, until: str = LAST_DAY) -> Iterator[list[DocumentRow]]:
        """All such documents, in pages that shrink when documents are long."""
        after, limit = "", 50
        while rows := self._index.scan_documents(after=after, limit=limit, source=source, until=until):
            yield rows
            size = sum(row.message.ByteSize() for row in rows)
            after, limit = rows[-1].key, max(min(_READ_BYTES * len(rows) // size, _ROWS_A_READ), 1)

    def _named(self, ids: Sequence[str], source: str | None, until: str) -> Iterator[list[DocumentRow]]:
        wanted = set(ids)
        keys = sorted(wanted.union(self._index.find_keys([identity(each, source) for each in wanted])))
        for part in batches(keys, size=len):
            rows = [
                row
                for row in self._index.get_documents(part).values()
                if (row.key in wanted or row.message.document.id in wanted)
                and source in (None, row.source)
                and row.day <= until
            ]
            yield rows


def _check_exported(message: StoredDocument) -> None:
    check_document(message.document)
    if message.key != document_key(message.document):
        raise InvalidArgument(f"The document {message.key[:60]!r} is not as it was exported.", reason="BAD_BACKUP")


def _archived(row: SignalRow) -> pb.ArchivedSignal:
    return pb.ArchivedSignal(
        signal=row.message, series=row.series, stories_by_day=row.stories_by_day, text=row.text, state=row.state
    )


def _row(archived: pb.ArchivedSignal) -> SignalRow:
    signal = archived.signal
    row = SignalRow(signal.id, archived.series, signal, dict(archived.stories_by_day), archived.text, archived.state)
    try:
        read_state(row)
        for day in (signal.first_day, signal.last_day, *signal.alert_days, *row.stories_by_day):
            date.fromisoformat(day)
    except ValueError:
        raise InvalidArgument(f"The signal {row.id[:60]!r} is not as it was exported.", reason="BAD_BACKUP") from None
    return row


def _combined(imported: SignalRow, stored: SignalRow | None) -> SignalRow | None:
    """What to write for an imported signal, if anything. A withdrawn one comes back, and no triage is lost."""
    if stored is None:
        return imported
    revived = stored.message.withdrawn and imported.live
    history = joined(read_state(row).history for row in (stored, imported))
    if not revived and history == read_state(stored).history:
        return None
    row = imported if revived else stored
    row.version, state = stored.version, read_state(row)
    state.history = history
    return seal(row, state, max(each.message.update_time.ToMicroseconds() for each in (stored, imported)) / 1e6)
