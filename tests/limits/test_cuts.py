"""Limits past which the rest is left out. Each is met at its real size, by calling the part that holds it."""

import io
import tempfile
from contextlib import closing, contextmanager
from unittest.mock import Mock

import pytest

from tests.support.capped import words
from tocsin_common import embeddings
from tocsin_common.runtime import Runtime
from tocsin_common.settings import Settings

LAST = " zebra"


@contextmanager
def scratch_runtime():
    with tempfile.TemporaryDirectory() as folder, closing(Runtime("test", Settings(data=folder))) as runtime:
        yield runtime


def ending_in(last, length):
    """A text of just so many characters."""
    return ("and " * length)[: length - len(last)] + last


def page_of_a_list(count):
    from tocsin.v1.models_pb2 import ListModelsRequest
    from tocsin_common.paging import page_of

    return len(page_of(range(count), ListModelsRequest(page_size=count))[0])


def name_of_a_user(length):
    from tocsin_common.rpc.call import USER_HEADER
    from tocsin_common.rpc.server import new_call

    return len(new_call({USER_HEADER: "a" * length}).user)


def message_of_an_error(length):
    from tocsin_common.errors import NotFound
    from tocsin_common.rpc.status import to_status

    return len(to_status(NotFound("a" * length)).message)


def cell_of_a_download(length):
    from openpyxl import load_workbook

    from tocsin_common.spreadsheets import write_xlsx

    write_xlsx(file := io.BytesIO(), [["a" * length]])
    return len(load_workbook(file).active["A1"].value)


def namesakes(count):
    from tocsin_ner.places.index import Index, Row

    places = ((Row(word, "Springfield", "town", "US", "", 0, 0, 0), {"springfield": 1.0}) for word in words(count))
    return len(Index.in_memory(places).named("springfield"))


def words_of_a_topic_model(count):
    from tocsin_topics.topic_models.spool import Spool

    return len(Spool([" ".join(words(count))], io.BytesIO()).vocabulary.terms)


def words_of_a_note(count):
    from tocsin_common.tfidf import Vocabulary
    from tocsin_icd9.hslda.coder import TopicCoder
    from tocsin_icd9.tree import LabelTree, Node

    tree = LabelTree([Node("a", "")])
    coder = TopicCoder(tree, Vocabulary(["fever"]), [Mock(tree=tree)], 0.5)
    return len(coder._read("fever " * count)[1])


def crawled(runtime, items):
    """The corpus "c", of these bookmarks."""
    from tocsin.v1.tagging_pb2 import Corpus, CorpusPlan
    from tocsin_common.progress import silent
    from tocsin_topics.corpus.crawl import Crawl
    from tocsin_topics.corpus.store import Corpora

    corpora, plan = Corpora(runtime), CorpusPlan(max_tags=10, max_pages=1000, min_pages=1)
    crawl = Crawl(plan, corpora.begin("c", plan, ""), fetcher=None)
    crawl.add_bookmarks(items)
    crawl.run(silent)
    corpora.finish(Corpus(name="c", plan=plan))
    return corpora


def whole_item(name, text):
    from tocsin_common.web.items import Item

    return Item(name, "", text, f"https://a.test/{name}", "", ("baking",), True)


def page_of_a_corpus(length):
    with scratch_runtime() as runtime:
        (page,) = crawled(runtime, [whole_item("a", "a" * length)]).pages("c")
        return len(page.text)


def pages_of_a_corpus(count):
    from tocsin.v1.tagging_pb2 import ListCorpusPagesRequest

    with scratch_runtime() as runtime:
        corpora = crawled(runtime, [whole_item(word, word) for word in words(count)])
        return len(corpora.some_pages(ListCorpusPagesRequest(corpus="c", page_size=count))[0])


# How much is kept of so much: all at the limit, and no more of twice that.
KEPT = {
    page_of_a_list: 1000,
    name_of_a_user: 200,
    message_of_an_error: 1200,
    cell_of_a_download: 32_767,
    namesakes: 200,
    words_of_a_topic_model: 50_000,
    words_of_a_note: 20_000,
    page_of_a_corpus: 50_000,
    pages_of_a_corpus: 200,
}


def clustered_text(length):
    from tocsin.v1.annotation_pb2 import Annotation
    from tocsin.v1.common_pb2 import Document
    from tocsin_topics.clustering.reading import surrogate_of

    return "zebra" in repr(surrogate_of(Document(text=ending_in(LAST, length)), Annotation()))


def tagged_text(length):
    from tocsin_topics.tagging.terms import Tokens

    return "zebra" in repr(Tokens.read([ending_in(LAST, length)]).forms)


def english():
    from tocsin_ner.pack import Pack

    return Pack.shipped()["en"]


def profile(length):
    from tocsin_ner.activities.occupations import ActivityWords, Occupations

    return bool(Occupations(ActivityWords(english().folder), {}).held_by(ending_in(". Nurse", length)))


def sentence_for_activities(length):
    from tocsin_ner.activities.acquisition import Acquirer, Question

    return bool(list(Acquirer(english(), Question())._sentences(ending_in(LAST, length))))


def embedded_text(tokens):
    before = "and " * (tokens - 3)  # the model adds a token at each end
    one, other = embeddings.embed([f"{before}cat", f"{before}dog"])
    return bool((one != other).any())


# Whether the end of a text of this length is read: at the limit, and not one past it.
READ = {clustered_text: 20_000, tagged_text: 10_000, profile: 2000, sentence_for_activities: 400, embedded_text: 256}


@pytest.mark.parametrize("kept", KEPT, ids=lambda function: function.__name__)
def test_no_more_is_kept_than_the_limit(capped, kept):
    limit = KEPT[kept]
    assert [capped(kept, size) for size in (limit, 2 * limit)] == [limit, limit]


@pytest.mark.parametrize("is_read", READ, ids=lambda function: function.__name__)
def test_text_past_the_limit_is_not_read(capped, is_read):
    if is_read is embedded_text and not embeddings.available():
        pytest.skip("embeddings are not installed")
    limit = READ[is_read]
    assert [capped(is_read, length) for length in (limit, limit + 1)] == [True, False]
