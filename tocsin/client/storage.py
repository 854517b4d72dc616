"""Backups, tags and deletion."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from pathlib import Path

from google.rpc.status_pb2 import Status

from tocsin.client.connection import Connection, raise_first_refusal
from tocsin.v1 import archive_pb2, backup_pb2
from tocsin.v1.archive_pb2_grpc import ArchiveServiceStub
from tocsin.v1.backup_pb2_grpc import BackupServiceStub
from tocsin.v1.signals_pb2 import GetIndexSummaryRequest
from tocsin.v1.signals_pb2_grpc import SignalServiceStub
from tocsin_common.documents import batches
from tocsin_common.progress import Progress

_DELETE_SECONDS = 24 * 3600


class StorageMethods(Connection):
    def export_backup(self, path: str | Path, progress: Progress | None = None) -> backup_pb2.BackupSummary:
        """Write the documents, signals, triage, records and model files to one file."""
        from tocsin.backups import write_backup

        self.prepare("gateway", "signals")
        parts = BackupServiceStub(self.channel).ExportBackup(backup_pb2.ExportBackupRequest())
        if progress:
            total = SignalServiceStub(self.channel).GetIndexSummary(GetIndexSummaryRequest()).documents
            parts = _reporting(parts, total, progress)
        return write_backup(Path(path), parts).summary

    def import_backup(self, path: str | Path, progress: Progress | None = None) -> backup_pb2.BackupSummary:
        """Add what a backup holds, overwriting nothing. A damaged file is refused before anything is stored."""
        from tocsin.backups import read_backup

        self.prepare("gateway", "signals")
        total = sum(len(part.index.documents) for part in read_backup(Path(path)))
        parts = _reporting(read_backup(Path(path)), total, progress or (lambda *_: None))
        return BackupServiceStub(self.channel).ImportBackup(backup_pb2.ImportBackupRequest(part=part) for part in parts)

    def delete_documents(
        self, ids: str | Sequence[str] = (), *, source: str = "", before: str | date = "", dry_run: bool = False
    ) -> archive_pb2.DeleteDocumentsResponse:
        """Delete the documents that meet all that is given: ids or keys, a source's name, a day they are older than."""
        named = [ids] if isinstance(ids, str) else ids  # an empty id must match nothing, not everything
        request = archive_pb2.DeleteDocumentsRequest(
            ids=named, source=source, before=str(before), validate_only=dry_run
        )
        return ArchiveServiceStub(self.channel).DeleteDocuments(request, timeout=_DELETE_SECONDS)

    def tag_documents(self, tags: Mapping[str, Sequence[str]], *, remove: Sequence[str] = ()) -> None:
        """Add tags to documents by key, after taking off those in `remove`. Raises for the first that was refused."""
        results: list[Status] = []
        for batch in batches(archive_pb2.DocumentTags(key=key, tags=own) for key, own in tags.items()):
            request = archive_pb2.TagDocumentsRequest(documents=batch, remove=remove)
            results += ArchiveServiceStub(self.channel).TagDocuments(request).results
        raise_first_refusal(results)


def _reporting(
    parts: Iterable[backup_pb2.BackupPart], total: int, progress: Callable[[float, str], object]
) -> Iterator[backup_pb2.BackupPart]:
    done = 0
    for part in parts:
        done += len(part.index.documents)
        progress(min(done / max(total, 1), 1), "Signals" if part.index.signals else "")
        yield part
