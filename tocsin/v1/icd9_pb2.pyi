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

class SuggestCodesRequest(_message.Message):
    __slots__ = ("documents", "model", "top")
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    documents: _containers.RepeatedCompositeFieldContainer[_common_pb2.Document]
    model: str
    top: int
    def __init__(self, documents: _Optional[_Iterable[_Union[_common_pb2.Document, _Mapping]]] = ..., model: _Optional[str] = ..., top: _Optional[int] = ...) -> None: ...

class SuggestCodesResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[Coding]
    def __init__(self, results: _Optional[_Iterable[_Union[Coding, _Mapping]]] = ...) -> None: ...

class Coding(_message.Message):
    __slots__ = ("id", "labels", "model", "excluded", "error")
    ID_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    EXCLUDED_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    id: str
    labels: _containers.RepeatedCompositeFieldContainer[SuggestedCode]
    model: str
    excluded: _containers.RepeatedCompositeFieldContainer[SuggestedCode]
    error: _status_pb2.Status
    def __init__(self, id: _Optional[str] = ..., labels: _Optional[_Iterable[_Union[SuggestedCode, _Mapping]]] = ..., model: _Optional[str] = ..., excluded: _Optional[_Iterable[_Union[SuggestedCode, _Mapping]]] = ..., error: _Optional[_Union[_status_pb2.Status, _Mapping]] = ...) -> None: ...

class SuggestedCode(_message.Message):
    __slots__ = ("label", "score", "assigned", "cues", "title", "ancestors", "assertion", "term")
    LABEL_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    ASSIGNED_FIELD_NUMBER: _ClassVar[int]
    CUES_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    ANCESTORS_FIELD_NUMBER: _ClassVar[int]
    ASSERTION_FIELD_NUMBER: _ClassVar[int]
    TERM_FIELD_NUMBER: _ClassVar[int]
    label: str
    score: float
    assigned: bool
    cues: _containers.RepeatedCompositeFieldContainer[_common_pb2.Cue]
    title: str
    ancestors: _containers.RepeatedCompositeFieldContainer[CodeHeading]
    assertion: str
    term: str
    def __init__(self, label: _Optional[str] = ..., score: _Optional[float] = ..., assigned: _Optional[bool] = ..., cues: _Optional[_Iterable[_Union[_common_pb2.Cue, _Mapping]]] = ..., title: _Optional[str] = ..., ancestors: _Optional[_Iterable[_Union[CodeHeading, _Mapping]]] = ..., assertion: _Optional[str] = ..., term: _Optional[str] = ...) -> None: ...

class CodeHeading(_message.Message):
    __slots__ = ("code", "title")
    CODE_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    code: str
    title: str
    def __init__(self, code: _Optional[str] = ..., title: _Optional[str] = ...) -> None: ...

class AuditCodesRequest(_message.Message):
    __slots__ = ("examples", "model")
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    examples: _containers.RepeatedCompositeFieldContainer[_common_pb2.Example]
    model: str
    def __init__(self, examples: _Optional[_Iterable[_Union[_common_pb2.Example, _Mapping]]] = ..., model: _Optional[str] = ...) -> None: ...

class AuditCodesResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[CodeAudit]
    def __init__(self, results: _Optional[_Iterable[_Union[CodeAudit, _Mapping]]] = ...) -> None: ...

class CodeAudit(_message.Message):
    __slots__ = ("id", "codes", "model", "error")
    ID_FIELD_NUMBER: _ClassVar[int]
    CODES_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    id: str
    codes: _containers.RepeatedCompositeFieldContainer[AuditedCode]
    model: str
    error: _status_pb2.Status
    def __init__(self, id: _Optional[str] = ..., codes: _Optional[_Iterable[_Union[AuditedCode, _Mapping]]] = ..., model: _Optional[str] = ..., error: _Optional[_Union[_status_pb2.Status, _Mapping]] = ...) -> None: ...

class AuditedCode(_message.Message):
    __slots__ = ("code", "verdict", "detail")
    CODE_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    code: SuggestedCode
    verdict: str
    detail: str
    def __init__(self, code: _Optional[_Union[SuggestedCode, _Mapping]] = ..., verdict: _Optional[str] = ..., detail: _Optional[str] = ...) -> None: ...

class GetCodeRequest(_message.Message):
    __slots__ = ("code",)
    CODE_FIELD_NUMBER: _ClassVar[int]
    code: str
    def __init__(self, code: _Optional[str] = ...) -> None: ...

class Icd9Code(_message.Message):
    __slots__ = ("code", "title", "billable", "ancestors")
    CODE_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    BILLABLE_FIELD_NUMBER: _ClassVar[int]
    ANCESTORS_FIELD_NUMBER: _ClassVar[int]
    code: str
    title: str
    billable: bool
    ancestors: _containers.RepeatedCompositeFieldContainer[CodeHeading]
    def __init__(self, code: _Optional[str] = ..., title: _Optional[str] = ..., billable: _Optional[bool] = ..., ancestors: _Optional[_Iterable[_Union[CodeHeading, _Mapping]]] = ...) -> None: ...

class ListCodesRequest(_message.Message):
    __slots__ = ("parent", "query", "page_size", "page_token")
    PARENT_FIELD_NUMBER: _ClassVar[int]
    QUERY_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    parent: str
    query: str
    page_size: int
    page_token: str
    def __init__(self, parent: _Optional[str] = ..., query: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListCodesResponse(_message.Message):
    __slots__ = ("codes", "next_page_token")
    CODES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    codes: _containers.RepeatedCompositeFieldContainer[Icd9Code]
    next_page_token: str
    def __init__(self, codes: _Optional[_Iterable[_Union[Icd9Code, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class MapCodesRequest(_message.Message):
    __slots__ = ("codes", "from_icd10")
    CODES_FIELD_NUMBER: _ClassVar[int]
    FROM_ICD10_FIELD_NUMBER: _ClassVar[int]
    codes: _containers.RepeatedScalarFieldContainer[str]
    from_icd10: bool
    def __init__(self, codes: _Optional[_Iterable[str]] = ..., from_icd10: _Optional[bool] = ...) -> None: ...

class MapCodesResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[CodeMapping]
    def __init__(self, results: _Optional[_Iterable[_Union[CodeMapping, _Mapping]]] = ...) -> None: ...

class CodeMapping(_message.Message):
    __slots__ = ("code", "title", "equivalents", "error")
    CODE_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    EQUIVALENTS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    code: str
    title: str
    equivalents: _containers.RepeatedCompositeFieldContainer[EquivalentCode]
    error: _status_pb2.Status
    def __init__(self, code: _Optional[str] = ..., title: _Optional[str] = ..., equivalents: _Optional[_Iterable[_Union[EquivalentCode, _Mapping]]] = ..., error: _Optional[_Union[_status_pb2.Status, _Mapping]] = ...) -> None: ...

class EquivalentCode(_message.Message):
    __slots__ = ("code", "title", "approximate", "scenario", "choice_list")
    CODE_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    APPROXIMATE_FIELD_NUMBER: _ClassVar[int]
    SCENARIO_FIELD_NUMBER: _ClassVar[int]
    CHOICE_LIST_FIELD_NUMBER: _ClassVar[int]
    code: str
    title: str
    approximate: bool
    scenario: int
    choice_list: int
    def __init__(self, code: _Optional[str] = ..., title: _Optional[str] = ..., approximate: _Optional[bool] = ..., scenario: _Optional[int] = ..., choice_list: _Optional[int] = ...) -> None: ...

class TrainCoderRequest(_message.Message):
    __slots__ = ("options", "examples", "tree")
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    TREE_FIELD_NUMBER: _ClassVar[int]
    options: CoderOptions
    examples: _containers.RepeatedCompositeFieldContainer[_common_pb2.Example]
    tree: _containers.RepeatedCompositeFieldContainer[LabelNode]
    def __init__(self, options: _Optional[_Union[CoderOptions, _Mapping]] = ..., examples: _Optional[_Iterable[_Union[_common_pb2.Example, _Mapping]]] = ..., tree: _Optional[_Iterable[_Union[LabelNode, _Mapping]]] = ...) -> None: ...

class LabelNode(_message.Message):
    __slots__ = ("id", "parent", "title")
    ID_FIELD_NUMBER: _ClassVar[int]
    PARENT_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    id: str
    parent: str
    title: str
    def __init__(self, id: _Optional[str] = ..., parent: _Optional[str] = ..., title: _Optional[str] = ...) -> None: ...

class CoderOptions(_message.Message):
    __slots__ = ("name", "method", "data", "seed", "min_notes", "topics", "sweeps", "chains", "mu", "sigma", "absent_unobserved")
    NAME_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    DATA_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    MIN_NOTES_FIELD_NUMBER: _ClassVar[int]
    TOPICS_FIELD_NUMBER: _ClassVar[int]
    SWEEPS_FIELD_NUMBER: _ClassVar[int]
    CHAINS_FIELD_NUMBER: _ClassVar[int]
    MU_FIELD_NUMBER: _ClassVar[int]
    SIGMA_FIELD_NUMBER: _ClassVar[int]
    ABSENT_UNOBSERVED_FIELD_NUMBER: _ClassVar[int]
    name: str
    method: str
    data: str
    seed: int
    min_notes: int
    topics: int
    sweeps: int
    chains: int
    mu: float
    sigma: float
    absent_unobserved: bool
    def __init__(self, name: _Optional[str] = ..., method: _Optional[str] = ..., data: _Optional[str] = ..., seed: _Optional[int] = ..., min_notes: _Optional[int] = ..., topics: _Optional[int] = ..., sweeps: _Optional[int] = ..., chains: _Optional[int] = ..., mu: _Optional[float] = ..., sigma: _Optional[float] = ..., absent_unobserved: _Optional[bool] = ...) -> None: ...

class TrainCoderResponse(_message.Message):
    __slots__ = ("model", "warnings")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    model: _models_pb2.Model
    warnings: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, model: _Optional[_Union[_models_pb2.Model, _Mapping]] = ..., warnings: _Optional[_Iterable[str]] = ...) -> None: ...

class GetCodeTopicsRequest(_message.Message):
    __slots__ = ("model", "code", "topics", "words")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    CODE_FIELD_NUMBER: _ClassVar[int]
    TOPICS_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    model: str
    code: str
    topics: int
    words: int
    def __init__(self, model: _Optional[str] = ..., code: _Optional[str] = ..., topics: _Optional[int] = ..., words: _Optional[int] = ...) -> None: ...

class CodeTopics(_message.Message):
    __slots__ = ("code", "topics", "model")
    CODE_FIELD_NUMBER: _ClassVar[int]
    TOPICS_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    code: CodeHeading
    topics: _containers.RepeatedCompositeFieldContainer[CodeTopic]
    model: str
    def __init__(self, code: _Optional[_Union[CodeHeading, _Mapping]] = ..., topics: _Optional[_Iterable[_Union[CodeTopic, _Mapping]]] = ..., model: _Optional[str] = ...) -> None: ...

class CodeTopic(_message.Message):
    __slots__ = ("topic", "weight", "words")
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    topic: int
    weight: float
    words: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, topic: _Optional[int] = ..., weight: _Optional[float] = ..., words: _Optional[_Iterable[str]] = ...) -> None: ...

class TraceCoderRocRequest(_message.Message):
    __slots__ = ("model", "examples", "thresholds")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    THRESHOLDS_FIELD_NUMBER: _ClassVar[int]
    model: str
    examples: _containers.RepeatedCompositeFieldContainer[_common_pb2.Example]
    thresholds: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, model: _Optional[str] = ..., examples: _Optional[_Iterable[_Union[_common_pb2.Example, _Mapping]]] = ..., thresholds: _Optional[_Iterable[float]] = ...) -> None: ...

class CoderRoc(_message.Message):
    __slots__ = ("points", "positives", "negatives")
    POINTS_FIELD_NUMBER: _ClassVar[int]
    POSITIVES_FIELD_NUMBER: _ClassVar[int]
    NEGATIVES_FIELD_NUMBER: _ClassVar[int]
    points: _containers.RepeatedCompositeFieldContainer[CoderRocPoint]
    positives: int
    negatives: int
    def __init__(self, points: _Optional[_Iterable[_Union[CoderRocPoint, _Mapping]]] = ..., positives: _Optional[int] = ..., negatives: _Optional[int] = ...) -> None: ...

class CoderRocPoint(_message.Message):
    __slots__ = ("threshold", "true_positive_rate", "false_positive_rate")
    THRESHOLD_FIELD_NUMBER: _ClassVar[int]
    TRUE_POSITIVE_RATE_FIELD_NUMBER: _ClassVar[int]
    FALSE_POSITIVE_RATE_FIELD_NUMBER: _ClassVar[int]
    threshold: float
    true_positive_rate: float
    false_positive_rate: float
    def __init__(self, threshold: _Optional[float] = ..., true_positive_rate: _Optional[float] = ..., false_positive_rate: _Optional[float] = ...) -> None: ...
