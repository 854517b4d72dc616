"""The client's methods for occupations' activities, and for parsing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal

from tocsin.client.arguments import DocumentLike, as_document, as_list
from tocsin.client.connection import Connection
from tocsin.v1 import activities_pb2 as pb
from tocsin.v1.activities_pb2_grpc import ActivityServiceStub
from tocsin.v1.common_pb2 import Document
from tocsin.v1.search_pb2 import SearchDocumentsRequest
from tocsin.v1.search_pb2_grpc import SearchServiceStub
from tocsin.v1.syntax_pb2 import ParseRequest, ParseResult
from tocsin.v1.syntax_pb2_grpc import SyntaxServiceStub
from tocsin_common.documents import batches
from tocsin_common.errors import InvalidArgument
from tocsin_common.paging import paged
from tocsin_common.pipelining import pipelined
from tocsin_common.progress import Progress

AuthoredLike = pb.AuthoredDocument | DocumentLike
"""A document. A dictionary may also have the author's `occupation` or `profile`."""

_SOURCES = {"subject": [pb.ACTIVITY_SOURCE_SUBJECT], "author": [pb.ACTIVITY_SOURCE_AUTHOR], "both": []}
_RANKINGS = {"pooled": pb.ACTIVITY_RANKING_POOLED, "chi-square": pb.ACTIVITY_RANKING_CHI_SQUARE}
# Parsing is slow, so its requests are kept small: `batches` fills up ten times as soon.
_PARSE_WEIGHT = 10


class ActivityMethods(Connection):
    def activities(
        self,
        documents: AuthoredLike | Iterable[AuthoredLike],
        occupations: str | Sequence[str] | Mapping[str, Sequence[str]] = (),
        *,
        source: Literal["subject", "author", "both"] = "both",
        limit: int = 0,
        activity: str = "",
        ranking: Literal["pooled", "chi-square"] = "pooled",
        progress: Progress | None = None,
    ) -> pb.ActivityReport:
        """What people in these occupations do, by these documents. A mapping gives each occupation more titles.

        With `activity`, such as "handle poultry": which occupations do that?
        """
        occupations = [occupations] if isinstance(occupations, str) else occupations
        titles = occupations if isinstance(occupations, Mapping) else dict.fromkeys(occupations, ())
        options = pb.ActivityOptions(
            occupations=[pb.Occupation(name=name, titles=as_list(more)) for name, more in titles.items()],
            sources=_choice("source", source, _SOURCES),
            ranking=_choice("ranking", ranking, _RANKINGS),
            limit=limit,
            activity=activity,
        )

        def requests() -> Iterator[pb.AcquireActivitiesRequest]:
            yield pb.AcquireActivitiesRequest(options=options)
            yield from (pb.AcquireActivitiesRequest(documents=batch) for batch in batches(_authored(documents)))

        return self.wait(ActivityServiceStub(self.channel).AcquireActivities(requests()), pb.ActivityReport, progress)

    def stored_activities(self, query: str = "", *arguments: Any, **options: Any) -> pb.ActivityReport:
        """`activities` on the stored documents that a search finds, or on all of them."""
        request = SearchDocumentsRequest(filter={"query": query}, whole=True)
        hits = paged(SearchServiceStub(self.channel).SearchDocuments, request, "hits")
        return self.activities((hit.stored.document for hit in hits), *arguments, **options)

    def parse(self, texts: str | Iterable[str], *, one_sentence: bool = False) -> Iterator[ParseResult]:
        """The dependency and phrase trees of each text's sentences."""
        service = SyntaxServiceStub(self.channel)
        parts = batches([texts] if isinstance(texts, str) else texts, size=lambda text: _PARSE_WEIGHT * len(text))
        for response in pipelined(
            lambda part: service.Parse(ParseRequest(texts=part, one_sentence=one_sentence)), parts
        ):
            yield from response.results


def _choice(name: str, given: str, choices: Mapping[str, Any]) -> Any:
    if given not in choices:
        raise InvalidArgument(f"The {name} must be one of {', '.join(choices)}; got {given!r}.", field=name)
    return choices[given]


def _authored(documents: AuthoredLike | Iterable[AuthoredLike]) -> Iterator[pb.AuthoredDocument]:
    for item in [documents] if isinstance(documents, pb.AuthoredDocument | Document | Mapping | str) else documents:
        if isinstance(item, pb.AuthoredDocument):
            yield item
        elif isinstance(item, Mapping):
            fields = dict(item)
            author = {name: fields.pop(name, None) for name in ("occupation", "profile")}
            yield pb.AuthoredDocument(document=as_document(fields), **author)
        else:
            yield pb.AuthoredDocument(document=as_document(item))
