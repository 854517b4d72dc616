from google.rpc import status_pb2 as _status_pb2
from tocsin.v1 import annotation_pb2 as _annotation_pb2
from tocsin.v1 import common_pb2 as _common_pb2
from tocsin.v1 import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ClassifyRequest(_message.Message):
    __slots__ = ("documents", "annotations", "model", "threshold")
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    ANNOTATIONS_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    THRESHOLD_FIELD_NUMBER: _ClassVar[int]
    documents: _containers.RepeatedCompositeFieldContainer[_common_pb2.Document]
    annotations: _containers.RepeatedCompositeFieldContainer[_annotation_pb2.Annotation]
    model: str
    threshold: float
    def __init__(self, documents: _Optional[_Iterable[_Union[_common_pb2.Document, _Mapping]]] = ..., annotations: _Optional[_Iterable[_Union[_annotation_pb2.Annotation, _Mapping]]] = ..., model: _Optional[str] = ..., threshold: _Optional[float] = ...) -> None: ...

class ClassifyResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[Relevance]
    def __init__(self, results: _Optional[_Iterable[_Union[Relevance, _Mapping]]] = ...) -> None: ...

class Relevance(_message.Message):
    __slots__ = ("id", "relevant", "score", "reason", "cues", "model", "sentence_scores", "title_score", "threshold", "error")
    ID_FIELD_NUMBER: _ClassVar[int]
    RELEVANT_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    CUES_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    SENTENCE_SCORES_FIELD_NUMBER: _ClassVar[int]
    TITLE_SCORE_FIELD_NUMBER: _ClassVar[int]
    THRESHOLD_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    id: str
    relevant: bool
    score: float
    reason: str
    cues: _containers.RepeatedCompositeFieldContainer[_common_pb2.Cue]
    model: str
    sentence_scores: _containers.RepeatedScalarFieldContainer[float]
    title_score: float
    threshold: float
    error: _status_pb2.Status
    def __init__(self, id: _Optional[str] = ..., relevant: _Optional[bool] = ..., score: _Optional[float] = ..., reason: _Optional[str] = ..., cues: _Optional[_Iterable[_Union[_common_pb2.Cue, _Mapping]]] = ..., model: _Optional[str] = ..., sentence_scores: _Optional[_Iterable[float]] = ..., title_score: _Optional[float] = ..., threshold: _Optional[float] = ..., error: _Optional[_Union[_status_pb2.Status, _Mapping]] = ...) -> None: ...
