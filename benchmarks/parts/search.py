"""Search through the gateway among up to a million documents and 100,000 signals, and the console's pages.

The rows are invented, and written straight to the index. The server is that of TOCSIN_INDEX, or else an OpenSearch
started from OPENSEARCH_PREFIX.
"""

import os
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import date, timedelta
from functools import partial
from itertools import accumulate, count
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.catalogue import benchmark, long_benchmark
from benchmarks.data import scaled
from benchmarks.figures import report, skip
from benchmarks.installations import stack
from benchmarks.measuring import median_and_p95, milliseconds, scratch, seconds
from benchmarks.parts import console
from tests.support.search_server import run_opensearch, scratch_indices
from tocsin import Client
from tocsin.v1 import signals_pb2 as pb
from tocsin.v1.annotation_pb2 import Event
from tocsin_common.runtime import Runtime
from tocsin_common.settings import Settings
from tocsin_signals.index.interface import DocumentRow, Mark, SignalRow
from tocsin_signals.service import open_index

_BATCH, _DOCUMENTS_A_SIGNAL = 2000, 10
_LAST_DAY, _DAYS = date(2025, 12, 31), 3650
_TARGETS = {"sqlite": 200, "server": 100}
_DETECTORS = ("excess", "rare", "high-consequence", "new-to-area", "first-death", "count-jump")
_FLAGS = ("travel", "species_jump", "food_or_water", "health_workers", "suspected")
_COMMON_WORDS = ("outbreak", "cases", "health", "reported", "deaths", "officials", "hospital", "children", "vaccine")


class Inventor:
    """The real conditions and countries, 5,000 towns, 500 sources and 20,000 words, all Zipf-distributed."""

    def __init__(self, client: Client) -> None:
        self._chance = chance = random.Random(0)
        conditions = sorted(client.conditions(), key=lambda each: each.id not in ("cholera", "avian-influenza"))
        countries = list(client.countries())
        towns = [
            (country, {"name": f"Town {number}", "region": f"Region {number % 12}"} | self._near(country))
            for number, country in enumerate(chance.choices(countries, k=5000))
        ]
        self._neighbours = defaultdict(list)
        for country, town in towns:
            self._neighbours[country.code].append(town)
        self._condition, self._town = self._zipf(conditions), self._zipf(towns)
        self._source = self._zipf([{"name": f"feed-{number}", "kind": 1 + number % 3} for number in range(500)])
        self._words = self._zipf([*_COMMON_WORDS, *(f"word{number}" for number in range(20_000))])
        self._days = [str(_LAST_DAY - timedelta(number)) for number in range(_DAYS, -1, -1)]

    def signal(self, number: int) -> SignalRow:
        chance, (condition,), ((country, town),) = self._chance, self._condition(1), self._town(1)
        start = chance.randrange(_DAYS - 60)
        days = [self._days[start + offset] for offset in sorted(chance.sample(range(40), chance.randint(1, 7)))]
        alerts = days[: chance.choice((0, 0, 1, 2))]
        headlines = [" ".join(self._words(12)) for _ in days]
        message = pb.Signal(
            id=f"{number:012x}",
            title=f"{condition.name} in {country.name}",
            **_subject(condition, country),
            first_day=days[0],
            last_day=days[-1],
            alert_days=alerts,
            alerts=[{"day": day, "reason": headlines[0], "headline": headlines[0]} for day in alerts],
            stories=len(days),
            documents=2 * len(days),
            cases=chance.choice((None, chance.randrange(5000))),
            places=[town, *chance.choices(self._neighbours[country.code], k=chance.randrange(4))],
            hosts=[chance.choice(("human", "human", "animal", "plant"))],
            flags=chance.sample(_FLAGS, chance.randint(0, 2)),
            sources=self._source(len(days)),
            detectors=chance.sample(_DETECTORS, len(alerts)),
            priority=1 + (chance.randint(1, 3) if alerts else 0),
            priority_score=chance.randrange(100),
            headline=headlines[0],
            status=chance.choice((1, 1, 1, 2, 3, 4, 5)),
            new_until=self._days[start + 7],
            ongoing_until=self._days[start + 54],
        )
        series, state = f"{condition.id}|{country.code}", chance.randbytes(200 * len(days))
        return SignalRow(message.id, series, message, dict.fromkeys(days, 1), "\n".join(headlines), state)

    def document(self, number: int) -> DocumentRow:
        """Of twenty words. One in four reports an event."""
        day, (source,) = self._days[number % _DAYS], self._source(1)
        document = {"id": str(number), "text": " ".join(self._words(20)), "published": day, "source": source}
        message = pb.StoredDocument(key=self._chance.randbytes(20).hex(), document=document)
        message.outcome = pb.DOCUMENT_OUTCOME_NO_CONDITION
        if number % 4 == 0:
            ((country, town),), (condition,) = self._town(1), self._condition(1)
            place = {"place": town["name"], **{name: town[name] for name in ("region", "latitude", "longitude")}}
            event = Event(**_subject(condition, country), **place, assertion="affirmed", host="human")
            message.annotation.events.append(event)
            message.outcome = pb.DOCUMENT_OUTCOME_IN_SIGNAL
        return DocumentRow(message.key, day, source["name"], source["kind"], message.outcome, "en", message, {})

    def _zipf(self, items: list) -> Callable[[int], list]:
        weights = list(accumulate(1 / rank for rank in range(1, len(items) + 1)))
        return lambda size: self._chance.choices(items, cum_weights=weights, k=size)

    def _near(self, country: Any) -> dict[str, float]:
        return {name: getattr(country, name) * self._chance.uniform(0.9, 1) for name in ("latitude", "longitude")}


def _subject(condition: Any, country: Any) -> dict[str, str]:
    where = {"country": country.code, "country_name": country.name, "who_region": country.who_region}
    return {"condition": condition.name, "condition_id": condition.id, "icd9": condition.icd9, **where}


def fill(folder: Path, variables: Mapping[str, str], documents: int) -> None:
    with Client(data=folder) as client:
        inventor = Inventor(client)
    with closing(Runtime("signals", Settings(data=str(folder), index=variables.get("TOCSIN_INDEX", "")))) as runtime:
        index, _ = open_index(runtime)
        for start in range(0, documents // _DOCUMENTS_A_SIGNAL, _BATCH):
            index.write_signals([inventor.signal(number) for number in range(start, start + _BATCH)])
        for start in range(0, documents, _BATCH):
            index.create_documents([inventor.document(number) for number in range(start, start + _BATCH)], Mark({}))
        index.clear_marks(list(index.read_marks()))


# What an analyst does in a morning: the first page, then a name, words, facets, a range of days, the map, an order.
SEARCHES: dict[str, dict[str, Any]] = {
    "everything": {},
    "a condition": {"query": "bird flu"},
    "a word that most hold": {"query": "outbreak"},
    "a phrase and an exclusion": {"query": '"health officials" -cholera'},
    "three facets chosen": {"status": ["new", "watching"], "host": "human", "who_region": "AFRO"},
    "a year's alerts": {"alerted_since": "2025-01-01", "since": "2025-01-01", "order_by": "priority desc"},
    "a box on the map": {"box": (-35, -20, 35, 55), "order_by": "country"},
}


def measure(client: Client, name: str, target: float, rounds: int) -> None:
    facets = {"facets": "*", "highlight": True, "today": _LAST_DAY}
    serial = count()

    def timed(search: Callable[..., object], searches: Mapping[str, dict], rounds: int, **extra: object) -> list[float]:
        taken = []
        for options in [*searches.values()] * rounds:
            # Excluding a word that is new each time keeps a server from answering out of its cache.
            query = f"{options.get('query', '')} -absent{next(serial)}"
            taken.append(1000 * seconds(partial(search, **options | {"query": query}, **facets, **extra)))
        return taken

    def report_p95(what: str, taken: list[float], target: float | None = None) -> None:
        median, p95 = median_and_p95(taken)
        report(f"{what}, at p95 (median {median:.0f} ms)", p95, "ms", at_most=target)

    report(f"{name}: the first search", timed(client.search_signals, {"": {}}, 1)[0], "ms")
    timed(client.search_signals, SEARCHES, rounds // 2)  # a server's compiler and caches warm up
    report_p95("signals with all facets", timed(client.search_signals, SEARCHES, rounds), target)
    whole_page = timed(client.search_signals, SEARCHES, rounds // 4, histogram="auto", map_points=1000)
    report_p95("with the histogram and map too", whole_page)
    report("completion, at p95", milliseconds(lambda: client.complete("to"), 40)[1], "ms")
    of_documents = dict(list(SEARCHES.items())[:4])
    report("the first search of documents", timed(client.search_documents, {"": {}}, 1)[0], "ms")
    report_p95("documents with all facets", timed(client.search_documents, of_documents, rounds // 8))


@contextmanager
def back_end(name: str) -> Iterator[Mapping[str, str]]:
    """Puts this process, and those that it starts, on an empty back end."""

    @contextmanager
    def server() -> Iterator[str]:
        if url := os.environ.get("BENCH_INDEX"):
            yield url
        else:
            with run_opensearch(os.environ["OPENSEARCH_PREFIX"], java_options="-Xms2g -Xmx2g") as node:
                yield node.url

    if name == "sqlite":
        with patch.dict(os.environ, TOCSIN_INDEX=""):
            yield {}
    else:
        with server() as url, scratch_indices(url) as variables, patch.dict(os.environ, variables):
            yield variables


def back_ends() -> list[str]:
    if os.environ.get("BENCH_INDEX") or os.environ.get("OPENSEARCH_PREFIX"):
        return ["sqlite", "server"]
    skip("a search server. Set TOCSIN_INDEX or OPENSEARCH_PREFIX.")
    return ["sqlite"]


def _search(name: str, documents: int, rounds: int) -> None:
    with scratch() as folder, back_end(name) as variables:
        fill(folder, variables, documents)
        with stack(folder) as running, Client(running.gateway) as client:
            title = f"{name}, {documents // _DOCUMENTS_A_SIGNAL:,} signals and {documents:,} documents"
            measure(client, title, _TARGETS[name], rounds)
            console.measure(running.console)


@benchmark
def search() -> None:
    _search("sqlite", scaled(100_000), rounds=16)


@long_benchmark
def search_million() -> None:
    for name in back_ends():
        _search(name, scaled(1_000_000), rounds=40)
