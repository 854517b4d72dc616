"""Search results as rows, and rows as files."""

from collections.abc import Callable, Iterable, Mapping
from itertools import chain
from typing import IO, Any

import msgspec

from tocsin.v1 import reports_pb2 as pb
from tocsin.v1.annotation_pb2 import Event
from tocsin.v1.search_pb2 import DocumentHit, SignalHit
from tocsin.v1.signals_pb2 import SignalPlace
from tocsin_common.enums import enum_word
from tocsin_common.spreadsheets import Cell, write_csv, write_xlsx
from tocsin_signals.reporting.wording import other_host, place_names, priority_word, status_word

Row = Mapping[str, Cell]


def signal_row(hit: SignalHit) -> Row:
    signal = hit.signal
    place = next((place for place in signal.places if place.HasField("latitude")), SignalPlace())
    return {
        **_fields(signal, "id", "condition", "icd9", "country", "country_name", "region", "who_region"),
        **_fields(signal, "first_day", "last_day", "stories", "documents", "cases", "deaths"),
        "priority": priority_word(signal),
        "status": status_word(signal.status),
        "phase": hit.phase,
        **{name: "; ".join(getattr(signal, name)) for name in ("alert_days", "hosts", "flags")},
        "places": "; ".join(place_names(signal)),
        **_fields(place, "latitude", "longitude"),
        "sources": "; ".join(source.name for source in signal.sources),
        "headline": signal.headline,
        **{f"{kind}_in": other_host(signal, kind) for kind in ("cases", "deaths")},
    }


def document_row(hit: DocumentHit) -> Row:
    event = hit.events[0] if hit.events else Event()
    return {
        **_fields(hit, "key", "id", "day", "url", "language"),
        "source": hit.source.name,
        "outcome": enum_word(hit, "outcome"),
        **_fields(event, "condition", "country", "place", "latitude", "longitude", "host", "cases", "deaths"),
        "tags": "; ".join(hit.tags),
        "headline": hit.headline.text,
        "passage": hit.passage.text,
    }


def write_rows(file: IO[bytes], columns: list[str], rows: Iterable[Row], format: int) -> None:
    if format == pb.RESULT_FORMAT_GEOJSON:
        _write_geojson(file, rows)
        return
    write: Callable[..., None] = write_xlsx if format == pb.RESULT_FORMAT_XLSX else write_csv
    write(file, chain([columns], (list(row.values()) for row in rows)))


def _write_geojson(file: IO[bytes], rows: Iterable[Row]) -> None:
    file.write(b'{"type":"FeatureCollection","features":[')
    for number, row in enumerate(rows):
        point = (
            None if row["latitude"] is None else {"type": "Point", "coordinates": [row["longitude"], row["latitude"]]}
        )
        file.write(b",\n" if number else b"\n")
        file.write(msgspec.json.encode({"type": "Feature", "geometry": point, "properties": row}))
    file.write(b"\n]}\n")


def _fields(message: Any, *names: str) -> dict[str, Cell]:
    """An optional number that is absent gives None, not 0."""
    known = message.DESCRIPTOR.fields_by_name
    return {
        name: None if known[name].has_presence and not message.HasField(name) else getattr(message, name)
        for name in names
    }
