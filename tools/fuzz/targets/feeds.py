"""Feeds, and the lists of them that feed readers export."""

from tocsin_common.documents import day_of
from tocsin_common.errors import InvalidArgument
from tocsin_common.web.feeds import parse_feed
from tocsin_ingest.sources.opml import read_opml

SEEDS = [
    b'<?xml version="1.0" encoding="utf-8"?><rss version="2.0"><channel><title>a</title><item><title>b&#233;</title>'
    b"<link>/c</link><guid>d</guid><pubDate>Mon, 04 Mar 2024 10:00:00 +0100</pubDate><category>e</category>"
    b"<description><![CDATA[<p>f<br>g&amp;</p>]]></description></item></channel></rss>",
    b'<feed xmlns="http://www.w3.org/2005/Atom"><link rel="next" href="?page=2"/><entry><id>a</id><link href="b"/>'
    b'<updated>2024-03-04T10:00:00Z</updated><content type="xhtml"><div>c</div></content><category term="d"/>'
    b'<author><name>e</name></author><summary type="html">&lt;p&gt;f</summary></entry></feed>',
    b'<rdf:RDF xmlns="http://purl.org/rss/1.0/"><item rdf:about="a"><title>b</title><dc:date>2024-03-04</dc:date>'
    b"<dc:subject>c d</dc:subject><taxo:topics/></item></rdf:RDF>",
    b'<opml><body><outline text="a" xmlUrl="https://example.org/?b&c"/></body></opml>',
]


def run(data: bytes) -> None:
    if b"<opml" in data:
        read_opml(data)
        return
    for item in parse_feed(data, url="https://example.org/feed").items:
        "".join([item.id, item.title, item.text, item.url, *item.tags]).encode()
        try:
            day_of(item.published)
        except InvalidArgument as error:
            raise AssertionError(error.message) from None
