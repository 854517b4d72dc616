"""The article in a web page."""

from tocsin_common.web.pages import read_page

SEEDS = [
    b'<html><head><title>Cholera - News</title><meta name="date" content="2024/03/04"><link rel="canonical" href="a">'
    b'<script type="application/ld+json">{"datePublished": "2024-03-04"}</script></head><body><h1>Cholera</h1><article>'
    b"<p>Four people have died.</p></article><dl>"
    + b'<dt><a href="b">one two three</a></dt><dd>c</dd>' * 3
    + b"</dl></body></html>"
]


def run(data: bytes) -> None:
    page = read_page(data)
    (page.title + page.text + page.url).encode()
