from google.longrunning import operations_pb2 as _operations_pb2
from google.rpc import status_pb2 as _status_pb2
from tocsin.v1 import common_pb2 as _common_pb2
from tocsin.v1 import models_pb2 as _models_pb2
from tocsin.v1 import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class RouteDocumentsRequest(_message.Message):
    __slots__ = ("documents", "model", "recall", "explain")
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    RECALL_FIELD_NUMBER: _ClassVar[int]
    EXPLAIN_FIELD_NUMBER: _ClassVar[int]
    documents: _containers.RepeatedCompositeFieldContainer[_common_pb2.Document]
    model: str
    recall: float
    explain: bool
    def __init__(self, documents: _Optional[_Iterable[_Union[_common_pb2.Document, _Mapping]]] = ..., model: _Optional[str] = ..., recall: _Optional[float] = ..., explain: _Optional[bool] = ...) -> None: ...

class RouteDocumentsResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[Routing]
    def __init__(self, results: _Optional[_Iterable[_Union[Routing, _Mapping]]] = ...) -> None: ...

class Routing(_message.Message):
    __slots__ = ("id", "labels", "model", "error")
    ID_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    id: str
    labels: _containers.RepeatedCompositeFieldContainer[_common_pb2.ScoredLabel]
    model: str
    error: _status_pb2.Status
    def __init__(self, id: _Optional[str] = ..., labels: _Optional[_Iterable[_Union[_common_pb2.ScoredLabel, _Mapping]]] = ..., model: _Optional[str] = ..., error: _Optional[_Union[_status_pb2.Status, _Mapping]] = ...) -> None: ...

class RouterOptions(_message.Message):
    __slots__ = ("method", "background", "recall", "embeddings")
    METHOD_FIELD_NUMBER: _ClassVar[int]
    BACKGROUND_FIELD_NUMBER: _ClassVar[int]
    RECALL_FIELD_NUMBER: _ClassVar[int]
    EMBEDDINGS_FIELD_NUMBER: _ClassVar[int]
    method: str
    background: str
    recall: float
    embeddings: bool
    def __init__(self, method: _Optional[str] = ..., background: _Optional[str] = ..., recall: _Optional[float] = ..., embeddings: _Optional[bool] = ...) -> None: ...

class RouterExample(_message.Message):
    __slots__ = ("document", "domains", "journal")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    DOMAINS_FIELD_NUMBER: _ClassVar[int]
    JOURNAL_FIELD_NUMBER: _ClassVar[int]
    document: _common_pb2.Document
    domains: _containers.RepeatedScalarFieldContainer[str]
    journal: str
    def __init__(self, document: _Optional[_Union[_common_pb2.Document, _Mapping]] = ..., domains: _Optional[_Iterable[str]] = ..., journal: _Optional[str] = ...) -> None: ...

class TrainRouterRequest(_message.Message):
    __slots__ = ("name", "options", "data", "exclusion_terms", "exclusion_journals", "examples")
    NAME_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    DATA_FIELD_NUMBER: _ClassVar[int]
    EXCLUSION_TERMS_FIELD_NUMBER: _ClassVar[int]
    EXCLUSION_JOURNALS_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    name: str
    options: RouterOptions
    data: str
    exclusion_terms: _containers.RepeatedScalarFieldContainer[str]
    exclusion_journals: _containers.RepeatedScalarFieldContainer[str]
    examples: _containers.RepeatedCompositeFieldContainer[RouterExample]
    def __init__(self, name: _Optional[str] = ..., options: _Optional[_Union[RouterOptions, _Mapping]] = ..., data: _Optional[str] = ..., exclusion_terms: _Optional[_Iterable[str]] = ..., exclusion_journals: _Optional[_Iterable[str]] = ..., examples: _Optional[_Iterable[_Union[RouterExample, _Mapping]]] = ...) -> None: ...

class TeachRouterRequest(_message.Message):
    __slots__ = ("name", "examples")
    NAME_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    name: str
    examples: _containers.RepeatedCompositeFieldContainer[RouterExample]
    def __init__(self, name: _Optional[str] = ..., examples: _Optional[_Iterable[_Union[RouterExample, _Mapping]]] = ...) -> None: ...

class DescribeRouterRequest(_message.Message):
    __slots__ = ("model", "terms", "recall")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    RECALL_FIELD_NUMBER: _ClassVar[int]
    model: str
    terms: int
    recall: float
    def __init__(self, model: _Optional[str] = ..., terms: _Optional[int] = ..., recall: _Optional[float] = ...) -> None: ...

class RouterReport(_message.Message):
    __slots__ = ("model", "domains")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    DOMAINS_FIELD_NUMBER: _ClassVar[int]
    model: _models_pb2.Model
    domains: _containers.RepeatedCompositeFieldContainer[DomainReport]
    def __init__(self, model: _Optional[_Union[_models_pb2.Model, _Mapping]] = ..., domains: _Optional[_Iterable[_Union[DomainReport, _Mapping]]] = ...) -> None: ...

class DomainReport(_message.Message):
    __slots__ = ("name", "examples", "routed_to", "precision", "recall", "common_terms", "distinctive_terms")
    class RoutedToEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    ROUTED_TO_FIELD_NUMBER: _ClassVar[int]
    PRECISION_FIELD_NUMBER: _ClassVar[int]
    RECALL_FIELD_NUMBER: _ClassVar[int]
    COMMON_TERMS_FIELD_NUMBER: _ClassVar[int]
    DISTINCTIVE_TERMS_FIELD_NUMBER: _ClassVar[int]
    name: str
    examples: int
    routed_to: _containers.ScalarMap[str, int]
    precision: float
    recall: float
    common_terms: _containers.RepeatedCompositeFieldContainer[DomainTerm]
    distinctive_terms: _containers.RepeatedCompositeFieldContainer[DomainTerm]
    def __init__(self, name: _Optional[str] = ..., examples: _Optional[int] = ..., routed_to: _Optional[_Mapping[str, int]] = ..., precision: _Optional[float] = ..., recall: _Optional[float] = ..., common_terms: _Optional[_Iterable[_Union[DomainTerm, _Mapping]]] = ..., distinctive_terms: _Optional[_Iterable[_Union[DomainTerm, _Mapping]]] = ...) -> None: ...

class DomainTerm(_message.Message):
    __slots__ = ("term", "probability")
    TERM_FIELD_NUMBER: _ClassVar[int]
    PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    term: str
    probability: float
    def __init__(self, term: _Optional[str] = ..., probability: _Optional[float] = ...) -> None: ...
