"""Carrying the deletion of stored documents over to the copies that other services keep of them.

A service that keeps such copies has a module `forgetting`, whose `forget(runtime, deleted)` erases them from the shared
records and files. It runs in the process that deletes, because no call may go from signals to those services, and
because the text must go even while they are down.
"""

import hashlib
import time
from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from importlib.util import find_spec

import msgspec

from tocsin.v1.common_pb2 import Document
from tocsin_common.documents import headline
from tocsin_common.names import new_id
from tocsin_common.records import Table
from tocsin_common.runtime import Runtime
from tocsin_common.service import service_packages

_DIGEST_BYTES = 8
_KEPT_SECONDS = 7 * 86_400
"""Longer than any operation runs."""


class Deleted:
    """Recognises the copies of some deleted documents, by whatever a copy has kept."""

    def __init__(self, digests: bytes) -> None:
        import numpy as np

        self._digests = np.sort(np.frombuffer(digests, f"S{_DIGEST_BYTES}"))

    def has_key(self, key: str) -> bool:
        return self._has("key", key)

    def has_headline(self, document_id: str, line: str) -> bool:
        return self._has("headline", document_id, line)

    def has_address(self, document_id: str, url: str) -> bool:
        """This also knows a feed's item as it was before an edit."""
        return bool(document_id and url) and self._has("address", document_id, url)

    def has_document(self, document: Document) -> bool:
        whole = self._has("whole", document.id, document.title, document.text)
        return whole or self.has_address(document.id, document.url)

    def _has(self, *parts: str) -> bool:
        digest = _digest(*parts)
        return bool(self._digests.searchsorted(digest) < self._digests.searchsorted(digest, "right"))


class _Deletion(msgspec.Struct):
    digests: bytes
    finished: float = 0
    """When the copies were erased."""


class Deletions:
    """Digests of the documents that were lately deleted. They outlast a crash, and hold no text."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._table = Table(runtime.records, "deletion", _Deletion)

    def begin(self, documents: Mapping[str, Document]) -> None:
        """Note documents, by key, before they leave the index."""
        if documents:
            digests = (digest for key, document in documents.items() for digest in _digests(key, document))
            self._table.put(new_id(), _Deletion(b"".join(digests)))

    def finish(self) -> bool:
        """Erase the copies of documents whose deletion has begun, here or in a process that died. Were there any?"""
        held = dict(self._table.items())
        waiting = {key: deletion for key, deletion in held.items() if not deletion.finished}
        self._forget(waiting.values(), service_packages().values())
        self._table.put_many({key: _Deletion(deletion.digests, time.time()) for key, deletion in waiting.items()})
        for key, deletion in held.items():
            if 0 < deletion.finished < time.time() - _KEPT_SECONDS:
                self._table.delete(key)
        return bool(waiting)

    def repeat_since(self, started: float) -> None:
        """Erase the copies that this service's job has saved of documents that were deleted while it ran."""
        late = [deletion for deletion in self._table.values() if not 0 < deletion.finished < started]
        self._forget(late, [package for name, package in service_packages().items() if name == self._runtime.service])

    def _forget(self, deletions: Iterable[_Deletion], packages: Iterable[str]) -> None:
        if digests := b"".join(deletion.digests for deletion in deletions):
            deleted = Deleted(digests)
            for module in filter(find_spec, (f"{package}.forgetting" for package in packages)):
                import_module(module).forget(self._runtime, deleted)
            self._runtime.records.scrub()


def _digests(key: str, document: Document) -> Iterator[bytes]:
    yield _digest("key", key)
    yield _digest("headline", document.id, headline(document))
    yield _digest("address", document.id, document.url)
    yield _digest("whole", document.id, document.title, document.text)


def _digest(*parts: str) -> bytes:
    return hashlib.blake2b(msgspec.msgpack.encode(parts), digest_size=_DIGEST_BYTES).digest()
