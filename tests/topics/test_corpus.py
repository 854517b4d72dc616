"""Gathering a corpus from sites on loopback, and cleaning it."""

import pytest

from tests.support.topics import SUBJECTS, tag_site, tagged_pages
from tests.support.web import WebServer, loopback_fetcher, rss
from tocsin.v1.tagging_pb2 import Corpus, CorpusPlan
from tocsin_common.errors import Aborted, Cancelled
from tocsin_common.progress import silent
from tocsin_common.web.items import Item
from tocsin_common.web.polite import PoliteFetcher
from tocsin_topics.corpus.cleaning import tag_names, without_tags
from tocsin_topics.corpus.crawl import Crawl
from tocsin_topics.corpus.store import Corpora

ROWS = tagged_pages(40)


@pytest.fixture
def site():
    with tag_site(ROWS) as server:
        yield server


@pytest.fixture
def build(runtime):
    def run(server, progress=silent, bookmarks=(), hosts=("127.0.0.1",), **given):
        usual = {"seed_tags": ["baking"], "max_tags": 100, "max_pages": 100, "min_pages": 2}
        plan = CorpusPlan(feed_patterns=[server.url("/feed?tag={tag}")], **usual | given)
        crawl = Crawl(plan, Corpora(runtime).begin("c", plan, ""), PoliteFetcher(loopback_fetcher(hosts)))
        crawl.add_bookmarks(bookmarks)
        crawl.run(progress)
        summary = Corpus(
            name="c", plan=plan, skipped=crawl.skipped, problems=crawl.problems, complete=not crawl.unfinished
        )
        return Corpora(runtime).finish(summary)

    return run


def test_one_seed_widens_to_every_tag_and_pages_come_clean(site, build, runtime):
    corpus = build(site)
    assert (corpus.pages, corpus.tags, corpus.feeds, corpus.complete) == (len(ROWS), len(SUBJECTS), len(SUBJECTS), True)
    pages = list(Corpora(runtime).pages("c"))
    assert {(page.title, page.text, *sorted(page.tags)) for page in pages} == {
        (r["title"], r["text"], *sorted(r["tags"])) for r in ROWS
    }
    assert 0 < corpus.test_pages == sum(page.test for page in pages) < 10


def test_limits_and_blocked_tags_bound_the_crawl(site, build, runtime):
    corpus = build(site, max_tags=2, max_pages=12, blocked_tags=["Sailing"])
    assert (corpus.pages, corpus.feeds, len(site.paths())) == (12, 2, 14)
    assert not any("sailing" in page.tags for page in Corpora(runtime).pages("c"))


def test_an_interrupted_crawl_carries_on_without_reading_the_feeds_again(site, build):
    calls = []

    def interrupt(done, stage):
        calls.append(stage)
        if calls.count("Fetching pages") == 15:
            raise Cancelled("stop")

    with pytest.raises(Cancelled):
        build(site, interrupt)
    site.seen.clear()
    assert build(site).pages == len(ROWS)
    assert len(site.paths()) == len(ROWS) - 15


def test_bad_pages_are_counted_and_one_that_may_yet_answer_is_tried_again(site, build):
    gone, down, picture, barred = (f"/pages/{row['id']}" for row in ROWS[10:14])
    mended = site.routes[down]
    del site.routes[gone]
    site.routes |= {down: (500, {}, ""), picture: (200, {"Content-Type": "image/png"}, "x")}
    site.routes["/robots.txt"] = f"User-agent: *\nDisallow: {barred}$"
    corpus = build(site)
    assert (corpus.pages, corpus.complete) == (len(ROWS) - 4, False)
    assert corpus.skipped == {"unreachable": 1, "not a web page": 1, "forbidden by robots.txt": 1}
    site.routes[down] = mended
    assert (build(site).pages, build(site).complete) == (len(ROWS) - 3, True)


def test_a_host_that_the_guard_refuses_is_not_asked_until_it_is_listed(site, build):
    refused = build(site, hosts=())
    assert (refused.pages, site.seen) == (0, [])
    assert "TOCSIN_INTERNAL_HOSTS" in refused.problems[0]
    assert build(site).pages == len(ROWS)


def test_bookmarks_of_one_page_join_and_those_with_passwords_are_never_fetched(site, build):
    page = site.url(f"/pages/{ROWS[0]['id']}")
    urls = {
        page + "#top": "a",
        page + "?utm_source=x": "b",
        page.replace("//", "//me:secret@"): "c",
        "place:sort=8": "d",
    }
    marks = [Item("", "", "", url, "", (tag,), complete=False) for url, tag in urls.items()]
    corpus = build(site, bookmarks=marks, seed_tags=[], max_tags=0, min_pages=1)
    assert (corpus.pages, corpus.tags, len(site.paths())) == (1, 2, 1)
    assert corpus.skipped == {"private": 1, "not a web page": 1}


def test_whole_posts_are_not_fetched_and_lose_their_hashtags(build, runtime):
    with WebServer() as server:
        post = {"link": server.url("/1"), "description": "Fresh bread today #Baking #other", "category": "baking"}
        server.routes["/feed"] = rss(post)
        build(server, min_pages=1)
        assert server.paths() == ["/feed?tag=baking"]
    assert [page.text for page in Corpora(runtime).pages("c")] == ["Fresh bread today #other"]


def test_a_corpus_has_one_builder_at_a_time(runtime):
    Corpora(runtime).begin("c", CorpusPlan(), runtime.ledger.create("topics", "build-corpus", "tester"))
    with pytest.raises(Aborted, match="being built"):
        Corpora(runtime).begin("c", CorpusPlan(), "another")


def test_equivalent_tags_merge_and_others_stay_apart():
    tagged = [["bird-flu", "vaccines", "aids", "c++"]] * 3 + [["#BirdFlu", "Vaccine", "aid", "c#", "H5N1", "junk"]] * 2
    tagged += [["christian", "christianity"]] * 2 + [["genetic"], ["genetic"], ["genetical"], ["genetical"], ["rare"]]
    names = tag_names(tagged, merged={"h5n1": "bird flu"}, blocked=["Junk"], min_pages=2)
    assert names["#BirdFlu"] == names["H5N1"] == names["bird-flu"] == "bird flu"
    assert (names["Vaccine"], names["christianity"]) == ("vaccines", "christian")
    assert all(names[tag] == tag for tag in ("aid", "aids", "c++", "c#", "genetic", "genetical"))
    assert not {"junk", "rare"} & names.keys()


def test_tags_go_from_lists_but_stay_in_sentences():
    text = "Bird flu reached the farm.\nTags: bird flu, Poultry\npoultry | bird-flu\nSee issue #12 # poultry"
    assert without_tags(text, ["bird-flu", "poultry"]) == "Bird flu reached the farm.\nSee issue #12"
