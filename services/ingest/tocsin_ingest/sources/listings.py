"""One page of a source's items, from a feed or from WHO's API."""

from itertools import pairwise
from typing import Any, NamedTuple

import httpx
import msgspec

from tocsin_common.errors import InvalidArgument
from tocsin_common.web import who
from tocsin_common.web.feeds import parse_feed
from tocsin_common.web.fetcher import Response
from tocsin_common.web.items import Feed
from tocsin_ingest.sources.model import Config, Format

_WHO_PAGE = 20
_MAX_WHO_PAGE = 100
_WHO_OVERLAP = 2  # reports read again, in case one is withdrawn between two pages and the rest move up


class Listing(NamedTuple):
    feed: Feed
    newest_first: bool = True


def first_page_url(config: Config, *, back_filling: bool) -> str:
    if config.format != Format.WHO_DON:
        return config.url
    url = httpx.URL(config.url)
    order = {"$orderby": "PublicationDateAndTime desc", "$top": _MAX_WHO_PAGE if back_filling else _WHO_PAGE}
    return str(url.copy_with(params={"sf_culture": "en", **url.params, **order, "$skip": 0, "$count": "true"}))


def read_listing(config: Config, url: str, response: Response) -> Listing:
    """Read the answer to a request for `url`."""
    if config.format == Format.WHO_DON:
        return _who_listing(httpx.URL(url), response.body)
    return Listing(parse_feed(response.body, url=response.url, charset=response.charset))


class _WhoPage(msgspec.Struct):
    value: list[dict[str, Any]]
    count: int | None = msgspec.field(default=None, name="@odata.count")


def _who_listing(url: httpx.URL, body: bytes) -> Listing:
    try:
        page = msgspec.json.decode(body, type=_WhoPage)
    except (ValueError, RecursionError) as error:
        raise InvalidArgument(f"This is not a page of WHO's reports: {error}.", reason="BROKEN_FEED") from None
    items = [who.report_item(report) for report in page.value]
    reached = int(url.params["$skip"]) + len(items)
    older = ""
    if items and (page.count is None or reached < page.count):
        older = str(url.copy_set_param("$skip", reached - _WHO_OVERLAP * (len(items) >= _WHO_PAGE)))
    # The API is reported to ignore the order at times. Then an old report says nothing about those after it.
    days = [item.published[:10] for item in items if item.published]
    out_of_order = sum(before < after for before, after in pairwise(days))
    return Listing(Feed("WHO Disease Outbreak News", items, older_url=older), out_of_order * 5 <= len(days))
