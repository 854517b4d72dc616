"""Leases, for work that must run in one replica only."""

import secrets
import time
from collections.abc import Callable
from typing import Protocol

import msgspec

from tocsin_common.errors import Aborted
from tocsin_common.records import Records, Table


class Leases(Protocol):
    def acquire(self, name: str, seconds: float) -> bool:
        """Take or renew a lease for this process. False while another holds it."""

    def release(self, name: str) -> None:
        """Give a lease up, if this process holds it."""


class _Lease(msgspec.Struct):
    holder: str
    expires: float


class RecordLeases:
    """Leases kept in the shared records."""

    def __init__(self, records: Records, clock: Callable[[], float] = time.time) -> None:
        self._table = Table(records, "lease", _Lease)
        self._holder = secrets.token_hex(8)
        self._clock = clock

    def acquire(self, name: str, seconds: float) -> bool:
        lease, revision = self._table.read(name)
        if lease and lease.holder != self._holder and lease.expires > self._clock():
            return False
        try:
            self._table.put(name, _Lease(self._holder, self._clock() + seconds), expect=revision)
        except Aborted:
            return False
        return True

    def release(self, name: str) -> None:
        lease, revision = self._table.read(name)
        if lease and lease.holder == self._holder:
            self._table.delete(name, expect=revision)
