"""RSS, Atom and RDF feeds, read from their bytes."""

import io
import re
from typing import Any
from urllib.parse import urljoin

import feedparser

from tocsin_common.errors import InvalidArgument
from tocsin_common.web.items import Feed, Item
from tocsin_common.web.markup import html_to_text
from tocsin_common.web.times import iso_time

# feedparser takes quadratic time over both.
MAX_PROLOG_BYTES = 10_000
MAX_ITEM_TAGS = 1000

_WHOLE_ARTICLE = 1500  # characters; a description this long is not a summary
_CUT_SHORT = re.compile(r"(?i)(…|\.\.\.|(read more|continue reading|full story)\b.{0,80})\W*$")
_LAST_TAG = re.compile(rb"(?i)</(\w+:)?(item|entry|channel|rss|feed|rdf)\s*>")
_OPEN_ITEM = re.compile(rb"(?i)<(\w+:)?(item|entry)[\s>]")
_TAGGING = re.compile(rb"(?i)<(?:\w++:)?(?:(item|entry)\b|category|subject|(?:keywords|tags)\b([^<]*))")


def parse_feed(body: bytes, *, url: str = "", charset: str = "") -> Feed:
    """Read a feed as leniently as feed readers do, or raise InvalidArgument. Relative links are joined to `url`."""
    markup = body.lstrip().replace(b"\0", b"")  # so that tags can be found in UTF-16 too
    _check_prolog(markup)
    _check_tags(markup)
    headers = {"content-type": f"application/xml; charset={charset}" if charset else "application/xml"}
    try:
        parsed = feedparser.parse(
            io.BytesIO(body.lstrip()),  # given a string, it would open it as an address or a file
            response_headers=headers,  # with no address, or it would join ids to it, and they would change with a move
            sanitize_html=False,
            resolve_relative_uris=False,
        )
    except (ValueError, LookupError, AssertionError, OverflowError, RecursionError) as error:
        raise InvalidArgument(f"The feed is broken: {str(error)[:200]}.", reason="BROKEN_FEED") from None
    if not parsed.get("version") and not parsed.entries:
        raise InvalidArgument(_not_a_feed(markup), reason="NOT_A_FEED")
    entries, damage = parsed.entries, ""
    if parsed.bozo:
        closings = list(_LAST_TAG.finditer(markup))
        if not closings or closings[-1][2].lower() in (b"item", b"entry"):
            damage = "The feed's XML is cut short."
            if _OPEN_ITEM.search(markup, closings[-1].end() if closings else 0):
                entries = entries[:-1]
        elif len(entries) < len(_OPEN_ITEM.findall(markup)) and not isinstance(
            parsed.bozo_exception, feedparser.ThingsNobodyCaresAboutButMe
        ):
            damage = f"The feed's XML is broken: {str(parsed.bozo_exception).removeprefix('<unknown>:')[:200]}."
    if damage and not entries:
        raise InvalidArgument(damage, reason="BROKEN_FEED")
    items = [item for entry in entries if (item := _item(entry, url)).title or item.text or item.url]
    return Feed(_plain(parsed.feed.get("title_detail")), items, damage, _linked(parsed.feed, "next", url))


def _check_prolog(markup: bytes) -> None:
    first = re.search(rb"<\w", markup)
    if b"<!ENTITY" in markup[: first.start() if first else None]:
        raise InvalidArgument("The feed declares XML entities, which are not read.", reason="NOT_A_FEED")
    if first and first.start() > MAX_PROLOG_BYTES:
        raise InvalidArgument(
            f"This is not a feed: no element begins in its first {MAX_PROLOG_BYTES:,} bytes.", reason="NOT_A_FEED"
        )


def _check_tags(markup: bytes) -> None:
    count = 0
    for found in _TAGGING.finditer(markup):
        count = 0 if found[1] else count + 1 + (found[2] or b"").count(b",")
        if count > MAX_ITEM_TAGS:
            raise InvalidArgument(f"An item of the feed has more than {MAX_ITEM_TAGS:,} tags.", reason="BROKEN_FEED")


def _not_a_feed(markup: bytes) -> str:
    start = " ".join(markup[:2000].decode(errors="replace").split())
    if re.search(r"(?i)<(!doctype html|html|head|body)\b", start):
        return "This is a web page, not a feed. Look on it for a link to its RSS or Atom feed."
    return f"This is not an RSS, Atom or RDF feed. It begins {start[:80]!r}." if start else "The feed is empty."


def _item(entry: Any, base: str) -> Item:
    title = " ".join(_plain(entry.get("title_detail")).split())
    content = max(map(_plain, entry.get("content", ())), key=len, default="")
    text = max(content, _plain(entry.get("summary_detail")), key=len)
    link = _linked(entry, "alternate", base) or _absolute("", entry.get("link") or "")
    # A post has no title, and its page says no more than the feed.
    whole = not title or ((len(content) > 500 or len(text) > _WHOLE_ARTICLE) and not _CUT_SHORT.search(text[-120:]))
    return Item(
        id=entry.get("id") or entry.get("link") or "",
        title=title,
        text=text,
        url=link,
        published=_published(entry),
        tags=_tags(entry),
        complete=bool(text) and whole,
    )


def _linked(element: Any, relation: str, base: str) -> str:
    links = (link.get("href") for link in element.get("links", ()) if link.get("rel") == relation)
    return _absolute(base, link) if (link := next(filter(None, links), "")) else ""


def _absolute(base: str, link: str) -> str:
    """A web address, without the feed's password. Empty for anything else."""
    try:
        link = urljoin(re.sub(r"//[^/]*@", "//", base), link)
    except ValueError:
        return ""
    return link if link.lower().startswith(("http://", "https://")) else ""


def _plain(detail: Any) -> str:
    """In a broken feed, an element may be left without its type or value."""
    if not (detail and (value := detail.get("value"))):
        return ""
    return html_to_text(value) if "html" in detail.get("type", "") else value.strip()


def _published(entry: Any) -> str:
    for name in ("published", "created", "updated"):
        if name not in entry:
            continue
        if written := iso_time(entry[name]):
            return written
        # feedparser knows more spellings, but reads 01/02/2024 as it pleases.
        if (parsed := entry.get(f"{name}_parsed")) and parsed[0] > 1970 and re.search(r"[A-Za-z]{3}", entry[name]):
            return "{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z".format(*parsed)
    return ""


def _tags(entry: Any) -> tuple[str, ...]:
    tags = [tag.get("term") or tag.get("label") or "" for tag in entry.get("tags", ())]
    if len(tags) == 1 and "taxo_topics" in entry:  # bookmarking sites put all in one dc:subject
        tags = tags[0].split()
    return tuple(dict.fromkeys(tag.strip() for tag in tags if tag.strip()))
