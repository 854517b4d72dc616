import datetime

from google.longrunning import operations_pb2 as _operations_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.rpc import status_pb2 as _status_pb2
from tocsin.v1 import common_pb2 as _common_pb2
from tocsin.v1 import models_pb2 as _models_pb2
from tocsin.v1 import options_pb2 as _options_pb2
from tocsin.v1 import search_pb2 as _search_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class TrainTaggerRequest(_message.Message):
    __slots__ = ("name", "method", "blocked_tags", "min_pages", "data", "corpus", "examples")
    NAME_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    BLOCKED_TAGS_FIELD_NUMBER: _ClassVar[int]
    MIN_PAGES_FIELD_NUMBER: _ClassVar[int]
    DATA_FIELD_NUMBER: _ClassVar[int]
    CORPUS_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    name: str
    method: str
    blocked_tags: _containers.RepeatedScalarFieldContainer[str]
    min_pages: int
    data: str
    corpus: str
    examples: _containers.RepeatedCompositeFieldContainer[_common_pb2.Example]
    def __init__(self, name: _Optional[str] = ..., method: _Optional[str] = ..., blocked_tags: _Optional[_Iterable[str]] = ..., min_pages: _Optional[int] = ..., data: _Optional[str] = ..., corpus: _Optional[str] = ..., examples: _Optional[_Iterable[_Union[_common_pb2.Example, _Mapping]]] = ...) -> None: ...

class TrainTaggerResponse(_message.Message):
    __slots__ = ("model", "scan")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    SCAN_FIELD_NUMBER: _ClassVar[int]
    model: _models_pb2.Model
    scan: _containers.RepeatedCompositeFieldContainer[TagThreshold]
    def __init__(self, model: _Optional[_Union[_models_pb2.Model, _Mapping]] = ..., scan: _Optional[_Iterable[_Union[TagThreshold, _Mapping]]] = ...) -> None: ...

class TagThreshold(_message.Message):
    __slots__ = ("multiple", "precision", "recall", "f1")
    MULTIPLE_FIELD_NUMBER: _ClassVar[int]
    PRECISION_FIELD_NUMBER: _ClassVar[int]
    RECALL_FIELD_NUMBER: _ClassVar[int]
    F1_FIELD_NUMBER: _ClassVar[int]
    multiple: float
    precision: float
    recall: float
    f1: float
    def __init__(self, multiple: _Optional[float] = ..., precision: _Optional[float] = ..., recall: _Optional[float] = ..., f1: _Optional[float] = ...) -> None: ...

class TagRequest(_message.Message):
    __slots__ = ("model", "documents", "top", "blocked_tags", "explain")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    BLOCKED_TAGS_FIELD_NUMBER: _ClassVar[int]
    EXPLAIN_FIELD_NUMBER: _ClassVar[int]
    model: str
    documents: _containers.RepeatedCompositeFieldContainer[_common_pb2.Document]
    top: int
    blocked_tags: _containers.RepeatedScalarFieldContainer[str]
    explain: bool
    def __init__(self, model: _Optional[str] = ..., documents: _Optional[_Iterable[_Union[_common_pb2.Document, _Mapping]]] = ..., top: _Optional[int] = ..., blocked_tags: _Optional[_Iterable[str]] = ..., explain: _Optional[bool] = ...) -> None: ...

class TagResponse(_message.Message):
    __slots__ = ("results", "model")
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[TagResult]
    model: str
    def __init__(self, results: _Optional[_Iterable[_Union[TagResult, _Mapping]]] = ..., model: _Optional[str] = ...) -> None: ...

class TagResult(_message.Message):
    __slots__ = ("id", "labels", "error")
    ID_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    id: str
    labels: _containers.RepeatedCompositeFieldContainer[_common_pb2.ScoredLabel]
    error: _status_pb2.Status
    def __init__(self, id: _Optional[str] = ..., labels: _Optional[_Iterable[_Union[_common_pb2.ScoredLabel, _Mapping]]] = ..., error: _Optional[_Union[_status_pb2.Status, _Mapping]] = ...) -> None: ...

class ApplyTaggerRequest(_message.Message):
    __slots__ = ("model", "filter", "blocked_tags")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    FILTER_FIELD_NUMBER: _ClassVar[int]
    BLOCKED_TAGS_FIELD_NUMBER: _ClassVar[int]
    model: str
    filter: _search_pb2.SearchFilter
    blocked_tags: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, model: _Optional[str] = ..., filter: _Optional[_Union[_search_pb2.SearchFilter, _Mapping]] = ..., blocked_tags: _Optional[_Iterable[str]] = ...) -> None: ...

class ApplyTaggerResponse(_message.Message):
    __slots__ = ("model", "documents", "tagged")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    TAGGED_FIELD_NUMBER: _ClassVar[int]
    model: str
    documents: int
    tagged: int
    def __init__(self, model: _Optional[str] = ..., documents: _Optional[int] = ..., tagged: _Optional[int] = ...) -> None: ...

class Corpus(_message.Message):
    __slots__ = ("name", "plan", "pages", "test_pages", "tags", "merged_tags", "feeds", "skipped", "problems", "complete", "update_time")
    class MergedTagsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    class SkippedEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    PLAN_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    TEST_PAGES_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    MERGED_TAGS_FIELD_NUMBER: _ClassVar[int]
    FEEDS_FIELD_NUMBER: _ClassVar[int]
    SKIPPED_FIELD_NUMBER: _ClassVar[int]
    PROBLEMS_FIELD_NUMBER: _ClassVar[int]
    COMPLETE_FIELD_NUMBER: _ClassVar[int]
    UPDATE_TIME_FIELD_NUMBER: _ClassVar[int]
    name: str
    plan: CorpusPlan
    pages: int
    test_pages: int
    tags: int
    merged_tags: _containers.ScalarMap[str, str]
    feeds: int
    skipped: _containers.ScalarMap[str, int]
    problems: _containers.RepeatedScalarFieldContainer[str]
    complete: bool
    update_time: _timestamp_pb2.Timestamp
    def __init__(self, name: _Optional[str] = ..., plan: _Optional[_Union[CorpusPlan, _Mapping]] = ..., pages: _Optional[int] = ..., test_pages: _Optional[int] = ..., tags: _Optional[int] = ..., merged_tags: _Optional[_Mapping[str, str]] = ..., feeds: _Optional[int] = ..., skipped: _Optional[_Mapping[str, int]] = ..., problems: _Optional[_Iterable[str]] = ..., complete: _Optional[bool] = ..., update_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class CorpusPlan(_message.Message):
    __slots__ = ("feed_patterns", "seed_tags", "max_tags", "max_pages", "min_pages", "blocked_tags", "merged_tags")
    class MergedTagsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    FEED_PATTERNS_FIELD_NUMBER: _ClassVar[int]
    SEED_TAGS_FIELD_NUMBER: _ClassVar[int]
    MAX_TAGS_FIELD_NUMBER: _ClassVar[int]
    MAX_PAGES_FIELD_NUMBER: _ClassVar[int]
    MIN_PAGES_FIELD_NUMBER: _ClassVar[int]
    BLOCKED_TAGS_FIELD_NUMBER: _ClassVar[int]
    MERGED_TAGS_FIELD_NUMBER: _ClassVar[int]
    feed_patterns: _containers.RepeatedScalarFieldContainer[str]
    seed_tags: _containers.RepeatedScalarFieldContainer[str]
    max_tags: int
    max_pages: int
    min_pages: int
    blocked_tags: _containers.RepeatedScalarFieldContainer[str]
    merged_tags: _containers.ScalarMap[str, str]
    def __init__(self, feed_patterns: _Optional[_Iterable[str]] = ..., seed_tags: _Optional[_Iterable[str]] = ..., max_tags: _Optional[int] = ..., max_pages: _Optional[int] = ..., min_pages: _Optional[int] = ..., blocked_tags: _Optional[_Iterable[str]] = ..., merged_tags: _Optional[_Mapping[str, str]] = ...) -> None: ...

class Bookmark(_message.Message):
    __slots__ = ("url", "title", "tags", "private")
    URL_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    PRIVATE_FIELD_NUMBER: _ClassVar[int]
    url: str
    title: str
    tags: _containers.RepeatedScalarFieldContainer[str]
    private: bool
    def __init__(self, url: _Optional[str] = ..., title: _Optional[str] = ..., tags: _Optional[_Iterable[str]] = ..., private: _Optional[bool] = ...) -> None: ...

class BuildCorpusRequest(_message.Message):
    __slots__ = ("name", "plan", "bookmarks")
    NAME_FIELD_NUMBER: _ClassVar[int]
    PLAN_FIELD_NUMBER: _ClassVar[int]
    BOOKMARKS_FIELD_NUMBER: _ClassVar[int]
    name: str
    plan: CorpusPlan
    bookmarks: _containers.RepeatedCompositeFieldContainer[Bookmark]
    def __init__(self, name: _Optional[str] = ..., plan: _Optional[_Union[CorpusPlan, _Mapping]] = ..., bookmarks: _Optional[_Iterable[_Union[Bookmark, _Mapping]]] = ...) -> None: ...

class ListCorporaRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListCorporaResponse(_message.Message):
    __slots__ = ("corpora", "next_page_token")
    CORPORA_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    corpora: _containers.RepeatedCompositeFieldContainer[Corpus]
    next_page_token: str
    def __init__(self, corpora: _Optional[_Iterable[_Union[Corpus, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetCorpusRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class ListCorpusPagesRequest(_message.Message):
    __slots__ = ("corpus", "page_size", "page_token")
    CORPUS_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    corpus: str
    page_size: int
    page_token: str
    def __init__(self, corpus: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListCorpusPagesResponse(_message.Message):
    __slots__ = ("pages", "next_page_token")
    PAGES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    pages: _containers.RepeatedCompositeFieldContainer[CorpusPage]
    next_page_token: str
    def __init__(self, pages: _Optional[_Iterable[_Union[CorpusPage, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class CorpusPage(_message.Message):
    __slots__ = ("url", "title", "text", "tags", "test")
    URL_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    TEST_FIELD_NUMBER: _ClassVar[int]
    url: str
    title: str
    text: str
    tags: _containers.RepeatedScalarFieldContainer[str]
    test: bool
    def __init__(self, url: _Optional[str] = ..., title: _Optional[str] = ..., text: _Optional[str] = ..., tags: _Optional[_Iterable[str]] = ..., test: _Optional[bool] = ...) -> None: ...

class DeleteCorpusRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class DeleteCorpusResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...
