import datetime

from google.longrunning import operations_pb2 as _operations_pb2
from google.protobuf import empty_pb2 as _empty_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.rpc import status_pb2 as _status_pb2
from tocsin.v1 import common_pb2 as _common_pb2
from tocsin.v1 import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ScreeningProject(_message.Message):
    __slots__ = ("name", "criteria", "options", "router", "progress", "creator", "create_time")
    NAME_FIELD_NUMBER: _ClassVar[int]
    CRITERIA_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    ROUTER_FIELD_NUMBER: _ClassVar[int]
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    CREATOR_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    name: str
    criteria: str
    options: ScreeningOptions
    router: str
    progress: ScreeningProgress
    creator: str
    create_time: _timestamp_pb2.Timestamp
    def __init__(self, name: _Optional[str] = ..., criteria: _Optional[str] = ..., options: _Optional[_Union[ScreeningOptions, _Mapping]] = ..., router: _Optional[str] = ..., progress: _Optional[_Union[ScreeningProgress, _Mapping]] = ..., creator: _Optional[str] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class ScreeningOptions(_message.Message):
    __slots__ = ("stages", "votes", "recall", "confidence", "seed")
    STAGES_FIELD_NUMBER: _ClassVar[int]
    VOTES_FIELD_NUMBER: _ClassVar[int]
    RECALL_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    stages: _containers.RepeatedScalarFieldContainer[str]
    votes: int
    recall: float
    confidence: float
    seed: int
    def __init__(self, stages: _Optional[_Iterable[str]] = ..., votes: _Optional[int] = ..., recall: _Optional[float] = ..., confidence: _Optional[float] = ..., seed: _Optional[int] = ...) -> None: ...

class ScreeningProgress(_message.Message):
    __slots__ = ("identified", "duplicates", "records", "included", "prior_included", "stages", "stopping", "queues", "found_at")
    class IdentifiedEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    IDENTIFIED_FIELD_NUMBER: _ClassVar[int]
    DUPLICATES_FIELD_NUMBER: _ClassVar[int]
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    INCLUDED_FIELD_NUMBER: _ClassVar[int]
    PRIOR_INCLUDED_FIELD_NUMBER: _ClassVar[int]
    STAGES_FIELD_NUMBER: _ClassVar[int]
    STOPPING_FIELD_NUMBER: _ClassVar[int]
    QUEUES_FIELD_NUMBER: _ClassVar[int]
    FOUND_AT_FIELD_NUMBER: _ClassVar[int]
    identified: _containers.ScalarMap[str, int]
    duplicates: int
    records: int
    included: int
    prior_included: int
    stages: _containers.RepeatedCompositeFieldContainer[ScreeningStage]
    stopping: StoppingAdvice
    queues: _containers.RepeatedCompositeFieldContainer[ScreeningQueue]
    found_at: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, identified: _Optional[_Mapping[str, int]] = ..., duplicates: _Optional[int] = ..., records: _Optional[int] = ..., included: _Optional[int] = ..., prior_included: _Optional[int] = ..., stages: _Optional[_Iterable[_Union[ScreeningStage, _Mapping]]] = ..., stopping: _Optional[_Union[StoppingAdvice, _Mapping]] = ..., queues: _Optional[_Iterable[_Union[ScreeningQueue, _Mapping]]] = ..., found_at: _Optional[_Iterable[int]] = ...) -> None: ...

class ScreeningStage(_message.Message):
    __slots__ = ("name", "records", "included", "excluded", "waiting", "conflicts", "reasons", "agreement", "alpha", "screeners")
    class ReasonsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    class ScreenersEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    INCLUDED_FIELD_NUMBER: _ClassVar[int]
    EXCLUDED_FIELD_NUMBER: _ClassVar[int]
    WAITING_FIELD_NUMBER: _ClassVar[int]
    CONFLICTS_FIELD_NUMBER: _ClassVar[int]
    REASONS_FIELD_NUMBER: _ClassVar[int]
    AGREEMENT_FIELD_NUMBER: _ClassVar[int]
    ALPHA_FIELD_NUMBER: _ClassVar[int]
    SCREENERS_FIELD_NUMBER: _ClassVar[int]
    name: str
    records: int
    included: int
    excluded: int
    waiting: int
    conflicts: int
    reasons: _containers.ScalarMap[str, int]
    agreement: float
    alpha: float
    screeners: _containers.ScalarMap[str, int]
    def __init__(self, name: _Optional[str] = ..., records: _Optional[int] = ..., included: _Optional[int] = ..., excluded: _Optional[int] = ..., waiting: _Optional[int] = ..., conflicts: _Optional[int] = ..., reasons: _Optional[_Mapping[str, int]] = ..., agreement: _Optional[float] = ..., alpha: _Optional[float] = ..., screeners: _Optional[_Mapping[str, int]] = ...) -> None: ...

class ScreeningQueue(_message.Message):
    __slots__ = ("name", "expert", "records", "unread", "stopping")
    NAME_FIELD_NUMBER: _ClassVar[int]
    EXPERT_FIELD_NUMBER: _ClassVar[int]
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    UNREAD_FIELD_NUMBER: _ClassVar[int]
    STOPPING_FIELD_NUMBER: _ClassVar[int]
    name: str
    expert: str
    records: int
    unread: int
    stopping: StoppingAdvice
    def __init__(self, name: _Optional[str] = ..., expert: _Optional[str] = ..., records: _Optional[int] = ..., unread: _Optional[int] = ..., stopping: _Optional[_Union[StoppingAdvice, _Mapping]] = ...) -> None: ...

class StoppingAdvice(_message.Message):
    __slots__ = ("can_stop", "confidence")
    CAN_STOP_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    can_stop: bool
    confidence: float
    def __init__(self, can_stop: _Optional[bool] = ..., confidence: _Optional[float] = ...) -> None: ...

class Citation(_message.Message):
    __slots__ = ("document", "fields", "included", "prior")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    FIELDS_FIELD_NUMBER: _ClassVar[int]
    INCLUDED_FIELD_NUMBER: _ClassVar[int]
    PRIOR_FIELD_NUMBER: _ClassVar[int]
    document: _common_pb2.Document
    fields: _containers.RepeatedCompositeFieldContainer[CitationField]
    included: bool
    prior: bool
    def __init__(self, document: _Optional[_Union[_common_pb2.Document, _Mapping]] = ..., fields: _Optional[_Iterable[_Union[CitationField, _Mapping]]] = ..., included: _Optional[bool] = ..., prior: _Optional[bool] = ...) -> None: ...

class CitationField(_message.Message):
    __slots__ = ("name", "values")
    NAME_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    name: str
    values: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, name: _Optional[str] = ..., values: _Optional[_Iterable[str]] = ...) -> None: ...

class CitationFile(_message.Message):
    __slots__ = ("name", "content", "encoding", "known")
    NAME_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    KNOWN_FIELD_NUMBER: _ClassVar[int]
    name: str
    content: bytes
    encoding: str
    known: bool
    def __init__(self, name: _Optional[str] = ..., content: _Optional[bytes] = ..., encoding: _Optional[str] = ..., known: _Optional[bool] = ...) -> None: ...

class CreateScreeningProjectRequest(_message.Message):
    __slots__ = ("project", "citations", "files")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    CITATIONS_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    project: ScreeningProject
    citations: _containers.RepeatedCompositeFieldContainer[Citation]
    files: _containers.RepeatedCompositeFieldContainer[CitationFile]
    def __init__(self, project: _Optional[_Union[ScreeningProject, _Mapping]] = ..., citations: _Optional[_Iterable[_Union[Citation, _Mapping]]] = ..., files: _Optional[_Iterable[_Union[CitationFile, _Mapping]]] = ...) -> None: ...

class AddCitationsRequest(_message.Message):
    __slots__ = ("project", "citations", "files")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    CITATIONS_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    project: str
    citations: _containers.RepeatedCompositeFieldContainer[Citation]
    files: _containers.RepeatedCompositeFieldContainer[CitationFile]
    def __init__(self, project: _Optional[str] = ..., citations: _Optional[_Iterable[_Union[Citation, _Mapping]]] = ..., files: _Optional[_Iterable[_Union[CitationFile, _Mapping]]] = ...) -> None: ...

class RouteScreeningProjectRequest(_message.Message):
    __slots__ = ("project", "router", "experts", "teach")
    class ExpertsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    ROUTER_FIELD_NUMBER: _ClassVar[int]
    EXPERTS_FIELD_NUMBER: _ClassVar[int]
    TEACH_FIELD_NUMBER: _ClassVar[int]
    project: str
    router: str
    experts: _containers.ScalarMap[str, str]
    teach: bool
    def __init__(self, project: _Optional[str] = ..., router: _Optional[str] = ..., experts: _Optional[_Mapping[str, str]] = ..., teach: _Optional[bool] = ...) -> None: ...

class GetScreeningProjectRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class ListScreeningProjectsRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListScreeningProjectsResponse(_message.Message):
    __slots__ = ("projects", "next_page_token")
    PROJECTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    projects: _containers.RepeatedCompositeFieldContainer[ScreeningProject]
    next_page_token: str
    def __init__(self, projects: _Optional[_Iterable[_Union[ScreeningProject, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class DeleteScreeningProjectRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class ScreeningRecord(_message.Message):
    __slots__ = ("number", "document", "reference", "sources", "stage", "status", "reason", "conflict", "queues", "cues")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    REFERENCE_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    STAGE_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    CONFLICT_FIELD_NUMBER: _ClassVar[int]
    QUEUES_FIELD_NUMBER: _ClassVar[int]
    CUES_FIELD_NUMBER: _ClassVar[int]
    number: int
    document: _common_pb2.Document
    reference: str
    sources: _containers.RepeatedScalarFieldContainer[str]
    stage: str
    status: str
    reason: str
    conflict: bool
    queues: _containers.RepeatedScalarFieldContainer[str]
    cues: _containers.RepeatedCompositeFieldContainer[_common_pb2.Cue]
    def __init__(self, number: _Optional[int] = ..., document: _Optional[_Union[_common_pb2.Document, _Mapping]] = ..., reference: _Optional[str] = ..., sources: _Optional[_Iterable[str]] = ..., stage: _Optional[str] = ..., status: _Optional[str] = ..., reason: _Optional[str] = ..., conflict: _Optional[bool] = ..., queues: _Optional[_Iterable[str]] = ..., cues: _Optional[_Iterable[_Union[_common_pb2.Cue, _Mapping]]] = ...) -> None: ...

class NextScreeningRecordsRequest(_message.Message):
    __slots__ = ("project", "count", "stage", "queue", "random")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    STAGE_FIELD_NUMBER: _ClassVar[int]
    QUEUE_FIELD_NUMBER: _ClassVar[int]
    RANDOM_FIELD_NUMBER: _ClassVar[int]
    project: str
    count: int
    stage: str
    queue: str
    random: bool
    def __init__(self, project: _Optional[str] = ..., count: _Optional[int] = ..., stage: _Optional[str] = ..., queue: _Optional[str] = ..., random: _Optional[bool] = ...) -> None: ...

class NextScreeningRecordsResponse(_message.Message):
    __slots__ = ("records", "queue", "stopping")
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    QUEUE_FIELD_NUMBER: _ClassVar[int]
    STOPPING_FIELD_NUMBER: _ClassVar[int]
    records: _containers.RepeatedCompositeFieldContainer[ScreeningRecord]
    queue: str
    stopping: StoppingAdvice
    def __init__(self, records: _Optional[_Iterable[_Union[ScreeningRecord, _Mapping]]] = ..., queue: _Optional[str] = ..., stopping: _Optional[_Union[StoppingAdvice, _Mapping]] = ...) -> None: ...

class ScreeningDecision(_message.Message):
    __slots__ = ("record", "stage", "included", "reason", "overrule", "send_to", "screener", "create_time", "pick", "queue", "ranker", "trained_on", "router", "pool_size", "document_id")
    RECORD_FIELD_NUMBER: _ClassVar[int]
    STAGE_FIELD_NUMBER: _ClassVar[int]
    INCLUDED_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    OVERRULE_FIELD_NUMBER: _ClassVar[int]
    SEND_TO_FIELD_NUMBER: _ClassVar[int]
    SCREENER_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    PICK_FIELD_NUMBER: _ClassVar[int]
    QUEUE_FIELD_NUMBER: _ClassVar[int]
    RANKER_FIELD_NUMBER: _ClassVar[int]
    TRAINED_ON_FIELD_NUMBER: _ClassVar[int]
    ROUTER_FIELD_NUMBER: _ClassVar[int]
    POOL_SIZE_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_ID_FIELD_NUMBER: _ClassVar[int]
    record: int
    stage: str
    included: bool
    reason: str
    overrule: bool
    send_to: str
    screener: str
    create_time: _timestamp_pb2.Timestamp
    pick: str
    queue: str
    ranker: str
    trained_on: int
    router: str
    pool_size: int
    document_id: str
    def __init__(self, record: _Optional[int] = ..., stage: _Optional[str] = ..., included: _Optional[bool] = ..., reason: _Optional[str] = ..., overrule: _Optional[bool] = ..., send_to: _Optional[str] = ..., screener: _Optional[str] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., pick: _Optional[str] = ..., queue: _Optional[str] = ..., ranker: _Optional[str] = ..., trained_on: _Optional[int] = ..., router: _Optional[str] = ..., pool_size: _Optional[int] = ..., document_id: _Optional[str] = ...) -> None: ...

class DecideScreeningRecordsRequest(_message.Message):
    __slots__ = ("project", "decisions")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    DECISIONS_FIELD_NUMBER: _ClassVar[int]
    project: str
    decisions: _containers.RepeatedCompositeFieldContainer[ScreeningDecision]
    def __init__(self, project: _Optional[str] = ..., decisions: _Optional[_Iterable[_Union[ScreeningDecision, _Mapping]]] = ...) -> None: ...

class DecideScreeningRecordsResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[_status_pb2.Status]
    def __init__(self, results: _Optional[_Iterable[_Union[_status_pb2.Status, _Mapping]]] = ...) -> None: ...

class ListScreeningRecordsRequest(_message.Message):
    __slots__ = ("project", "query", "status", "page_size", "page_token")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    QUERY_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    project: str
    query: str
    status: str
    page_size: int
    page_token: str
    def __init__(self, project: _Optional[str] = ..., query: _Optional[str] = ..., status: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListScreeningRecordsResponse(_message.Message):
    __slots__ = ("records", "next_page_token")
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    records: _containers.RepeatedCompositeFieldContainer[ScreeningRecord]
    next_page_token: str
    def __init__(self, records: _Optional[_Iterable[_Union[ScreeningRecord, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListScreeningDecisionsRequest(_message.Message):
    __slots__ = ("project", "page_size", "page_token")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    project: str
    page_size: int
    page_token: str
    def __init__(self, project: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListScreeningDecisionsResponse(_message.Message):
    __slots__ = ("decisions", "next_page_token")
    DECISIONS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    decisions: _containers.RepeatedCompositeFieldContainer[ScreeningDecision]
    next_page_token: str
    def __init__(self, decisions: _Optional[_Iterable[_Union[ScreeningDecision, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ExportScreeningProjectRequest(_message.Message):
    __slots__ = ("project", "format", "status", "duplicates")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    DUPLICATES_FIELD_NUMBER: _ClassVar[int]
    project: str
    format: str
    status: str
    duplicates: bool
    def __init__(self, project: _Optional[str] = ..., format: _Optional[str] = ..., status: _Optional[str] = ..., duplicates: _Optional[bool] = ...) -> None: ...

class ExportScreeningProjectResponse(_message.Message):
    __slots__ = ("content",)
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    content: bytes
    def __init__(self, content: _Optional[bytes] = ...) -> None: ...

class SimulateScreeningRequest(_message.Message):
    __slots__ = ("known", "criteria", "options", "batch", "examples")
    KNOWN_FIELD_NUMBER: _ClassVar[int]
    CRITERIA_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    BATCH_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    known: _containers.RepeatedScalarFieldContainer[str]
    criteria: str
    options: ScreeningOptions
    batch: int
    examples: _containers.RepeatedCompositeFieldContainer[_common_pb2.Example]
    def __init__(self, known: _Optional[_Iterable[str]] = ..., criteria: _Optional[str] = ..., options: _Optional[_Union[ScreeningOptions, _Mapping]] = ..., batch: _Optional[int] = ..., examples: _Optional[_Iterable[_Union[_common_pb2.Example, _Mapping]]] = ...) -> None: ...

class SimulateScreeningResponse(_message.Message):
    __slots__ = ("steps", "records", "work_saved", "loss", "stop_after", "recall_at_stop")
    STEPS_FIELD_NUMBER: _ClassVar[int]
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    WORK_SAVED_FIELD_NUMBER: _ClassVar[int]
    LOSS_FIELD_NUMBER: _ClassVar[int]
    STOP_AFTER_FIELD_NUMBER: _ClassVar[int]
    RECALL_AT_STOP_FIELD_NUMBER: _ClassVar[int]
    steps: _containers.RepeatedCompositeFieldContainer[ScreeningStep]
    records: int
    work_saved: float
    loss: float
    stop_after: int
    recall_at_stop: float
    def __init__(self, steps: _Optional[_Iterable[_Union[ScreeningStep, _Mapping]]] = ..., records: _Optional[int] = ..., work_saved: _Optional[float] = ..., loss: _Optional[float] = ..., stop_after: _Optional[int] = ..., recall_at_stop: _Optional[float] = ...) -> None: ...

class ScreeningStep(_message.Message):
    __slots__ = ("id", "included")
    ID_FIELD_NUMBER: _ClassVar[int]
    INCLUDED_FIELD_NUMBER: _ClassVar[int]
    id: str
    included: bool
    def __init__(self, id: _Optional[str] = ..., included: _Optional[bool] = ...) -> None: ...
