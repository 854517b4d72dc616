"""The signals service on its own: storing, updating, reading and replaying, with invented annotations."""

import random
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial

from benchmarks.catalogue import benchmark, long_benchmark
from benchmarks.data import scaled
from benchmarks.figures import report
from benchmarks.measuring import cpu_seconds, milliseconds, scratch
from tests.support.archive import Archive, noise
from tests.support.archive import report as reporting
from tocsin.v1 import signals_pb2 as pb
from tocsin_common.documents import batches
from tocsin_common.rpc.call import Call
from tocsin_common.runtime import Runtime
from tocsin_common.settings import Settings
from tocsin_signals.service import open_index

DAYS = 730
_WORDS = [f"word{number}x" for number in range(5000)]
_WEIGHTS = [1 / rank for rank in range(1, len(_WORDS) + 1)]


@contextmanager
def empty_archive() -> Iterator[Archive]:
    with scratch() as folder, closing(Runtime("signals", Settings(data=str(folder)))) as runtime:
        yield Archive(open_index(runtime)[0], runtime.records, runtime.leases)


def phrases(chance: random.Random, count: int) -> list[str]:
    """Ten words each, as unequal in frequency as real ones."""
    words = chance.choices(_WORDS, _WEIGHTS, k=10 * count)
    return [" ".join(words[start : start + 10]) for start in range(0, len(words), 10)]


def headlines(count: int) -> Iterator[pb.StoredDocument]:
    """Two years of them, of which a tenth report an event in one of 600 series."""
    chance = random.Random(0)
    for number, text in enumerate(phrases(chance, count)):
        day = number * DAYS // count
        if number % 10:
            (message,) = noise(day)
            message.document.id, message.document.text = str(number), text
            yield message
        else:
            condition = f"condition {int(200 * chance.random() ** 3)}"
            yield reporting(day, condition, chance.choice(("KE", "UG", "US")), text=text, id=str(number))


def fill(archive: Archive, documents: Iterator[pb.StoredDocument]) -> tuple[float, float]:
    """The CPU seconds of storing, and of updating the signals."""
    storing = 0.0
    for batch in batches(documents):
        request = pb.StoreDocumentsRequest(documents=batch, defer_signals=True)
        storing += cpu_seconds(lambda request=request: archive.servicer.StoreDocuments(request, Call()))
    return storing, cpu_seconds(archive.engine.update)


def reading(archive: Archive) -> float:
    """The milliseconds of the slowest way to read the largest signal."""
    largest = max(archive.signals(), key=lambda signal: signal.documents).id
    requests = {"GetSignal": "id", "ListStories": "signal_id", "CountSignalTerms": "signal_id"}
    return max(
        milliseconds(partial(archive.call, method, **{field: largest}), 3)[0] for method, field in requests.items()
    )


def stream(count: int) -> None:
    name = f"{count:,} invented headlines"
    with empty_archive() as archive:
        storing, updating = fill(archive, headlines(count))
        report(f"{name}: stored, with search entries", count / storing, "a CPU second", at_least=10_000)
        report(f"{name}: signals computed", count / updating, "a CPU second", at_least=20_000)
        report(f"{name}: reading the largest signal", reading(archive), "ms", at_most=300)
        late = (reporting(DAYS - 1, "condition 0", id=f"late {number}") for number in range(1000))
        median, _ = milliseconds(lambda: archive.store(next(late)), times=20)
        report(f"{name}: one more, into the largest signal", median, "ms", at_most=200)
        report(f"{name}: backtest", cpu_seconds(lambda: archive.call("Backtest")), "CPU seconds")


def flood(count: int) -> None:
    """One series in one week: different posts, reposts, and one template with ever other numbers."""
    chance = random.Random(0)
    texts_in_common = " ".join(phrases(chance, 5))
    kinds = {
        "different posts": phrases(chance, count),
        "reposts": chance.choices(phrases(chance, 20), k=count),
        "long templates": [f"Report {number}. {texts_in_common}" for number in range(count)],
        "templates": [f"Clinic {number} reports cholera among its patients this morning" for number in range(count)],
    }
    rates, reads = {}, []
    for kind, texts in kinds.items():
        posts = (reporting(n % 7, kind="posts", text=text, id=str(n)) for n, text in enumerate(texts))
        with empty_archive() as archive:
            rates[kind] = count / fill(archive, posts)[1]
            reads.append(reading(archive))
    worst = min(rates, key=rates.__getitem__)
    report(f"fold {count:,} posts into one signal, at worst ({worst})", rates[worst], "a CPU second", at_least=5000)
    report("reading that signal, at worst", max(reads), "ms", at_most=count / 5)


@benchmark
def signals_stream() -> None:
    stream(scaled(20_000, 100))


@benchmark
def signals_flood() -> None:
    flood(scaled(3000, 100))


@long_benchmark
def signals_tenfold() -> None:
    stream(scaled(200_000, 100))
    flood(scaled(30_000, 100))
