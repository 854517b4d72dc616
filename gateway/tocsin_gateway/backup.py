"""BackupService. It copies records and files of any kind, and leaves the index to the signals service."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.metadata import version

from tocsin.v1 import backup_pb2 as pb
from tocsin.v1.archive_pb2 import ExportIndexRequest, ImportIndexRequest
from tocsin.v1.archive_pb2_grpc import ArchiveServiceStub
from tocsin_common.documents import batches
from tocsin_common.errors import InvalidArgument, newer_format
from tocsin_common.records import Record, Records
from tocsin_common.rpc.call import Call
from tocsin_common.runtime import Runtime
from tocsin_common.store import FileStore

FORMAT = 1
LOCAL_KINDS = frozenset({"lease", "operation", "daily-volume", "deletion", "arrivals"})
"""Records that are about one installation's running processes, or that it derives from its own index."""

_LOCAL_FOLDER = "operations/"
_PIECE_BYTES = 1_000_000
MAX_FILE_BYTES = 2**31
_RECORDS_A_READ = 500
_MAX_CONFLICTS = 100
_UNSAFE_PATH = re.compile(r"(^|/)[. ]*(/|$)|[\\:\x00-\x1f]")


class BackupServicer:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._archive = ArchiveServiceStub(runtime.channel)

    def ExportBackup(self, request: pb.ExportBackupRequest, call: Call) -> Iterator[pb.BackupPart]:
        header, summary = pb.BackupHeader(format=FORMAT, version=version("tocsin")), pb.BackupSummary()
        header.create_time.GetCurrentTime()
        yield pb.BackupPart(header=header)
        files: set[str] = set()
        yield from _export_files(self._runtime.store, files)
        for part in _export_records(self._runtime.records):
            summary.records += len(part.records)
            yield pb.BackupPart(records=part)
        yield from _export_files(self._runtime.store, files)  # of a model that was saved meanwhile
        summary.files = len(files)
        for index in self._archive.ExportIndex(ExportIndexRequest()):
            summary.documents += len(index.documents)
            summary.signals += len(index.signals)
            yield pb.BackupPart(index=index)
        yield pb.BackupPart(summary=summary)

    def ImportBackup(self, requests: Iterable[pb.ImportBackupRequest], call: Call) -> pb.BackupSummary:
        parts = (request.part for request in requests)
        header = next(parts, pb.BackupPart()).header
        if header.format < 1:
            raise InvalidArgument("A backup must begin with its header.", reason="BAD_BACKUP")
        if header.format > FORMAT:
            raise newer_format("The backup", header.format, FORMAT)
        restore = _Restore(self._runtime.records, self._runtime.store)
        index = self._archive.ImportIndex(restore.all_but_index(parts))
        summary = restore.summary
        summary.documents, summary.signals, summary.kept = index.documents, index.signals, summary.kept + index.kept
        return summary


def _export_files(store: FileStore, done: set[str]) -> Iterator[pb.BackupPart]:
    for path in store.paths(""):
        if path in done or path.startswith(_LOCAL_FOLDER):
            continue
        try:
            content = store.read(path)
        except FileNotFoundError:  # deleted since it was listed
            continue
        done.add(path)
        for start in range(0, len(content) or 1, _PIECE_BYTES):
            end = start + _PIECE_BYTES
            yield pb.BackupPart(
                file=pb.BackupFilePiece(path=path, content=content[start:end], last=end >= len(content))
            )


def _export_records(records: Records) -> Iterator[pb.BackupRecords]:
    for kind in sorted(set(records.kinds()) - LOCAL_KINDS):
        page = records.scan(kind, limit=_RECORDS_A_READ)
        # A scan starts after the empty key.
        yield from _record_parts(kind, filter(None, [records.get(kind, "")]))
        while page:
            yield from _record_parts(kind, page)
            page = records.scan(kind, after=page[-1].key, limit=_RECORDS_A_READ)


def _record_parts(kind: str, records: Iterable[Record]) -> Iterator[pb.BackupRecords]:
    messages = (pb.BackupRecord(key=record.key, value=record.value, format=record.format) for record in records)
    return (pb.BackupRecords(kind=kind, records=batch) for batch in batches(messages))


class _Restore:
    """One import of records and files, in which whatever is stored already stays."""

    def __init__(self, records: Records, store: FileStore) -> None:
        self._records, self._store = records, store
        self._was_empty: dict[str, bool] = {}
        self._path, self._content = "", bytearray()
        self.summary = pb.BackupSummary()

    def all_but_index(self, parts: Iterable[pb.BackupPart]) -> Iterator[ImportIndexRequest]:
        """Stores records and files as they come, and passes the index on."""
        for part in parts:
            match part.WhichOneof("content"):
                case "file":
                    self._add_piece(part.file)
                case "records" if part.records.kind not in LOCAL_KINDS:
                    self._add_records(part.records.kind, part.records.records)
                case "index":
                    yield ImportIndexRequest(part=part.index)
                case "summary":
                    return
        raise InvalidArgument("The backup is cut short. What came before the cut was imported.", reason="BAD_BACKUP")

    def _add_records(self, kind: str, records: Iterable[pb.BackupRecord]) -> None:
        if kind not in self._was_empty:
            self._was_empty[kind] = not self._records.count(kind)
        by_format: defaultdict[int, dict[str, bytes]] = defaultdict(dict)
        for record in records:
            if not self._was_empty[kind] and (stored := self._records.get(kind, record.key)):
                self._keep(f"{kind}/{record.key}", differs=stored.value != record.value)
            else:
                by_format[record.format][record.key] = record.value
        for format, values in by_format.items():
            self._records.put_many(kind, values, format)
            self.summary.records += len(values)

    def _add_piece(self, piece: pb.BackupFilePiece) -> None:
        if _UNSAFE_PATH.search(piece.path) or self._path not in ("", piece.path):
            raise InvalidArgument(f"The backup has a file {piece.path[:200]!r} out of place.", reason="BAD_BACKUP")
        self._path = piece.path
        self._content += piece.content
        if len(self._content) > MAX_FILE_BYTES:
            raise InvalidArgument(
                f"The file {piece.path[:200]!r} is over {MAX_FILE_BYTES >> 30} GB.", reason="BAD_BACKUP"
            )
        if not piece.last:
            return
        content, stored = bytes(self._content), None
        self._path, self._content = "", bytearray()
        with suppress(FileNotFoundError):
            stored = self._store.read(piece.path)
        # An import that was interrupted may have left the start of the file.
        if stored is None or (len(stored) < len(content) and content.startswith(stored)):
            self._store.write(piece.path, content)
            self.summary.files += 1
        else:
            self._keep(piece.path, differs=stored != content)

    def _keep(self, name: str, *, differs: bool) -> None:
        self.summary.kept += 1
        if differs and len(self.summary.conflicts) < _MAX_CONFLICTS:
            self.summary.conflicts.append(name)
