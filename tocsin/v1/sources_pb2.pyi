import datetime

from google.protobuf import field_mask_pb2 as _field_mask_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.rpc import status_pb2 as _status_pb2
from tocsin.v1 import common_pb2 as _common_pb2
from tocsin.v1 import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SourceFormat(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SOURCE_FORMAT_UNSPECIFIED: _ClassVar[SourceFormat]
    SOURCE_FORMAT_FEED: _ClassVar[SourceFormat]
    SOURCE_FORMAT_WHO_DON: _ClassVar[SourceFormat]

class SourceHealth(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SOURCE_HEALTH_UNSPECIFIED: _ClassVar[SourceHealth]
    SOURCE_HEALTH_NEW: _ClassVar[SourceHealth]
    SOURCE_HEALTH_OK: _ClassVar[SourceHealth]
    SOURCE_HEALTH_FAILING: _ClassVar[SourceHealth]
    SOURCE_HEALTH_DEAD: _ClassVar[SourceHealth]
    SOURCE_HEALTH_SILENT: _ClassVar[SourceHealth]
    SOURCE_HEALTH_OVERDUE: _ClassVar[SourceHealth]
    SOURCE_HEALTH_PAUSED: _ClassVar[SourceHealth]
SOURCE_FORMAT_UNSPECIFIED: SourceFormat
SOURCE_FORMAT_FEED: SourceFormat
SOURCE_FORMAT_WHO_DON: SourceFormat
SOURCE_HEALTH_UNSPECIFIED: SourceHealth
SOURCE_HEALTH_NEW: SourceHealth
SOURCE_HEALTH_OK: SourceHealth
SOURCE_HEALTH_FAILING: SourceHealth
SOURCE_HEALTH_DEAD: SourceHealth
SOURCE_HEALTH_SILENT: SourceHealth
SOURCE_HEALTH_OVERDUE: SourceHealth
SOURCE_HEALTH_PAUSED: SourceHealth

class PolledSource(_message.Message):
    __slots__ = ("name", "url", "format", "title", "kind", "country", "interval_seconds", "paused", "since", "summaries_only", "create_time", "status")
    NAME_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    COUNTRY_FIELD_NUMBER: _ClassVar[int]
    INTERVAL_SECONDS_FIELD_NUMBER: _ClassVar[int]
    PAUSED_FIELD_NUMBER: _ClassVar[int]
    SINCE_FIELD_NUMBER: _ClassVar[int]
    SUMMARIES_ONLY_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    name: str
    url: str
    format: SourceFormat
    title: str
    kind: _common_pb2.SourceKind
    country: str
    interval_seconds: int
    paused: bool
    since: str
    summaries_only: bool
    create_time: _timestamp_pb2.Timestamp
    status: SourceStatus
    def __init__(self, name: _Optional[str] = ..., url: _Optional[str] = ..., format: _Optional[_Union[SourceFormat, str]] = ..., title: _Optional[str] = ..., kind: _Optional[_Union[_common_pb2.SourceKind, str]] = ..., country: _Optional[str] = ..., interval_seconds: _Optional[int] = ..., paused: _Optional[bool] = ..., since: _Optional[str] = ..., summaries_only: _Optional[bool] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., status: _Optional[_Union[SourceStatus, _Mapping]] = ...) -> None: ...

class SourceStatus(_message.Message):
    __slots__ = ("health", "warning", "last_success_time", "last_error", "last_error_time", "failures", "next_poll_time", "last_item_time", "documents", "pending_pages", "last_gap_time")
    HEALTH_FIELD_NUMBER: _ClassVar[int]
    WARNING_FIELD_NUMBER: _ClassVar[int]
    LAST_SUCCESS_TIME_FIELD_NUMBER: _ClassVar[int]
    LAST_ERROR_FIELD_NUMBER: _ClassVar[int]
    LAST_ERROR_TIME_FIELD_NUMBER: _ClassVar[int]
    FAILURES_FIELD_NUMBER: _ClassVar[int]
    NEXT_POLL_TIME_FIELD_NUMBER: _ClassVar[int]
    LAST_ITEM_TIME_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    PENDING_PAGES_FIELD_NUMBER: _ClassVar[int]
    LAST_GAP_TIME_FIELD_NUMBER: _ClassVar[int]
    health: SourceHealth
    warning: str
    last_success_time: _timestamp_pb2.Timestamp
    last_error: str
    last_error_time: _timestamp_pb2.Timestamp
    failures: int
    next_poll_time: _timestamp_pb2.Timestamp
    last_item_time: _timestamp_pb2.Timestamp
    documents: int
    pending_pages: int
    last_gap_time: _timestamp_pb2.Timestamp
    def __init__(self, health: _Optional[_Union[SourceHealth, str]] = ..., warning: _Optional[str] = ..., last_success_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., last_error: _Optional[str] = ..., last_error_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., failures: _Optional[int] = ..., next_poll_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., last_item_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., documents: _Optional[int] = ..., pending_pages: _Optional[int] = ..., last_gap_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class CreateSourceRequest(_message.Message):
    __slots__ = ("source",)
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    source: PolledSource
    def __init__(self, source: _Optional[_Union[PolledSource, _Mapping]] = ...) -> None: ...

class GetSourceRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class ListSourcesRequest(_message.Message):
    __slots__ = ("only_with_warning", "page_size", "page_token")
    ONLY_WITH_WARNING_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    only_with_warning: bool
    page_size: int
    page_token: str
    def __init__(self, only_with_warning: _Optional[bool] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListSourcesResponse(_message.Message):
    __slots__ = ("sources", "next_page_token")
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    sources: _containers.RepeatedCompositeFieldContainer[PolledSource]
    next_page_token: str
    def __init__(self, sources: _Optional[_Iterable[_Union[PolledSource, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class UpdateSourceRequest(_message.Message):
    __slots__ = ("source", "update_mask")
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    UPDATE_MASK_FIELD_NUMBER: _ClassVar[int]
    source: PolledSource
    update_mask: _field_mask_pb2.FieldMask
    def __init__(self, source: _Optional[_Union[PolledSource, _Mapping]] = ..., update_mask: _Optional[_Union[_field_mask_pb2.FieldMask, _Mapping]] = ...) -> None: ...

class DeleteSourceRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class DeleteSourceResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ImportSourcesRequest(_message.Message):
    __slots__ = ("opml", "defaults")
    OPML_FIELD_NUMBER: _ClassVar[int]
    DEFAULTS_FIELD_NUMBER: _ClassVar[int]
    opml: bytes
    defaults: PolledSource
    def __init__(self, opml: _Optional[bytes] = ..., defaults: _Optional[_Union[PolledSource, _Mapping]] = ...) -> None: ...

class ImportSourcesResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[AddedSource]
    def __init__(self, results: _Optional[_Iterable[_Union[AddedSource, _Mapping]]] = ...) -> None: ...

class AddStarterSourcesRequest(_message.Message):
    __slots__ = ("country", "mastodon_server", "kinds", "validate_only")
    COUNTRY_FIELD_NUMBER: _ClassVar[int]
    MASTODON_SERVER_FIELD_NUMBER: _ClassVar[int]
    KINDS_FIELD_NUMBER: _ClassVar[int]
    VALIDATE_ONLY_FIELD_NUMBER: _ClassVar[int]
    country: str
    mastodon_server: str
    kinds: _containers.RepeatedScalarFieldContainer[_common_pb2.SourceKind]
    validate_only: bool
    def __init__(self, country: _Optional[str] = ..., mastodon_server: _Optional[str] = ..., kinds: _Optional[_Iterable[_Union[_common_pb2.SourceKind, str]]] = ..., validate_only: _Optional[bool] = ...) -> None: ...

class AddStarterSourcesResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[AddedSource]
    def __init__(self, results: _Optional[_Iterable[_Union[AddedSource, _Mapping]]] = ...) -> None: ...

class AddedSource(_message.Message):
    __slots__ = ("source", "existed", "error")
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    EXISTED_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    source: PolledSource
    existed: bool
    error: _status_pb2.Status
    def __init__(self, source: _Optional[_Union[PolledSource, _Mapping]] = ..., existed: _Optional[bool] = ..., error: _Optional[_Union[_status_pb2.Status, _Mapping]] = ...) -> None: ...

class PollSourcesRequest(_message.Message):
    __slots__ = ("names",)
    NAMES_FIELD_NUMBER: _ClassVar[int]
    names: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, names: _Optional[_Iterable[str]] = ...) -> None: ...

class PollSourcesResponse(_message.Message):
    __slots__ = ("source", "accepted", "updated", "rejected", "rejection", "error", "total_sources")
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    ACCEPTED_FIELD_NUMBER: _ClassVar[int]
    UPDATED_FIELD_NUMBER: _ClassVar[int]
    REJECTED_FIELD_NUMBER: _ClassVar[int]
    REJECTION_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    TOTAL_SOURCES_FIELD_NUMBER: _ClassVar[int]
    source: PolledSource
    accepted: int
    updated: int
    rejected: int
    rejection: str
    error: _status_pb2.Status
    total_sources: int
    def __init__(self, source: _Optional[_Union[PolledSource, _Mapping]] = ..., accepted: _Optional[int] = ..., updated: _Optional[int] = ..., rejected: _Optional[int] = ..., rejection: _Optional[str] = ..., error: _Optional[_Union[_status_pb2.Status, _Mapping]] = ..., total_sources: _Optional[int] = ...) -> None: ...
