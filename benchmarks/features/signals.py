"""What the signals and ingest services do without an archive: detectors, saved searches and sources."""

from itertools import cycle, islice

from benchmarks import data
from benchmarks.driver import Job, feature, fields
from benchmarks.installations import Workshop
from tests.support.web import WebServer, rss
from tocsin.client.ingest import PIPELINE
from tocsin.v1.detectors_pb2 import CountSeries

SERVICES = ("signals", "ingest")
_WEEKS_JUDGED = 52
_FEEDS_A_HOST = 20


@feature(200, "series")
def detect(shop: Workshop, size: int) -> Job:
    """The last year of weekly series, by Noufaily's detector."""
    weekly = [row["counts"] for row in data.rows("detector-reference/series") if row["freq"] == 52]
    usable = [counts for counts in weekly if len(counts) > 6 * 52 and None not in counts]
    series = [
        {"id": str(number), "counts": counts, "frequency": 52, "first": len(counts) - _WEEKS_JUDGED}
        for number, counts in enumerate(islice(cycle(usable), size))
    ]
    return Job(
        ["detect", shop.file(series), "--detector", "noufaily"],
        lambda client: client.detect_each((CountSeries(**one) for one in series), "noufaily"),
        lambda wire: wire.each("Detect", "series", series, detector="noufaily"),
    )


@feature(200, "saved searches")
def searches(shop: Workshop, size: int) -> Job:
    for number in range(len(shop.shared.client.saved_searches()), size):
        shop.shared.client.save_search(f"search-{number}", f"word{number}")
    return Job(
        ["searches"], lambda client: client.saved_searches(), lambda wire: wire.pages("ListSavedSearches", "searches")
    )


@feature(2000, "feeds", repeatable=False)
def sources_import(shop: Workshop, size: int) -> Job:
    opml = data.opml([f"https://feeds.example/{number}.xml" for number in range(size)])
    return Job(
        ["sources", "import", shop.file(opml, ".opml"), "--paused"],
        lambda client: client.import_sources(opml, paused=True),
        lambda wire: wire.field(wire.call("ImportSources", opml=opml, defaults={"paused": True}), "results"),
        lambda results: [result["source"]["name"] for result in results],
        shop.fresh("ingest"),
    )


@feature(100, "feeds", repeatable=False, slow=True)
def sources_poll(shop: Workshop, size: int) -> Job:
    """Each feed holds ten headlines, and is served from this process."""
    items = [
        {"guid": row["id"], "title": row["text"], "pubDate": row["published"]} for row in data.headlines(10 * size)
    ]
    routes = {f"/{number}": rss(*items[number::size]) for number in range(size)}
    hosts = [shop.passing.enter_context(WebServer(routes)) for _ in range(1 + size // _FEEDS_A_HOST)]
    at = shop.fresh(*PIPELINE)
    at.client.import_sources(data.opml([host.url(path) for host, path in zip(cycle(hosts), routes)]))

    return Job(
        ["sources", "poll"],
        lambda client: client.poll_sources(),
        lambda wire: wire.stream("PollSources"),
        fields("accepted", "rejected"),
        at,
    )
