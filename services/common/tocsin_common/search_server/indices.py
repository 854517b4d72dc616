"""One index on a search server: versioned, behind an alias, and read and written without silent gaps."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from tocsin_common.errors import FailedPrecondition, ResourceExhausted, Unavailable, newer_format
from tocsin_common.search_server.connection import OVERLOADED, SearchServer, cause
from tocsin_common.slices import slices

Json = dict[str, Any]

ABSENT = 0
"""The version of what is not stored."""

_TERM_BITS = 20
_TERM_MASK = (1 << _TERM_BITS) - 1
_BULK_BYTES = 8_000_000
_IDS_A_GET = 500
_HITS_A_PAGE = 2000
_BUCKETS_A_PAGE = 10_000
_NOT_FOUND, _CONFLICT = 404, 409


class Stored(NamedTuple):
    """`version` is positive, and higher with each write to the index."""

    id: str
    source: Json
    version: int


class Write(NamedTuple):
    """Stores `source` or, if it is None, deletes. With `expect`, only if that is the stored version."""

    id: str
    source: Json | None
    expect: int | None = None


class Collection:
    """The index PREFIX-NAME-vFORMAT, made on first use and reached through the alias PREFIX-NAME.

    It has one shard, which makes every count exact and gives writes one order. Each read sees all writes that
    returned before it: reads refresh the index, which costs nothing when nothing was written.
    """

    def __init__(
        self, server: SearchServer, name: str, format: int, mappings: Json, analysis: Json | None = None
    ) -> None:
        self._server, self._alias, self._format = server, f"{server.prefix}-{name}", format
        self._definition = {
            "aliases": {self._alias: {}},
            "mappings": {"dynamic": "strict", "_meta": {"format": format}, **mappings},
            "settings": {"number_of_shards": 1, "auto_expand_replicas": "0-1", "analysis": analysis or {}},
        }
        self._checked = False

    def get(self, ids: Sequence[str]) -> list[Stored]:
        """Those of the ids that are stored."""
        found = []
        for part in slices(ids, _IDS_A_GET):
            for item in self._call("POST", "_mget", {"ids": list(part)})["docs"]:
                if "error" in item:
                    raise self._item_failure(503, item)
                if item["found"]:
                    found.append(_stored(item))
        return found

    def write(self, writes: Sequence[Write], *, around: Callable[[], Write] | None = None) -> list[int]:
        """The new version after each write, or ABSENT if it was not as expected or there was nothing to delete.

        The write that `around` makes goes both first and last in each request, and the shard applies them in order.
        """
        versions = [ABSENT] * len(writes)
        for batch in _batches(enumerate(map(_bulk_lines, writes))):
            for _ in self._server.attempts():
                bracket = [(-1, _bulk_lines(around()))] if around else []
                sent = [*bracket, *batch, *bracket]
                answer = self._call("POST", "_bulk", b"".join(lines for _, lines in sent), require_alias="true")
                batch, refusal = self._settle(sent, answer["items"], versions)
                if not refusal:
                    break
            else:
                raise self._item_failure(OVERLOADED, refusal)
        return versions

    def search(self, body: Json, *, refresh: bool = True) -> Json:
        if refresh:
            self._complete(self._call("POST", "_refresh"))
        return self._complete(self._call("POST", "_search", body, allow_partial_search_results="false"))

    def search_many(self, bodies: Sequence[Json]) -> list[Json]:
        """The answers to several searches, from one request."""
        self._complete(self._call("POST", "_refresh"))
        header = {"allow_partial_search_results": False}
        lines = msgspec.json.Encoder().encode_lines([line for body in bodies for line in (header, body)])
        for _ in self._server.attempts():
            answers = self._call("POST", "_msearch", lines)["responses"]
            if not (failed := [answer for answer in answers if "error" in answer]):
                return list(map(self._complete, answers))
            if any(answer["status"] != OVERLOADED for answer in failed):
                break
        raise self._item_failure(failed[0]["status"], failed[0])

    def count(self, query: Json) -> int:
        return self.search({"query": query, "size": 0, "track_total_hits": True})["hits"]["total"]["value"]

    def scan(
        self, query: Json, order: str, *, fields: Sequence[str] | bool = True, limit: int | None = None
    ) -> Iterator[Stored]:
        """All that match, or the first `limit`, in the order of a field in which no two are equal."""
        body: Json = {"query": query, "sort": [order], "_source": fields, "seq_no_primary_term": True}
        body["track_total_hits"], given = False, 0
        while limit is None or given < limit:
            size = body["size"] = _HITS_A_PAGE if limit is None else min(limit - given, _HITS_A_PAGE)
            hits = self.search(body, refresh=not given)["hits"]["hits"]
            yield from map(_stored, hits)
            if len(hits) < size:
                return
            body["search_after"], given = hits[-1]["sort"], given + size

    def tally(self, query: Json, field: str) -> dict[str, int]:
        """How many matches have each value of a keyword field. No value is left out."""
        composite = {"size": _BUCKETS_A_PAGE, "sources": [{"value": {"terms": {"field": field}}}]}
        body = {"query": query, "size": 0, "track_total_hits": False, "aggs": {"all": {"composite": composite}}}
        counts: dict[str, int] = {}
        while True:
            page = self.search(body, refresh=not counts)["aggregations"]["all"]
            counts |= {bucket["key"]["value"]: bucket["doc_count"] for bucket in page["buckets"]}
            if len(page["buckets"]) < _BUCKETS_A_PAGE:
                return counts
            composite["after"] = page["after_key"]

    def progress(self) -> tuple[int, int]:
        """The version up to which every write is on every copy, and one that no write begun so far exceeds."""
        answer = self._call("GET", "_stats/docs", level="shards")
        for index in answer.get("indices", {}).values():
            for copy in index["shards"].get("0", ()):
                if copy["routing"]["primary"] and (numbers := copy.get("seq_no")):
                    return _version(numbers["global_checkpoint"]), _version(numbers["max_seq_no"])
        raise self._incomplete()

    def written_between(self, after: int, until: int, limit: int) -> list[Stored]:
        """The first of those whose versions exceed `after` and not `until`, in order of version."""
        span = {"gte": after >> _TERM_BITS, "lt": until >> _TERM_BITS}
        return list(self.scan({"range": {"_seq_no": span}}, "_seq_no", limit=limit)) if span["gte"] < span["lt"] else []

    def _call(self, method: str, action: str, body: object = None, **parameters: str) -> Json:
        if not self._checked:
            self._check()
        answer = self._server.call(method, f"/{self._alias}/{action}", body, accept=(_NOT_FOUND,), **parameters)
        if not isinstance(answer, dict) or "error" in answer:
            raise self._item_failure(_NOT_FOUND, answer)
        return answer

    def _check(self) -> None:
        found = self._server.call("GET", f"/{self._alias}", accept=(_NOT_FOUND,))
        if not isinstance(found, dict) or "error" in found:
            made = self._server.call("PUT", f"/{self._alias}-v{self._format}", self._definition, accept=(400,))
            if cause(made)[0] not in ("", "resource_already_exists_exception"):
                raise self._server.failure(400, made)
            found = self._server.call("GET", f"/{self._alias}")
        for name, index in found.items():
            format = index["mappings"].get("_meta", {}).get("format")
            if isinstance(format, int) and format > self._format:
                raise newer_format(f"The index {name}", format, self._format)
            if format != self._format or len(found) > 1 or index["settings"]["index"]["number_of_shards"] != "1":
                raise FailedPrecondition(
                    f"The index {name} is not as Tocsin makes it. Set TOCSIN_INDEX_PREFIX to a name that is free.",
                    reason="FOREIGN_INDEX",
                )
            # Another replica may have made it a moment ago. Without the privilege to ask, carry on.
            self._server.call("GET", f"/_cluster/health/{name}", accept=(403,), wait_for_active_shards="1")
        self._checked = True

    def _settle(
        self, sent: Sequence[tuple[int, bytes]], items: Sequence[Json], versions: list[int]
    ) -> tuple[list[tuple[int, bytes]], Json | None]:
        """Notes the outcome of every item. Returns those that the server was too busy for, and what it said."""
        again, refusal = [], None
        for (number, lines), item in zip(sent, items, strict=True):
            (outcome,) = item.values()
            status = outcome["status"]
            if status < 300 and number >= 0:
                versions[number] = _version(outcome["_seq_no"], outcome["_primary_term"])
            elif "error" in outcome and status != _CONFLICT:
                failure = self._item_failure(status, outcome)
                if status != OVERLOADED or isinstance(failure, ResourceExhausted):
                    raise failure
                refusal = outcome
                if number >= 0:
                    again.append((number, lines))
        return again, refusal

    def _item_failure(self, status: int, answer: object) -> Exception:
        if cause(answer)[0] == "index_not_found_exception":
            self._checked = False
            return Unavailable(f"The index {self._alias} has gone from the search server.", reason="INDEX_UNAVAILABLE")
        return self._server.failure(status, answer)

    def _complete(self, answer: Json) -> Json:
        shards = answer["_shards"]
        if answer.get("timed_out") or shards["failed"] or not shards["successful"]:
            raise self._incomplete()
        return answer

    def _incomplete(self) -> Unavailable:
        return Unavailable(f"The index {self._alias} can answer only in part now.", reason="INDEX_UNAVAILABLE")


def _version(sequence_number: int, primary_term: int = _TERM_MASK) -> int:
    return (sequence_number + 1) << _TERM_BITS | primary_term


def _stored(item: Json) -> Stored:
    return Stored(item["_id"], item.get("_source", {}), _version(item["_seq_no"], item["_primary_term"]))


def _bulk_lines(write: Write) -> bytes:
    target: Json = {"_id": write.id}
    if write.expect:
        target |= {"if_seq_no": (write.expect >> _TERM_BITS) - 1, "if_primary_term": write.expect & _TERM_MASK}
    lines: list[Mapping[str, object]] = [{"delete": target}]
    if write.source is not None:
        lines = [{"create" if write.expect == ABSENT else "index": target}, write.source]
    return msgspec.json.Encoder().encode_lines(lines)


def _batches(items: Iterable[tuple[int, bytes]]) -> Iterator[list[tuple[int, bytes]]]:
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += len(item[1])
        if size >= _BULK_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def is_version(number: int) -> bool:
    """Whether a write could have given this version."""
    return 1 << _TERM_BITS < number < 1 << 63 and bool(number & _TERM_MASK)
