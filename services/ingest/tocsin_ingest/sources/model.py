"""What is stored about a source."""

from enum import StrEnum

import msgspec

from tocsin_common.web.items import Item


class Format(StrEnum):
    FEED = "feed"
    WHO_DON = "who_don"


class Config(msgspec.Struct, kw_only=True):
    """What the user chose. The contract's PolledSource describes each field."""

    name: str = ""
    url: str = ""
    format: Format | None = None
    title: str = ""
    kind: str = ""
    country: str = ""
    interval_seconds: int = 0
    paused: bool = False
    since: str = ""
    summaries_only: bool = False


class Status(msgspec.Struct, kw_only=True):
    """How polling has gone. Times are seconds since 1970, and 0 for never."""

    next_poll: float = 0
    held_until: float = 0
    """The end of a Retry-After, which binds even a poll that somebody asks for."""
    last_success: float = 0
    last_error: str = ""
    last_error_time: float = 0
    failures: int = 0
    failing_since: float = 0
    gone: bool = False
    last_item: float = 0
    longest_lull: float = 0
    """The longest time that has been seen between one item and the next."""
    last_gap: float = 0
    documents: int = 0
    pending_pages: int = 0


class Source(msgspec.Struct):
    config: Config
    created: float
    first_url: str
    """The address as it was given, by which it is known again after a redirect has moved it."""
    status: Status = msgspec.field(default_factory=Status)


class Seen(msgspec.Struct, array_like=True):
    """An item that has been dealt with: a hash of its content, and the date that it was stored under, if it was."""

    content: int
    published: str


class PendingPage(msgspec.Struct):
    item: Item
    failures: int = 0
    not_before: float = 0


class Walk(msgspec.Struct):
    """A reading of a source's pages, from the newest back, which may take many steps."""

    started: float
    back_to: str
    """The day to reach. If empty, the first page will do."""
    next_url: str = ""
    pages: int = 0
    last_page: int = 0
    """A hash of the last page's ids, since a server may ignore the paging."""
    etag: str = ""
    last_modified: str = ""


class Progress(msgspec.Struct, kw_only=True):
    """What has been taken from a source. It is saved only after the documents are, so a crash can only repeat work."""

    url: str = ""
    etag: str = ""
    last_modified: str = ""
    seen: dict[int, Seen] = {}
    """By a hash of the item's id, the longest unseen first."""
    pending: dict[str, PendingPage] = {}
    fetching_pages: bool = False
    """Whether the last step ran out of time for pages, so that the next need not list again."""
    walk: Walk | None = None
    walked: float = 0
    """When the last walk that finished had started."""
    since: str = ""
    """The source's `since` at that walk."""
