"""Polls one source, and records how it went."""

import time
from collections.abc import Callable
from itertools import pairwise
from random import Random

import structlog

from tocsin_common.documents import MAX_NAME_CHARACTERS
from tocsin_common.errors import NotFound, TocsinError
from tocsin_common.web.credentials import Credentials
from tocsin_common.web.fetcher import FetchError
from tocsin_common.web.polite import PoliteFetcher
from tocsin_ingest.sources import health
from tocsin_ingest.sources.harvest import Harvest, Step, Store
from tocsin_ingest.sources.model import Progress, Source, Status
from tocsin_ingest.sources.registry import Registry

_PAGES_RETRY_SECONDS = 600.0

log = structlog.get_logger()


class Poller:
    def __init__(self, registry: Registry, fetcher: PoliteFetcher, store: Store, random: Random | None = None) -> None:
        self._registry, self._fetcher, self._store = registry, fetcher, store
        self._clock: Callable[[], float] = registry.clock
        self._random = random or Random()

    def step(self, source: Source) -> Harvest:
        """Take one step. A failure is returned in the harvest and recorded, not raised."""
        name = source.config.name
        if (wait := source.status.held_until - self._clock()) > 0:
            return Harvest(error=FetchError(f"Its server asked to be left for {wait:.0f} s more.", reason="HOST_BUSY"))
        progress = self._registry.progress.find(name) or Progress()
        started = time.monotonic()
        try:
            harvest = Step(source.config, progress, self._fetcher, self._store, self._clock).run()
            self._registry.progress.put(name, progress)
            pending = len(progress.pending)
        except TocsinError as error:
            harvest, pending = Harvest(error=error), source.status.pending_pages
        except Exception:
            log.exception("poll crashed", source=name)
            harvest, pending = Harvest(error=TocsinError("Polling met an error; the log has it.")), 0
        if harvest.error:  # it may quote the server's answer
            harvest.error.message = Credentials(source.config.url).hide(harvest.error.message)
        try:
            self._registry.sources.update(name, lambda stored: self._record(stored, source, harvest, pending))
        except NotFound:  # removed meanwhile
            self._registry.progress.delete(name)
            harvest.unfinished = False
        if harvest.error or harvest.counts:
            reason = {"reason": harvest.error.reason} if harvest.error else {}
            log.info("polled", source=name, seconds=round(time.monotonic() - started, 3), **harvest.counts, **reason)
        return harvest

    def _record(self, source: Source, before: Source, harvest: Harvest, pending: int) -> None:
        status, now = source.status, self._clock()
        status.documents += harvest.counts["accepted"]
        status.pending_pages = pending
        if source.config != before.config:  # changed meanwhile, and so due again
            return
        source.config.url = harvest.moved_to or source.config.url
        source.config.title = source.config.title or harvest.title[:MAX_NAME_CHARACTERS]
        _note_times(status, [moment for moment in harvest.times if moment < now + health.DAY])
        if harvest.error:
            status.next_poll = now + self._after_failure(source, harvest.error, now)
            return
        if harvest.listed:
            status.last_success, status.failures, status.gone = now, 0, False
        if harvest.gap:
            status.last_gap = now
        wait = min(source.config.interval_seconds, _PAGES_RETRY_SECONDS) if pending else source.config.interval_seconds
        status.next_poll = now if harvest.unfinished else now + health.jittered(wait, self._random)

    def _after_failure(self, source: Source, error: TocsinError, now: float) -> float:
        """Record a failure, and return how long to wait."""
        status = source.status
        fetch = error if isinstance(error, FetchError) else FetchError("", reason="")
        if error.reason == "HOST_BUSY":  # nothing was sent, so nothing failed
            return fetch.retry_after * self._random.uniform(1, 1.2)
        status.failing_since = status.failing_since if status.failures else now
        status.failures += 1
        status.last_error, status.last_error_time = error.message, now
        status.held_until, status.gone = now + fetch.retry_after, fetch.status == 410
        wait = health.jittered(health.back_off(source, permanent=fetch.permanent), self._random)
        return max(wait, fetch.retry_after)


def _note_times(status: Status, times: list[float]) -> None:
    """Learn how long the source is apt to go without an item, from its latest twenty."""
    latest = sorted({*times, status.last_item} - {0})[-20:]
    if not latest or latest[-1] <= status.last_item:
        return
    lulls = [later - earlier for earlier, later in pairwise(latest)]
    if len(lulls) >= 3:
        status.longest_lull = max(lulls)
    elif status.longest_lull:
        status.longest_lull = max(status.longest_lull, *lulls)
    status.last_item = latest[-1]
