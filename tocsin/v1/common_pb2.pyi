from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SourceKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SOURCE_KIND_UNSPECIFIED: _ClassVar[SourceKind]
    SOURCE_KIND_OFFICIAL: _ClassVar[SourceKind]
    SOURCE_KIND_NEWS: _ClassVar[SourceKind]
    SOURCE_KIND_POSTS: _ClassVar[SourceKind]
SOURCE_KIND_UNSPECIFIED: SourceKind
SOURCE_KIND_OFFICIAL: SourceKind
SOURCE_KIND_NEWS: SourceKind
SOURCE_KIND_POSTS: SourceKind

class Document(_message.Message):
    __slots__ = ("id", "title", "text", "published", "url", "source", "place")
    ID_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    PUBLISHED_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    id: str
    title: str
    text: str
    published: str
    url: str
    source: Source
    place: str
    def __init__(self, id: _Optional[str] = ..., title: _Optional[str] = ..., text: _Optional[str] = ..., published: _Optional[str] = ..., url: _Optional[str] = ..., source: _Optional[_Union[Source, _Mapping]] = ..., place: _Optional[str] = ...) -> None: ...

class Source(_message.Message):
    __slots__ = ("name", "kind", "country")
    NAME_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    COUNTRY_FIELD_NUMBER: _ClassVar[int]
    name: str
    kind: SourceKind
    country: str
    def __init__(self, name: _Optional[str] = ..., kind: _Optional[_Union[SourceKind, str]] = ..., country: _Optional[str] = ...) -> None: ...

class Example(_message.Message):
    __slots__ = ("document", "labels")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    document: Document
    labels: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, document: _Optional[_Union[Document, _Mapping]] = ..., labels: _Optional[_Iterable[str]] = ...) -> None: ...

class ScoredLabel(_message.Message):
    __slots__ = ("label", "score", "assigned", "cues", "title")
    LABEL_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    ASSIGNED_FIELD_NUMBER: _ClassVar[int]
    CUES_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    label: str
    score: float
    assigned: bool
    cues: _containers.RepeatedCompositeFieldContainer[Cue]
    title: str
    def __init__(self, label: _Optional[str] = ..., score: _Optional[float] = ..., assigned: _Optional[bool] = ..., cues: _Optional[_Iterable[_Union[Cue, _Mapping]]] = ..., title: _Optional[str] = ...) -> None: ...

class Cue(_message.Message):
    __slots__ = ("text", "weight", "start", "end")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    text: str
    weight: float
    start: int
    end: int
    def __init__(self, text: _Optional[str] = ..., weight: _Optional[float] = ..., start: _Optional[int] = ..., end: _Optional[int] = ...) -> None: ...
