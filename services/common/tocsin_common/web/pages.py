"""The article in a web page, without the menus, adverts and comments around it."""

import contextlib
import re
import warnings
from collections import defaultdict
from dataclasses import dataclass
from itertools import islice
from typing import Any

from tocsin_common.web.times import iso_time

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "SOCKS support")  # about its downloader, which is never used
    import trafilatura

MAX_ELEMENTS = 100_000

_DATE_NAMES = (
    "article:published_time", "datepublished", "citation_publication_date", "dc.date.issued", "dcterms.issued",
    "dc.date", "dcterms.date", "pubdate", "publishdate", "publish-date", "publication_date",
    "originalpublicationdate", "date",
)  # fmt: skip
_TABLE_RULES = re.compile(r"\\?\|(-{3,})?")
_TEASER_WORDS = 70
_LINKED_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]{8,40})"')


@dataclass(frozen=True)
class Page:
    """A page's headline and main text, with the date and address that it states for itself, if any."""

    title: str = ""
    text: str = ""
    published: str = ""
    url: str = ""
    too_large: bool = False


def read_page(html: bytes | str, *, charset: str = "") -> Page:
    """Find the main text with trafilatura (Barbaresi, ACL 2021). It is empty if the page has none, or is too large.

    `charset` is the server's word on the encoding. The date comes only from metadata: one in the text may be any day.
    """
    if isinstance(html, bytes) and charset:
        with contextlib.suppress(LookupError, UnicodeError):
            html = html.decode(charset)
    tree = trafilatura.load_html(html)
    if tree is None:
        return Page()
    if tree.xpath("count(//*)") > MAX_ELEMENTS:
        return Page(too_large=True)
    stated = {
        (meta.get("property") or meta.get("name") or meta.get("itemprop") or "").lower(): meta.get("content", "")
        for meta in tree.iter("meta")
    }
    title, published = _title(tree, stated), _published(tree, stated)
    url = next(iter(tree.xpath("//link[@rel='canonical']/@href")), stated.get("og:url", "")).strip()
    _drop_teasers(tree)
    text = trafilatura.extract(tree, include_comments=False, fast=True) or ""
    paragraphs = [words for line in text.splitlines() if (words := " ".join(_TABLE_RULES.sub(" ", line).split()))]
    if paragraphs[:1] == [title]:
        del paragraphs[0]
    return Page(title, "\n\n".join(paragraphs), published, url if url.startswith(("http://", "https://")) else "")


def _drop_teasers(tree: Any) -> None:
    """Remove runs of linked headlines with their blurbs, whose diseases and places would pass for the article's."""
    runs = defaultdict(set)
    for link in tree.iter("a"):
        headline = link.text_content().split()
        if len(headline) < 3 or (link.tail or "").strip() or link.get("href", "#").startswith("#"):
            continue
        for box in islice(link.iterancestors("li", "tr", "div", "article", "dl", "dt"), 3):
            if _teaser_words(box)[: len(headline)] != headline:
                break
            runs[box.getparent()].add(box)
    for boxes in runs.values():
        if len(boxes) >= 3:
            for box in boxes:
                blurb = box.getnext() if box.tag == "dt" else None
                if blurb is not None and blurb.tag == "dd" and _teaser_words(blurb):
                    blurb.drop_tree()
                box.drop_tree()


def _teaser_words(box: Any) -> list[str]:
    """The words of a box, or none if it is too long for a teaser."""
    words: list[str] = []
    for piece in box.itertext():
        words += piece.split()
        if len(words) > _TEASER_WORDS:
            return []
    return words


def _title(tree: Any, stated: dict[str, str]) -> str:
    """The heading that the window's title repeats, since that title often adds the site's name."""
    window = " ".join((stated.get("og:title") or tree.findtext(".//title") or "").split())
    headings = [" ".join(heading.text_content().split()) for heading in tree.iter("h1", "h2")]
    parts = re.split(r" [-|–—:] ", window)
    repeated = [text for text in headings if text == parts[0] or (text in window and len(text) * 3 > len(window))]
    return max(repeated, key=len, default=window or next(iter(headings), ""))


def _published(tree: Any, stated: dict[str, str]) -> str:
    linked = _LINKED_DATE.findall(" ".join(tree.xpath("//script[@type='application/ld+json']/text()")))
    marked = tree.xpath("//time[@pubdate or @itemprop='datePublished']/@datetime")
    candidates = [stated[name] for name in _DATE_NAMES if name in stated] + linked + marked
    return next(filter(None, (iso_time(written.replace("/", "-")) for written in candidates)), "")
