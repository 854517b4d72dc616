"""What people save from the web: pages, feeds and bookmarks."""

import re
from collections.abc import Iterator
from typing import Any

from tocsin.readers.formats import plain_name
from tocsin.readers.opened import MAX_RECORD_SIZE, MAX_WHOLE_SIZE, OpenFile
from tocsin.readers.rows import Row, Unreadable
from tocsin_common.errors import InvalidArgument
from tocsin_common.web.items import Item

_DECLARED_ENCODING = re.compile(rb"""(?i)<(?:meta[^>]{0,200}?charset|\?xml[^>]{0,100}?encoding)\s*=\s*["']?([\w-]+)""")


def read_html(file: OpenFile) -> Iterator[Row]:
    """Read a page's main text as one document, whose id is the file's name."""
    from tocsin_common.web.pages import MAX_ELEMENTS, read_page

    page = read_page(_markup(file, MAX_RECORD_SIZE))
    if page.too_large:
        raise Unreadable(f"the page has more than the limit of {MAX_ELEMENTS:,} elements. Save it as text")
    if not page.text:
        raise Unreadable("the page has no main text. If scripts load it, print the page to PDF")
    fields = {"title": page.title, "text": page.text, "published": page.published, "url": page.url}
    yield Row(file.name, 0, {"id": plain_name(file.name)} | fields)


def read_feed(file: OpenFile) -> Iterator[Row]:
    """Read the items of a saved feed. Their pages are not fetched."""
    from tocsin_common.web.feeds import parse_feed

    try:
        feed = parse_feed(_markup(file, MAX_RECORD_SIZE).encode(), charset="utf-8")
    except InvalidArgument as error:
        raise Unreadable(error.message.rstrip(".")) from None
    yield from (Row(file.name, 0, item_fields(item)) for item in feed.items)
    if feed.damage:
        raise Unreadable(feed.damage.rstrip("."))


def read_bookmarks(file: OpenFile) -> Iterator[Row]:
    """Read the web pages in a browser's or bookmarking site's export, each with `tags` and `private`."""
    from lxml import etree

    from tocsin_common.web.markup import html_to_text

    line = 1
    # The format leaves its tags open, and parsers nest them in different ways, so each entry is parsed alone.
    for entry in re.split(r"(?i)(?=<DT>)", _markup(file, MAX_WHOLE_SIZE)):
        start, line = line, line + entry.count("\n")
        if not re.match(r"(?i)<DT>\s*<A\s", entry):
            continue
        link = etree.HTML(entry).find(".//a")
        if link is None or not link.get("href", "").lower().startswith(("http://", "https://")):
            continue
        note = re.search(r"(?is)<DD>(.*)", entry)
        fields = {
            "title": "".join(link.itertext()).strip() or link.get("href"),
            "text": html_to_text(note[1]) if note else "",
            "url": link.get("href"),
            "published": link.get("add_date"),
            "tags": [tag.strip() for tag in link.get("tags", "").split(",") if tag.strip()],
            "private": link.get("private", "0").lower() not in ("0", "false", "no", ""),
        }
        yield Row(file.name, start, fields)


def item_fields(item: Item) -> dict[str, Any]:
    fields = {"id": item.id, "title": item.title, "text": item.text, "published": item.published, "url": item.url}
    return fields | {"tags": list(item.tags)}


def _markup(file: OpenFile, most: int) -> str:
    """The text, in the encoding that the user names, or else the one that the file declares."""
    content = file.whole(most)
    declared = _DECLARED_ENCODING.search(content[:4096]) if file.options.encoding == "utf-8" else None
    if declared and not content.startswith(b"\xef\xbb\xbf"):
        try:
            return content.decode(declared[1].decode())
        except (LookupError, UnicodeError):
            pass  # a false declaration counts as none
    return file.decoded(content)
