"""What a feed holds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Item:
    """One entry of a feed, as plain text. `id` is its guid or else its link, and may be empty, as may `published`.

    `complete` is false if `text` is only a summary of the page at `url`.
    """

    id: str
    title: str
    text: str
    url: str
    published: str
    tags: tuple[str, ...] = ()
    complete: bool = True


@dataclass(frozen=True)
class Feed:
    """A feed's items, in its own order. `damage` says why, if some may be missing."""

    title: str
    items: list[Item]
    damage: str = ""
    older_url: str = ""
    """The next page, if the feed is paged as in RFC 5005."""
