from google.longrunning import operations_pb2 as _operations_pb2
from tocsin.v1 import common_pb2 as _common_pb2
from tocsin.v1 import options_pb2 as _options_pb2
from tocsin.v1 import signals_pb2 as _signals_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class IngestDocumentsRequest(_message.Message):
    __slots__ = ("documents", "replace", "defer_signals")
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    REPLACE_FIELD_NUMBER: _ClassVar[int]
    DEFER_SIGNALS_FIELD_NUMBER: _ClassVar[int]
    documents: _containers.RepeatedCompositeFieldContainer[_common_pb2.Document]
    replace: bool
    defer_signals: bool
    def __init__(self, documents: _Optional[_Iterable[_Union[_common_pb2.Document, _Mapping]]] = ..., replace: _Optional[bool] = ..., defer_signals: _Optional[bool] = ...) -> None: ...

class IngestDocumentsResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[_signals_pb2.StoreResult]
    def __init__(self, results: _Optional[_Iterable[_Union[_signals_pb2.StoreResult, _Mapping]]] = ...) -> None: ...

class ReadFileRequest(_message.Message):
    __slots__ = ("name", "content", "encoding", "columns", "day_first", "source", "require_dates", "limit", "published", "sheet", "ignore_dates")
    class ColumnsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    COLUMNS_FIELD_NUMBER: _ClassVar[int]
    DAY_FIRST_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    REQUIRE_DATES_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PUBLISHED_FIELD_NUMBER: _ClassVar[int]
    SHEET_FIELD_NUMBER: _ClassVar[int]
    IGNORE_DATES_FIELD_NUMBER: _ClassVar[int]
    name: str
    content: bytes
    encoding: str
    columns: _containers.ScalarMap[str, str]
    day_first: bool
    source: _common_pb2.Source
    require_dates: bool
    limit: int
    published: str
    sheet: str
    ignore_dates: bool
    def __init__(self, name: _Optional[str] = ..., content: _Optional[bytes] = ..., encoding: _Optional[str] = ..., columns: _Optional[_Mapping[str, str]] = ..., day_first: _Optional[bool] = ..., source: _Optional[_Union[_common_pb2.Source, _Mapping]] = ..., require_dates: _Optional[bool] = ..., limit: _Optional[int] = ..., published: _Optional[str] = ..., sheet: _Optional[str] = ..., ignore_dates: _Optional[bool] = ...) -> None: ...

class ReadFileResponse(_message.Message):
    __slots__ = ("rows",)
    ROWS_FIELD_NUMBER: _ClassVar[int]
    rows: _containers.RepeatedCompositeFieldContainer[FileRow]
    def __init__(self, rows: _Optional[_Iterable[_Union[FileRow, _Mapping]]] = ...) -> None: ...

class FileRow(_message.Message):
    __slots__ = ("line", "document", "problem")
    LINE_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    line: int
    document: _common_pb2.Document
    problem: str
    def __init__(self, line: _Optional[int] = ..., document: _Optional[_Union[_common_pb2.Document, _Mapping]] = ..., problem: _Optional[str] = ...) -> None: ...

class ReprocessDocumentsRequest(_message.Message):
    __slots__ = ("source", "since", "until")
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    SINCE_FIELD_NUMBER: _ClassVar[int]
    UNTIL_FIELD_NUMBER: _ClassVar[int]
    source: str
    since: str
    until: str
    def __init__(self, source: _Optional[str] = ..., since: _Optional[str] = ..., until: _Optional[str] = ...) -> None: ...

class ReprocessDocumentsResponse(_message.Message):
    __slots__ = ("documents", "updated", "failed")
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    UPDATED_FIELD_NUMBER: _ClassVar[int]
    FAILED_FIELD_NUMBER: _ClassVar[int]
    documents: int
    updated: int
    failed: int
    def __init__(self, documents: _Optional[int] = ..., updated: _Optional[int] = ..., failed: _Optional[int] = ...) -> None: ...
