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

class AnnotateRequest(_message.Message):
    __slots__ = ("documents", "only_with_condition")
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    ONLY_WITH_CONDITION_FIELD_NUMBER: _ClassVar[int]
    documents: _containers.RepeatedCompositeFieldContainer[_common_pb2.Document]
    only_with_condition: bool
    def __init__(self, documents: _Optional[_Iterable[_Union[_common_pb2.Document, _Mapping]]] = ..., only_with_condition: _Optional[bool] = ...) -> None: ...

class AnnotateResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[AnnotateResult]
    def __init__(self, results: _Optional[_Iterable[_Union[AnnotateResult, _Mapping]]] = ...) -> None: ...

class AnnotateResult(_message.Message):
    __slots__ = ("annotation", "error")
    ANNOTATION_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    annotation: _annotation_pb2.Annotation
    error: _status_pb2.Status
    def __init__(self, annotation: _Optional[_Union[_annotation_pb2.Annotation, _Mapping]] = ..., error: _Optional[_Union[_status_pb2.Status, _Mapping]] = ...) -> None: ...

class ResolveNamesRequest(_message.Message):
    __slots__ = ("phrases",)
    PHRASES_FIELD_NUMBER: _ClassVar[int]
    phrases: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, phrases: _Optional[_Iterable[str]] = ...) -> None: ...

class ResolveNamesResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[ResolvedPhrase]
    def __init__(self, results: _Optional[_Iterable[_Union[ResolvedPhrase, _Mapping]]] = ...) -> None: ...

class ResolvedPhrase(_message.Message):
    __slots__ = ("names",)
    NAMES_FIELD_NUMBER: _ClassVar[int]
    names: _containers.RepeatedCompositeFieldContainer[ResolvedName]
    def __init__(self, names: _Optional[_Iterable[_Union[ResolvedName, _Mapping]]] = ...) -> None: ...

class ResolvedName(_message.Message):
    __slots__ = ("start", "end", "condition", "narrower_ids", "country")
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    CONDITION_FIELD_NUMBER: _ClassVar[int]
    NARROWER_IDS_FIELD_NUMBER: _ClassVar[int]
    COUNTRY_FIELD_NUMBER: _ClassVar[int]
    start: int
    end: int
    condition: Condition
    narrower_ids: _containers.RepeatedScalarFieldContainer[str]
    country: Country
    def __init__(self, start: _Optional[int] = ..., end: _Optional[int] = ..., condition: _Optional[_Union[Condition, _Mapping]] = ..., narrower_ids: _Optional[_Iterable[str]] = ..., country: _Optional[_Union[Country, _Mapping]] = ...) -> None: ...

class Condition(_message.Message):
    __slots__ = ("id", "name", "kind", "parent", "icd9", "concern", "hosts", "synonyms")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    PARENT_FIELD_NUMBER: _ClassVar[int]
    ICD9_FIELD_NUMBER: _ClassVar[int]
    CONCERN_FIELD_NUMBER: _ClassVar[int]
    HOSTS_FIELD_NUMBER: _ClassVar[int]
    SYNONYMS_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    kind: str
    parent: str
    icd9: str
    concern: str
    hosts: _containers.RepeatedScalarFieldContainer[str]
    synonyms: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., kind: _Optional[str] = ..., parent: _Optional[str] = ..., icd9: _Optional[str] = ..., concern: _Optional[str] = ..., hosts: _Optional[_Iterable[str]] = ..., synonyms: _Optional[_Iterable[str]] = ...) -> None: ...

class Country(_message.Message):
    __slots__ = ("code", "name", "who_region", "latitude", "longitude", "synonyms")
    CODE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    WHO_REGION_FIELD_NUMBER: _ClassVar[int]
    LATITUDE_FIELD_NUMBER: _ClassVar[int]
    LONGITUDE_FIELD_NUMBER: _ClassVar[int]
    SYNONYMS_FIELD_NUMBER: _ClassVar[int]
    code: str
    name: str
    who_region: str
    latitude: float
    longitude: float
    synonyms: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, code: _Optional[str] = ..., name: _Optional[str] = ..., who_region: _Optional[str] = ..., latitude: _Optional[float] = ..., longitude: _Optional[float] = ..., synonyms: _Optional[_Iterable[str]] = ...) -> None: ...

class ListConditionsRequest(_message.Message):
    __slots__ = ("prefix", "page_size", "page_token")
    PREFIX_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    prefix: str
    page_size: int
    page_token: str
    def __init__(self, prefix: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListConditionsResponse(_message.Message):
    __slots__ = ("conditions", "next_page_token")
    CONDITIONS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    conditions: _containers.RepeatedCompositeFieldContainer[Condition]
    next_page_token: str
    def __init__(self, conditions: _Optional[_Iterable[_Union[Condition, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListCountriesRequest(_message.Message):
    __slots__ = ("prefix", "page_size", "page_token")
    PREFIX_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    prefix: str
    page_size: int
    page_token: str
    def __init__(self, prefix: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListCountriesResponse(_message.Message):
    __slots__ = ("countries", "next_page_token")
    COUNTRIES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    countries: _containers.RepeatedCompositeFieldContainer[Country]
    next_page_token: str
    def __init__(self, countries: _Optional[_Iterable[_Union[Country, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...
