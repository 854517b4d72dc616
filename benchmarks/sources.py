"""Main-text extraction on real pages, and polling 1,000 feeds from servers on loopback through the real services."""

import gzip
import json
import re
import statistics
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from benchmarks.harness import DATA, finish, report, scratch
from tests.support.web import WebServer, article, endless, stall
from tocsin import Client
from tocsin.stack import run_stack
from tocsin_common.web.markup import html_to_text
from tocsin_common.web.pages import read_page, trafilatura

FEEDS = 1000
HOSTS = 20
RECORDED = ("feeds/cdc-travel-notices.xml", "feeds/ecdc-threats.xml", "tag-feeds/mastodon.rss")
PAGE = article("Report", *(f"Paragraph {n} of an invented page, behind a recorded summary." * 3 for n in range(8)))


def extraction() -> None:
    """Precision and recall of words, as bags, against the cleaned text, averaged over the pages."""
    with gzip.open(DATA / "feeds" / "pages.jsonl.gz") as lines:
        pages = [json.loads(line) for line in lines]
    methods: dict[str, Callable[[str], str]] = {
        "Tocsin": lambda html: f"{(page := read_page(html)).title} {page.text}",
        "trafilatura alone": lambda html: trafilatura.extract(html, include_comments=False) or "",
        "all visible text": html_to_text,
    }
    for name, extract in methods.items():
        extract(PAGE)
        started = time.process_time()
        texts = [extract(page["html"]) for page in pages]
        seconds = time.process_time() - started
        scores = [overlap(text, page["text"]) for text, page in zip(texts, pages, strict=True)]
        for measure, values in zip(("precision", "recall", "F1"), zip(*scores, strict=True), strict=True):
            floor = 90 if (name, measure) == ("Tocsin", "F1") else None
            report(f"main text, {name}: {measure}", 100 * statistics.mean(values), "%", at_least=floor)
        report(f"main text, {name}: time", 1000 * seconds / len(pages), "CPU ms a page")


def overlap(found: str, wanted: str) -> tuple[float, float, float]:
    ours, gold = (Counter(re.findall(r"\w+", text.lower())) for text in (found, wanted))
    shared = (ours & gold).total()
    return shared / max(1, ours.total()), shared / gold.total(), 2 * shared / (ours.total() + gold.total())


def replay(recorded: list[str]) -> Callable[[Any], Any]:
    """Serve a recorded feed with an ETag, its items made distinct and their links turned to this server."""

    def answer(handler: Any) -> Any:
        if handler.headers["If-None-Match"]:
            return 304, {}, ""
        number = int(handler.path.partition("?")[2])
        feed = re.sub(r"<link>[^<]*</link>", "<link>/page</link>", recorded[number % len(recorded)])
        return 200, {"ETag": '"1"'}, feed.replace("</guid>", f"#{number}</guid>")

    return answer


def polling() -> None:
    recorded = [(DATA / name).read_text(encoding="utf-8") for name in RECORDED]
    routes = {"/feed": replay(recorded), "/page": PAGE}
    faults = [stall, endless, (500, {}, ""), (429, {"Retry-After": "600"}, ""), recorded[0][:900]]
    environment = {"TOCSIN_INTERNAL_HOSTS": "127.0.0.1", "TOCSIN_LOG_LEVEL": "warning", "no_proxy": "*"}
    with ExitStack() as opened:
        hosts = [opened.enter_context(WebServer(routes)) for _ in range(HOSTS)]
        urls = [opened.enter_context(WebServer({"/feed": fault})).url("/feed") for fault in faults]
        urls += [hosts[number % HOSTS].url(f"/feed?{number}") for number in range(FEEDS)]
        running = opened.enter_context(run_stack(opened.enter_context(scratch()), environment=environment))
        client = opened.enter_context(Client(running.gateway))
        outlines = "".join(f'<outline text="feed {number}" xmlUrl="{url}"/>' for number, url in enumerate(urls))
        started = time.perf_counter()
        names = [added.source.name for added in client.import_sources(f"<opml>{outlines}</opml>".encode())]
        while (done := sum(source.status.HasField("last_success_time") for source in client.sources())) < FEEDS:
            if time.perf_counter() - started > 600:
                break
            time.sleep(1)
        report("first poll, unattended, beside 5 faulty feeds: feeds read", done, "", at_least=FEEDS)
        report("first poll: time", time.perf_counter() - started, "s", at_most=60)
        report("first poll: pages fetched", sum(host.paths().count("/page") for host in hosts), "")
        report("first poll: documents stored", client.status().documents, "")
        started = time.perf_counter()
        results = client.poll_sources(*names[len(faults) :])
        report("second poll, all answered 304: time", time.perf_counter() - started, "s", at_most=60)
        report("second poll: documents stored again", sum(r.accepted + r.updated for r in results), "", at_most=0)
        client.update_signals_now()
        report("signals", client.status().signals, "", at_least=1)
        flagged = sum(bool(client.source(name).status.warning) for name in names[: len(faults)])
        report("faulty feeds flagged", flagged, "", at_least=len(faults))


if __name__ == "__main__":
    extraction()
    polling()
    finish()
