import datetime

from google.longrunning import operations_pb2 as _operations_pb2
from google.protobuf import empty_pb2 as _empty_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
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

class LabellingTask(_message.Message):
    __slots__ = ("name", "question", "options", "progress", "creator", "create_time", "dropped_documents")
    NAME_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    CREATOR_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    DROPPED_DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    name: str
    question: str
    options: LabellingOptions
    progress: LabellingProgress
    creator: str
    create_time: _timestamp_pb2.Timestamp
    dropped_documents: int
    def __init__(self, name: _Optional[str] = ..., question: _Optional[str] = ..., options: _Optional[_Union[LabellingOptions, _Mapping]] = ..., progress: _Optional[_Union[LabellingProgress, _Mapping]] = ..., creator: _Optional[str] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., dropped_documents: _Optional[int] = ...) -> None: ...

class LabellingOptions(_message.Message):
    __slots__ = ("strategy", "resolution", "min_confidence", "votes", "min_trust", "embeddings", "seed")
    STRATEGY_FIELD_NUMBER: _ClassVar[int]
    RESOLUTION_FIELD_NUMBER: _ClassVar[int]
    MIN_CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    VOTES_FIELD_NUMBER: _ClassVar[int]
    MIN_TRUST_FIELD_NUMBER: _ClassVar[int]
    EMBEDDINGS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    strategy: str
    resolution: str
    min_confidence: float
    votes: int
    min_trust: float
    embeddings: bool
    seed: int
    def __init__(self, strategy: _Optional[str] = ..., resolution: _Optional[str] = ..., min_confidence: _Optional[float] = ..., votes: _Optional[int] = ..., min_trust: _Optional[float] = ..., embeddings: _Optional[bool] = ..., seed: _Optional[int] = ...) -> None: ...

class LabellingProgress(_message.Message):
    __slots__ = ("items", "relevant", "irrelevant", "answers", "resolved", "conflicts", "agreement", "alpha", "labellers", "missed")
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    RELEVANT_FIELD_NUMBER: _ClassVar[int]
    IRRELEVANT_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    RESOLVED_FIELD_NUMBER: _ClassVar[int]
    CONFLICTS_FIELD_NUMBER: _ClassVar[int]
    AGREEMENT_FIELD_NUMBER: _ClassVar[int]
    ALPHA_FIELD_NUMBER: _ClassVar[int]
    LABELLERS_FIELD_NUMBER: _ClassVar[int]
    MISSED_FIELD_NUMBER: _ClassVar[int]
    items: int
    relevant: int
    irrelevant: int
    answers: int
    resolved: int
    conflicts: int
    agreement: float
    alpha: float
    labellers: _containers.RepeatedCompositeFieldContainer[Labeller]
    missed: MissEstimate
    def __init__(self, items: _Optional[int] = ..., relevant: _Optional[int] = ..., irrelevant: _Optional[int] = ..., answers: _Optional[int] = ..., resolved: _Optional[int] = ..., conflicts: _Optional[int] = ..., agreement: _Optional[float] = ..., alpha: _Optional[float] = ..., labellers: _Optional[_Iterable[_Union[Labeller, _Mapping]]] = ..., missed: _Optional[_Union[MissEstimate, _Mapping]] = ...) -> None: ...

class Labeller(_message.Message):
    __slots__ = ("name", "answers", "gold_answers", "gold_right", "trust")
    NAME_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    GOLD_ANSWERS_FIELD_NUMBER: _ClassVar[int]
    GOLD_RIGHT_FIELD_NUMBER: _ClassVar[int]
    TRUST_FIELD_NUMBER: _ClassVar[int]
    name: str
    answers: int
    gold_answers: int
    gold_right: int
    trust: float
    def __init__(self, name: _Optional[str] = ..., answers: _Optional[int] = ..., gold_answers: _Optional[int] = ..., gold_right: _Optional[int] = ..., trust: _Optional[float] = ...) -> None: ...

class MissEstimate(_message.Message):
    __slots__ = ("documents", "low", "high")
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    LOW_FIELD_NUMBER: _ClassVar[int]
    HIGH_FIELD_NUMBER: _ClassVar[int]
    documents: int
    low: int
    high: int
    def __init__(self, documents: _Optional[int] = ..., low: _Optional[int] = ..., high: _Optional[int] = ...) -> None: ...

class LabellingItem(_message.Message):
    __slots__ = ("number", "document", "relevant", "gold", "score", "cues", "conflict")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    RELEVANT_FIELD_NUMBER: _ClassVar[int]
    GOLD_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    CUES_FIELD_NUMBER: _ClassVar[int]
    CONFLICT_FIELD_NUMBER: _ClassVar[int]
    number: int
    document: _common_pb2.Document
    relevant: bool
    gold: bool
    score: float
    cues: _containers.RepeatedCompositeFieldContainer[_common_pb2.Cue]
    conflict: bool
    def __init__(self, number: _Optional[int] = ..., document: _Optional[_Union[_common_pb2.Document, _Mapping]] = ..., relevant: _Optional[bool] = ..., gold: _Optional[bool] = ..., score: _Optional[float] = ..., cues: _Optional[_Iterable[_Union[_common_pb2.Cue, _Mapping]]] = ..., conflict: _Optional[bool] = ...) -> None: ...

class Label(_message.Message):
    __slots__ = ("item", "relevant", "reason", "overrule", "origin", "labeller", "create_time", "document_id", "trained_on")
    ITEM_FIELD_NUMBER: _ClassVar[int]
    RELEVANT_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    OVERRULE_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    LABELLER_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_ID_FIELD_NUMBER: _ClassVar[int]
    TRAINED_ON_FIELD_NUMBER: _ClassVar[int]
    item: int
    relevant: bool
    reason: str
    overrule: bool
    origin: str
    labeller: str
    create_time: _timestamp_pb2.Timestamp
    document_id: str
    trained_on: int
    def __init__(self, item: _Optional[int] = ..., relevant: _Optional[bool] = ..., reason: _Optional[str] = ..., overrule: _Optional[bool] = ..., origin: _Optional[str] = ..., labeller: _Optional[str] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., document_id: _Optional[str] = ..., trained_on: _Optional[int] = ...) -> None: ...

class CreateLabellingTaskRequest(_message.Message):
    __slots__ = ("task", "items", "sample_dropped", "since", "include_no_condition")
    TASK_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    SAMPLE_DROPPED_FIELD_NUMBER: _ClassVar[int]
    SINCE_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_NO_CONDITION_FIELD_NUMBER: _ClassVar[int]
    task: LabellingTask
    items: _containers.RepeatedCompositeFieldContainer[LabellingItem]
    sample_dropped: int
    since: str
    include_no_condition: bool
    def __init__(self, task: _Optional[_Union[LabellingTask, _Mapping]] = ..., items: _Optional[_Iterable[_Union[LabellingItem, _Mapping]]] = ..., sample_dropped: _Optional[int] = ..., since: _Optional[str] = ..., include_no_condition: _Optional[bool] = ...) -> None: ...

class AddLabellingItemsRequest(_message.Message):
    __slots__ = ("task", "items")
    TASK_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    task: str
    items: _containers.RepeatedCompositeFieldContainer[LabellingItem]
    def __init__(self, task: _Optional[str] = ..., items: _Optional[_Iterable[_Union[LabellingItem, _Mapping]]] = ...) -> None: ...

class GetLabellingTaskRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class ListLabellingTasksRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListLabellingTasksResponse(_message.Message):
    __slots__ = ("tasks", "next_page_token")
    TASKS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    tasks: _containers.RepeatedCompositeFieldContainer[LabellingTask]
    next_page_token: str
    def __init__(self, tasks: _Optional[_Iterable[_Union[LabellingTask, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class DeleteLabellingTaskRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class NextLabellingItemsRequest(_message.Message):
    __slots__ = ("task", "count")
    TASK_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    task: str
    count: int
    def __init__(self, task: _Optional[str] = ..., count: _Optional[int] = ...) -> None: ...

class NextLabellingItemsResponse(_message.Message):
    __slots__ = ("items", "progress")
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[LabellingItem]
    progress: LabellingProgress
    def __init__(self, items: _Optional[_Iterable[_Union[LabellingItem, _Mapping]]] = ..., progress: _Optional[_Union[LabellingProgress, _Mapping]] = ...) -> None: ...

class AnswerLabellingItemsRequest(_message.Message):
    __slots__ = ("task", "labels")
    TASK_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    task: str
    labels: _containers.RepeatedCompositeFieldContainer[Label]
    def __init__(self, task: _Optional[str] = ..., labels: _Optional[_Iterable[_Union[Label, _Mapping]]] = ...) -> None: ...

class AnswerLabellingItemsResponse(_message.Message):
    __slots__ = ("results", "progress")
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[_status_pb2.Status]
    progress: LabellingProgress
    def __init__(self, results: _Optional[_Iterable[_Union[_status_pb2.Status, _Mapping]]] = ..., progress: _Optional[_Union[LabellingProgress, _Mapping]] = ...) -> None: ...

class ListLabelsRequest(_message.Message):
    __slots__ = ("task", "page_size", "page_token")
    TASK_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    task: str
    page_size: int
    page_token: str
    def __init__(self, task: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListLabelsResponse(_message.Message):
    __slots__ = ("labels", "next_page_token")
    LABELS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    labels: _containers.RepeatedCompositeFieldContainer[Label]
    next_page_token: str
    def __init__(self, labels: _Optional[_Iterable[_Union[Label, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListLabellingItemsRequest(_message.Message):
    __slots__ = ("task", "only_settled", "only_conflicts", "page_size", "page_token")
    TASK_FIELD_NUMBER: _ClassVar[int]
    ONLY_SETTLED_FIELD_NUMBER: _ClassVar[int]
    ONLY_CONFLICTS_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    task: str
    only_settled: bool
    only_conflicts: bool
    page_size: int
    page_token: str
    def __init__(self, task: _Optional[str] = ..., only_settled: _Optional[bool] = ..., only_conflicts: _Optional[bool] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListLabellingItemsResponse(_message.Message):
    __slots__ = ("items", "next_page_token")
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[LabellingItem]
    next_page_token: str
    def __init__(self, items: _Optional[_Iterable[_Union[LabellingItem, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetLearningCurveRequest(_message.Message):
    __slots__ = ("task",)
    TASK_FIELD_NUMBER: _ClassVar[int]
    task: str
    def __init__(self, task: _Optional[str] = ...) -> None: ...

class LearningCurve(_message.Message):
    __slots__ = ("points",)
    POINTS_FIELD_NUMBER: _ClassVar[int]
    points: _containers.RepeatedCompositeFieldContainer[LearningPoint]
    def __init__(self, points: _Optional[_Iterable[_Union[LearningPoint, _Mapping]]] = ...) -> None: ...

class LearningPoint(_message.Message):
    __slots__ = ("labels", "resolved", "f1", "precision", "recall")
    LABELS_FIELD_NUMBER: _ClassVar[int]
    RESOLVED_FIELD_NUMBER: _ClassVar[int]
    F1_FIELD_NUMBER: _ClassVar[int]
    PRECISION_FIELD_NUMBER: _ClassVar[int]
    RECALL_FIELD_NUMBER: _ClassVar[int]
    labels: int
    resolved: int
    f1: float
    precision: float
    recall: float
    def __init__(self, labels: _Optional[int] = ..., resolved: _Optional[int] = ..., f1: _Optional[float] = ..., precision: _Optional[float] = ..., recall: _Optional[float] = ...) -> None: ...

class SimulateLabellingRequest(_message.Message):
    __slots__ = ("name", "options", "known", "budget", "batch", "data", "examples", "tests")
    NAME_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    KNOWN_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    BATCH_FIELD_NUMBER: _ClassVar[int]
    DATA_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    TESTS_FIELD_NUMBER: _ClassVar[int]
    name: str
    options: LabellingOptions
    known: _containers.RepeatedScalarFieldContainer[str]
    budget: int
    batch: int
    data: str
    examples: _containers.RepeatedCompositeFieldContainer[_common_pb2.Example]
    tests: _containers.RepeatedCompositeFieldContainer[_common_pb2.Example]
    def __init__(self, name: _Optional[str] = ..., options: _Optional[_Union[LabellingOptions, _Mapping]] = ..., known: _Optional[_Iterable[str]] = ..., budget: _Optional[int] = ..., batch: _Optional[int] = ..., data: _Optional[str] = ..., examples: _Optional[_Iterable[_Union[_common_pb2.Example, _Mapping]]] = ..., tests: _Optional[_Iterable[_Union[_common_pb2.Example, _Mapping]]] = ...) -> None: ...

class SimulateLabellingResponse(_message.Message):
    __slots__ = ("steps", "curve", "model", "resolved_accuracy")
    STEPS_FIELD_NUMBER: _ClassVar[int]
    CURVE_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    RESOLVED_ACCURACY_FIELD_NUMBER: _ClassVar[int]
    steps: _containers.RepeatedCompositeFieldContainer[SimulationStep]
    curve: LearningCurve
    model: _models_pb2.Model
    resolved_accuracy: float
    def __init__(self, steps: _Optional[_Iterable[_Union[SimulationStep, _Mapping]]] = ..., curve: _Optional[_Union[LearningCurve, _Mapping]] = ..., model: _Optional[_Union[_models_pb2.Model, _Mapping]] = ..., resolved_accuracy: _Optional[float] = ...) -> None: ...

class SimulationStep(_message.Message):
    __slots__ = ("id", "asked", "relevant")
    ID_FIELD_NUMBER: _ClassVar[int]
    ASKED_FIELD_NUMBER: _ClassVar[int]
    RELEVANT_FIELD_NUMBER: _ClassVar[int]
    id: str
    asked: bool
    relevant: bool
    def __init__(self, id: _Optional[str] = ..., asked: _Optional[bool] = ..., relevant: _Optional[bool] = ...) -> None: ...
