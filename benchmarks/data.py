"""The benchmarks' inputs: public data sets, cut or grown to any size."""

import gzip
import json
import os
import random
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from typing import Any

Row = dict[str, Any]

DATA = Path(os.environ.get("BENCH_DATA", Path(__file__).resolve().parents[2] / "shared" / "data"))
SCALE = float(os.environ.get("BENCH_SCALE", 1))
SENTENCE = {
    "id": "sentence",
    "text": "Kenya has reported 61 cases of cholera and 4 deaths in Mombasa since 3 March.",
    "published": "2010-03-10",
}
_DOCUMENT_FIELDS = ("id", "title", "text", "published")


def scaled(size: int, least: int = 1) -> int:
    return max(least, round(size * SCALE))


@cache
def rows(*patterns: str) -> list[Row]:
    """The rows of the data sets whose paths, less .jsonl.gz, match. The list is shared, so leave it as it is."""
    found: list[Row] = []
    for pattern in patterns:
        if not (paths := sorted(DATA.glob(f"{pattern}.jsonl.gz"))):
            raise FileNotFoundError(f"{DATA} holds no {pattern}.jsonl.gz. Name the folder of data sets in DATA.")
        for path in paths:
            with gzip.open(path) as lines:
                found += map(json.loads, lines)
    return found


def thinned(items: Sequence[Any]) -> list[Any]:
    """All the items or, in a run that is scaled down, an even sample."""
    return list(items[:: max(1, round(1 / SCALE))])


def held_out(labelled: Iterable[Row]) -> tuple[list[Row], list[Row]]:
    """Three quarters to train on, and a fixed quarter to test on."""
    parts: tuple[list[Row], list[Row]] = ([], [])
    for row in labelled:
        parts[zlib.crc32(row["id"].encode()) % 4 == 0].append(row)
    return parts


def sample(found: Sequence[Row], size: int, label: str = "") -> list[Row]:
    """So many rows in a fixed random order, each with a document's fields and, as `label`, the field of that name.

    A set that is too small is grown by joining halves of two rows of one label: a copy would be found in a cache or
    dropped as a duplicate.
    """
    chance = random.Random(0)
    chosen = (found[place] for place in _shuffled(len(found))[:size])
    real = [document(row) | ({"label": row[label]} if label else {}) for row in chosen]
    alike = defaultdict(list)
    for row in real:
        alike[repr(row.get("label"))].append(row)
    grown = []
    for number, row in enumerate(islice(cycle(real), size - len(real))):
        peers = alike[repr(row.get("label"))]
        other = chance.choice(peers if len(peers) > 10 else real)
        texts = {name: _spliced(row[name], other.get(name, "")) for name in ("title", "text") if name in row}
        grown.append(row | texts | {"id": f"spliced-{number}"})
    return real + grown


@cache
def _shuffled(count: int) -> list[int]:
    return random.Random(0).sample(range(count), count)


def _spliced(one: str, other: str) -> str:
    first, second = one.split(" "), other.split(" ")
    return " ".join(first[: (len(first) + 1) // 2] + second[len(second) // 2 :])


@cache
def headlines(size: int) -> list[Row]:
    """`SENTENCE`, so that there is always a signal, and real headlines of six years. They are in order of day."""
    found = sample(rows("headline-stream/headlines-*"), size - 1)
    return sorted([SENTENCE, *found], key=lambda row: row["published"])


def articles(size: int) -> list[Row]:
    """`SENTENCE`, then whole news articles. None is among the WHO reports, on which annotation was made fast."""
    english = [row for row in rows("daniel/articles") if row["language"] == "en"]
    return [SENTENCE, *sample([*english, *rows("padi-web/articles", "geovirus/geowebnews")], size - 1)]


def posts(size: int) -> list[Row]:
    """Posts that name an illness, labelled by whether they report one."""
    return sample(rows("rhmd/posts", "nhmd/posts"), size, "relevant")


def opml(urls: Iterable[str]) -> bytes:
    outlines = "".join(f'<outline text="feed {number}" xmlUrl="{url}"/>' for number, url in enumerate(urls))
    return f"<opml>{outlines}</opml>".encode()


def day(row: Row) -> date | None:
    return date.fromisoformat(row["published"][:10]) if row.get("published") else None


def document(row: Row) -> Row:
    return {field: row[field] for field in _DOCUMENT_FIELDS if row.get(field)}


def documents(found: Iterable[Row]) -> list[Row]:
    return list(map(document, found))


def pairs(labelled: Iterable[Row]) -> list[tuple[Row, Any]]:
    """Examples as the Python client takes them."""
    return [(document(row), row["label"]) for row in labelled]


def examples(labelled: Iterable[Row], field: str = "labels") -> list[Row]:
    """Examples as the contract has them."""
    return [
        {"document": one, field: label if isinstance(label, list) else [str(label)]} for one, label in pairs(labelled)
    ]
