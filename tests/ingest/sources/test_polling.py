"""Polling against a loopback server, on real records, with a clock that the tests move."""

import json
import threading
from datetime import UTC, datetime, timedelta
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest
from protego import Protego

from tests.support.waiting import eventually
from tests.support.web import WebServer, article, endless, loopback_fetcher, rss, stall
from tocsin_common.errors import Unavailable
from tocsin_common.web.polite import PoliteFetcher
from tocsin_ingest.sources import harvest
from tocsin_ingest.sources.health import DAY, HOUR, is_due, judge
from tocsin_ingest.sources.model import Config
from tocsin_ingest.sources.poller import Poller
from tocsin_ingest.sources.registry import Registry
from tocsin_ingest.sources.schedule import Schedule

START = datetime(2024, 3, 14, 12, tzinfo=UTC)
STORY = [
    f"Paragraph {n} of the report says that cholera has spread along the river since the floods." for n in range(5)
]


def item(number, hours_ago=1, **fields):
    published = (START - timedelta(hours=hours_ago)).isoformat()
    return {"guid": f"n{number}", "title": f"Report {number}", "description": "Summary.", "pubDate": published} | fields


class Rig:
    def __init__(self, records, web):
        self.records, self.web = records, web
        self.now = START.timestamp()
        self.stored, self.sent, self.store_fails = {}, 0, False
        self.restart()

    def restart(self, **settings):
        self.registry = Registry(self.records, lambda _: False, lambda: self.now)
        fetcher = PoliteFetcher(loopback_fetcher(fetch_megabytes=1, **settings), pause=0, clock=lambda: self.now)
        self.poller = Poller(self.registry, fetcher, self.store, Random(0))
        self.schedule = Schedule(self.registry, self.poller)

    def store(self, config, items):
        if self.store_fails:
            raise Unavailable("The signals service is down.")
        answers = ["updated" if new.id in self.stored else "accepted" for new in items]
        self.stored |= {new.id: new for new in items}
        self.sent += len(items)
        return answers

    def add(self, path="/feed", name="news", host="127.0.0.1", **fields):
        return self.registry.create(Config(name=name, url=self.web.url(path, host), **fields))

    def serve(self, *items):
        self.web.routes["/feed"] = rss(*items)

    def poll(self, after=0):
        self.now += after
        ((_, total),) = self.schedule.poll([self.source], lambda: None)
        return total

    @property
    def source(self):
        return self.registry.sources.get("news")

    @property
    def wait(self):
        return self.source.status.next_poll - self.now

    @property
    def health(self):
        return judge(self.source, self.now)[0]


@pytest.fixture
def rig(runtime):
    with WebServer() as web:
        yield Rig(runtime.records, web)


def test_adding_fetches_nothing(rig):
    rig.add()
    assert (rig.health, rig.web.seen) == ("new", [])


def test_each_item_is_stored_once_across_a_restart_and_an_edit_updates_it(rig):
    rig.add()
    rig.serve(item(1))
    assert rig.poll().counts == {"accepted": 1}
    rig.restart()
    rig.serve(item(2), item(1))
    assert rig.poll(HOUR).counts == {"accepted": 1}
    rig.serve(item(2), item(1, description="Corrected."))
    assert rig.poll(HOUR).counts == {"updated": 1}
    assert (rig.sent, rig.stored["n1"].text, rig.source.status.documents) == (3, "Corrected.", 2)
    assert (rig.health, rig.source.config.title) == ("ok", "Invented news")


def test_polls_are_conditional_and_jittered(rig):
    validators = {"ETag": '"1"', "Last-Modified": "Thu, 14 Mar 2024 11:00:00 GMT"}
    rig.web.routes["/feed"] = lambda asked: (
        (304, {}, "") if asked.headers["If-None-Match"] else (200, validators, rss(item(1)))
    )
    rig.add()
    waits = {(rig.poll(HOUR), rig.wait)[1] for _ in range(4)}
    assert len(waits) == 4
    assert all(1620 <= wait <= 1980 for wait in waits)
    assert rig.web.seen[-1].headers["If-Modified-Since"] == validators["Last-Modified"]
    assert (rig.sent, rig.source.status.last_success) == (1, rig.now)


def test_nothing_is_skipped_when_storing_fails(rig):
    rig.web.routes["/feed"] = lambda asked: (
        (304, {}, "") if asked.headers["If-None-Match"] else (200, {"ETag": "1"}, rss(item(1)))
    )
    rig.add()
    rig.store_fails = True
    assert "is down" in rig.poll().error.message
    rig.store_fails = False
    assert rig.poll().counts == {"accepted": 1}


def test_a_permanent_move_is_kept_only_if_a_feed_is_there(rig):
    rig.web.routes |= {"/old": (301, {"Location": "/feed"}, ""), "/feed": article("Sign in", "Please.")}
    rig.add("/old")
    assert "web page" in rig.poll().error.message
    assert rig.source.config.url.endswith("/old")
    rig.serve(item(1))
    rig.poll()
    rig.poll()
    assert (rig.web.paths().count("/old"), rig.sent) == (2, 1)
    assert rig.registry.add_all([Config(url=rig.web.url("/old"))])[0].existed


def test_retry_after_binds_even_after_a_restart(rig):
    rig.web.routes["/feed"] = (429, {"Retry-After": "7200"}, "")
    rig.add()
    rig.poll()
    assert rig.wait == 7200
    rig.restart()
    rig.serve(item(1))
    assert rig.poll(HOUR).error.reason == "HOST_BUSY"
    assert rig.poll(HOUR + 1).counts == {"accepted": 1}
    assert len(rig.web.paths()) == 2


def test_failures_back_off_then_flag_the_feed_dead_until_it_recovers(rig):
    rig.web.routes["/feed"] = (500, {}, "")
    rig.add()
    waits = [(rig.poll(rig.wait), rig.wait)[1] for _ in range(8)]
    assert waits == pytest.approx([60, 120, 240, 480, 960, 1920, 3600, 3600], rel=0.11)
    assert rig.health == "failing"
    rig.poll(DAY)
    assert rig.health == "dead"
    rig.serve(item(1))
    rig.poll(HOUR)
    assert (rig.health, "HTTP 500" in rig.source.status.last_error) == ("ok", True)


def test_a_feed_that_is_gone_is_left_alone(rig):
    rig.web.routes["/feed"] = (410, {}, "")
    rig.add()
    rig.poll()
    assert (rig.health, is_due(rig.source, rig.now + 30 * DAY)) == ("dead", False)


@pytest.mark.parametrize(("hours_apart", "health"), [(1, "silent"), (7 * 24, "ok")])
def test_silence_is_judged_by_the_feeds_own_pace(rig, hours_apart, health):
    rig.serve(*(item(n, n * hours_apart) for n in range(5)))
    rig.add()
    rig.poll()
    rig.poll(10 * DAY)
    assert rig.health == health


def test_after_a_long_sleep_it_is_overdue_and_a_possible_gap_is_reported(rig):
    rig.serve(*(item(n) for n in range(10)))
    rig.add()
    rig.poll()
    rig.now += 3 * DAY
    assert (rig.health, is_due(rig.source, rig.now)) == ("overdue", True)
    rig.serve(*(item(n, -70) for n in range(50, 60)))
    rig.poll()
    assert "may have been missed" in judge(rig.source, rig.now)[1]


def test_a_paged_feed_is_read_back_to_what_is_known(rig):
    def page(older, *items):
        link = f'<channel><link xmlns="http://www.w3.org/2005/Atom" rel="next" href="{older}"/>'
        return rss(*items).replace("<channel>", link)

    rig.web.routes["/feed"] = page("/2", item(1))
    rig.add()
    rig.poll()
    rig.web.routes |= {"/feed": page("/2", item(4, -50), item(3, -40)), "/2": page("/3", item(2, -30), item(1))}
    assert rig.poll(3 * DAY).counts == {"accepted": 3}
    assert rig.web.paths() == ["/feed", "/feed", "/2"]


@pytest.mark.parametrize(
    ("route", "reason"), [(stall, "TIMED_OUT"), (endless, "TOO_LARGE"), ("<rss><channel><item><tit", "BROKEN_FEED")]
)
def test_a_bad_answer_is_a_named_failure(rig, monkeypatch, route, reason):
    rig.restart(fetch_seconds=1 if route is stall else 120)
    # Otherwise robots.txt would have to be fetched within the same second.
    monkeypatch.setattr(PoliteFetcher, "_robots", lambda *_: Protego.parse(""))
    rig.web.routes["/feed"] = route
    rig.add()
    assert (rig.poll().error.reason, rig.health) == (reason, "failing")


def test_a_feed_cut_short_gives_what_it_has_and_is_read_whole_next_time(rig):
    rig.web.routes["/feed"] = (200, {"ETag": "1"}, rss(item(2), item(1))[:-60])
    rig.add()
    total = rig.poll()
    assert (total.counts, total.error.reason) == ({"accepted": 1}, "BROKEN_FEED")
    rig.serve(item(2), item(1))
    assert rig.poll().counts == {"accepted": 1}
    assert rig.web.seen[-1].headers["If-None-Match"] is None


def test_the_page_behind_a_summary_is_fetched_once_if_robots_allows(rig):
    page = article("Report", *STORY)
    rig.web.routes |= {"/1": page, "/private/2": page, "/robots.txt": "User-agent: *\nDisallow: /private"}
    rig.serve(item(1, link="/1"), item(2, link="/private/2"), item(3, link="/missing"))
    rig.add()
    rig.poll()
    rig.poll(HOUR)
    assert [stored.text for stored in rig.stored.values()] == [
        "\n\n".join(["Summary.", *STORY]),
        "Summary.",
        "Summary.",
    ]
    assert rig.web.paths() == ["/feed", "/1", "/missing", "/feed"]


def test_a_page_that_fails_is_stored_as_its_summary_until_it_comes(rig):
    rig.web.routes["/1"] = (500, {}, "")
    rig.serve(item(1, link="/1"))
    rig.add()
    rig.poll()
    assert (rig.stored["n1"].text, rig.source.status.pending_pages, rig.health) == ("Summary.", 1, "ok")
    rig.restart()
    rig.serve()
    rig.web.routes["/1"] = article("Report", *STORY)
    assert rig.poll(HOUR).counts == {"updated": 1}
    assert (STORY[-1] in rig.stored["n1"].text, rig.source.status.pending_pages) == (True, 0)


def test_slow_pages_are_fetched_over_several_steps(rig):
    def slow(_):
        rig.now += harvest.PAGE_SECONDS + 1
        return article("Report", *STORY)

    rig.web.routes["/page"] = slow
    rig.serve(*(item(n, link=f"/page?{n}") for n in range(3)))
    rig.add()
    assert rig.poller.step(rig.source).unfinished
    assert (len(rig.stored), rig.wait) == (3, 0)
    rig.poll()
    assert all(STORY[0] in stored.text for stored in rig.stored.values())
    assert rig.web.paths().count("/feed") == 1


def test_an_undated_item_is_news_only_if_it_appears_while_watching(rig):
    rig.serve({"title": "Old"})
    rig.add()
    assert rig.poll().counts == {"rejected": 1}
    rig.serve({"title": "New"}, {"title": "Old"}, item(1, hours_ago=-1000))
    rig.poll(HOUR)
    assert {stored.title: stored.published for stored in rig.stored.values()} == {
        "New": "2024-03-14T13:00:00Z",
        "Report 1": "2024-03-14T13:00:00Z",
    }


def test_items_that_share_an_id_are_all_kept(rig):
    rig.serve(item(1), item(2, guid="n1"), item(3, guid="x" * 600))
    rig.add()
    assert rig.poll().counts == {"accepted": 3}
    assert max(map(len, rig.stored)) <= 512


def test_a_stalled_host_holds_up_no_other(rig):
    asked = threading.Event()
    rig.web.routes["/stall"] = lambda handler: asked.set() or stall(handler)
    rig.serve(item(1))
    slow = [rig.add(f"/stall?{n}", f"slow-{n}", "slow.test") for n in range(100)]
    rig.schedule.start(slow)
    assert asked.wait(30)
    rig.schedule.start([rig.add()])
    eventually(lambda: rig.source.status.last_success)
    rig.schedule.stop()
    assert sum(path.startswith("/stall") for path in rig.web.paths()) == 1


def who_api(reports):
    def answer(handler):
        query = {name: value[0] for name, value in parse_qs(urlsplit(handler.path).query).items()}
        assert query["$orderby"] == "PublicationDateAndTime desc"
        top, skip = int(query["$top"]), int(query["$skip"])
        page = {"@odata.count": len(reports), "value": reports[skip : skip + top]}
        return (400, {}, "") if top > 100 else json.dumps(page)

    return answer


def report(days_ago):
    return {
        "UrlName": f"DON{days_ago}",
        "Title": "Cholera – Atlantis",
        "Overview": "<p>An invented report.</p>",
        "PublicationDate": "2021-06-01T00:00:00Z",
        "PublicationDateAndTime": (START - timedelta(days=days_ago)).isoformat(),
    }


def test_who_is_back_filled_across_a_restart_and_caught_up_after_a_sleep(rig):
    reports = [report(n) for n in range(400)]
    rig.web.routes["/api/diseaseoutbreaknews"] = who_api(reports)
    rig.add("/api/diseaseoutbreaknews")
    assert (rig.poll().counts, rig.source.config.kind) == ({"accepted": 20}, "official")
    rig.registry.update("news", {"since": (START - timedelta(days=249)).date().isoformat()})
    assert rig.poller.step(rig.source).unfinished
    rig.restart()
    del reports[5]  # withdrawn between two pages
    rig.poll()
    assert set(rig.stored) == {f"DON{n}" for n in range(250)}
    reports[:0] = [report(-n) for n in range(45, 0, -1)]
    assert rig.poll(45 * DAY).counts == {"accepted": 45}
    assert rig.sent == 295
    assert rig.stored["DON1"].url == "https://www.who.int/emergencies/disease-outbreak-news/item/DON1"


def test_who_is_read_whole_if_it_ignores_the_order(rig):
    reports = [report(n) for n in range(150)]
    Random(0).shuffle(reports)
    rig.web.routes["/diseaseoutbreaknews"] = who_api(reports)
    rig.add("/diseaseoutbreaknews", since="2024-03-05")
    assert rig.poll().counts == {"accepted": 10}


def test_a_server_that_ignores_paging_is_not_read_for_ever(rig):
    rig.web.routes["/diseaseoutbreaknews"] = json.dumps({"@odata.count": 3000, "value": [report(1), report(2)]})
    rig.add("/diseaseoutbreaknews", since="1996-01-01")
    assert (rig.poll().counts, len(rig.web.paths())) == ({"accepted": 2}, 2)


def test_a_key_that_the_server_repeats_reaches_no_document_and_no_status(rig):
    key = "k3y" * 8
    rig.add(f"/feed?api_key={key}")
    rig.web.routes["/feed"] = f"No such key: {key}"
    rig.poll()
    assert "No such key: ***" in rig.source.status.last_error

    link = f"/1?api_key={key}"
    rig.web.routes["/1"] = article("Report 1", *STORY)
    rig.web.routes["/feed"] = rss(item(1, guid=link, link=link), item(2, link="#2")).replace("Invented news", key)
    rig.poll()
    assert link in rig.web.paths() and STORY[0] in rig.stored["/1?api_key=***"].text
    assert key not in f"{rig.stored} {rig.source.config.title}"


def test_a_walk_ends_at_its_last_allowed_page(rig, monkeypatch):
    def page(handler):
        number = int(handler.path.partition("?")[2] or 0)
        older = f'<link xmlns="http://www.w3.org/2005/Atom" rel="next" href="/feed?{number + 1}"/>'
        return rss(item(number)).replace("<item>", f"{older}<item>")

    monkeypatch.setattr(harvest, "_MAX_PAGES", 3)
    rig.web.routes["/feed"] = page
    rig.add(since="2020-01-01")
    assert rig.poll().counts["accepted"] == 1 + 3


def test_items_past_those_that_may_wait_for_pages_keep_their_summaries(rig, monkeypatch):
    monkeypatch.setattr(harvest, "_MAX_PENDING", 1)
    rig.web.routes["/page"] = article("Report", *STORY)
    rig.serve(item(1, link="/page"), item(2, link="/page"))
    rig.add()
    rig.poll()
    assert STORY[0] in rig.stored["n1"].text and rig.stored["n2"].text == "Summary."
