"""The lists of feeds that feed readers export."""

import re
from xml.etree.ElementTree import ParseError

from defusedxml import ElementTree

from tocsin_common.errors import InvalidArgument

MAX_OPML_BYTES = 8 * 2**20
_BARE_AMPERSAND = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);|\0)")  # common in hand-made addresses


def read_opml(content: bytes) -> list[tuple[str, str]]:
    """The title and address of each feed, whatever folders they are in."""
    if len(content) > MAX_OPML_BYTES:
        raise InvalidArgument(f"The OPML file is over {MAX_OPML_BYTES >> 20} MB.", field="opml")
    try:
        root = ElementTree.fromstring(_BARE_AMPERSAND.sub(b"&amp;", content.lstrip()))
    except (ParseError, ValueError, LookupError) as error:
        raise InvalidArgument(f"This is not an OPML file: {error}.", reason="BAD_OPML", field="opml") from None
    outlines = ({name.lower(): value for name, value in outline.items()} for outline in root.iter("outline"))
    feeds = [(found.get("title") or found.get("text", ""), found["xmlurl"]) for found in outlines if "xmlurl" in found]
    if not feeds:
        raise InvalidArgument("The file lists no feeds: no <outline> has an xmlUrl.", reason="BAD_OPML", field="opml")
    return feeds
