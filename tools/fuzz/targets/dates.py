"""Dates in the cells of files, and in feeds."""

from contextlib import suppress
from datetime import datetime

from tocsin.readers.dates import parse_date
from tocsin_common.web.times import iso_time

_WRITTEN = (
    "2024-03-14T10:30:00.5+01:00", "Thu, 14 Mar 2024 10:30:00 GMT", "14/03/24 2:30 p.m. EST", "le 1er août 2024",
    "March 14th, 2024 at 23:59 -0330", "45365.5", "20240314103000", "1710412200000", "2024年3月14日", "2024-W11-4",
)  # fmt: skip
SEEDS = [written.encode() for written in _WRITTEN]


def run(data: bytes) -> None:
    written = data[:100].decode(errors="replace")
    found = [iso_time(written)]
    with suppress(ValueError):
        parsed = parse_date(written)
        found += [parsed] if isinstance(parsed, str) else [parsed.day_first, parsed.month_first]
    for iso in filter(None, found):
        datetime.fromisoformat(iso)
