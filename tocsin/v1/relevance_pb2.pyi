from google.longrunning import operations_pb2 as _operations_pb2
from google.rpc import status_pb2 as _status_pb2
from tocsin.v1 import annotation_pb2 as _annotation_pb2
from tocsin.v1 import common_pb2 as _common_pb2
from tocsin.v1 import models_pb2 as _models_pb2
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

class TrainFilterRequest(_message.Message):
    __slots__ = ("name", "options", "data", "examples", "reports", "task")
    NAME_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    DATA_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    REPORTS_FIELD_NUMBER: _ClassVar[int]
    TASK_FIELD_NUMBER: _ClassVar[int]
    name: str
    options: FilterOptions
    data: str
    examples: _containers.RepeatedCompositeFieldContainer[_common_pb2.Example]
    reports: _containers.RepeatedCompositeFieldContainer[_common_pb2.Document]
    task: str
    def __init__(self, name: _Optional[str] = ..., options: _Optional[_Union[FilterOptions, _Mapping]] = ..., data: _Optional[str] = ..., examples: _Optional[_Iterable[_Union[_common_pb2.Example, _Mapping]]] = ..., reports: _Optional[_Iterable[_Union[_common_pb2.Document, _Mapping]]] = ..., task: _Optional[str] = ...) -> None: ...

class FilterOptions(_message.Message):
    __slots__ = ("method", "embeddings", "features", "kernel", "top_sentences", "weak_labels", "min_characters", "max_characters", "rounds")
    METHOD_FIELD_NUMBER: _ClassVar[int]
    EMBEDDINGS_FIELD_NUMBER: _ClassVar[int]
    FEATURES_FIELD_NUMBER: _ClassVar[int]
    KERNEL_FIELD_NUMBER: _ClassVar[int]
    TOP_SENTENCES_FIELD_NUMBER: _ClassVar[int]
    WEAK_LABELS_FIELD_NUMBER: _ClassVar[int]
    MIN_CHARACTERS_FIELD_NUMBER: _ClassVar[int]
    MAX_CHARACTERS_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    method: str
    embeddings: bool
    features: _containers.RepeatedScalarFieldContainer[str]
    kernel: str
    top_sentences: int
    weak_labels: int
    min_characters: int
    max_characters: int
    rounds: int
    def __init__(self, method: _Optional[str] = ..., embeddings: _Optional[bool] = ..., features: _Optional[_Iterable[str]] = ..., kernel: _Optional[str] = ..., top_sentences: _Optional[int] = ..., weak_labels: _Optional[int] = ..., min_characters: _Optional[int] = ..., max_characters: _Optional[int] = ..., rounds: _Optional[int] = ...) -> None: ...

class RetrainFilterRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class RetrainFilterResponse(_message.Message):
    __slots__ = ("model", "activated", "previous", "set_aside", "f1", "previous_f1")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    ACTIVATED_FIELD_NUMBER: _ClassVar[int]
    PREVIOUS_FIELD_NUMBER: _ClassVar[int]
    SET_ASIDE_FIELD_NUMBER: _ClassVar[int]
    F1_FIELD_NUMBER: _ClassVar[int]
    PREVIOUS_F1_FIELD_NUMBER: _ClassVar[int]
    model: _models_pb2.Model
    activated: bool
    previous: str
    set_aside: int
    f1: float
    previous_f1: float
    def __init__(self, model: _Optional[_Union[_models_pb2.Model, _Mapping]] = ..., activated: _Optional[bool] = ..., previous: _Optional[str] = ..., set_aside: _Optional[int] = ..., f1: _Optional[float] = ..., previous_f1: _Optional[float] = ...) -> None: ...

class CheckDriftRequest(_message.Message):
    __slots__ = ("days",)
    DAYS_FIELD_NUMBER: _ClassVar[int]
    days: int
    def __init__(self, days: _Optional[int] = ...) -> None: ...

class CheckDriftResponse(_message.Message):
    __slots__ = ("filters",)
    FILTERS_FIELD_NUMBER: _ClassVar[int]
    filters: _containers.RepeatedCompositeFieldContainer[FilterDrift]
    def __init__(self, filters: _Optional[_Iterable[_Union[FilterDrift, _Mapping]]] = ...) -> None: ...

class FilterDrift(_message.Message):
    __slots__ = ("name", "recent_documents", "earlier_documents", "vocabulary_shift", "score_shift", "rising_words", "warning")
    NAME_FIELD_NUMBER: _ClassVar[int]
    RECENT_DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    EARLIER_DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    VOCABULARY_SHIFT_FIELD_NUMBER: _ClassVar[int]
    SCORE_SHIFT_FIELD_NUMBER: _ClassVar[int]
    RISING_WORDS_FIELD_NUMBER: _ClassVar[int]
    WARNING_FIELD_NUMBER: _ClassVar[int]
    name: str
    recent_documents: int
    earlier_documents: int
    vocabulary_shift: float
    score_shift: float
    rising_words: _containers.RepeatedScalarFieldContainer[str]
    warning: str
    def __init__(self, name: _Optional[str] = ..., recent_documents: _Optional[int] = ..., earlier_documents: _Optional[int] = ..., vocabulary_shift: _Optional[float] = ..., score_shift: _Optional[float] = ..., rising_words: _Optional[_Iterable[str]] = ..., warning: _Optional[str] = ...) -> None: ...
