"""One step of reading a source: a page of its items, the pages behind their summaries, and storing what is new."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import islice

import structlog

from tocsin_common.documents import MAX_NAME_CHARACTERS
from tocsin_common.errors import InvalidArgument, TocsinError
from tocsin_common.web.credentials import Credentials
from tocsin_common.web.fetcher import FetchError
from tocsin_common.web.items import Item
from tocsin_common.web.polite import PoliteFetcher
from tocsin_ingest.sources.health import DAY
from tocsin_ingest.sources.listings import Listing, first_page_url, read_listing
from tocsin_ingest.sources.model import Config, Format, PendingPage, Progress, Seen, Walk

PAGE_SECONDS = 20.0  # for fetching pages in one step, so that a feed of slow pages keeps no other waiting
PAGE_ATTEMPTS = 3
_MAX_SEEN = 5000
_MAX_PENDING = 1000
_MAX_PAGES = 500
_EDITS_WITHIN = 30 * DAY  # how far back WHO's reports are read again for corrections

log = structlog.get_logger()

Store = Callable[[Config, Sequence[Item]], Sequence[str | TocsinError]]
"""Stores items in place of any with their ids, and answers for each "accepted", "updated", "duplicate" or an error."""


@dataclass
class Harvest:
    """What a step brought."""

    counts: Counter[str] = field(default_factory=Counter)
    rejection: str = ""
    listed: bool = False
    """Whether the source's own address answered."""
    title: str = ""
    moved_to: str = ""
    times: list[float] = field(default_factory=list)
    """When the listed items were published."""
    gap: bool = False
    unfinished: bool = False
    """Whether another step should follow at once."""
    error: TocsinError | None = None


class Step:
    """Works on `progress` in place. If `run` raises, nothing was lost, provided that `progress` is not saved."""

    def __init__(
        self, config: Config, progress: Progress, fetcher: PoliteFetcher, store: Store, clock: Callable[[], float]
    ) -> None:
        self._config, self._progress, self._fetcher, self._store, self._clock = config, progress, fetcher, store, clock
        self._harvest, self._credentials = Harvest(), Credentials(config.url)
        # An undated item is today's news only if it was not there at a recent poll.
        self._watching = clock() - progress.walked < max(2 * DAY, 2 * config.interval_seconds)

    def run(self) -> Harvest:
        progress = self._progress
        if progress.url != self._config.url:
            progress.url, progress.walk, progress.etag, progress.last_modified = self._config.url, None, "", ""
            progress.since, progress.walked, self._watching = "", 0, False
        fresh = [] if progress.fetching_pages else self._new_or_edited(self._list())
        self._keep(fresh, self._with_pages(fresh))
        progress.fetching_pages = self._harvest.unfinished and not self._harvest.error
        self._harvest.unfinished = not self._harvest.error and (progress.fetching_pages or progress.walk is not None)
        for key in list(islice(progress.seen, max(0, len(progress.seen) - _MAX_SEEN - len(self._harvest.times)))):
            del progress.seen[key]
        return self._harvest

    def _list(self) -> list[Item]:
        """Fetch the next page of the walk, which for most feeds is its only one."""
        config, progress, harvest = self._config, self._progress, self._harvest
        back_filling = bool(config.since) and not "" < progress.since <= config.since
        if progress.walk is None or (back_filling and progress.walk.back_to != config.since):
            progress.walk = Walk(self._clock(), config.since if back_filling else self._usual_reach())
        walk = progress.walk
        url = walk.next_url or first_page_url(config, back_filling=back_filling)
        if walk.pages or back_filling or progress.since != config.since:
            response = self._fetcher.get(url)
        else:
            response = self._fetcher.get(url, etag=progress.etag, last_modified=progress.last_modified)
        harvest.listed = True
        if response.not_modified:
            progress.walked, progress.walk = walk.started, None
            return []
        listing = read_listing(config, url, response)
        if not walk.pages:
            walk.etag, walk.last_modified = response.headers.get("etag", ""), response.headers.get("last-modified", "")
            harvest.title = self._credentials.hide(listing.feed.title)
            if response.moved_to and config.format == Format.FEED:  # only now that a feed has been found there
                progress.url = harvest.moved_to = response.moved_to
        items = _identified(listing.feed.items)
        harvest.times = [_seconds(item.published) for item in items if item.published]
        if listing.feed.damage:
            harvest.error, progress.walk = InvalidArgument(listing.feed.damage, reason="BROKEN_FEED"), None
        else:
            self._walk_on(walk, listing, items, back_filling)
        return [item for item in items if not "" < item.published[:10] < config.since]

    def _usual_reach(self) -> str:
        if not self._progress.walked:
            return ""
        margin = _EDITS_WITHIN if self._config.format == Format.WHO_DON else 0
        return _iso(self._progress.walked - margin)[:10]

    def _walk_on(self, walk: Walk, listing: Listing, items: list[Item], back_filling: bool) -> None:
        progress = self._progress
        page = _hash(*(item.id for item in items))
        met_known = any(_hash(item.id) in progress.seen for item in items)
        old = [item.published[:10] < walk.back_to for item in items if item.published]
        far_enough = not walk.back_to or sum(old) * 2 > len(old) or old[-1:] == [True]
        if self._config.format == Format.FEED and not back_filling:
            far_enough = far_enough or met_known
        go_on = items and page != walk.last_page and not (far_enough and listing.newest_first)
        if go_on and listing.feed.older_url and walk.pages < _MAX_PAGES:
            walk.next_url, walk.pages, walk.last_page = listing.feed.older_url, walk.pages + 1, page
            return
        # With no older page to turn to, a full page of items that all came after the last poll may hide others.
        all_later = min(self._harvest.times, default=0) > progress.walked > 0
        self._harvest.gap = len(items) >= 10 and all_later and not met_known
        progress.etag, progress.last_modified = walk.etag, walk.last_modified
        progress.walked, progress.since, progress.walk = walk.started, self._config.since, None

    def _new_or_edited(self, items: list[Item]) -> list[Item]:
        fresh = []
        for item in items:
            if known := self._progress.seen.pop(key := _hash(item.id), None):
                self._progress.seen[key] = known
            if not known or known.content != _content(item):
                fresh.append(item)
        return fresh

    def _with_pages(self, fresh: list[Item]) -> dict[str, Item]:
        """The items to store. One whose page must wait is stored as its summary meanwhile, unless it has better."""
        progress, ready = self._progress, {}
        if self._config.summaries_only:
            progress.pending.clear()
        for item in fresh:
            progress.pending.pop(item.id, None)
            wanted = item.url and not item.complete and not self._config.summaries_only
            if waits := wanted and len(progress.pending) < _MAX_PENDING:
                progress.pending[item.id] = PendingPage(item)
            if not (waits and _hash(item.id) in progress.seen):
                ready[item.id] = item
        until = self._clock() + PAGE_SECONDS
        for pending in sorted(progress.pending.values(), key=lambda pending: pending.failures):
            if pending.not_before > self._clock():
                continue
            if self._clock() > until:
                self._harvest.unfinished = True
                break
            if completed := self._completed(pending):
                ready[completed.id] = completed
                del progress.pending[completed.id]
        return ready

    def _completed(self, pending: PendingPage) -> Item | None:
        """The item with its page's text; as it is, if the page is not to be had; or None, to try again later."""
        from tocsin_common.web.pages import read_page

        item = pending.item
        try:
            response = self._fetcher.get(item.url)
        except FetchError as error:
            pending.failures += error.reason != "HOST_BUSY"
            pending.not_before = self._clock() + max(error.retry_after, min(self._config.interval_seconds / 2, 300))
            log.debug("page not fetched", source=self._config.name, reason=error.reason)
            return item if error.permanent or pending.failures >= PAGE_ATTEMPTS else None
        if response.media_type and "html" not in response.media_type:
            return item
        try:
            page = read_page(response.body, charset=response.charset)
        except Exception:  # one page that upsets the extractor must not block its feed for ever
            log.exception("page not read", source=self._config.name)
            return item
        return replace(item, text=_joined(item.text, page.text), published=item.published or page.published)

    def _keep(self, fresh: list[Item], ready: dict[str, Item]) -> None:
        """Store the items, and only then note them as seen."""
        seen, harvest = self._progress.seen, self._harvest
        dated = [replace(item, published=self._date(item)) for item in ready.values()]
        sendable = [item for item in dated if item.published]
        shown = [self._credentials.hide_in(item) for item in sendable]
        answers = list(self._store(self._config, shown)) if shown else []
        undated = InvalidArgument("It has no date, and may be old, so it is not counted as today's news.")
        answers += [undated for item in dated if not item.published and item.id not in self._progress.pending]
        for answer in answers:
            if isinstance(answer, TocsinError):
                harvest.rejection = answer.message
            harvest.counts["rejected" if isinstance(answer, TocsinError) else answer] += 1
        for item in fresh:
            known = seen.get(key := _hash(item.id))
            seen[key] = Seen(_content(item), known.published if known else "")
        for item in sendable:
            if known := seen.get(_hash(item.id)):
                known.published = item.published
        harvest.times += [self._clock() for item in fresh if not item.published and self._watching][:1]

    def _date(self, item: Item) -> str:
        now, known = self._clock(), self._progress.seen.get(_hash(item.id))
        if item.published and _seconds(item.published) < now + DAY:
            return item.published
        if known:
            return known.published
        return _iso(now) if self._watching or item.published else ""


def _identified(items: list[Item]) -> list[Item]:
    """Give each item an id of its own, even where the feed gives none, or one id to several."""
    contents = defaultdict(set)
    for item in items:
        contents[item.id].add(item.title or item.text)
    named: dict[str, Item] = {}
    for item in items:
        identifier = item.id
        if not identifier or len(contents[identifier]) > 1:
            identifier += f"#{_hash(item.title or item.text, item.published[:10]):016x}"
        if len(identifier) > MAX_NAME_CHARACTERS:
            identifier = f"#{_hash(identifier):016x}"
        named.setdefault(identifier, replace(item, id=identifier))
    return list(named.values())


def _joined(summary: str, article: str) -> str:
    """The article, after the summary unless it repeats it: the page may be no more than a paywall's notice."""
    if len(article) <= len(summary):
        return summary
    start = " ".join(summary.split()[:12]).rstrip(".… ")
    return article if start in " ".join(article.split()) else f"{summary}\n\n{article}"


def _content(item: Item) -> int:
    """The date is left out, since some feeds stamp every item anew whenever they are built."""
    return _hash(item.title, item.text, item.url)


def _hash(*parts: str) -> int:
    return int.from_bytes(hashlib.blake2b("\0".join(parts).encode(errors="replace"), digest_size=8).digest())


def _seconds(published: str) -> float:
    moment = datetime.fromisoformat(published)
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def _iso(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
