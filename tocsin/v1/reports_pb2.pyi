from tocsin.v1 import options_pb2 as _options_pb2
from tocsin.v1 import search_pb2 as _search_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ResultFormat(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    RESULT_FORMAT_UNSPECIFIED: _ClassVar[ResultFormat]
    RESULT_FORMAT_CSV: _ClassVar[ResultFormat]
    RESULT_FORMAT_XLSX: _ClassVar[ResultFormat]
    RESULT_FORMAT_GEOJSON: _ClassVar[ResultFormat]
RESULT_FORMAT_UNSPECIFIED: ResultFormat
RESULT_FORMAT_CSV: ResultFormat
RESULT_FORMAT_XLSX: ResultFormat
RESULT_FORMAT_GEOJSON: ResultFormat

class GetDailyReportRequest(_message.Message):
    __slots__ = ("day", "days", "utc_offset_minutes")
    DAY_FIELD_NUMBER: _ClassVar[int]
    DAYS_FIELD_NUMBER: _ClassVar[int]
    UTC_OFFSET_MINUTES_FIELD_NUMBER: _ClassVar[int]
    day: str
    days: int
    utc_offset_minutes: int
    def __init__(self, day: _Optional[str] = ..., days: _Optional[int] = ..., utc_offset_minutes: _Optional[int] = ...) -> None: ...

class DailyReport(_message.Message):
    __slots__ = ("title", "summary", "notice", "sections", "html", "markdown")
    TITLE_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    NOTICE_FIELD_NUMBER: _ClassVar[int]
    SECTIONS_FIELD_NUMBER: _ClassVar[int]
    HTML_FIELD_NUMBER: _ClassVar[int]
    MARKDOWN_FIELD_NUMBER: _ClassVar[int]
    title: str
    summary: str
    notice: str
    sections: _containers.RepeatedCompositeFieldContainer[ReportSection]
    html: str
    markdown: str
    def __init__(self, title: _Optional[str] = ..., summary: _Optional[str] = ..., notice: _Optional[str] = ..., sections: _Optional[_Iterable[_Union[ReportSection, _Mapping]]] = ..., html: _Optional[str] = ..., markdown: _Optional[str] = ...) -> None: ...

class ReportSection(_message.Message):
    __slots__ = ("title", "entries", "left_out")
    TITLE_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    LEFT_OUT_FIELD_NUMBER: _ClassVar[int]
    title: str
    entries: _containers.RepeatedCompositeFieldContainer[ReportEntry]
    left_out: int
    def __init__(self, title: _Optional[str] = ..., entries: _Optional[_Iterable[_Union[ReportEntry, _Mapping]]] = ..., left_out: _Optional[int] = ...) -> None: ...

class ReportEntry(_message.Message):
    __slots__ = ("signal_id", "title", "facts", "lines", "url")
    SIGNAL_ID_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    FACTS_FIELD_NUMBER: _ClassVar[int]
    LINES_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    signal_id: str
    title: str
    facts: str
    lines: _containers.RepeatedScalarFieldContainer[str]
    url: str
    def __init__(self, signal_id: _Optional[str] = ..., title: _Optional[str] = ..., facts: _Optional[str] = ..., lines: _Optional[_Iterable[str]] = ..., url: _Optional[str] = ...) -> None: ...

class DownloadResultsRequest(_message.Message):
    __slots__ = ("filter", "order_by", "documents", "format")
    FILTER_FIELD_NUMBER: _ClassVar[int]
    ORDER_BY_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    filter: _search_pb2.SearchFilter
    order_by: str
    documents: bool
    format: ResultFormat
    def __init__(self, filter: _Optional[_Union[_search_pb2.SearchFilter, _Mapping]] = ..., order_by: _Optional[str] = ..., documents: _Optional[bool] = ..., format: _Optional[_Union[ResultFormat, str]] = ...) -> None: ...

class DownloadResultsResponse(_message.Message):
    __slots__ = ("content",)
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    content: bytes
    def __init__(self, content: _Optional[bytes] = ...) -> None: ...
