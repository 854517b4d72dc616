"""The signals service on its own: storing, updating, reading and replaying, with invented annotations."""

import random
from collections.abc import Iterator
from contextlib import closing, contextmanager

from benchmarks import harness
from tests.support.archive import Archive, noise, report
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
    with harness.scratch() as folder, closing(Runtime("signals", Settings(data=str(folder)))) as runtime:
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
            yield report(day, condition, chance.choice(("KE", "UG", "US")), text=text, id=str(number))


def fill(archive: Archive, documents: Iterator[pb.StoredDocument]) -> tuple[float, float]:
    """The CPU seconds of storing, and of updating the signals."""
    storing = 0.0
    for batch in batches(documents):
        request = pb.StoreDocumentsRequest(documents=batch, defer_signals=True)
        storing += harness.cpu_seconds(lambda request=request: archive.servicer.StoreDocuments(request, Call()))
    return storing, harness.cpu_seconds(archive.engine.update)


def reading(archive: Archive, name: str, *, at_most: float) -> None:
    largest = max(archive.signals(), key=lambda signal: signal.documents).id
    for method, field in (("GetSignal", "id"), ("ListStories", "signal_id"), ("CountSignalTerms", "signal_id")):
        median, _ = harness.milliseconds(lambda m=method, f=field: archive.call(m, **{f: largest}), times=5)
        harness.report(f"{name}: {method}, largest signal", median, "ms", at_most=at_most)


def stream(count: int) -> None:
    name = f"{count:,} headlines"
    with empty_archive() as archive:
        storing, updating = fill(archive, headlines(count))
        harness.report(f"{name}: stored, with search entries", count / storing, "a CPU second", at_least=10_000)
        harness.report(f"{name}: signals computed", count / updating, "a CPU second", at_least=20_000)
        reading(archive, name, at_most=300)
        late = (report(DAYS - 1, "condition 0", id=f"late {number}") for number in range(1000))
        median, _ = harness.milliseconds(lambda: archive.store(next(late)), times=20)
        harness.report(f"{name}: one more, into the largest signal", median, "ms", at_most=200)
        harness.report(f"{name}: backtest", harness.cpu_seconds(lambda: archive.call("Backtest")), "CPU seconds")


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
    for kind, texts in kinds.items():
        posts = (report(n % 7, kind="posts", text=text, id=str(n)) for n, text in enumerate(texts))
        with empty_archive() as archive:
            _, updating = fill(archive, posts)
            harness.report(f"{count:,} {kind} in one signal: folded", count / updating, "a CPU second", at_least=5000)
            reading(archive, f"{count:,} {kind}", at_most=count / 5)


def main() -> None:
    for count in (20_000, 200_000):
        stream(count)
    for count in (3_000, 30_000):
        flood(count)
    harness.finish()


if __name__ == "__main__":
    main()
