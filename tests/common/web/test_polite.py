import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.web import WebServer, loopback_fetcher
from tocsin_common.web.fetcher import FetchError
from tocsin_common.web.polite import PoliteFetcher


class Clock:
    now = 1000.0

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def web():
    with WebServer({"/ok": "fine"}) as server:
        yield server


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def polite(clock):
    return PoliteFetcher(loopback_fetcher(), clock=lambda: clock.now, sleep=clock.sleep)


def reason(polite, url):
    with pytest.raises(FetchError) as caught:
        polite.get(url)
    return caught.value.reason


def test_robots_rules_hold_with_wildcards_and_after_redirects(web, polite):
    web.routes["/robots.txt"] = "User-agent: *\nDisallow: /\n\nUser-agent: tocsin\nDisallow: /*.pdf$\n"
    web.routes["/moved"] = (302, {"Location": "/a/b.pdf"}, "")
    assert polite.get(web.url("/ok")).body == b"fine"
    assert reason(polite, web.url("/moved")) == "ROBOTS_FORBID"
    assert [seen.path for seen in web.seen] == ["/robots.txt", "/ok", "/moved"]


def test_robots_is_read_again_after_a_day(web, polite, clock):
    polite.get(web.url("/ok"))
    web.routes["/robots.txt"] = "User-agent: *\nDisallow: /"
    clock.sleep(86_401)
    assert reason(polite, web.url("/ok")) == "ROBOTS_FORBID"


def test_an_unreadable_robots_forbids_everything_for_now(web, polite, clock):
    web.routes["/robots.txt"] = (500, {}, "")
    assert reason(polite, web.url("/ok")) == "ROBOTS_UNREADABLE"
    del web.routes["/robots.txt"]
    clock.sleep(61)
    assert polite.get(web.url("/ok")).status == 200


def test_requests_to_a_host_are_spaced(web, polite, clock):
    for _ in range(3):
        polite.get(web.url("/ok", "a.test"))
    assert clock.now == 1002
    web.routes["/robots.txt"] = "User-agent: *\nCrawl-delay: 10"
    for _ in range(2):
        polite.get(web.url("/ok", "b.test"))
    assert clock.now == 1012


def test_a_429_holds_back_the_whole_host(web, polite, clock):
    web.routes["/busy"] = (429, {"Retry-After": "300"}, "")
    assert [reason(polite, web.url(path)) for path in ("/busy", "/ok")] == ["HTTP_STATUS", "HOST_BUSY"]
    clock.sleep(301)
    assert polite.get(web.url("/ok")).status == 200


def test_requests_to_a_host_never_overlap(web):
    inside = threading.Lock()

    def alone(_):
        if not inside.acquire(blocking=False):
            return "overlap"
        time.sleep(0.01)
        inside.release()
        return "alone"

    web.routes["/page"] = alone
    with ThreadPoolExecutor(8) as pool:
        responses = pool.map(PoliteFetcher(loopback_fetcher()).get, [web.url("/page")] * 16)
    assert {response.body for response in responses} == {b"alone"}
