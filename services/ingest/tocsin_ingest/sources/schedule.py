"""Runs polls side by side: those that fall due, and those that somebody asks for."""

import queue
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from functools import partial

from tocsin_common.web.polite import host_key
from tocsin_ingest.sources.harvest import Harvest
from tocsin_ingest.sources.health import is_due
from tocsin_ingest.sources.model import Source
from tocsin_ingest.sources.poller import Poller
from tocsin_ingest.sources.registry import Registry
from tocsin_ingest.sources.workers import Workers


class Schedule:
    def __init__(self, registry: Registry, poller: Poller) -> None:
        self._registry, self._poller = registry, poller
        self._workers: Workers[Harvest] = Workers()
        self._asked: set[str] = set()

    def start(self, sources: Sequence[Source]) -> None:
        """Start a step for each source, without waiting. Those that have been failing go last, as they may be slow."""
        for source in sorted(sources, key=lambda source: (source.status.failures, source.status.next_poll)):
            if not self._workers.busy_with(source.config.name):
                self._submit(source)

    def poll(self, sources: Sequence[Source], check: Callable[[], object]) -> Iterator[tuple[Source, Harvest]]:
        """Poll the sources to the end, due or not, and yield each as it finishes. `check` may raise to give up."""
        finished: queue.SimpleQueue[tuple[Source, Future[Harvest]]] = queue.SimpleQueue()
        totals = {source.config.name: Harvest() for source in sources}

        def submit(source: Source) -> None:
            self._submit(source).add_done_callback(lambda future: finished.put((source, future)))

        self._asked |= set(totals)
        try:
            for source in sorted(sources, key=lambda source: source.status.failures):
                submit(source)
            while totals:
                check()
                try:
                    source, future = finished.get(timeout=0.5)
                except queue.Empty:
                    continue
                name, step = source.config.name, future.result()
                total = totals[name]
                total.counts += step.counts
                total.rejection, total.error = step.rejection or total.rejection, step.error
                if step.unfinished:
                    submit(source)
                else:
                    self._asked.discard(name)
                    yield self._registry.sources.find(name) or source, totals.pop(name)
        finally:
            self._asked -= set(totals)

    def stop(self) -> None:
        self._workers.stop()

    def _submit(self, source: Source) -> Future[Harvest]:
        name = source.config.name
        return self._workers.submit(name, host_key(source.config.url), partial(self._step, name))

    def _step(self, name: str) -> Harvest:
        """Read the source again: while it waited, it may have been polled, paused or removed."""
        source = self._registry.sources.find(name)
        if source is None or not (name in self._asked or is_due(source, self._registry.clock())):
            return Harvest()
        return self._poller.step(source)
