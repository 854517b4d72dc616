"""Taggers, and the corpora that they learn from."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from tocsin.client.arguments import DocumentLike, as_document, as_list, each_result
from tocsin.client.connection import Connection
from tocsin.v1 import tagging_pb2 as pb
from tocsin.v1.common_pb2 import Example
from tocsin.v1.search_pb2 import SearchFilter
from tocsin.v1.tagging_pb2_grpc import CorpusServiceStub, TaggingServiceStub
from tocsin_common.documents import batches
from tocsin_common.paging import paged
from tocsin_common.progress import Progress

TaggedExample = Example | tuple[DocumentLike, str | Iterable[str]]
"""A message, or a document and its tags."""


def as_tagged_examples(examples: Iterable[TaggedExample | DocumentLike]) -> Iterator[Example]:
    """Examples as messages. A document alone has no tag."""
    for example in examples:
        if isinstance(example, Example):
            yield example
        else:
            document, tags = example if isinstance(example, tuple) else (example, ())
            yield Example(document=as_document(document), labels=as_list(tags))


class TaggingMethods(Connection):
    def train_tagger(
        self,
        name: str,
        examples: Iterable[TaggedExample] = (),
        *,
        corpus: str = "",
        method: str = "",
        blocked: str | Iterable[str] = (),
        min_pages: int = 0,
        data: str = "",
        progress: Progress | None = None,
    ) -> pb.TrainTaggerResponse:
        """Train the tagger `name` on examples, a corpus or both, and activate it."""
        self.prepare("topics", "gateway")
        first = pb.TrainTaggerRequest(
            name=name, corpus=corpus, method=method, blocked_tags=as_list(blocked), min_pages=min_pages, data=data
        )
        rest = (pb.TrainTaggerRequest(examples=batch) for batch in batches(as_tagged_examples(examples)))
        operation = TaggingServiceStub(self.channel).TrainTagger(chain([first], rest))
        return self.wait(operation, pb.TrainTaggerResponse, progress)

    def tag(
        self,
        documents: DocumentLike | Iterable[DocumentLike],
        *,
        model: str,
        top: int | None = None,
        blocked: str | Iterable[str] = (),
        explain: bool = False,
    ) -> Iterator[pb.TagResult]:
        """Each document's tags, in order: those assigned, and any others among its `top` best."""
        send, barred = TaggingServiceStub(self.channel).Tag, as_list(blocked)
        return each_result(
            lambda batch: (
                send(pb.TagRequest(model=model, documents=batch, top=top, blocked_tags=barred, explain=explain)).results
            ),
            documents,
        )

    def apply_tagger(
        self,
        model: str,
        search: SearchFilter | None = None,
        *,
        blocked: str | Iterable[str] = (),
        progress: Progress | None = None,
    ) -> pb.ApplyTaggerResponse:
        """Tag the stored documents that a search finds, by default all, for the search facet "tag"."""
        self.prepare("topics", "gateway", "signals")
        request = pb.ApplyTaggerRequest(model=model, filter=search, blocked_tags=as_list(blocked))
        return self.wait(TaggingServiceStub(self.channel).ApplyTagger(request), pb.ApplyTaggerResponse, progress)

    def build_corpus(
        self,
        name: str,
        *,
        feeds: str | Iterable[str] = (),
        seeds: str | Iterable[str] = (),
        bookmarks: Iterable[pb.Bookmark | Mapping[str, Any]] = (),
        progress: Progress | None = None,
        **plan: Any,
    ) -> pb.Corpus:
        """Build a corpus from seed tags and feed patterns, bookmarks or both, or carry on with one.

        `plan` takes the other fields of CorpusPlan, such as `max_pages`. Private bookmarks never leave this process.
        """
        self.prepare("topics", "gateway")
        first = pb.BuildCorpusRequest(
            name=name, plan=pb.CorpusPlan(feed_patterns=as_list(feeds), seed_tags=as_list(seeds), **plan)
        )
        given = (pb.Bookmark(**one) if isinstance(one, Mapping) else one for one in bookmarks)
        public = (pb.Bookmark(private=True) if one.private else one for one in given)
        rest = (pb.BuildCorpusRequest(bookmarks=batch) for batch in batches(public))
        return self.wait(CorpusServiceStub(self.channel).BuildCorpus(chain([first], rest)), pb.Corpus, progress)

    def corpora(self) -> list[pb.Corpus]:
        return list(paged(CorpusServiceStub(self.channel).ListCorpora, pb.ListCorporaRequest(), "corpora"))

    def corpus(self, name: str) -> pb.Corpus:
        return CorpusServiceStub(self.channel).GetCorpus(pb.GetCorpusRequest(name=name))

    def corpus_pages(self, name: str) -> Iterator[pb.CorpusPage]:
        """A corpus's pages, as taggers get them."""
        return paged(CorpusServiceStub(self.channel).ListCorpusPages, pb.ListCorpusPagesRequest(corpus=name), "pages")

    def delete_corpus(self, name: str) -> None:
        CorpusServiceStub(self.channel).DeleteCorpus(pb.DeleteCorpusRequest(name=name))
