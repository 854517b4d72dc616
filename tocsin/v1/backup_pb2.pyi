import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from tocsin.v1 import archive_pb2 as _archive_pb2
from tocsin.v1 import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ExportBackupRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ImportBackupRequest(_message.Message):
    __slots__ = ("part",)
    PART_FIELD_NUMBER: _ClassVar[int]
    part: BackupPart
    def __init__(self, part: _Optional[_Union[BackupPart, _Mapping]] = ...) -> None: ...

class BackupPart(_message.Message):
    __slots__ = ("header", "file", "records", "index", "summary")
    HEADER_FIELD_NUMBER: _ClassVar[int]
    FILE_FIELD_NUMBER: _ClassVar[int]
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    INDEX_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    header: BackupHeader
    file: BackupFilePiece
    records: BackupRecords
    index: _archive_pb2.IndexPart
    summary: BackupSummary
    def __init__(self, header: _Optional[_Union[BackupHeader, _Mapping]] = ..., file: _Optional[_Union[BackupFilePiece, _Mapping]] = ..., records: _Optional[_Union[BackupRecords, _Mapping]] = ..., index: _Optional[_Union[_archive_pb2.IndexPart, _Mapping]] = ..., summary: _Optional[_Union[BackupSummary, _Mapping]] = ...) -> None: ...

class BackupHeader(_message.Message):
    __slots__ = ("format", "version", "create_time")
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    format: int
    version: str
    create_time: _timestamp_pb2.Timestamp
    def __init__(self, format: _Optional[int] = ..., version: _Optional[str] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class BackupFilePiece(_message.Message):
    __slots__ = ("path", "content", "last")
    PATH_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    LAST_FIELD_NUMBER: _ClassVar[int]
    path: str
    content: bytes
    last: bool
    def __init__(self, path: _Optional[str] = ..., content: _Optional[bytes] = ..., last: _Optional[bool] = ...) -> None: ...

class BackupRecords(_message.Message):
    __slots__ = ("kind", "records")
    KIND_FIELD_NUMBER: _ClassVar[int]
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    kind: str
    records: _containers.RepeatedCompositeFieldContainer[BackupRecord]
    def __init__(self, kind: _Optional[str] = ..., records: _Optional[_Iterable[_Union[BackupRecord, _Mapping]]] = ...) -> None: ...

class BackupRecord(_message.Message):
    __slots__ = ("key", "value", "format")
    KEY_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    key: str
    value: bytes
    format: int
    def __init__(self, key: _Optional[str] = ..., value: _Optional[bytes] = ..., format: _Optional[int] = ...) -> None: ...

class BackupSummary(_message.Message):
    __slots__ = ("documents", "signals", "records", "files", "kept", "conflicts")
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    SIGNALS_FIELD_NUMBER: _ClassVar[int]
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    KEPT_FIELD_NUMBER: _ClassVar[int]
    CONFLICTS_FIELD_NUMBER: _ClassVar[int]
    documents: int
    signals: int
    records: int
    files: int
    kept: int
    conflicts: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, documents: _Optional[int] = ..., signals: _Optional[int] = ..., records: _Optional[int] = ..., files: _Optional[int] = ..., kept: _Optional[int] = ..., conflicts: _Optional[_Iterable[str]] = ...) -> None: ...
