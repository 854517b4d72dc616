"""Corpora in the records."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress

import msgspec

from tocsin.v1 import tagging_pb2 as pb
from tocsin_common.errors import Aborted, NotFound
from tocsin_common.names import check_name
from tocsin_common.paging import page_cursor, page_size, page_token
from tocsin_common.records import Table
from tocsin_common.runtime import Runtime
from tocsin_topics.corpus.cleaning import is_for_testing, tag_names, without_tags
from tocsin_topics.corpus.shelf import FETCHED, WAITING, Entry

_MAX_LISTED = 200
_MAX_MERGES_SHOWN = 1000


class _Head(msgspec.Struct):
    encoded: bytes = b""
    operation: str = ""
    """The one that last built it."""
    names: dict[str, str] = {}
    """The name of each tag that is kept, by how it was written."""

    @property
    def corpus(self) -> pb.Corpus:
        return pb.Corpus.FromString(self.encoded)


class RecordShelf:
    """One corpus's pages and feeds."""

    def __init__(self, runtime: Runtime, name: str) -> None:
        self._prefix = f"{name}/"
        self._entries = Table(runtime.records, "corpus-page", Entry)
        self._feeds = Table(runtime.records, "corpus-feed", float)

    def entries(self) -> Iterator[Entry]:
        return self._entries.values(self._prefix)

    def entries_after(self, key: str) -> Iterator[tuple[str, Entry]]:
        return self._entries.items(self._prefix, after=key)

    def find(self, url: str) -> Entry | None:
        return self._entries.find(self._key(url))

    def put(self, entry: Entry) -> None:
        self._entries.put(self._key(entry.url), entry)

    def feed_time(self, url: str) -> float:
        return self._feeds.find(self._key(url)) or 0

    def mark_feed(self, url: str, when: float) -> None:
        self._feeds.put(self._key(url), when)

    def feeds(self) -> int:
        return self._feeds.count(self._prefix)

    def clear(self) -> None:
        self._entries.delete_all(self._prefix)
        self._feeds.delete_all(self._prefix)

    def _key(self, url: str) -> str:
        return self._prefix + hashlib.blake2b(url.encode(), digest_size=12).hexdigest()


class Corpora:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._heads = Table(runtime.records, "corpus", _Head)

    def find(self, name: str) -> pb.Corpus | None:
        head = self._heads.find(check_name(name))
        return head.corpus if head else None

    def get(self, name: str) -> pb.Corpus:
        return self._heads.get(check_name(name)).corpus

    def page(self, request: pb.ListCorporaRequest) -> tuple[list[pb.Corpus], str]:
        heads, token = self._heads.page(request)
        return [head.corpus for head in heads], token

    def begin(self, name: str, plan: pb.CorpusPlan, operation: str) -> RecordShelf:
        """Record the plan, and that this operation is the corpus's only builder."""

        def change(head: _Head) -> None:
            self._check_idle(name, head)
            corpus = head.corpus
            corpus.name, corpus.complete = name, False
            corpus.plan.CopyFrom(plan)
            head.encoded, head.operation = corpus.SerializeToString(), operation

        self._heads.update(name, change, default=_Head)
        return RecordShelf(self._runtime, name)

    def finish(self, corpus: pb.Corpus) -> pb.Corpus:
        """Merge the tags, count what there is, and store the summary."""
        shelf, plan = RecordShelf(self._runtime, corpus.name), corpus.plan
        fetched, skipped = [], Counter(dict(corpus.skipped))
        for entry in shelf.entries():
            if entry.state == FETCHED:
                fetched.append((entry.tags, is_for_testing(entry.title, entry.text)))
            elif entry.state != WAITING:
                skipped[entry.state] += 1
        names = tag_names(
            (tags for tags, _ in fetched), merged=plan.merged_tags, blocked=plan.blocked_tags, min_pages=plan.min_pages
        )
        kept = [test for tags, test in fetched if not names.keys().isdisjoint(tags)]
        skipped += Counter({"only rare or blocked tags": len(fetched) - len(kept)})
        corpus.pages, corpus.test_pages, corpus.tags = len(kept), sum(kept), len(set(names.values()))
        corpus.feeds = shelf.feeds()
        corpus.skipped.update(skipped)
        corpus.merged_tags.update(
            dict([pair for pair in names.items() if pair[0].lower() != pair[1]][:_MAX_MERGES_SHOWN])
        )
        corpus.update_time.GetCurrentTime()
        self._heads.put(corpus.name, _Head(corpus.SerializeToString(), "", names))
        return corpus

    def pages(self, name: str) -> Iterator[pb.CorpusPage]:
        names = self._heads.get(name).names
        return filter(None, (_cleaned(entry, names) for entry in RecordShelf(self._runtime, name).entries()))

    def some_pages(self, request: pb.ListCorpusPagesRequest) -> tuple[list[pb.CorpusPage], str]:
        names, size = self._heads.get(check_name(request.corpus)).names, page_size(request, most=_MAX_LISTED)
        pages = []
        for key, entry in RecordShelf(self._runtime, request.corpus).entries_after(page_cursor(request) or ""):
            if page := _cleaned(entry, names):
                pages.append(page)
            if len(pages) == size:
                return pages, page_token(request, key)
        return pages, ""

    def delete(self, name: str) -> None:
        self._check_idle(name, self._heads.get(check_name(name)))
        RecordShelf(self._runtime, name).clear()
        self._heads.delete(name)

    def _check_idle(self, name: str, head: _Head) -> None:
        with suppress(NotFound):
            if head.operation and not self._runtime.ledger.get(head.operation).done:
                raise Aborted(f"The corpus {name!r} is being built by {head.operation}.", reason="ALREADY_RUNNING")


def _cleaned(entry: Entry, names: Mapping[str, str]) -> pb.CorpusPage | None:
    if entry.state != FETCHED or not (tags := dict.fromkeys(names[tag] for tag in entry.tags if tag in names)):
        return None
    # A title that is nothing but a tag's word is still the title, so it loses only its hashtags.
    title = without_tags(entry.title, entry.tags) if "#" in entry.title else entry.title
    text, test = without_tags(entry.text, entry.tags), is_for_testing(entry.title, entry.text)
    return pb.CorpusPage(url=entry.url, title=title, text=text, tags=tags, test=test)
