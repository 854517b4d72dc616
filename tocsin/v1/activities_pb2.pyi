from google.longrunning import operations_pb2 as _operations_pb2
from tocsin.v1 import common_pb2 as _common_pb2
from tocsin.v1 import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ActivitySource(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ACTIVITY_SOURCE_UNSPECIFIED: _ClassVar[ActivitySource]
    ACTIVITY_SOURCE_SUBJECT: _ClassVar[ActivitySource]
    ACTIVITY_SOURCE_AUTHOR: _ClassVar[ActivitySource]

class ActivityRanking(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ACTIVITY_RANKING_UNSPECIFIED: _ClassVar[ActivityRanking]
    ACTIVITY_RANKING_CHI_SQUARE: _ClassVar[ActivityRanking]
    ACTIVITY_RANKING_POOLED: _ClassVar[ActivityRanking]
ACTIVITY_SOURCE_UNSPECIFIED: ActivitySource
ACTIVITY_SOURCE_SUBJECT: ActivitySource
ACTIVITY_SOURCE_AUTHOR: ActivitySource
ACTIVITY_RANKING_UNSPECIFIED: ActivityRanking
ACTIVITY_RANKING_CHI_SQUARE: ActivityRanking
ACTIVITY_RANKING_POOLED: ActivityRanking

class AcquireActivitiesRequest(_message.Message):
    __slots__ = ("options", "documents")
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    options: ActivityOptions
    documents: _containers.RepeatedCompositeFieldContainer[AuthoredDocument]
    def __init__(self, options: _Optional[_Union[ActivityOptions, _Mapping]] = ..., documents: _Optional[_Iterable[_Union[AuthoredDocument, _Mapping]]] = ...) -> None: ...

class ActivityOptions(_message.Message):
    __slots__ = ("occupations", "sources", "limit", "activity", "ranking")
    OCCUPATIONS_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    ACTIVITY_FIELD_NUMBER: _ClassVar[int]
    RANKING_FIELD_NUMBER: _ClassVar[int]
    occupations: _containers.RepeatedCompositeFieldContainer[Occupation]
    sources: _containers.RepeatedScalarFieldContainer[ActivitySource]
    limit: int
    activity: str
    ranking: ActivityRanking
    def __init__(self, occupations: _Optional[_Iterable[_Union[Occupation, _Mapping]]] = ..., sources: _Optional[_Iterable[_Union[ActivitySource, str]]] = ..., limit: _Optional[int] = ..., activity: _Optional[str] = ..., ranking: _Optional[_Union[ActivityRanking, str]] = ...) -> None: ...

class Occupation(_message.Message):
    __slots__ = ("name", "titles")
    NAME_FIELD_NUMBER: _ClassVar[int]
    TITLES_FIELD_NUMBER: _ClassVar[int]
    name: str
    titles: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, name: _Optional[str] = ..., titles: _Optional[_Iterable[str]] = ...) -> None: ...

class AuthoredDocument(_message.Message):
    __slots__ = ("document", "occupation", "profile")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    OCCUPATION_FIELD_NUMBER: _ClassVar[int]
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    document: _common_pb2.Document
    occupation: str
    profile: str
    def __init__(self, document: _Optional[_Union[_common_pb2.Document, _Mapping]] = ..., occupation: _Optional[str] = ..., profile: _Optional[str] = ...) -> None: ...

class ActivityReport(_message.Message):
    __slots__ = ("occupations", "documents", "parsed_sentences", "repeated_sentences", "authored_documents")
    OCCUPATIONS_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    PARSED_SENTENCES_FIELD_NUMBER: _ClassVar[int]
    REPEATED_SENTENCES_FIELD_NUMBER: _ClassVar[int]
    AUTHORED_DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    occupations: _containers.RepeatedCompositeFieldContainer[OccupationActivities]
    documents: int
    parsed_sentences: int
    repeated_sentences: int
    authored_documents: int
    def __init__(self, occupations: _Optional[_Iterable[_Union[OccupationActivities, _Mapping]]] = ..., documents: _Optional[int] = ..., parsed_sentences: _Optional[int] = ..., repeated_sentences: _Optional[int] = ..., authored_documents: _Optional[int] = ...) -> None: ...

class OccupationActivities(_message.Message):
    __slots__ = ("occupation", "activities")
    OCCUPATION_FIELD_NUMBER: _ClassVar[int]
    ACTIVITIES_FIELD_NUMBER: _ClassVar[int]
    occupation: str
    activities: _containers.RepeatedCompositeFieldContainer[Activity]
    def __init__(self, occupation: _Optional[str] = ..., activities: _Optional[_Iterable[_Union[Activity, _Mapping]]] = ...) -> None: ...

class Activity(_message.Message):
    __slots__ = ("text", "verb", "preposition", "argument", "score", "evidence")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    VERB_FIELD_NUMBER: _ClassVar[int]
    PREPOSITION_FIELD_NUMBER: _ClassVar[int]
    ARGUMENT_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    text: str
    verb: str
    preposition: str
    argument: str
    score: float
    evidence: _containers.RepeatedCompositeFieldContainer[ActivityEvidence]
    def __init__(self, text: _Optional[str] = ..., verb: _Optional[str] = ..., preposition: _Optional[str] = ..., argument: _Optional[str] = ..., score: _Optional[float] = ..., evidence: _Optional[_Iterable[_Union[ActivityEvidence, _Mapping]]] = ...) -> None: ...

class ActivityEvidence(_message.Message):
    __slots__ = ("source", "count", "other_count", "chi_square", "examples")
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    OTHER_COUNT_FIELD_NUMBER: _ClassVar[int]
    CHI_SQUARE_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    source: ActivitySource
    count: int
    other_count: int
    chi_square: float
    examples: _containers.RepeatedCompositeFieldContainer[ActivityExample]
    def __init__(self, source: _Optional[_Union[ActivitySource, str]] = ..., count: _Optional[int] = ..., other_count: _Optional[int] = ..., chi_square: _Optional[float] = ..., examples: _Optional[_Iterable[_Union[ActivityExample, _Mapping]]] = ...) -> None: ...

class ActivityExample(_message.Message):
    __slots__ = ("id", "sentence")
    ID_FIELD_NUMBER: _ClassVar[int]
    SENTENCE_FIELD_NUMBER: _ClassVar[int]
    id: str
    sentence: str
    def __init__(self, id: _Optional[str] = ..., sentence: _Optional[str] = ...) -> None: ...
