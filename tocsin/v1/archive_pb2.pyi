from google.rpc import status_pb2 as _status_pb2
from tocsin.v1 import options_pb2 as _options_pb2
from tocsin.v1 import signals_pb2 as _signals_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class TagDocumentsRequest(_message.Message):
    __slots__ = ("documents", "remove")
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    REMOVE_FIELD_NUMBER: _ClassVar[int]
    documents: _containers.RepeatedCompositeFieldContainer[DocumentTags]
    remove: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, documents: _Optional[_Iterable[_Union[DocumentTags, _Mapping]]] = ..., remove: _Optional[_Iterable[str]] = ...) -> None: ...

class DocumentTags(_message.Message):
    __slots__ = ("key", "tags")
    KEY_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    key: str
    tags: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, key: _Optional[str] = ..., tags: _Optional[_Iterable[str]] = ...) -> None: ...

class TagDocumentsResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[_status_pb2.Status]
    def __init__(self, results: _Optional[_Iterable[_Union[_status_pb2.Status, _Mapping]]] = ...) -> None: ...

class DeleteDocumentsRequest(_message.Message):
    __slots__ = ("ids", "source", "before", "validate_only")
    IDS_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    BEFORE_FIELD_NUMBER: _ClassVar[int]
    VALIDATE_ONLY_FIELD_NUMBER: _ClassVar[int]
    ids: _containers.RepeatedScalarFieldContainer[str]
    source: str
    before: str
    validate_only: bool
    def __init__(self, ids: _Optional[_Iterable[str]] = ..., source: _Optional[str] = ..., before: _Optional[str] = ..., validate_only: _Optional[bool] = ...) -> None: ...

class DeleteDocumentsResponse(_message.Message):
    __slots__ = ("documents", "changed_signals")
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    CHANGED_SIGNALS_FIELD_NUMBER: _ClassVar[int]
    documents: int
    changed_signals: int
    def __init__(self, documents: _Optional[int] = ..., changed_signals: _Optional[int] = ...) -> None: ...

class ExportIndexRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class IndexPart(_message.Message):
    __slots__ = ("signals", "documents")
    SIGNALS_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    signals: _containers.RepeatedCompositeFieldContainer[ArchivedSignal]
    documents: _containers.RepeatedCompositeFieldContainer[_signals_pb2.StoredDocument]
    def __init__(self, signals: _Optional[_Iterable[_Union[ArchivedSignal, _Mapping]]] = ..., documents: _Optional[_Iterable[_Union[_signals_pb2.StoredDocument, _Mapping]]] = ...) -> None: ...

class ArchivedSignal(_message.Message):
    __slots__ = ("signal", "series", "stories_by_day", "text", "state")
    class StoriesByDayEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    SIGNAL_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    STORIES_BY_DAY_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    signal: _signals_pb2.Signal
    series: str
    stories_by_day: _containers.ScalarMap[str, int]
    text: str
    state: bytes
    def __init__(self, signal: _Optional[_Union[_signals_pb2.Signal, _Mapping]] = ..., series: _Optional[str] = ..., stories_by_day: _Optional[_Mapping[str, int]] = ..., text: _Optional[str] = ..., state: _Optional[bytes] = ...) -> None: ...

class ImportIndexRequest(_message.Message):
    __slots__ = ("part",)
    PART_FIELD_NUMBER: _ClassVar[int]
    part: IndexPart
    def __init__(self, part: _Optional[_Union[IndexPart, _Mapping]] = ...) -> None: ...

class ImportIndexResponse(_message.Message):
    __slots__ = ("documents", "signals", "kept")
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    SIGNALS_FIELD_NUMBER: _ClassVar[int]
    KEPT_FIELD_NUMBER: _ClassVar[int]
    documents: int
    signals: int
    kept: int
    def __init__(self, documents: _Optional[int] = ..., signals: _Optional[int] = ..., kept: _Optional[int] = ...) -> None: ...
