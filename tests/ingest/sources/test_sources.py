"""Sources through the real services. No test here polls anything but its own loopback server."""

from datetime import UTC, datetime
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.commands import Command
from tests.support.waiting import eventually
from tests.support.web import WebServer, article, rss
from tocsin import Client
from tocsin.stack import run_stack
from tocsin.v1 import sources_pb2 as pb
from tocsin.v1.common_pb2 import SOURCE_KIND_OFFICIAL, SOURCE_KIND_POSTS
from tocsin_common.errors import AlreadyExists, InvalidArgument, NotFound
from tocsin_ingest.sources.model import Config, Format, Source, Status
from tocsin_ingest.sources.registry import Registry
from tocsin_ingest.sources.starter import Country, starter_set

OPML = b"""<?xml version="1.0"?><opml version="2.0"><body><outline text="Folder">
<outline text="Daily / News" xmlUrl="https://a.test/rss?x=1&y=2"/><outline title="Daily / News" xmlurl="feed://b.test/"/>
<outline text="Bad" xmlUrl="file:///feed.xml"/></outline></body></opml>"""
OUTBREAK = (
    "The Ministry of Health of Uganda has confirmed an outbreak of Ebola in Mubende district.",
    "Officials said that 12 cases have been confirmed, and that 4 of the patients have died in hospital.",
    "Teams are tracing the contacts of the patients, and an isolation unit has been opened in the town.",
)


def test_a_source_is_added_changed_and_removed(client):
    added = client.add_source("https://me:secret@social.test/tags/cholera.rss")
    name = added.name
    assert (name, added.kind, added.interval_seconds) == ("social.test-cholera", SOURCE_KIND_POSTS, 1800)
    assert (added.url, added.status.health) == ("https://me:***@social.test/tags/cholera.rss", pb.SOURCE_HEALTH_NEW)
    changed = client.update_source(name, url=added.url, paused=True, kind="official")
    assert (changed.kind, changed.status.health) == (SOURCE_KIND_OFFICIAL, pb.SOURCE_HEALTH_PAUSED)
    with pytest.raises(AlreadyExists, match=name):
        client.add_source("https://me:secret@social.test/tags/cholera.rss")
    assert not client.update_source(name, paused=False).paused
    client.remove_source(name)
    with pytest.raises(NotFound):
        client.source(name)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"url": "news.test/feed"}, "http://"),
        ({"interval_seconds": 5}, "60 seconds"),
        ({"since": "14/03/2024"}, "2024-03-14"),
        ({"country": "Kenya"}, "country code"),
        ({"name": "a b"}, "cannot be a name"),
        ({"kind": 9}, "unknown value"),
    ],
)
def test_a_bad_source_is_refused(client, fields, cause):
    with pytest.raises(InvalidArgument, match=cause):
        client.add_source(**{"url": "https://news.test/feed"} | fields)


def test_opml_is_imported_once(client):
    first, second, bad = client.import_sources(OPML, paused=True)
    assert [(result.source.name, result.source.url) for result in (first, second)] == [
        ("daily-news", "https://a.test/rss?x=1&y=2"),
        ("daily-news-2", "https://b.test/"),
    ]
    assert "Not a web address" in bad.error.message
    assert [result.existed for result in client.import_sources(OPML)] == [True, True, False]
    with pytest.raises(InvalidArgument, match="not an OPML file"):
        client.import_sources(b"https://a.test/rss")


def test_the_starter_set_follows_the_vocabulary():
    concerns = {
        "ebola": "high",
        "swine-fever": "high",
        "african-swine-fever": "high",
        "cholera": "common",
        "acne": "common",
    }
    configs = starter_set(concerns, Country("BF", "Burkina Faso"), "social.test")
    queries = [parse_qs(urlsplit(config.url).query)["query"][0] for config in configs if config.kind == "news"]
    assert queries[0].startswith('("bird flu" OR cholera OR ebola OR ')
    assert [word in " ".join(queries) for word in ("swine fever", "african", "acne")] == [True, False, False]
    assert all(query.endswith(' "Burkina Faso" sourcelang:english') for query in queries)
    tags = [config.url for config in configs if config.kind == "posts"]
    assert tags[:2] == ["https://social.test/tags/ebola.rss", "https://social.test/tags/cholera.rss"]


def test_a_dry_run_of_the_starter_set_adds_nothing(client):
    results = client.add_starter_sources(country="ke", dry_run=True)
    names = {result.source.name for result in results}
    assert {"who-disease-outbreak-news", "cdc-travel-notices", "mastodon-avianinfluenza", "mastodon-measles"} <= names
    assert not any(result.HasField("error") for result in results)
    assert any("Kenya" in result.source.url for result in results)
    assert not names & {source.name for source in client.sources()}
    with pytest.raises(InvalidArgument, match="country"):
        client.add_starter_sources(country="Atlantis", dry_run=True)


def test_new_items_become_signals_unattended(tmp_path):
    news = {"title": "Ebola outbreak in Uganda", "link": "/1", "pubDate": datetime.now(UTC).isoformat()}
    answers = iter([(500, {}, ""), "<rss><channel><item><ti", (429, {"Retry-After": "1"}, "")])
    routes = {"/old": (301, {"Location": "/feed"}, ""), "/1": article(news["title"], *OUTBREAK)}
    environment = {"TOCSIN_INTERNAL_HOSTS": "127.0.0.1", "TOCSIN_LOG_LEVEL": "warning", "no_proxy": "*"}
    with (
        WebServer(routes | {"/feed": lambda _: next(answers, rss(news))}) as web,
        run_stack(tmp_path, environment=environment) as stack,
        Client(stack.gateway) as client,
    ):
        tocsin = Command(tmp_path)
        tocsin("sources", "add", web.url("/old"), "--name", "ministry", "--kind", "official", "--every", "1s")
        (signal,) = eventually(lambda: tocsin.json("signals", "ebola") if client.status().signals else None)
        assert signal["country"] == "UG"
        eventually(lambda: client.source("ministry").status.last_success_time.seconds)  # recorded after the storing
        (source,) = tocsin.json("sources")
        assert (source["url"], source["status"]["documents"]) == (web.url("/feed"), 1)
        assert "HTTP 429" in tocsin("sources", "show", "ministry").stdout

        client.add_source(web.url("/missing"), name="lost", paused=True)
        assert "HTTP 404" in tocsin("sources", "poll", "lost", "ministry", status=1).stdout
        client.update_source("lost", paused=False)
        assert [source.name for source in client.sources(only_with_warning=True)] == ["lost"]
        assert client.status().documents == 1


def test_a_key_in_an_address_is_never_shown_and_never_replaced_by_its_stars(client):
    added = client.add_source(url := "https://keyed.test/rss?q=cholera&k=hunter2", title=url, paused=True)
    assert added.url == "https://keyed.test/rss?q=cholera&k=***"
    assert "hunter2" not in str([*client.sources(), client.update_source(added.name, url=added.url)])
    with pytest.raises(AlreadyExists):
        client.add_source(url)
    with pytest.raises(InvalidArgument, match="whole address"):
        client.update_source(added.name, url=added.url.replace("cholera", "mpox"))
    client.remove_source(added.name)


def test_a_key_that_was_stored_in_a_title_or_an_error_is_not_shown(runtime, fresh_client):
    url = "https://keyed.test/rss?token=hunter2"
    status = Status(failures=1, last_error="No feed at /rss?token=hunter2")
    Registry(runtime.records, bool).sources.put(
        "old", Source(Config(name="old", url=url, title=url, kind="news", format=Format.FEED), 0, url, status)
    )
    shown = fresh_client.source("old")
    assert shown.status.warning == "No feed at /rss?token=***" and "hunter2" not in str(shown)
