"""The stored sources."""

import itertools
import re
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date
from typing import Any, NamedTuple

from msgspec.structs import replace

from tocsin_common.documents import MAX_NAME_CHARACTERS
from tocsin_common.errors import AlreadyExists, InvalidArgument, ResourceExhausted, TocsinError
from tocsin_common.names import check_name
from tocsin_common.records import Records, Table
from tocsin_common.web.credentials import HIDDEN, Credentials, shown_address
from tocsin_ingest.sources.model import Config, Format, Progress, Source, Status

MAX_SOURCES = 10_000
DEFAULT_INTERVAL = 1800
MIN_INTERVAL = 60
MAX_INTERVAL = 7 * 86_400


class Added(NamedTuple):
    source: Source
    existed: bool = False
    error: TocsinError | None = None


class Registry:
    """`is_internal` says whether the operator has listed an address's host, which may then be polled at any rate."""

    def __init__(
        self, records: Records, is_internal: Callable[[str], bool], clock: Callable[[], float] = time.time
    ) -> None:
        self.sources = Table(records, "source", Source)
        self.progress = Table(records, "source-progress", Progress)
        self._is_internal = is_internal
        self.clock = clock

    def create(self, config: Config) -> Source:
        (added,) = self.add_all([config])
        if added.error:
            raise added.error
        if added.existed:
            raise AlreadyExists(f"The source {added.source.config.name!r} has that address already.", field="url")
        return added.source

    def add_all(self, configs: Iterable[Config], *, dry_run: bool = False) -> list[Added]:
        """Add each source whose address is new. A bad one does not stop the others."""
        results = list(self._rehearse(configs))
        new = {one.source.config.name: one.source for one in results if not (one.existed or one.error)}
        # Somebody else may have taken a name meanwhile.
        lost = set() if dry_run else new.keys() - self.sources.create_many(new)
        return [
            Added(one.source, error=self.sources.taken(name)) if (name := one.source.config.name) in lost else one
            for one in results
        ]

    def _rehearse(self, configs: Iterable[Config]) -> Iterator[Added]:
        """What adding each would come to."""
        known = list(self.sources.values())
        by_url = {source.config.url: source for source in known} | {s.first_url: s for s in known}
        names = {source.config.name for source in known}
        for given in configs:
            now = self.clock()
            try:
                _check_nothing_hidden(given.url)
                config = self._checked(given)
                if config.url in by_url:
                    yield Added(by_url[config.url], existed=True)
                    continue
                if len(names) >= MAX_SOURCES:
                    raise ResourceExhausted(f"There are {MAX_SOURCES:,} sources already, which is the limit.")
                config.name = config.name or _free_name(config, names)
                source = Source(config, now, config.url, Status(next_poll=now))
                if config.name in names:
                    raise self.sources.taken(config.name)
            except (InvalidArgument, AlreadyExists, ResourceExhausted) as error:
                yield Added(Source(given, now, given.url), error=error)
                continue
            by_url[config.url] = source
            names.add(config.name)
            yield Added(source)

    def update(self, name: str, changes: Mapping[str, Any]) -> Source:
        def change(source: Source) -> None:
            config = replace(source.config, **changes)
            if config.url in (source.config.url, shown_address(source.config.url)):
                config.url = source.config.url
            else:
                _check_nothing_hidden(config.url)
            config = self._checked(config)
            if config.url != source.config.url:
                source.first_url = config.url
                source.status.held_until = source.status.failures = 0
            source.config, source.status.gone = config, False
            source.status.next_poll = max(self.clock(), source.status.held_until)

        return self.sources.update(name, change)

    def delete(self, name: str) -> None:
        self.sources.get(name)
        self.sources.delete(name)
        self.progress.delete(name)

    def _checked(self, config: Config) -> Config:
        """The configuration with its defaults filled in, if it is valid."""
        from tocsin_common.web.guard import FetchError, parse_url

        try:
            url = parse_url(re.sub(r"(?i)^feed:(//|(?=http))", lambda found: "https://" * bool(found[1]), config.url))
        except FetchError as error:
            raise InvalidArgument(error.message, reason=error.reason, field="url") from None
        is_who = url.path.rstrip("/").lower().endswith("/diseaseoutbreaknews")
        format = config.format or (Format.WHO_DON if is_who else Format.FEED)
        is_tag = re.fullmatch(r"/tags/[^/]+\.rss", url.path)
        config = replace(
            config,
            url=str(url.copy_with(fragment=None)),
            format=format,
            title=shown_title(config).strip()[:MAX_NAME_CHARACTERS],  # a source's name comes from it
            kind=config.kind or ("official" if format == Format.WHO_DON else "posts" if is_tag else "news"),
            country=config.country.strip().upper(),
            interval_seconds=config.interval_seconds or DEFAULT_INTERVAL,
            since=config.since and _checked_day(config.since),
        )
        if config.name:
            check_name(config.name)
        if not re.fullmatch(r"([A-Z]{2})?", config.country):
            raise InvalidArgument(f"{config.country[:40]!r} is not a country code such as KE.", field="country")
        least = 1 if self._is_internal(config.url) else MIN_INTERVAL
        if not least <= config.interval_seconds <= MAX_INTERVAL:
            raise InvalidArgument(f"The interval must be from {least} seconds to 7 days.", field="interval_seconds")
        return config


def shown_title(config: Config) -> str:
    """The title without any key. Feed readers export the address as the title of a feed that has none."""
    return Credentials(config.url).hide(config.title.replace(config.url, shown_address(config.url)))


def _check_nothing_hidden(url: str) -> None:
    if HIDDEN in url:
        message = f"The address holds {HIDDEN}, as it is shown in place of a key. Give the whole address."
        raise InvalidArgument(message, reason="BAD_URL", field="url")


def _checked_day(day: str) -> str:
    try:
        return date.fromisoformat(day).isoformat()
    except ValueError:
        raise InvalidArgument(f"{day[:40]!r} is not a day such as 2024-03-14.", field="since") from None


def _free_name(config: Config, taken: set[str]) -> str:
    """A name from the title, or else from the host and, for a Mastodon tag, the tag."""
    from tocsin_common.web.guard import parse_url

    url = parse_url(config.url)
    tag = re.fullmatch(r"/tags/([^/]+)\.rss", url.path)
    words = config.title or f"{url.host.removeprefix('www.')} {tag[1] if tag else ''}"
    stem = re.sub(r"[^\w.]+", "-", unicodedata.normalize("NFKC", words).lower())[:60].strip("-.") or "feed"
    return next(name for n in itertools.count(1) if (name := stem if n == 1 else f"{stem}-{n}") not in taken)
