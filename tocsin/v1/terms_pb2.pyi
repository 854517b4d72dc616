from google.longrunning import operations_pb2 as _operations_pb2
from google.rpc import status_pb2 as _status_pb2
from tocsin.v1 import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Term(_message.Message):
    __slots__ = ("id", "name", "synonyms", "condition", "place", "gazetteer")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SYNONYMS_FIELD_NUMBER: _ClassVar[int]
    CONDITION_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    GAZETTEER_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    synonyms: _containers.RepeatedScalarFieldContainer[str]
    condition: ConditionTerm
    place: PlaceTerm
    gazetteer: GazetteerTerm
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., synonyms: _Optional[_Iterable[str]] = ..., condition: _Optional[_Union[ConditionTerm, _Mapping]] = ..., place: _Optional[_Union[PlaceTerm, _Mapping]] = ..., gazetteer: _Optional[_Union[GazetteerTerm, _Mapping]] = ...) -> None: ...

class ConditionTerm(_message.Message):
    __slots__ = ("kind", "parent", "icd9", "concern", "hosts")
    KIND_FIELD_NUMBER: _ClassVar[int]
    PARENT_FIELD_NUMBER: _ClassVar[int]
    ICD9_FIELD_NUMBER: _ClassVar[int]
    CONCERN_FIELD_NUMBER: _ClassVar[int]
    HOSTS_FIELD_NUMBER: _ClassVar[int]
    kind: str
    parent: str
    icd9: str
    concern: str
    hosts: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, kind: _Optional[str] = ..., parent: _Optional[str] = ..., icd9: _Optional[str] = ..., concern: _Optional[str] = ..., hosts: _Optional[_Iterable[str]] = ...) -> None: ...

class PlaceTerm(_message.Message):
    __slots__ = ("country", "region", "latitude", "longitude", "kind")
    COUNTRY_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    LATITUDE_FIELD_NUMBER: _ClassVar[int]
    LONGITUDE_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    country: str
    region: str
    latitude: float
    longitude: float
    kind: str
    def __init__(self, country: _Optional[str] = ..., region: _Optional[str] = ..., latitude: _Optional[float] = ..., longitude: _Optional[float] = ..., kind: _Optional[str] = ...) -> None: ...

class GazetteerTerm(_message.Message):
    __slots__ = ("places", "digest")
    PLACES_FIELD_NUMBER: _ClassVar[int]
    DIGEST_FIELD_NUMBER: _ClassVar[int]
    places: int
    digest: str
    def __init__(self, places: _Optional[int] = ..., digest: _Optional[str] = ...) -> None: ...

class AddTermsRequest(_message.Message):
    __slots__ = ("terms",)
    TERMS_FIELD_NUMBER: _ClassVar[int]
    terms: _containers.RepeatedCompositeFieldContainer[Term]
    def __init__(self, terms: _Optional[_Iterable[_Union[Term, _Mapping]]] = ...) -> None: ...

class AddTermsResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[AddTermResult]
    def __init__(self, results: _Optional[_Iterable[_Union[AddTermResult, _Mapping]]] = ...) -> None: ...

class AddTermResult(_message.Message):
    __slots__ = ("term", "error")
    TERM_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    term: Term
    error: _status_pb2.Status
    def __init__(self, term: _Optional[_Union[Term, _Mapping]] = ..., error: _Optional[_Union[_status_pb2.Status, _Mapping]] = ...) -> None: ...

class AddGazetteerRequest(_message.Message):
    __slots__ = ("name", "content")
    NAME_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    name: str
    content: bytes
    def __init__(self, name: _Optional[str] = ..., content: _Optional[bytes] = ...) -> None: ...

class ListTermsRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListTermsResponse(_message.Message):
    __slots__ = ("terms", "next_page_token")
    TERMS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    terms: _containers.RepeatedCompositeFieldContainer[Term]
    next_page_token: str
    def __init__(self, terms: _Optional[_Iterable[_Union[Term, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class DeleteTermRequest(_message.Message):
    __slots__ = ("id",)
    ID_FIELD_NUMBER: _ClassVar[int]
    id: str
    def __init__(self, id: _Optional[str] = ...) -> None: ...
