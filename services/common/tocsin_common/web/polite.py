"""Fetching as a good guest: by robots.txt (RFC 9309), one request at a time for a host, with pauses between."""

import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import httpx
from protego import Protego

from tocsin_common.web.fetcher import AGENT, Fetcher, Response, follow
from tocsin_common.web.guard import FetchError, host_of, parse_url, port_of

PAUSE_SECONDS = 1.0
ROBOTS_SECONDS = 86_400.0
_ROBOTS_RETRY_SECONDS = 60.0
_ROBOTS_BYTES = 512_000
_BUSY_SECONDS = 60.0  # after a 429 that names no time
_MAX_WAIT_SECONDS = 30.0  # a caller who would wait longer is told to come back
_MAX_HOSTS = 5000
_STATED_PAUSES = {"api.gdeltproject.org": 6.0}  # hosts that state a rate, but not in robots.txt


@dataclass
class _Host:
    turn: threading.Lock = field(default_factory=threading.Lock)
    free_at: float = 0.0
    held_until: float = 0.0
    robots: Protego | FetchError | None = None
    robots_until: float = 0.0


def host_key(url: str) -> str:
    """What counts as one host: requests with the same key never overlap."""
    return _key(parse_url(url))


def _key(url: httpx.URL) -> str:
    return f"{host_of(url)}:{port_of(url)}"


class PoliteFetcher:
    """A fetcher for feeds and crawls, to be shared by all of a process's threads.

    `pause` is the least time between two requests to a host, unless the operator has listed it as internal.
    """

    def __init__(
        self,
        fetcher: Fetcher | None = None,
        *,
        pause: float = PAUSE_SECONDS,
        clock: Callable[[], float] = time.time,
        sleep: Callable[[float], object] = time.sleep,
    ) -> None:
        self.fetcher = fetcher or Fetcher()
        self._pause, self._clock, self._sleep = pause, clock, sleep
        self._hosts: dict[str, _Host] = {}
        self._lock = threading.Lock()

    def get(self, url: str, *, etag: str = "", last_modified: str = "") -> Response:
        """As `Fetcher.get`, waiting its turn at each host on the way.

        Further reasons for a FetchError: ROBOTS_FORBID, ROBOTS_UNREADABLE, and HOST_BUSY, where nothing was sent.
        """
        return follow(self._send, url, etag, last_modified)

    def _send(self, url: httpx.URL, headers: Mapping[str, str]) -> Response:
        host = self._host(url)
        if not host.turn.acquire(timeout=_MAX_WAIT_SECONDS):
            raise _busy(url, _MAX_WAIT_SECONDS)
        try:
            self._wait(host, url)
            robots = self._robots(host, url)
            if not robots.can_fetch(str(url), AGENT):
                raise FetchError(
                    f"The robots.txt of {host_of(url)} forbids this address.", reason="ROBOTS_FORBID", permanent=True
                )
            return self._request(host, url, headers, robots.crawl_delay(AGENT) or 0)
        finally:
            host.turn.release()

    def _wait(self, host: _Host, url: httpx.URL) -> None:
        now = self._clock()
        if host.held_until > now or host.free_at > now + _MAX_WAIT_SECONDS:
            raise _busy(url, max(host.held_until, host.free_at) - now)
        if host.free_at > now:
            self._sleep(host.free_at - now)

    def _request(self, host: _Host, url: httpx.URL, headers: Mapping[str, str], crawl_delay: float) -> Response:
        try:
            return self.fetcher.send(url, headers)
        except FetchError as error:
            if error.status in (429, 503):
                host.held_until = self._clock() + (error.retry_after or _BUSY_SECONDS * (error.status == 429))
            raise
        finally:
            usual = 0 if self.fetcher.guard.is_listed(url) else self._pause
            stated = _STATED_PAUSES.get(host_of(url), 0)
            host.free_at = self._clock() + max(usual, stated, min(crawl_delay, ROBOTS_SECONDS))

    def _robots(self, host: _Host, url: httpx.URL) -> Protego:
        if host.robots is None or host.robots_until <= self._clock():
            host.robots = self._read_robots(url)
            host.robots_until = self._clock() + ROBOTS_SECONDS
            if isinstance(host.robots, FetchError):
                host.robots_until = self._clock() + (host.robots.retry_after or _ROBOTS_RETRY_SECONDS)
        if isinstance(host.robots, FetchError):
            raise host.robots.with_traceback(None)
        return host.robots

    def _read_robots(self, url: httpx.URL) -> Protego | FetchError:
        """A missing robots.txt allows everything. One that cannot be read just now allows nothing."""
        try:
            body = self.fetcher.get(f"{url.scheme}://{url.netloc.decode()}/robots.txt").body
        except FetchError as error:
            if error.permanent and (error.status or error.reason in ("TOO_MANY_REDIRECTS", "TOO_LARGE")):
                return Protego.parse("")
            if not error.status:
                return error
            return FetchError(
                f"{error.message} That was for robots.txt, so nothing else was asked for.",
                reason="ROBOTS_UNREADABLE",
                retry_after=error.retry_after,
            )
        return Protego.parse(body[:_ROBOTS_BYTES].decode("utf-8-sig", errors="replace"))

    def _host(self, url: httpx.URL) -> _Host:
        key = _key(url)
        with self._lock:
            host = self._hosts.pop(key) if key in self._hosts else _Host()
            self._hosts[key] = host  # so the least recently used comes first
            if len(self._hosts) > _MAX_HOSTS:
                del self._hosts[next(iter(self._hosts))]
            return host


def _busy(url: httpx.URL, seconds: float) -> FetchError:
    return FetchError(
        f"{host_of(url)} must be left alone for {seconds:.0f} s.", reason="HOST_BUSY", retry_after=seconds
    )
