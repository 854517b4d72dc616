"""Gathering tagged pages: read the seed tags' feeds, widen the tags by co-occurrence, and fetch the pages."""

import re
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

from tocsin_common.errors import InvalidArgument
from tocsin_common.progress import Progress, part
from tocsin_common.web.credentials import Credentials
from tocsin_common.web.feeds import parse_feed
from tocsin_common.web.fetcher import Response
from tocsin_common.web.guard import FetchError, parse_url
from tocsin_common.web.items import Item
from tocsin_common.web.pages import read_page
from tocsin_common.web.polite import PoliteFetcher
from tocsin_topics.corpus.cleaning import spelling_key
from tocsin_topics.corpus.shelf import FETCHED, WAITING, Entry, Plan, Shelf

_THREADS = 8
_MAX_FEED_PAGES = 10
_MAX_ITEMS_A_FEED = 1000
_MAX_LISTED_A_PAGE = 10
"""How many pages may be listed for each that is wanted."""
_FRESH_SECONDS = 86_400
_MAX_ATTEMPTS = 3
_MAX_WAIT_SECONDS = 120
_MAX_PROBLEMS = 10
_MAX_TEXT_CHARACTERS = 50_000
_MAX_TITLE_CHARACTERS = 1000
_MAX_TAG_CHARACTERS = 100
_MAX_TAGS_A_PAGE = 50
_HTML = ("", "text/html", "application/xhtml+xml")


class Crawl:
    """One sitting of work on a corpus. Each step is put on the shelf, so that another sitting can carry on."""

    def __init__(self, plan: Plan, shelf: Shelf, fetcher: PoliteFetcher) -> None:
        self._plan, self._shelf, self._fetcher = plan, shelf, fetcher
        self.skipped: Counter[str] = Counter()
        """Feeds and bookmarks passed over in this sitting. Pages say why on the shelf."""
        self.problems: list[str] = []
        self.unfinished = False
        self._states: dict[str, tuple[int, str]] = {}
        self._pages: Counter[str] = Counter()
        self._spellings: dict[str, str] = {}
        for entry in shelf.entries():
            self._states[entry.url] = entry.rank, entry.state
            self._count(entry.tags)

    def add_bookmarks(self, bookmarks: Iterable[Item]) -> None:
        for bookmark in bookmarks:
            self._list(bookmark, 0)

    def run(self, progress: Progress) -> None:
        self._read_feeds(part(progress, 0, 0.2))
        self._fetch_pages(part(progress, 0.2, 1))

    def _read_feeds(self, progress: Progress) -> None:
        plan = self._plan
        for done, tag in enumerate(self._tags() if plan.feed_patterns else ()):
            if done >= plan.max_tags or self._full():
                return
            progress(done / plan.max_tags, "Reading feeds")
            for pattern in plan.feed_patterns:
                url = pattern.replace("{tag}", quote(tag, safe=""))
                if self._shelf.feed_time(url) < time.time() - _FRESH_SECONDS:
                    self._read_feed(url, tag)

    def _tags(self) -> Iterator[str]:
        """The seeds, and then always the tag that is on most of the pages listed so far."""
        taken = set(map(spelling_key, self._plan.blocked_tags))
        for seed in self._plan.seed_tags:
            if (key := spelling_key(seed)) not in taken:
                taken.add(key)
                yield seed
        while others := [(-pages, key) for key, pages in self._pages.items() if key not in taken]:
            pages, key = min(others)
            if -pages < self._plan.min_pages:
                return
            taken.add(key)
            yield self._spellings[key]

    def _read_feed(self, first_url: str, tag: str) -> None:
        """List a feed's items, turning its pages while the tag has less than its share."""
        plan, url, rank, credentials = self._plan, first_url, 0, Credentials(first_url)
        most = min(_MAX_ITEMS_A_FEED, max(plan.max_pages // 2, 10))
        try:
            for _ in range(_MAX_FEED_PAGES):
                response = self._get(url)
                feed = parse_feed(response.body, url=response.url, charset=response.charset)
                for item in feed.items[: most - rank]:
                    self._list(credentials.hide_in(item), rank, tag)
                    rank += 1
                if not (url := feed.older_url) or rank >= min(most, 3 * plan.max_pages / plan.max_tags):
                    break
        except (FetchError, InvalidArgument) as error:
            self.skipped["unreadable feed"] += 1
            self._note(f"The feed of {tag!r}: {credentials.hide(error.message)}")
            self.unfinished |= isinstance(error, FetchError) and not error.permanent
        else:
            self._shelf.mark_feed(first_url, time.time())

    def _full(self) -> bool:
        return len(self._states) >= _MAX_LISTED_A_PAGE * self._plan.max_pages

    def _list(self, item: Item, rank: int, feed_tag: str = "") -> None:
        tags = [tag for tag in map(str.strip, item.tags or [feed_tag]) if 0 < len(tag) <= _MAX_TAG_CHARACTERS]
        url, cause = _address(item.url)
        cause = (
            cause
            or ("" if tags else "untagged")
            or ("over the limit" if url not in self._states and self._full() else "")
        )
        if cause:
            self.skipped[cause] += 1
            return
        entry = self._shelf.find(url) if url in self._states else None
        entry = entry or Entry(
            url, item.title[:_MAX_TITLE_CHARACTERS], item.text[:_MAX_TEXT_CHARACTERS], rank=rank, whole=item.complete
        )
        known = set(map(spelling_key, entry.tags))
        fresh = list({spelling_key(tag): tag for tag in tags if spelling_key(tag) not in known}.values())
        if fresh := fresh[: _MAX_TAGS_A_PAGE - len(entry.tags)]:
            entry.tags = entry.tags + fresh
            self._shelf.put(entry)
            self._states[url] = entry.rank, entry.state
            self._count(fresh)

    def _count(self, tags: Iterable[str]) -> None:
        for tag in tags:
            self._pages[spelling_key(tag)] += 1
            self._spellings.setdefault(spelling_key(tag), tag.lstrip("#"))

    def _fetch_pages(self, progress: Progress) -> None:
        """Take the first page of every feed, then the second, and so on, so that the limit cuts no tag off."""
        waiting = sorted(
            (url for url, (_, state) in self._states.items() if state == WAITING), key=self._states.__getitem__
        )
        room = self._plan.max_pages - sum(state == FETCHED for _, state in self._states.values())
        wanted, done = min(room, len(waiting)), 0
        with ThreadPoolExecutor(_THREADS) as threads:
            while done < len(waiting) and room > 0:
                urls = waiting[done : done + min(room, 8 * _THREADS)]
                for entry in threads.map(self._fetch, filter(None, map(self._shelf.find, urls))):
                    self._shelf.put(entry)
                    room -= entry.state == FETCHED
                    self.unfinished |= entry.state == WAITING
                    progress(min(done / wanted, 1), "Fetching pages")
                done += len(urls)
        self.unfinished &= room > 0

    def _fetch(self, entry: Entry) -> Entry:
        try:
            entry.state = FETCHED if entry.whole else self._read(entry)
        except FetchError as error:
            self._note(f"A page: {error.message}")
            entry.attempts += error.reason != "HOST_BUSY"
            # A refusal by the guard is not final, since the operator may yet list the host.
            if error.reason == "ROBOTS_FORBID":
                entry.state = "forbidden by robots.txt"
            elif (error.permanent and error.status) or entry.attempts >= _MAX_ATTEMPTS:
                entry.state = "unreachable"
        return entry

    def _read(self, entry: Entry) -> str:
        """Fill in the page's text, and return its new state."""
        response = self._get(entry.url)
        if response.media_type not in _HTML:
            return "not a web page"
        page = read_page(response.body, charset=response.charset)
        entry.title = entry.title or page.title[:_MAX_TITLE_CHARACTERS]
        entry.text = max(page.text[:_MAX_TEXT_CHARACTERS], entry.text, key=len)
        return FETCHED if entry.text else "no text"

    def _get(self, url: str) -> Response:
        for _ in range(_MAX_ATTEMPTS):
            try:
                return self._fetcher.get(url)
            except FetchError as error:
                if not 0 < error.retry_after <= _MAX_WAIT_SECONDS:
                    raise
                time.sleep(error.retry_after)
        return self._fetcher.get(url)

    def _note(self, problem: str) -> None:
        if len(self.problems) < _MAX_PROBLEMS and problem not in self.problems:
            self.problems.append(problem)


def _address(written: str) -> tuple[str, str]:
    """The address without its fragment or tracking marks, or why it is of no use."""
    try:
        url = parse_url(written)
    except FetchError:
        return "", "not a web page"
    if url.userinfo:
        return "", "private"
    query = re.sub(rb"(^|&)utm_\w+=[^&]*", b"", url.query).lstrip(b"&")
    return str(url.copy_with(fragment=None, query=query or None)), ""
