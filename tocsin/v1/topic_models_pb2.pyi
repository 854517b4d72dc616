from google.longrunning import operations_pb2 as _operations_pb2
from google.rpc import status_pb2 as _status_pb2
from tocsin.v1 import common_pb2 as _common_pb2
from tocsin.v1 import options_pb2 as _options_pb2
from tocsin.v1 import search_pb2 as _search_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class TrainTopicModelRequest(_message.Message):
    __slots__ = ("name", "method", "topics", "topics_per_label", "seed", "data", "filter", "examples")
    NAME_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    TOPICS_FIELD_NUMBER: _ClassVar[int]
    TOPICS_PER_LABEL_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    DATA_FIELD_NUMBER: _ClassVar[int]
    FILTER_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    name: str
    method: str
    topics: int
    topics_per_label: int
    seed: int
    data: str
    filter: _search_pb2.SearchFilter
    examples: _containers.RepeatedCompositeFieldContainer[_common_pb2.Example]
    def __init__(self, name: _Optional[str] = ..., method: _Optional[str] = ..., topics: _Optional[int] = ..., topics_per_label: _Optional[int] = ..., seed: _Optional[int] = ..., data: _Optional[str] = ..., filter: _Optional[_Union[_search_pb2.SearchFilter, _Mapping]] = ..., examples: _Optional[_Iterable[_Union[_common_pb2.Example, _Mapping]]] = ...) -> None: ...

class Topic(_message.Message):
    __slots__ = ("number", "words", "coherence", "share", "label")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    COHERENCE_FIELD_NUMBER: _ClassVar[int]
    SHARE_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    number: int
    words: _containers.RepeatedCompositeFieldContainer[_common_pb2.Cue]
    coherence: float
    share: float
    label: str
    def __init__(self, number: _Optional[int] = ..., words: _Optional[_Iterable[_Union[_common_pb2.Cue, _Mapping]]] = ..., coherence: _Optional[float] = ..., share: _Optional[float] = ..., label: _Optional[str] = ...) -> None: ...

class ListTopicsRequest(_message.Message):
    __slots__ = ("model", "page_size", "page_token")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    model: str
    page_size: int
    page_token: str
    def __init__(self, model: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListTopicsResponse(_message.Message):
    __slots__ = ("topics", "next_page_token", "model")
    TOPICS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    topics: _containers.RepeatedCompositeFieldContainer[Topic]
    next_page_token: str
    model: str
    def __init__(self, topics: _Optional[_Iterable[_Union[Topic, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., model: _Optional[str] = ...) -> None: ...

class InferTopicsRequest(_message.Message):
    __slots__ = ("model", "documents")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    model: str
    documents: _containers.RepeatedCompositeFieldContainer[_common_pb2.Document]
    def __init__(self, model: _Optional[str] = ..., documents: _Optional[_Iterable[_Union[_common_pb2.Document, _Mapping]]] = ...) -> None: ...

class InferTopicsResponse(_message.Message):
    __slots__ = ("results", "model")
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[DocumentTopics]
    model: str
    def __init__(self, results: _Optional[_Iterable[_Union[DocumentTopics, _Mapping]]] = ..., model: _Optional[str] = ...) -> None: ...

class DocumentTopics(_message.Message):
    __slots__ = ("id", "topics", "error")
    ID_FIELD_NUMBER: _ClassVar[int]
    TOPICS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    id: str
    topics: _containers.RepeatedCompositeFieldContainer[TopicShare]
    error: _status_pb2.Status
    def __init__(self, id: _Optional[str] = ..., topics: _Optional[_Iterable[_Union[TopicShare, _Mapping]]] = ..., error: _Optional[_Union[_status_pb2.Status, _Mapping]] = ...) -> None: ...

class TopicShare(_message.Message):
    __slots__ = ("topic", "share", "name")
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    SHARE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    topic: int
    share: float
    name: str
    def __init__(self, topic: _Optional[int] = ..., share: _Optional[float] = ..., name: _Optional[str] = ...) -> None: ...

class FindSimilarDocumentsRequest(_message.Message):
    __slots__ = ("model", "documents", "limit")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    model: str
    documents: _containers.RepeatedCompositeFieldContainer[_common_pb2.Document]
    limit: int
    def __init__(self, model: _Optional[str] = ..., documents: _Optional[_Iterable[_Union[_common_pb2.Document, _Mapping]]] = ..., limit: _Optional[int] = ...) -> None: ...

class FindSimilarDocumentsResponse(_message.Message):
    __slots__ = ("results", "model")
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[SimilarDocuments]
    model: str
    def __init__(self, results: _Optional[_Iterable[_Union[SimilarDocuments, _Mapping]]] = ..., model: _Optional[str] = ...) -> None: ...

class SimilarDocuments(_message.Message):
    __slots__ = ("id", "similar", "error")
    ID_FIELD_NUMBER: _ClassVar[int]
    SIMILAR_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    id: str
    similar: _containers.RepeatedCompositeFieldContainer[SimilarDocument]
    error: _status_pb2.Status
    def __init__(self, id: _Optional[str] = ..., similar: _Optional[_Iterable[_Union[SimilarDocument, _Mapping]]] = ..., error: _Optional[_Union[_status_pb2.Status, _Mapping]] = ...) -> None: ...

class SimilarDocument(_message.Message):
    __slots__ = ("id", "headline", "day", "similarity")
    ID_FIELD_NUMBER: _ClassVar[int]
    HEADLINE_FIELD_NUMBER: _ClassVar[int]
    DAY_FIELD_NUMBER: _ClassVar[int]
    SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    id: str
    headline: str
    day: str
    similarity: float
    def __init__(self, id: _Optional[str] = ..., headline: _Optional[str] = ..., day: _Optional[str] = ..., similarity: _Optional[float] = ...) -> None: ...

class ListTopicPeriodsRequest(_message.Message):
    __slots__ = ("model", "interval", "page_size", "page_token")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    INTERVAL_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    model: str
    interval: str
    page_size: int
    page_token: str
    def __init__(self, model: _Optional[str] = ..., interval: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListTopicPeriodsResponse(_message.Message):
    __slots__ = ("periods", "next_page_token", "interval", "model")
    PERIODS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    INTERVAL_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    periods: _containers.RepeatedCompositeFieldContainer[TopicPeriod]
    next_page_token: str
    interval: str
    model: str
    def __init__(self, periods: _Optional[_Iterable[_Union[TopicPeriod, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., interval: _Optional[str] = ..., model: _Optional[str] = ...) -> None: ...

class TopicPeriod(_message.Message):
    __slots__ = ("first_day", "documents", "shares")
    FIRST_DAY_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    SHARES_FIELD_NUMBER: _ClassVar[int]
    first_day: str
    documents: int
    shares: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, first_day: _Optional[str] = ..., documents: _Optional[int] = ..., shares: _Optional[_Iterable[float]] = ...) -> None: ...
