import pytest

from tests.support.web import article, rss
from tocsin_common.errors import InvalidArgument
from tocsin_common.web.feeds import parse_feed
from tocsin_common.web.items import Item
from tocsin_common.web.markup import html_to_text
from tocsin_common.web.pages import Page, read_page

ITEM = {
    "guid": "17",
    "title": "Cholera & floods",
    "link": "/news/17",
    "description": "<p>Twelve <b>cases</b>.</p><script>x()</script><p>No deaths.</p>",
    "pubDate": "Thu, 14 Mar 2024 23:30:00 -0500",
    "category": "public health",
}
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>tag:1</id><title>Measles</title>
<link href="https://a.test/1"/><updated>2024-03-15T00:00:00Z</updated><published>2024-03-14T01:00:00+02:00</published>
<category term="a"/><category term="b"/><content type="html">{}</content></entry></feed>"""
RDF = """<rdf:RDF xmlns="http://purl.org/rss/1.0/" xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:taxo="http://purl.org/rss/1.0/modules/taxonomy/"><channel/>
<item rdf:about="https://a.test/1"><title>Mpox</title><dc:date>2024-03-14</dc:date><dc:subject>mpox drc</dc:subject>
<taxo:topics/></item></rdf:RDF>"""
STORY = [
    "Health officials in Beira said on Tuesday that 41 people had been treated for cholera since the floods began.",
    "Two treatment centres have opened near the port, and chlorine is being handed out at the district's markets.",
    "The ministry expects the number to rise, because several wells in the low part of the city are under water.",
]


def test_an_item_keeps_its_day_as_written_and_its_id_wherever_the_feed_is():
    (item,) = parse_feed(rss(ITEM).encode(), url="https://me:secret@a.test/feed").items
    text, url = "Twelve cases.\n\nNo deaths.", "https://a.test/news/17"
    assert item == Item("17", "Cholera & floods", text, url, "2024-03-14T23:30:00-05:00", ("public health",), False)


def test_atom_content_is_the_whole_article_unless_it_trails_off():
    (item,) = parse_feed(ATOM.format("Word. " * 200).encode()).items
    assert (item.id, item.published, item.tags, item.complete) == (
        "tag:1",
        "2024-03-14T01:00:00+02:00",
        ("a", "b"),
        True,
    )
    assert not parse_feed(ATOM.format("Word. " * 200 + "[…]").encode()).items[0].complete


def test_a_bookmark_feed_lists_its_tags_with_spaces():
    (item,) = parse_feed(RDF.encode()).items
    assert (item.tags, item.published) == (("mpox", "drc"), "2024-03-14")


def test_a_post_is_complete_and_a_guid_is_no_link():
    (item,) = parse_feed(
        rss({"guid": "5", "description": "So ill.", "pubDate": "01/02/2024"}).encode(), url="http://a.test/"
    ).items
    assert (item.complete, item.url, item.published) == (True, "", "")


@pytest.mark.parametrize("encoding", ["iso-8859-1", "utf-16"])
def test_the_declared_encoding_is_used(encoding):
    feed = rss({"title": "Choléra"}).replace('"1.0"?', f'"1.0" encoding="{encoding}"?')
    assert parse_feed(feed.encode(encoding)).items[0].title == "Choléra"


def test_a_bare_ampersand_loses_nothing():
    feed = parse_feed(rss(ITEM, ITEM).replace("&amp;", "&").encode())
    assert ([item.title for item in feed.items], feed.damage) == (["Cholera & floods"] * 2, "")


def test_a_feed_cut_short_gives_only_its_whole_items():
    feed = parse_feed(rss(ITEM, ITEM).encode()[:-150])
    assert (len(feed.items), feed.damage) == (1, "The feed's XML is cut short.")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("", "empty"),
        ("Your query was too long.", "query was too long"),
        (article("Sign in", "Please"), "web page"),
        ('<!DOCTYPE rss [<!ENTITY a "b">]><rss version="2.0"/>', "entities"),
        ('<rss version="2.0"><channel><item><title>Chol', "cut short"),
    ],
)
def test_what_is_no_feed_is_named(body, cause):
    with pytest.raises(InvalidArgument, match=cause):
        parse_feed(body.encode())


def test_markup_becomes_paragraphs():
    html = (
        "One\n two<br>three<ul><li>a&nbsp;b</li></ul><table><tr><td>1</td><td>2</td></tr></table>CO<sub>2</sub> &lt; 5"
    )
    assert html_to_text(html) == "One two\nthree\n\na b\n\n1 2\n\nCO2 < 5"


def test_a_page_gives_its_article_and_stated_date():
    head = '<meta property="article:published_time" content="2024-03-14"><link rel="canonical" href="https://a.test/1">'
    page = read_page(article("Cholera in Beira", *STORY, head=head).encode())
    assert page == Page("Cholera in Beira", "\n\n".join(STORY), "2024-03-14", "https://a.test/1")
    assert read_page(b"") == Page()


@pytest.mark.parametrize("teaser", ["<li>{}<p>{}</p></li>", "<dt>{}</dt><dd>{}</dd>"])
def test_teasers_go_and_a_round_up_stays(teaser):
    blurb = "Doctors there say that the number of patients has been rising for several weeks now."
    teasers = "".join(
        teaser.format(f'<a href="/{n}">Ebola returns to district {n}</a>', f"Ebola. {blurb}") for n in range(3)
    )
    round_up = "".join(f'<li><a href="/{n}">Dengue in region {n}</a>: {blurb}</li>' for n in range(3))
    html = article("Cholera in Beira", *STORY).replace("</article>", f"<ul>{round_up}</ul><ul>{teasers}</ul></article>")
    text = read_page(html).text
    assert (text.count("Dengue"), text.count("Ebola")) == (3, 0)


def test_elements_that_a_broken_feed_leaves_half_made_do_no_harm():
    feed = '<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Cholera</title>{}</entry></feed>'
    for broken in ("<id><a></id>", '<content type="xhtml">b</content><</content><content>c</content>'):
        assert [item.title for item in parse_feed(feed.format(broken).encode()).items] == ["Cholera"]
