"""Polling 1,000 feeds from servers on loopback, through the real services."""

import re
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from benchmarks import data
from benchmarks.catalogue import long_benchmark
from benchmarks.data import DATA, scaled
from benchmarks.figures import fault, report
from benchmarks.installations import stack
from tests.support.web import WebServer, article, endless, stall
from tocsin import Client

FEEDS = scaled(1000, 20)
HOSTS = 20
_PATIENCE_SECONDS = 180
RECORDED = ("feeds/cdc-travel-notices.xml", "feeds/ecdc-threats.xml", "tag-feeds/mastodon.rss")
PAGE = article("Report", *(f"Paragraph {n} of an invented page, behind a recorded summary." * 3 for n in range(8)))


def replay(recorded: list[str]) -> Callable[[Any], Any]:
    """Serve a recorded feed with an ETag, its items made distinct and their links turned to this server."""

    def answer(handler: Any) -> Any:
        if handler.headers["If-None-Match"]:
            return 304, {}, ""
        number = int(handler.path.partition("?")[2])
        feed = re.sub(r"<link>[^<]*</link>", "<link>/page</link>", recorded[number % len(recorded)])
        return 200, {"ETag": '"1"'}, feed.replace("</guid>", f"#{number}</guid>")

    return answer


def _comes_true(condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not (true := condition()) and time.monotonic() < deadline:
        time.sleep(1)
    return true


@long_benchmark
def polling() -> None:
    recorded = [(DATA / name).read_text(encoding="utf-8") for name in RECORDED]
    routes = {"/feed": replay(recorded), "/page": PAGE}
    faults = [stall, endless, (500, {}, ""), (429, {"Retry-After": "600"}, ""), recorded[0][:900]]
    with ExitStack() as opened:
        hosts = [opened.enter_context(WebServer(routes)) for _ in range(HOSTS)]
        urls = [opened.enter_context(WebServer({"/feed": answer})).url("/feed") for answer in faults]
        urls += [hosts[number % HOSTS].url(f"/feed?{number}") for number in range(FEEDS)]
        running = opened.enter_context(stack())
        client = opened.enter_context(Client(running.gateway))
        started = time.perf_counter()
        names = [added.source.name for added in client.import_sources(data.opml(urls))]
        all_read = _comes_true(
            lambda: sum(one.status.HasField("last_success_time") for one in client.sources()) >= FEEDS
        )
        taken, pages = time.perf_counter() - started, sum(host.paths().count("/page") for host in hosts)
        stored = client.status().documents
        report(
            f"poll {FEEDS:,} feeds beside faulty ones, for {pages:,} pages and {stored:,} documents",
            taken,
            "s",
            at_most=60,
        )
        started = time.perf_counter()
        results = client.poll_sources(*names[len(faults) :])
        report("poll them again, all answering 304", time.perf_counter() - started, "s", at_most=60)
        client.update_signals_now()
        promises = {
            "every feed is read": all_read,
            "nothing is stored twice": not any(result.accepted or result.updated for result in results),
            "there are signals": client.status().signals > 0,
            "every faulty feed is flagged": _comes_true(
                lambda: all(client.source(name).status.warning for name in names[: len(faults)])
            ),
        }
    for promise, kept in promises.items():
        if not kept:
            fault(f"polling: it is not so that {promise}")
