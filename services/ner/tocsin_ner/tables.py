"""The service's tables of facts, which hold in every language."""

import gzip
from collections.abc import Iterator
from pathlib import Path

DATA = Path(__file__).with_name("data")


def rows_of(path: Path) -> Iterator[list[str]]:
    """The fields of each line of a table, without its comments."""
    raw = path.read_bytes()
    for line in (gzip.decompress(raw) if path.suffix == ".gz" else raw).decode().splitlines():
        if line and not line.startswith("#"):
            yield line.split("\t")
