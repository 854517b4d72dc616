"""The index on Elasticsearch or OpenSearch."""

import secrets
from base64 import b64decode
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date

import msgspec

from tocsin.v1 import signals_pb2
from tocsin_common.search_server import ABSENT, Collection, Json, SearchServer, Stored, Write
from tocsin_common.slices import slices
from tocsin_signals.alerts.model import ordinal
from tocsin_signals.index.interface import FIRST_DAY, LAST_DAY, DocumentRow, Mark, SignalRow, Tally
from tocsin_signals.search.entries import document_entry, signal_entry
from tocsin_signals.search.plan import Kind
from tocsin_signals.search.server import (
    ANALYSIS,
    LIVE,
    ServerSearcher,
    all_of,
    any_of,
    between,
    entry_fields,
    entry_mappings,
)

FORMAT = 1

_KEYWORD, _BYTES = {"type": "keyword"}, {"type": "binary"}
_KEY_STARTS = (16, 24, 40)  # the lengths at which keys are looked up; others work too, more slowly
_TERMS_A_QUERY = 20_000
_CLAUSES_A_QUERY = 200


def _mappings(kind: Kind, keywords: Sequence[str], stored: Sequence[str]) -> Json:
    """Only the fields of bytes are kept as sent. The rest is derived from them, and would double the index."""
    properties = entry_mappings(kind) | dict.fromkeys(("key", *keywords), _KEYWORD) | dict.fromkeys(stored, _BYTES)
    return {"_source": {"includes": stored}, "properties": properties}


class ServerIndex:
    """Marks live among the documents, so that one request can write a mark, the documents and the mark again."""

    def __init__(self, server: SearchServer) -> None:
        self._server = server
        documents = _mappings(
            "documents", ("key_starts", "source", "series", "tally", "mark_id"), ("row", "reports", "mark")
        )
        self._documents = Collection(server, "documents", FORMAT, documents, ANALYSIS)
        self._signals = Collection(server, "signals", FORMAT, _mappings("signals", ("series",), ("row",)), ANALYSIS)
        self.searcher = ServerSearcher({"documents": self._documents, "signals": self._signals})

    def create_documents(self, rows: Sequence[DocumentRow], mark: Mark) -> list[bool]:
        return self._write_documents([Write(row.key, _document_source(row), ABSENT) for row in rows], mark)

    def update_documents(self, rows: Sequence[DocumentRow], mark: Mark) -> list[bool]:
        return self._write_documents([Write(row.key, _document_source(row), row.version) for row in rows], mark)

    def delete_documents(self, keys: Sequence[str], mark: Mark) -> int:
        return sum(self._write_documents([Write(key, None) for key in _ids(keys)], mark))

    def get_documents(self, keys: Sequence[str]) -> dict[str, DocumentRow]:
        return {found.id: _document(found) for found in self._documents.get(_ids(keys)) if "row" in found.source}

    def find_keys(self, prefixes: Sequence[str]) -> list[str]:
        indexed = [prefix for prefix in prefixes if len(prefix) in _KEY_STARTS]
        others = [{"prefix": {"key": prefix}} for prefix in prefixes if len(prefix) not in _KEY_STARTS]
        queries: list[Json] = [{"terms": {"key_starts": part}} for part in slices(indexed, _TERMS_A_QUERY)]
        queries += map(any_of, slices(others, _CLAUSES_A_QUERY))
        return sorted({found.id for query in queries for found in self._documents.scan(query, "key", fields=False)})

    def scan_documents(
        self, *, after: str = "", limit: int, source: str | None = None, since: str = FIRST_DAY, until: str = LAST_DAY
    ) -> list[DocumentRow]:
        filters = [{"range": {"key": {"gt": after}}}, _published(since, until)]
        if source is not None:
            filters.append({"term": {"source": source}})
        return list(map(_document, self._documents.scan(all_of(filters), "key", limit=limit)))

    def read_reports(self, ranges: Mapping[str, tuple[str, str]]) -> dict[str, list[bytes]]:
        reports: dict[str, list[bytes]] = {series: [] for series in ranges}
        for part in slices(list(ranges), _CLAUSES_A_QUERY):
            by_range = defaultdict(list)
            for series in part:
                by_range[ranges[series]].append(series)
            query = any_of(all_of([{"terms": {"series": own}}, _published(*days)]) for days, own in by_range.items())
            wanted = set(part)
            for found in self._documents.scan(query, "key", fields=["reports"]):
                day, own_reports = _unpack(found, "reports")
                for series in wanted.intersection(own_reports):
                    if ranges[series][0] <= day <= ranges[series][1]:
                        reports[series].append(own_reports[series])
        return reports

    def list_series(self) -> list[str]:
        return sorted(self._documents.tally(LIVE, "series").keys() | self._signals.tally({"match_all": {}}, "series"))

    def tally(self, since: str = FIRST_DAY, until: str = LAST_DAY) -> list[Tally]:
        counts = self._documents.tally(_published(since, until), "tally")
        groups = ((group.split(" ", 3), documents) for group, documents in counts.items())
        return [Tally(day, int(kind), int(outcome), language, size) for (day, kind, outcome, language), size in groups]

    def add_mark(self, mark: Mark) -> None:
        self._documents.write([_mark(mark)])

    def read_marks(self) -> dict[str, Mark]:
        """An id includes the version, so that clearing a mark's first writing leaves its second."""
        return {
            f"{found.id}@{found.version}": msgspec.convert(_unpack(found, "mark"), Mark)
            for found in self._documents.scan({"exists": {"field": "mark_id"}}, "mark_id")
        }

    def clear_marks(self, ids: Sequence[str]) -> int:
        marks = (mark_id.partition("@") for mark_id in ids)
        return sum(map(bool, self._documents.write([Write(name, None, int(version)) for name, _, version in marks])))

    def write_signals(self, rows: Sequence[SignalRow]) -> list[bool]:
        return list(map(bool, self._signals.write([Write(row.id, _signal_source(row), row.version) for row in rows])))

    def get_signals(self, ids: Sequence[str]) -> dict[str, SignalRow]:
        return {found.id: _signal(found) for found in self._signals.get(_ids(ids))}

    def read_signals(self, series: Sequence[str]) -> list[SignalRow]:
        queries = ({"terms": {"series": part}} for part in slices(list(set(series)), _TERMS_A_QUERY))
        return [_signal(found) for query in queries for found in self._signals.scan(query, "key")]

    def series_between(self, since: str, until: str) -> list[str]:
        overlap = [between("last_day", ordinal(since), date.max.toordinal()), between("first_day", 0, ordinal(until))]
        return list(self._signals.tally(all_of(overlap), "series"))

    def changed_signals(self, after: int, limit: int) -> list[SignalRow]:
        settled, _ = self._signals.progress()
        return list(map(_signal, self._signals.written_between(after, settled, limit)))

    def latest_version(self) -> int:
        return self._signals.progress()[1]

    def count_signals(self) -> int:
        return self._signals.count(LIVE)

    def scrub(self) -> None:
        """A server drops deleted text in its own time, as it merges segments."""

    def close(self) -> None:
        self._server.close()

    def _write_documents(self, writes: Sequence[Write], mark: Mark) -> list[bool]:
        around = (lambda: _mark(mark)) if mark.series or mark.days else None
        return list(map(bool, self._documents.write(writes, around=around)))


def _ids(keys: Sequence[str]) -> list[str]:
    """Without those that a server would refuse as ids, and that so cannot be stored."""
    return [key for key in keys if 0 < len(key.encode()) <= 512]


def _published(since: str, until: str) -> Json:
    return between("day", ordinal(since), ordinal(until))


def _unpack(found: Stored, field: str) -> list:
    return msgspec.msgpack.decode(b64decode(found.source[field]))


def _mark(mark: Mark) -> Write:
    mark_id = f"mark-{secrets.token_hex(12)}"
    return Write(mark_id, {"mark_id": mark_id, "mark": msgspec.msgpack.encode(mark)})


def _document_source(row: DocumentRow) -> Json:
    own = (row.source, row.kind, row.outcome, row.language, row.message.SerializeToString())
    return entry_fields("documents", document_entry(row)) | {
        "key": row.key,
        "key_starts": [row.key[:length] for length in _KEY_STARTS],
        "source": row.source,
        "series": list(row.reports),
        "tally": f"{row.day} {row.kind} {row.outcome} {row.language}",
        "reports": msgspec.msgpack.encode((row.day, row.reports)),
        "row": msgspec.msgpack.encode(own),
    }


def _document(found: Stored) -> DocumentRow:
    day, reports = _unpack(found, "reports")
    source, kind, outcome, language, packed = _unpack(found, "row")
    message = signals_pb2.StoredDocument.FromString(packed)
    return DocumentRow(found.id, day, source, kind, outcome, language, message, reports, found.version)


def _signal_source(row: SignalRow) -> Json:
    own = (row.series, row.message.SerializeToString(), row.stories_by_day, row.text, row.state)
    searched = entry_fields("signals", signal_entry(row)) if row.live else {}
    return searched | {"key": row.id, "series": row.series, "row": msgspec.msgpack.encode(own)}


def _signal(found: Stored) -> SignalRow:
    series, packed, stories_by_day, text, state = _unpack(found, "row")
    message = signals_pb2.Signal.FromString(packed)
    return SignalRow(found.id, series, message, stories_by_day, text, state, found.version)
