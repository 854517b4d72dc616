"""CorpusService, and the operation behind it."""

from collections.abc import Iterable, Iterator

from google.longrunning.operations_pb2 import Operation

from tocsin.v1 import tagging_pb2 as pb
from tocsin_common.errors import FailedPrecondition, InvalidArgument
from tocsin_common.operations import Job
from tocsin_common.progress import part
from tocsin_common.rpc.call import Call
from tocsin_common.rpc.streams import first_of
from tocsin_common.runtime import Runtime
from tocsin_common.web.credentials import shown_address
from tocsin_common.web.items import Item
from tocsin_topics.corpus.store import Corpora
from tocsin_topics.documents import check_range

_NUMBERS = {"max_tags": (100, 20_000), "max_pages": (2000, 200_000), "min_pages": (2, 200_000)}
"""The default and the limit of each."""
_MAX_PATTERNS = 20
_MAX_TAGS = 1000


class CorpusServicer:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def BuildCorpus(self, requests: Iterator[pb.BuildCorpusRequest], call: Call) -> Operation:
        first, requests = first_of(requests)
        _plan(Corpora(self._runtime).find(first.name), first.plan)
        return self._runtime.operations.start("build-corpus", map(_without_private, requests))

    def ListCorpora(self, request: pb.ListCorporaRequest, call: Call) -> pb.ListCorporaResponse:
        corpora, token = Corpora(self._runtime).page(request)
        return pb.ListCorporaResponse(corpora=map(_shown, corpora), next_page_token=token)

    def GetCorpus(self, request: pb.GetCorpusRequest, call: Call) -> pb.Corpus:
        return _shown(Corpora(self._runtime).get(request.name))

    def ListCorpusPages(self, request: pb.ListCorpusPagesRequest, call: Call) -> pb.ListCorpusPagesResponse:
        pages, token = Corpora(self._runtime).some_pages(request)
        return pb.ListCorpusPagesResponse(pages=pages, next_page_token=token)

    def DeleteCorpus(self, request: pb.DeleteCorpusRequest, call: Call) -> pb.DeleteCorpusResponse:
        Corpora(self._runtime).delete(request.name)
        return pb.DeleteCorpusResponse()


def build(job: Job) -> pb.Corpus:
    from tocsin_common.web.polite import PoliteFetcher
    from tocsin_topics.corpus.crawl import Crawl

    first, corpora = next(job.requests(pb.BuildCorpusRequest)), Corpora(job.runtime)
    plan = _plan(corpora.find(first.name), first.plan)
    shelf = corpora.begin(first.name, plan, job.name)
    crawl = Crawl(plan, shelf, PoliteFetcher())
    for request in job.requests(pb.BuildCorpusRequest):
        public = [bookmark for bookmark in request.bookmarks if not bookmark.private]
        crawl.skipped["private"] += len(request.bookmarks) - len(public)
        crawl.add_bookmarks(Item("", one.title, "", one.url, "", tuple(one.tags), complete=False) for one in public)
    crawl.run(part(job.progress, 0, 0.95))
    job.progress(0.95, "Merging tags")
    summary = pb.Corpus(
        name=first.name, plan=plan, skipped=+crawl.skipped, problems=crawl.problems, complete=not crawl.unfinished
    )
    corpus = corpora.finish(summary)
    if not corpus.pages:
        if next(shelf.entries(), None) is None:  # or a mistyped pattern would stay in the plan for good
            corpora.delete(first.name)
        causes = [f"{cause}: {count:,}" for cause, count in sorted(corpus.skipped.items())]
        why = " ".join([f"Passed over: {'; '.join(causes)}."] * bool(causes) + crawl.problems[:3])
        raise FailedPrecondition(
            f"No tagged page was gathered. {why or 'No feed or bookmark lists one.'}", reason="EMPTY_CORPUS"
        )
    return _shown(corpus)


def _plan(corpus: pb.Corpus | None, given: pb.CorpusPlan) -> pb.CorpusPlan:
    """A corpus's plan so far with what is given added, or an error that says what is wrong with it."""
    from tocsin_common.web.guard import FetchError, parse_url

    plan = corpus.plan if corpus else pb.CorpusPlan()
    plan.MergeFrom(given)
    for field, (default, most) in _NUMBERS.items():
        check_range(field, getattr(plan, field), most)
        setattr(plan, field, getattr(plan, field) or default)
    for listed in (plan.feed_patterns, plan.seed_tags, plan.blocked_tags):
        listed[:] = _distinct(listed)
    if (
        len(plan.feed_patterns) > _MAX_PATTERNS
        or max(map(len, (plan.seed_tags, plan.blocked_tags, plan.merged_tags))) > _MAX_TAGS
    ):
        raise InvalidArgument(
            f"A plan holds at most {_MAX_PATTERNS} patterns, and {_MAX_TAGS:,} tags in each list.", field="plan"
        )
    if not all(tag.strip() for pair in plan.merged_tags.items() for tag in pair):
        raise InvalidArgument("A tag that is merged, or merged into, is empty.", field="plan.merged_tags")
    for pattern in plan.feed_patterns:
        if "{tag}" not in pattern:
            raise InvalidArgument(
                "A feed pattern needs {tag} in place of the tag, as in https://example.org/tags/{tag}.rss.",
                field="plan.feed_patterns",
            )
        try:
            parse_url(pattern.replace("{tag}", "tag"))
        except FetchError as error:
            raise InvalidArgument(error.message, field="plan.feed_patterns") from None
    if plan.seed_tags and not plan.feed_patterns:
        raise InvalidArgument("Seed tags need a feed pattern to be looked up in.", field="plan.feed_patterns")
    return plan


def _distinct(items: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, items))))


def _without_private(request: pb.BuildCorpusRequest) -> pb.BuildCorpusRequest:
    """Keep only the number of private bookmarks, before the request is written anywhere."""
    for bookmark in request.bookmarks:
        if bookmark.private:
            bookmark.CopyFrom(pb.Bookmark(private=True))
    return request


def _shown(corpus: pb.Corpus) -> pb.Corpus:
    """The corpus without the passwords and tokens that its feed patterns may hold."""
    corpus.plan.feed_patterns[:] = [shown_address(pattern) for pattern in corpus.plan.feed_patterns]
    return corpus
