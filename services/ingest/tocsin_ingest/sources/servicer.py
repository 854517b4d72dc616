"""SourceService."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

import msgspec

from tocsin.v1 import sources_pb2 as pb
from tocsin.v1.common_pb2 import Document, SourceKind
from tocsin.v1.ner_pb2 import ListConditionsRequest, ResolveNamesRequest
from tocsin.v1.ner_pb2_grpc import NerServiceStub
from tocsin.v1.signals_pb2 import STORE_STATUS_REJECTED, StoreStatus
from tocsin_common.enums import value_word
from tocsin_common.errors import InvalidArgument, TocsinError
from tocsin_common.paging import page_cursor, page_size, page_token, paged
from tocsin_common.rpc.call import Call
from tocsin_common.rpc.status import from_status, to_status
from tocsin_common.runtime import Runtime
from tocsin_common.web.credentials import Credentials, shown_address
from tocsin_common.web.items import Item
from tocsin_ingest.pipeline import Pipeline
from tocsin_ingest.sources import health
from tocsin_ingest.sources.model import Config, Format, Source
from tocsin_ingest.sources.registry import Added, Registry, shown_title

if TYPE_CHECKING:
    from tocsin_common.web.polite import PoliteFetcher
    from tocsin_ingest.sources.schedule import Schedule
    from tocsin_ingest.sources.starter import Country

TICK_SECONDS = 2.0
_CHANGEABLE = [name for name in Config.__struct_fields__ if name != "name"]


class SourceServicer:
    """The web libraries are imported only once there is something to fetch, since every ingest starts this service."""

    def __init__(self, runtime: Runtime, pipeline: Pipeline, fetcher: PoliteFetcher | None = None) -> None:
        self._runtime, self._pipeline, self._given_fetcher = runtime, pipeline, fetcher
        self._registry = Registry(runtime.records, self._is_internal)
        self._lock = threading.RLock()
        self._made_schedule: Schedule | None = None

    def CreateSource(self, request: pb.CreateSourceRequest, call: Call) -> pb.PolledSource:
        return self._message(self._registry.create(_config(request.source)))

    def GetSource(self, request: pb.GetSourceRequest, call: Call) -> pb.PolledSource:
        return self._message(self._registry.sources.get(request.name))

    def ListSources(self, request: pb.ListSourcesRequest, call: Call) -> pb.ListSourcesResponse:
        size = page_size(request)
        sources = (
            self._message(source) for _, source in self._registry.sources.items(after=page_cursor(request) or "")
        )
        found = list(islice((s for s in sources if s.status.warning or not request.only_with_warning), size + 1))
        token = page_token(request, found[size - 1].name) if len(found) > size else ""
        return pb.ListSourcesResponse(sources=found[:size], next_page_token=token)

    def UpdateSource(self, request: pb.UpdateSourceRequest, call: Call) -> pb.PolledSource:
        config = _config(request.source)
        paths = request.update_mask.paths or [name for name in _CHANGEABLE if getattr(config, name)]
        if unknown := [path for path in paths if path not in _CHANGEABLE]:
            message = f"{unknown[0][:40]!r} cannot be changed. These can: {', '.join(_CHANGEABLE)}."
            raise InvalidArgument(message, field="update_mask")
        return self._message(self._registry.update(config.name, {path: getattr(config, path) for path in paths}))

    def DeleteSource(self, request: pb.DeleteSourceRequest, call: Call) -> pb.DeleteSourceResponse:
        self._registry.delete(request.name)
        return pb.DeleteSourceResponse()

    def ImportSources(self, request: pb.ImportSourcesRequest, call: Call) -> pb.ImportSourcesResponse:
        from tocsin_ingest.sources.opml import read_opml

        defaults, feeds = _config(request.defaults), read_opml(request.opml)
        configs = (msgspec.structs.replace(defaults, name="", title=title, url=url) for title, url in feeds)
        return pb.ImportSourcesResponse(results=self._results(self._registry.add_all(configs)))

    def AddStarterSources(self, request: pb.AddStarterSourcesRequest, call: Call) -> pb.AddStarterSourcesResponse:
        from tocsin_ingest.sources.starter import starter_set

        country = self._country(request.country) if request.country else None
        kinds = {_word(SourceKind, kind, "kinds") for kind in request.kinds}
        configs = starter_set(self._concerns(), country, request.mastodon_server)
        wanted = [config for config in configs if not kinds or config.kind in kinds]
        added = self._registry.add_all(wanted, dry_run=request.validate_only)
        return pb.AddStarterSourcesResponse(results=self._results(added))

    def PollSources(self, request: pb.PollSourcesRequest, call: Call) -> Iterator[pb.PollSourcesResponse]:
        table = self._registry.sources
        named = [table.get(name) for name in dict.fromkeys(request.names)]
        sources = named or list(filter(health.is_scheduled, table.values()))
        stored = False
        for source, harvest in self._schedule.poll(sources, call.check):
            counts = {name: harvest.counts[name] for name in ("accepted", "updated", "rejected")}
            stored = stored or bool(harvest.counts)
            yield pb.PollSourcesResponse(
                source=self._message(source),
                rejection=harvest.rejection,
                error=to_status(harvest.error) if harvest.error else None,
                total_sources=len(sources),
                **counts,
            )
        if stored:
            self._pipeline.update_signals()

    def start_due_polls(self) -> None:
        now = self._registry.clock()
        if due := [source for source in self._registry.sources.values() if health.is_due(source, now)]:
            self._schedule.start(due)

    @property
    def _fetcher(self) -> PoliteFetcher:
        from tocsin_common.web.polite import PoliteFetcher

        with self._lock:
            self._given_fetcher = self._given_fetcher or PoliteFetcher()
            return self._given_fetcher

    @property
    def _schedule(self) -> Schedule:
        from tocsin_ingest.sources.poller import Poller
        from tocsin_ingest.sources.schedule import Schedule

        with self._lock:
            if self._made_schedule is None:
                self._made_schedule = Schedule(self._registry, Poller(self._registry, self._fetcher, self._store))
                self._runtime.on_close(self._made_schedule.stop)
            return self._made_schedule

    def _is_internal(self, url: str) -> bool:
        from tocsin_common.web.guard import parse_url

        return self._fetcher.fetcher.guard.is_listed(parse_url(url))

    def _store(self, config: Config, items: Sequence[Item]) -> list[str | TocsinError]:
        source = {"name": config.name, "kind": f"SOURCE_KIND_{config.kind.upper()}", "country": config.country}
        documents = [
            Document(
                id=item.id, title=item.title, text=item.text, published=item.published, url=item.url, source=source
            )
            for item in items
        ]
        return [
            from_status(result.error) if result.status == STORE_STATUS_REJECTED else _word(StoreStatus, result.status)
            for result in self._pipeline.store(documents, replace=True, defer_signals=True)
        ]

    def _concerns(self) -> dict[str, str]:
        conditions = paged(NerServiceStub(self._runtime.channel).ListConditions, ListConditionsRequest(), "conditions")
        return {condition.id: condition.concern for condition in conditions if condition.kind == "disease"}

    def _country(self, written: str) -> Country:
        from tocsin_ingest.sources.starter import Country

        phrase = written.upper() if len(written) == 2 else written
        (result,) = NerServiceStub(self._runtime.channel).ResolveNames(ResolveNamesRequest(phrases=[phrase])).results
        if len(result.names) != 1 or not result.names[0].HasField("country"):
            raise InvalidArgument(f"{written[:80]!r} is not a country's name or code.", field="country")
        return Country(result.names[0].country.code, result.names[0].country.name)

    def _results(self, results: Iterable[Added]) -> list[pb.AddedSource]:
        return [
            pb.AddedSource(
                source={"url": shown_address(source.config.url), "title": shown_title(source.config)},
                error=to_status(error),
            )
            if error
            else pb.AddedSource(source=self._message(source), existed=existed)
            for source, existed, error in results
        ]

    def _message(self, source: Source) -> pb.PolledSource:
        config, status = source.config, source.status
        verdict, warning = health.judge(source, self._registry.clock())
        hide = Credentials(config.url).hide  # a stored error may quote the address
        fields: dict[str, Any] = msgspec.structs.asdict(config) | {
            "url": shown_address(config.url),
            "title": shown_title(config),
            "format": f"SOURCE_FORMAT_{config.format}".upper(),
            "kind": f"SOURCE_KIND_{config.kind}".upper(),
        }
        return pb.PolledSource(
            **fields,
            create_time=_timestamp(source.created),
            status=pb.SourceStatus(
                health=f"SOURCE_HEALTH_{verdict}".upper(),
                warning=hide(warning),
                last_success_time=_timestamp(status.last_success),
                last_error=hide(status.last_error),
                last_error_time=_timestamp(status.last_error_time),
                failures=status.failures,
                next_poll_time=_timestamp(status.next_poll) if health.is_scheduled(source) else None,
                last_item_time=_timestamp(status.last_item),
                documents=status.documents,
                pending_pages=status.pending_pages,
                last_gap_time=_timestamp(status.last_gap),
            ),
        )


def _config(message: pb.PolledSource) -> Config:
    fields = {name: getattr(message, name) for name in Config.__struct_fields__}
    format = _word(pb.SourceFormat, message.format, "format")
    words: dict[str, Any] = {
        "format": Format(format) if format else None,
        "kind": _word(SourceKind, message.kind, "kind"),
    }
    return Config(**fields | words)


def _word(enum: Any, number: int, field: str = "") -> str:
    """The word for an enum's value, such as "news" for SOURCE_KIND_NEWS. Empty for 0."""
    if number not in enum.values():
        raise InvalidArgument(f"{field} has the unknown value {number}.", field=field)
    return value_word(enum, number) if number else ""


def _timestamp(moment: float) -> dict[str, int] | None:
    return {"seconds": int(moment)} if moment else None
