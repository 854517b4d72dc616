"""The records on Elasticsearch or OpenSearch."""

import hashlib
from base64 import b64decode
from collections.abc import Mapping

from tocsin_common.records.interface import ABSENT, LAST_CHARACTER, Record
from tocsin_common.search_server import Collection, Json, SearchServer, Stored, Write, indices

FORMAT = 1
MAPPINGS = {
    "properties": {
        "kind": {"type": "keyword"},
        "key": {"type": "keyword"},
        "format": {"type": "integer", "index": False},
        "value": {"type": "binary"},
    }
}


class ServerRecords:
    def __init__(self, server: SearchServer) -> None:
        self._server = server
        self._records = Collection(server, "records", FORMAT, MAPPINGS)

    def get(self, kind: str, key: str) -> Record | None:
        return next(map(_record, self._records.get([_id(kind, key)])), None)

    def put(self, kind: str, key: str, value: bytes, format: int, *, expect: str | None = None) -> str | None:
        version = self._write(_put(kind, key, value, format), expect)
        return f"{version:x}" if version else None

    def put_many(self, kind: str, values: Mapping[str, bytes], format: int) -> None:
        self._records.write([_put(kind, key, value, format) for key, value in values.items()])

    def create_many(self, kind: str, values: Mapping[str, bytes], format: int) -> set[str]:
        writes = [_put(kind, key, value, format)._replace(expect=indices.ABSENT) for key, value in values.items()]
        return {key for key, version in zip(values, self._records.write(writes), strict=True) if version}

    def scan(self, kind: str, *, prefix: str = "", after: str = "", limit: int) -> list[Record]:
        query = _within(kind, prefix)
        query["bool"]["filter"].append({"range": {"key": {"gt": after}}})
        return list(map(_record, self._records.scan(query, "key", limit=limit)))

    def count(self, kind: str, *, prefix: str = "") -> int:
        return self._records.count(_within(kind, prefix))

    def delete(self, kind: str, key: str, *, expect: str | None = None) -> bool:
        return expect != ABSENT and bool(self._write(Write(_id(kind, key), None), expect))

    def delete_all(self, kind: str, *, prefix: str) -> None:
        self._records.write(
            [Write(found.id, None) for found in self._records.scan(_within(kind, prefix), "key", fields=False)]
        )

    def kinds(self) -> list[str]:
        return list(self._records.tally({"match_all": {}}, "kind"))

    def scrub(self) -> None:
        """A server drops deleted text in its own time, as it merges segments."""

    def close(self) -> None:
        self._server.close()

    def _write(self, write: Write, expect: str | None) -> int:
        if expect is not None:
            try:
                version = int(expect or "0", 16)
            except ValueError:  # an etag comes from the caller, and may be anything
                return indices.ABSENT
            if expect != ABSENT and not indices.is_version(version):
                return indices.ABSENT
            write = write._replace(expect=version)
        return self._records.write([write])[0]


def _id(kind: str, key: str) -> str:
    """A hash, because an id may have only 512 bytes."""
    return hashlib.sha256(f"{kind}\0{key}".encode()).hexdigest()


def _put(kind: str, key: str, value: bytes, format: int) -> Write:
    return Write(_id(kind, key), {"kind": kind, "key": key, "format": format, "value": value})


def _within(kind: str, prefix: str) -> Json:
    keys = {"gte": prefix, "lt": prefix + LAST_CHARACTER}
    return {"bool": {"filter": [{"term": {"kind": kind}}, {"range": {"key": keys}}]}}


def _record(stored: Stored) -> Record:
    source = stored.source
    return Record(source["key"], b64decode(source["value"]), source["format"], f"{stored.version:x}")
