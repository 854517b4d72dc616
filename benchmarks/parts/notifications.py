"""From a stored report to its webhooks, through the real services, with as many saved searches as there may be."""

import time
from datetime import UTC, datetime

from benchmarks.catalogue import benchmark
from benchmarks.data import headlines, scaled
from benchmarks.figures import report
from benchmarks.installations import stack
from tests.support.waiting import eventually
from tests.support.web import WebServer
from tocsin import Client
from tocsin_signals.notify.servicer import MAX_SEARCHES, NOTIFY_SECONDS

_COUNTRIES = ("Gabon", "Peru", "Nepal")
_PATIENCE_SECONDS = 300


@benchmark
def notifications() -> None:
    """Every search matches every alert, and each is worded differently. The wait for the next round is included."""
    today = str(datetime.now(UTC).date())
    with WebServer({"/": b""}) as receiver, stack() as running, Client(running.gateway) as client:
        client.ingest(headlines(scaled(20_000)))
        saved = 0
        for country, share in zip(_COUNTRIES, (0, 0.1, 1), strict=True):
            searches = scaled(share * MAX_SEARCHES)
            for number in range(saved, searches):
                client.save_search(f"search-{number}", f"ebola -word{number}", webhook=receiver.url("/"))
            saved, started = searches, time.perf_counter()
            receiver.seen.clear()
            client.ingest([{"text": f"Ebola has killed 5 people in {country}.", "published": today}])
            eventually(lambda searches=searches: len(receiver.seen) >= searches, _PATIENCE_SECONDS)
            title = f"from a report to the last of {searches:,} webhooks"
            report(title, time.perf_counter() - started, "s", at_most=2 * NOTIFY_SECONDS + searches / 50)
