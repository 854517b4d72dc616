"""API keys, stored as hashes, and their servicer."""

import hashlib
import secrets
import threading
import time
from contextlib import suppress

import msgspec

from tocsin.v1 import keys_pb2 as pb
from tocsin.v1.options_pb2 import ROLE_READER, Role
from tocsin_common.errors import AlreadyExists, InvalidArgument, ResourceExhausted, Unavailable
from tocsin_common.names import check_name
from tocsin_common.records import Records, Table
from tocsin_common.rpc.call import Call

MAX_KEYS = 10_000
_FRESH_SECONDS = 2
_STALE_SECONDS = 300
"""While the records cannot be reached, the keys last read serve for this long."""


class _Stored(msgspec.Struct):
    key: bytes
    digest: bytes


def digest(secret: str) -> bytes:
    # A secret is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).digest()


class Keys:
    def __init__(self, records: Records) -> None:
        self._table = Table(records, "api-key", _Stored)
        self._known: dict[bytes, pb.ApiKey] = {}
        self._read_at = self._tried_at = -float("inf")
        self._reading = threading.Lock()

    def known(self) -> dict[bytes, pb.ApiKey]:
        """Every key, revoked or not, by the digest of its secret."""
        now = time.monotonic()
        # One caller reads them again while the others go on with what there is, unless that is too old to trust.
        if now - self._tried_at > _FRESH_SECONDS and self._reading.acquire(now - self._read_at > 2 * _FRESH_SECONDS):
            try:
                if time.monotonic() - self._tried_at > _FRESH_SECONDS:
                    self._read()
            except Unavailable:
                pass
            finally:
                self._tried_at = time.monotonic()
                self._reading.release()
        if now - self._read_at > _STALE_SECONDS:
            raise Unavailable("The keys cannot be read, as the index is out of reach.", reason="KEYS_UNREADABLE")
        return self._known

    def CreateKey(self, request: pb.CreateKeyRequest, call: Call) -> pb.ApiKey:
        given = request.key
        if given.role not in Role.values() or given.calls_a_minute < 0:
            raise InvalidArgument("The key's role or rate is not valid.", field="key")
        earlier, revision = self._table.read(check_name(given.name, "key.name"))
        if earlier and not pb.ApiKey.FromString(earlier.key).HasField("revoke_time"):
            raise AlreadyExists(f"{given.name} has a key already. Revoke it first.", field="key.name")
        if self._table.count() >= MAX_KEYS and not earlier:
            raise ResourceExhausted(f"There are {MAX_KEYS:,} keys already.", reason="TOO_MANY_KEYS")
        key = pb.ApiKey(
            name=given.name, role=given.role or ROLE_READER, calls_a_minute=given.calls_a_minute, creator=call.user
        )
        key.create_time.GetCurrentTime()
        secret = f"tocsin_{secrets.token_urlsafe(32)}"
        self._table.put(key.name, _Stored(key.SerializeToString(), digest(secret)), expect=revision)
        self._changed()
        key.secret = secret
        return key

    def ListKeys(self, request: pb.ListKeysRequest, call: Call) -> pb.ListKeysResponse:
        page, token = self._table.page(request)
        return pb.ListKeysResponse(keys=[pb.ApiKey.FromString(stored.key) for stored in page], next_page_token=token)

    def RevokeKey(self, request: pb.RevokeKeyRequest, call: Call) -> pb.ApiKey:
        def revoke(stored: _Stored) -> None:
            key = pb.ApiKey.FromString(stored.key)
            if not key.HasField("revoke_time"):
                key.revoke_time.GetCurrentTime()
            stored.key = key.SerializeToString()

        revoked = self._table.update(request.name, revoke)
        self._changed()
        return pb.ApiKey.FromString(revoked.key)

    def _changed(self) -> None:
        with self._reading, suppress(Unavailable):
            self._read()

    def _read(self) -> None:
        self._known = {stored.digest: pb.ApiKey.FromString(stored.key) for stored in self._table.values()}
        self._read_at = time.monotonic()
