"""The feeds that are polled."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from tocsin.client.connection import Connection
from tocsin.client.ingest import PIPELINE
from tocsin.v1 import sources_pb2 as pb
from tocsin.v1.sources_pb2_grpc import SourceServiceStub
from tocsin_common.errors import InvalidArgument
from tocsin_common.paging import paged


class SourceMethods(Connection):
    """`fields` are those of PolledSource. A `kind` or `format` may be its last word, such as "official"."""

    def sources(self, *, only_with_warning: bool = False) -> list[pb.PolledSource]:
        """Every source, or those that need attention, such as a dead feed."""
        request = pb.ListSourcesRequest(only_with_warning=only_with_warning)
        return list(paged(SourceServiceStub(self.channel).ListSources, request, "sources"))

    def source(self, name: str) -> pb.PolledSource:
        return SourceServiceStub(self.channel).GetSource(pb.GetSourceRequest(name=name))

    def add_source(self, url: str, **fields: Any) -> pb.PolledSource:
        """Add a feed. A running installation starts to poll it; otherwise nothing is fetched before `poll_sources`."""
        return SourceServiceStub(self.channel).CreateSource(pb.CreateSourceRequest(source=_source(url=url, **fields)))

    def update_source(self, name: str, **fields: Any) -> pb.PolledSource:
        """Change these fields, as in `update_source("who", paused=True)`."""
        request = pb.UpdateSourceRequest(source=_source(name=name, **fields), update_mask={"paths": list(fields)})
        return SourceServiceStub(self.channel).UpdateSource(request)

    def remove_source(self, name: str) -> None:
        """Stop polling a source and forget it. Its documents stay."""
        SourceServiceStub(self.channel).DeleteSource(pb.DeleteSourceRequest(name=name))

    def import_sources(self, opml: str | os.PathLike[str] | bytes, **fields: Any) -> list[pb.AddedSource]:
        """Add the feeds of an OPML file, given its path or content."""
        content = opml if isinstance(opml, bytes) else Path(opml).read_bytes()
        request = pb.ImportSourcesRequest(opml=content, defaults=_source(**fields))
        return list(SourceServiceStub(self.channel).ImportSources(request).results)

    def add_starter_sources(
        self, *, country: str = "", mastodon_server: str = "", kinds: Iterable[str] = (), dry_run: bool = False
    ) -> list[pb.AddedSource]:
        """Add official feeds, Mastodon tags and news searches, or with `dry_run` only list them."""
        self.prepare("ingest", "ner")
        request = pb.AddStarterSourcesRequest(
            country=country,
            mastodon_server=mastodon_server,
            kinds=[_source(kind=kind).kind for kind in kinds],
            validate_only=dry_run,
        )
        return list(SourceServiceStub(self.channel).AddStarterSources(request).results)

    def poll_sources(self, *names: str) -> list[pb.PollSourcesResponse]:
        """Poll these sources, or all, now. On return the signals are up to date."""
        return list(self.poll_each_source(*names))

    def poll_each_source(self, *names: str) -> Iterator[pb.PollSourcesResponse]:
        """As `poll_sources`, but yielding each source's result as it comes."""
        self.prepare(*PIPELINE)
        return SourceServiceStub(self.channel).PollSources(pb.PollSourcesRequest(names=names))


def _source(**fields: Any) -> pb.PolledSource:
    for name in ("kind", "format"):
        if isinstance(word := fields.get(name), str) and not word.startswith("SOURCE_"):
            fields[name] = f"source_{name}_{word or 'unspecified'}".upper().replace("-", "_")
    try:
        return pb.PolledSource(**fields)
    except (ValueError, TypeError) as error:
        raise InvalidArgument(f"Not a source: {error}") from None
